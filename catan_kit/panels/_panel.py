"""What every panel does with an entry: keep it, answer it, and take it back.

A panel's whole state is its `texts`, and the `steps` that Undo can take back. Whatever the player
does goes through `act`, which changes only those. Then `show` draws the controls and the answer
from them, so the two cannot disagree, and saving the state saves everything.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from catan_kit.panels import _html
from catan_kit.panels._controls import Entry, Hidden, Widget, set_class
from catan_lib.typed import items

STYLE = Path(__file__).with_name("panels.css").read_text(encoding="utf-8")
MOST_STEPS = 50
# In a saved state, the start of the names in each step of Undo, from the latest back.
_STEP_PREFIXES = ["undo-", *(f"undo{back}-" for back in range(2, MOST_STEPS + 1))]

Texts = dict[str, str]


class Panel(ABC):
    """Entries, and the answer that follows from them. A subclass calls `lay_out` once."""

    key: str  # links that players have kept use this name, and those of the entries
    title: str
    intro: str

    def __init__(self, **entries: Entry) -> None:
        self.entries = entries
        self.defaults = {name: entry.text_of(entry.on_screen()) for name, entry in entries.items()}
        self.texts = dict(self.defaults)
        self.steps: list[Texts] = []  # for Undo: the texts that each change replaced
        self.listening = True  # to the widgets; the served page hears from its script instead
        self._buttons: dict[str, Callable[[], None]] = {}
        self._notices: list[str] = []  # HTML about the acts since the last `show`
        self._answered: Texts | None = None
        self._faults: list[str] = []  # HTML that says why those texts have no answer
        self._message = widgets.HTML().add_class("message")
        self._answer = widgets.HTML().add_class("answer")
        for name, entry in entries.items():
            entry.control.add_class(f"acts:{self.key}.{name}")
            entry.control.observe(partial(self._heard, name), "value")

    @abstractmethod
    def answer(self, *args: Any, **values: Any) -> str:
        """HTML, given each entry's value by name. A ValueError becomes the panel's message."""

    @property
    def anchor(self) -> str:
        return self.title.lower().replace(" ", "-")

    def lay_out(self, *controls: Widget) -> None:
        """Make the `view`. The answer comes last, so that it moves no button under a tap."""
        heading = widgets.HTML(
            f'<style>{STYLE}</style><h2 id="{self.anchor}">{self.title}</h2><p>{self.intro}</p>'
        )
        self.view = widgets.VBox([heading, *controls, self._message, self._answer])
        self.view.add_class("catan").add_class(self.anchor)
        self.show()

    def button(self, label: str, action: Callable[..., None], *arguments: object) -> Widget:
        name = label.replace(" ", "-")
        self._buttons[name] = partial(action, *arguments)
        button = widgets.Button(description=label).add_class(f"acts:{self.key}.{name}")
        button.on_click(partial(self._heard, name))
        return button

    def _heard(self, name: str, _: object) -> None:
        if self.listening:
            self.act(name, self.entries[name].on_screen() if name in self.entries else "")
            self.show()

    # Acting

    def act(self, name: str, on_screen: str) -> None:
        """Press the button of this name, or take what its control now shows."""
        try:
            if name in self._buttons:
                self._buttons[name]()
            elif name in self.entries:
                text = self.entries[name].text_of(on_screen)
                if self.entries[name].can_show(text):
                    self.edit(name, text)
        except ValueError as error:
            self._notices.append(_html.alert(str(error)))

    def edit(self, name: str, text: str) -> None:
        self.texts[name] = text

    def value(self, name: str) -> Any:
        return self.entries[name].read(self.texts[name])

    def faults(self) -> dict[str, str]:
        """What is wrong with each entry that cannot be read."""
        found = {}
        for name in self.entries:
            try:
                self.value(name)
            except ValueError as error:
                found[name] = str(error)
        return found

    def replace(self, **texts: str) -> None:
        """Change these texts in a way that `undo` can take back."""
        before = {name: self.texts[name] for name in texts if texts[name] != self.texts[name]}
        self.texts |= texts
        if before:
            self.remember(before)

    def remember(self, step: Texts) -> None:
        self.steps = [*self.steps, step][-MOST_STEPS:]

    def undo(self) -> None:
        if not self.steps:
            raise ValueError("there is nothing to undo")
        self.texts |= self._usable(self.steps.pop())

    def tell(self, news: str) -> None:
        self._notices.append(_html.status(news))

    # Showing

    def show(self) -> None:
        """Make the screen agree with the texts."""
        was_listening, self.listening = self.listening, False
        try:
            self.show_entries(self.texts)
        finally:
            self.listening = was_listening
        if self.texts != self._answered:
            self._answered = dict(self.texts)
            self._faults = self._show_answer()
            set_class(self._answer, "outdated", bool(self._faults))
        self._message.value = "".join(dict.fromkeys(self._notices + self._faults))
        self._notices = []

    def show_entries(self, texts: Texts) -> None:
        """Show what was entered, which is never out of date, even while there is no answer."""
        for name, entry in self.entries.items():
            entry.show(texts[name])

    def _show_answer(self) -> list[str]:
        """Mark the bad entries and show the answer, or else return the reasons that there is none."""
        faults = self.faults()
        reasons = []
        for name, entry in self.entries.items():
            if not isinstance(entry, Hidden):
                entry.mark(faults.get(name, ""))
            elif name in faults:
                reasons.append(_html.alert(faults[name]))
        if faults:
            return reasons or [_html.status("Mend what is marked in red.")]
        try:
            self._answer.value = self.answer(**{name: self.value(name) for name in self.entries})
        except ValueError as error:
            return [_html.alert(str(error))]
        return []

    # Keeping

    def saved(self) -> Texts:
        """The texts that differ from a new panel's, and the steps of Undo."""
        saved = {name: text for name, text in self.texts.items() if text != self.defaults[name]}
        for prefix, step in zip(_STEP_PREFIXES, reversed(self.steps), strict=False):
            saved |= {prefix + name: text for name, text in step.items()}
        return saved

    def restore(self, saved: Texts) -> None:
        """Go back to what `saved` gave."""
        if saved != self.saved():
            self.texts, self.steps = self._read_saved(saved)
            self._forget_answer()

    def open(self, link: Texts) -> None:
        """Take a link's entries in place of these, as one more step that Undo can take back."""
        texts, steps = self._read_saved(link)
        if texts == self.texts:
            return
        self.steps += steps
        if self.texts == self.defaults:
            self.texts = texts
        else:
            self.replace(**texts)
            if "Undo" in self._buttons:
                self.tell("These entries are the link's. Undo brings yours back.")
        self._forget_answer()

    def _forget_answer(self) -> None:
        """It belongs to other entries, and must not outlast a bad one among the new."""
        self._answer.value, self._answered = "", None

    def _read_saved(self, saved: Texts) -> tuple[Texts, list[Texts]]:
        steps = [under(prefix, saved) for prefix in reversed(_STEP_PREFIXES)]
        return self.defaults | self._usable(saved), [step for step in steps if step]

    def _usable(self, saved: Texts) -> Texts:
        """The entries' texts among these, which may have been mangled on the way."""
        usable = {}
        for name, entry in self.entries.items():
            if name in saved and entry.can_show(saved[name]):
                usable[name] = saved[name]
            elif name in saved:
                label = entry.control.description
                self._notices.append(_html.alert(f"the link's value for “{label}” was left out"))
        return usable


