"""What every panel does with an entry: read it, answer it, keep it, and take it back.

A panel's whole state is the text of its entries. The answer is worked out afresh from that text
after every change, so the two cannot disagree, and saving the text saves everything.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from catan_kit.essay.tables import plain
from catan_kit.panels._controls import Entry, Widget, set_class
from catan_lib.typed import items

STYLE = Path(__file__).with_name("panels.css").read_text(encoding="utf-8")


class Panel(ABC):
    """Entries, and the answer that follows from them. A subclass calls `lay_out` once."""

    title: str
    intro: str

    def __init__(self, **entries: Entry) -> None:
        self.entries = entries
        self.defaults = self.texts()
        self.earlier: list[dict[str, str]] = []  # for Undo: the texts that each step replaced
        self.on_change: Callable[[], None] = lambda: None
        self._message = widgets.HTML().add_class("message")
        self._answer = widgets.HTML().add_class("answer")
        self._listening = True
        for name, entry in entries.items():
            self.watch(entry, partial(self.edited, name))

    @abstractmethod
    def answer(self, *args: Any, **values: Any) -> str:
        """HTML, given each entry's value by name. A ValueError becomes the panel's message."""

    @property
    def anchor(self) -> str:
        return self.title.lower().replace(" ", "-")

    def lay_out(self, *controls: Widget) -> None:
        """Make the `view`. Whatever changes in height comes last, so no button moves under a tap."""
        heading = widgets.HTML(
            f'<style>{STYLE}</style><h2 id="{self.anchor}">{self.title}</h2><p>{self.intro}</p>'
        )
        self.view = widgets.VBox([heading, *controls, self._message, self._answer])
        self.view.add_class("catan").add_class(self.anchor)
        self.refresh()

    # Listening to the player

    def watch(self, entry: Entry, react: Callable[[str], None]) -> None:
        """Call `react` with the entry's former text whenever the player changes it."""

        def changed(change: Any) -> None:
            if self._listening:
                with self._complaints():
                    react(str(change.old))

        entry.control.observe(changed, "value")

    def button(self, label: str, action: Callable[..., None], *arguments: object) -> Widget:
        def pressed(_: Widget) -> None:
            with self._complaints():
                action(*arguments)

        button = widgets.Button(description=label)
        button.on_click(pressed)
        return button

    def edited(self, name: str, before: str) -> None:
        """React to the player's edit of one entry."""
        self.refresh()

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Set controls without that counting as the player's edit."""
        self._listening = False
        try:
            yield
        finally:
            self._listening = True

    @contextmanager
    def _complaints(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self.complain(str(error))

    # Answering

    def texts(self) -> dict[str, str]:
        return {name: entry.text for name, entry in self.entries.items()}

    def change(self, **texts: str) -> None:
        with self.quietly():
            for name, text in texts.items():
                self.entries[name].text = text
        self.refresh()

    def refresh(self) -> None:
        """Show the answer to the entries as they stand, or say why there is none."""
        self.on_change()
        values, faults = {}, []
        for name, entry in self.entries.items():
            try:
                values[name] = entry.read()
            except ValueError as error:
                faults.append(str(error))
        if faults:
            self.refuse(*faults)
            return
        try:
            self._answer.value = self.answer(**values)
        except ValueError as error:
            self.refuse(str(error))
            return
        self._message.value = ""
        set_class(self._answer, "outdated", False)

    def refuse(self, *faults: str) -> None:
        """Say what is wrong with an entry, and fade the answer from before it."""
        self.complain(*faults)
        set_class(self._answer, "outdated", True)

    def complain(self, *faults: str) -> None:
        sentences = [f"{fault[0].upper()}{fault[1:].rstrip('.')}." for fault in faults]
        self._message.value = f'<p role="alert">{plain(" ".join(sentences))}</p>'

    # Taking back

    def replace(self, **texts: str) -> None:
        """`change`, in a way that `undo` can take back."""
        before = {name: self.entries[name].text for name in texts}
        if before != texts:
            self.earlier.append(before)
        self.change(**texts)

    def undo(self) -> None:
        if not self.earlier:
            raise ValueError("there is nothing to undo")
        self.change(**self.earlier.pop())

    # Keeping

    def saved(self) -> dict[str, str]:
        """The texts that differ from a new panel's, and what one Undo would bring back."""
        changed = {name: text for name, text in self.texts().items() if text != self.defaults[name]}
        last_step = self.earlier[-1] if self.earlier else {}
        return changed | {f"undo-{name}": text for name, text in last_step.items()}

    def restore(self, saved: Mapping[str, str]) -> None:
        """Go back to what `saved` gave, which may have been mangled on the way."""
        if saved == self.saved():
            return
        last_step = {
            name: saved[f"undo-{name}"] for name in self.entries if f"undo-{name}" in saved
        }
        self.earlier = [last_step] if last_step else []
        self._answer.value = ""  # it belongs to other entries, and must not outlast a bad one
        texts, refused = {}, []
        for name, entry in self.entries.items():
            texts[name] = saved.get(name, self.defaults[name])
            if not entry.can_show(texts[name]):
                refused.append(f"the link's value for “{entry.control.description}” was left out")
                texts[name] = self.defaults[name]
        self.change(**texts)
        if refused:
            self.complain(*refused)


class GamePanel(Panel):
    """A panel that follows a game. The entry that `log` names lists what has happened so far."""

    log: str

    def logged(self) -> list[str]:
        """The log's items as they were typed, readable or not."""
        return items(self.entries[self.log].text)

    def add(self, item: object) -> None:
        self.change(**{self.log: " ".join([*self.logged(), str(item)])})

    def undo(self) -> None:
        """Take off the last item. With none left, bring back what was erased."""
        if self.logged():
            self.change(**{self.log: " ".join(self.logged()[:-1])})
        else:
            super().undo()

    def new_game(self) -> None:
        self.replace(**{self.log: ""})
        if self.earlier and not self._message.value:
            self._message.value = '<p role="status">Undo brings the last game back.</p>'

    def edited(self, name: str, before: str) -> None:
        if name == self.log and len(self.logged()) < len(items(before)):
            self.earlier.append({name: before})  # typing over a game erases it too
        self.refresh()

    def undo_and_new_game(self, *between: Widget) -> Widget:
        """The two buttons, at opposite ends of a row."""
        buttons = [self.button("Undo", self.undo), *between, self.button("New game", self.new_game)]
        return widgets.HBox(buttons).add_class("apart")
