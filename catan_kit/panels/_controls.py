"""The controls that a player enters things with."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import ipywidgets as widgets

Widget: TypeAlias = widgets.Widget


class Entry:
    """A control whose value is kept as text, and the function that makes sense of that text."""

    def __init__(self, control: Widget, reader: Callable[[str], Any]) -> None:
        self.control = control
        self.is_bad = False
        self._reader = reader
        # The outline goes on a box of its own: any change to a text control resets what is being typed.
        self.view = widgets.Box([control]).add_class("entry")

    @property
    def text(self) -> str:
        return str(self.control.value)

    @text.setter
    def text(self, text: str) -> None:
        is_slider = isinstance(self.control, widgets.IntSlider)
        self.control.value = int(text) if is_slider else text

    def can_show(self, text: str) -> bool:
        """Whether the control has this value among its choices. A text box takes any."""
        if isinstance(self.control, widgets.IntSlider):
            return text in map(str, range(self.control.max + 1))
        if isinstance(self.control, widgets.Dropdown):
            return text in dict(self.control.options).values()
        return True

    def read(self) -> Any:
        """The value. If there is none, outline the control in red and raise ValueError."""
        try:
            value = self._reader(self.text)
        except ValueError:
            self._outline(True)
            raise
        self._outline(False)
        return value

    def _outline(self, is_bad: bool) -> None:
        self.is_bad = is_bad
        set_class(self.view, "bad", is_bad)


def text_box(label: str, text: str, reader: Callable[[str], Any]) -> Entry:
    """Text that counts once the player presses Enter or leaves the box, and not key by key."""
    return Entry(widgets.Text(text, description=label, continuous_update=False), reader)


def menu(
    label: str, choices: Mapping[str, object], chosen: object, reader: Callable[[str], Any] = int
) -> Entry:
    """A choice among values, each under the words that the player sees."""
    options = [(words, str(value)) for words, value in choices.items()]
    return Entry(widgets.Dropdown(options=options, value=str(chosen), description=label), reader)


def slider(label: str, value: int, most: int) -> Entry:
    """A whole number from 0 to `most`."""
    return Entry(widgets.IntSlider(value, min=0, max=most, description=label), int)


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