def under(prefix: str, texts: Mapping[str, str]) -> Texts:
    """The texts whose names start with this prefix, without it.

    >>> under("dice.", {"dice.rolls": "7 4", "cards.target": "3"})
    {'rolls': '7 4'}
    """
    return {
        name.removeprefix(prefix): text for name, text in texts.items() if name.startswith(prefix)
    }


class GamePanel(Panel):
    """A panel that follows a game. The entry that `log` names lists what has happened so far.

    Adding to the log needs no step of Undo. Each step notes how many items were `logged` once it
    was made, and Undo first takes off any that have come since.
    """

    log: str
    of_one_game: tuple[str, ...] = ()  # other entries that a new game clears

    def logged(self) -> list[str]:
        """The log's items as they were typed, readable or not."""
        return items(self.texts[self.log])

    def add(self, item: object) -> None:
        self.texts[self.log] = " ".join([*self.logged(), str(item)])

    def edit(self, name: str, text: str) -> None:
        if name == self.log and self.logged():
            self.replace(**{name: text})
        else:
            super().edit(name, text)

    def remember(self, step: Texts) -> None:
        super().remember(step | {"logged": str(len(self.logged()))})

    def undo(self) -> None:
        then = self.steps[-1].get("logged", "") if self.steps else ""
        if len(self.logged()) > (int(then) if then.isdecimal() else 0):
            self.texts[self.log] = " ".join(self.logged()[:-1])
        else:
            super().undo()

    def new_game(self) -> None:
        self.replace(**{name: self.defaults[name] for name in (self.log, *self.of_one_game)})
        if self.steps:
            self.tell("Undo brings the last game back.")

    def undo_and_new_game(self, *between: Widget) -> Widget:
        """The two buttons, at opposite ends of a row."""
        buttons = [self.button("Undo", self.undo), *between, self.button("New game", self.new_game)]
        return widgets.HBox(buttons).add_class("apart")
