"""The controls that a player enters things with. Each shows a text, and has a reader for it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import ipywidgets as widgets

from catan_kit.panels import _html

Widget: TypeAlias = widgets.Widget
Reader: TypeAlias = Callable[[str], Any]  # raises ValueError for a bad text


class Entry:
    """A control, with a place beside it to say what is wrong with its text."""

    def __init__(self, control: Widget, reader: Reader) -> None:
        self.control = control
        self.read = reader
        self._fault = widgets.HTML().add_class("fault")
        # The outline goes on a box of its own: any change to a text control resets what is being typed.
        self.view = widgets.Box([control, self._fault]).add_class("entry")

    def on_screen(self) -> str:
        """What the control shows, which is what the served page's script reports too."""
        return str(self.control.value)

    def text_of(self, on_screen: str) -> str:
        return on_screen

    def can_show(self, text: str) -> bool:
        return True

    def show(self, text: str) -> None:
        self.control.value = text

    def mark(self, fault: str) -> None:
        self._fault.value = _html.alert(fault) if fault else ""
        set_class(self.view, "bad", bool(fault))


class TextBox(Entry):
    """Text that counts once the player presses Enter or leaves the box, and not key by key."""

    def __init__(self, label: str, text: str, reader: Reader) -> None:
        super().__init__(widgets.Text(text, description=label, continuous_update=False), reader)


class Hidden(TextBox):
    """A text that only the panel's buttons, or a link, can change. It is not laid out."""


class Menu(Entry):
    """A choice among values, each under the words that the player sees."""

    def __init__(
        self, label: str, choices: Mapping[str, object], chosen: object, reader: Reader = int
    ) -> None:
        self._texts = {words: str(value) for words, value in choices.items()}
        options = list(self._texts.items())
        super().__init__(
            widgets.Dropdown(options=options, value=str(chosen), description=label), reader
        )

    def on_screen(self) -> str:
        return str(self.control.label)

    def text_of(self, on_screen: str) -> str:
        return self._texts.get(on_screen, on_screen)

    def can_show(self, text: str) -> bool:
        return text in self._texts.values()


class Slider(Entry):
    """A whole number from 0 to `most`."""

    def __init__(self, label: str, value: int, most: int) -> None:
        super().__init__(widgets.IntSlider(value, min=0, max=most, description=label), int)

    def can_show(self, text: str) -> bool:
        return text in map(str, range(self.control.max + 1))

    def show(self, text: str) -> None:
        self.control.value = int(text)


class Tick(Entry):
    """A box whose text is "yes" when it is ticked, and otherwise empty."""

    def __init__(self, label: str) -> None:
        super().__init__(widgets.Checkbox(description=label, indent=False), bool)

    def on_screen(self) -> str:
        return "yes" if self.control.value else ""

    def show(self, text: str) -> None:
        self.control.value = bool(text)


class Tiles(Entry):
    """Numbered things to tap. The text is the number of the one that is chosen, if any."""

    def __init__(self) -> None:
        super().__init__(widgets.ToggleButtons(options=[]), str)
        self.view = widgets.Box([self.control])  # no choice is a bad one

    def offer(self, things: list[str]) -> None:
        self.control.options = tuple(f"#{number}\n{it}" for number, it in enumerate(things, 1))
        set_class(self.view, "absent", not things)  # given no options, the widget keeps its last

    def on_screen(self) -> str:
        return str(self.control.index)  # from 0, as in each button's value

    def text_of(self, on_screen: str) -> str:
        return str(int(on_screen) + 1) if on_screen.isdecimal() else ""

    def show(self, text: str) -> None:
        self.control.index = int(text) - 1 if text else None


def row(*children: Widget) -> Widget:
    """Side by side, on as many lines as it takes."""
    return widgets.HBox(children).add_class("row")


def columns(*children: Widget) -> Widget:
    """In equal columns, or one under another in a narrow window."""
    return widgets.GridBox(children).add_class("columns")


def set_class(widget: Widget, name: str, present: bool) -> None:
    if present:
        widget.add_class(name)
    else:
        widget.remove_class(name)
