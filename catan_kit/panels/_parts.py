"""The pieces that the panels are put together from."""

import base64
import io
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeAlias

import ipywidgets as widgets
import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from catan_kit import plots
from catan_kit.essay import tables
from catan_kit.essay.tables import Digits, plain

Widget: TypeAlias = widgets.Widget
_STYLE = Path(__file__).with_name("panels.css").read_text(encoding="utf-8")


def section(title: str, intro: str, *children: Widget) -> Widget:
    anchor = title.lower().replace(" ", "-")
    heading = widgets.HTML(f'<style>{_STYLE}</style><h2 id="{anchor}">{title}</h2><p>{intro}</p>')
    return widgets.VBox([heading, *children]).add_class("catan").add_class(anchor)


def row(*children: Widget) -> Widget:
    return widgets.HBox(children).add_class("row")


def button(label: str, action: Callable[[], object]) -> Widget:
    made = widgets.Button(description=label)
    made.on_click(lambda _: action())
    return made


def follow(controls: Iterable[Widget], update: Callable[[], object]) -> None:
    for control in controls:
        control.observe(lambda _: update(), "value")


class Message(widgets.HTML):  # type: ignore[misc]
    """Where a control's complaint appears."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("message")

    def attempt(self, action: Callable[[], object]) -> bool:
        """Do it, or say why not. Whatever was on show stays."""
        try:
            action()
        except ValueError as error:
            self.value = f'<span role="alert">{plain(error)}</span>'
        else:
            self.value = ""
        return not self.value


class Entry:
    """A text box that remembers its last good `value`, and has a `message` for a bad one."""

    def __init__(
        self, label: str, text: str, read: Callable[[str], Any], then: Callable[[], object]
    ):
        self.box, self.message = widgets.Text(text, description=label), Message()
        self.value, self._read, self._then, self._typed = read(text), read, then, True
        follow([self.box], self._edited)

    def _edited(self) -> None:
        good = self.message.attempt(lambda: setattr(self, "value", self._read(self.box.value)))
        (self.box.remove_class if good else self.box.add_class)("bad")
        if good and self._typed:
            self._then()

    def fill(self, text: str) -> None:
        """Change the text without setting off the panel's update."""
        self._typed, self.box.value = False, text
        self._typed = True


def sentences(*parts: str) -> str:
    return f'<p role="status">{" ".join(parts)}</p>'


def table(data: pd.DataFrame, digits: Digits = ",.2f") -> str:
    return tables.as_html(tables.formatted(data, digits))


def picture(draw: Callable[[Any], object], alt: str, rows: int = 1, columns: int = 1) -> str:
    """A chart as HTML. The margins are fixed, as working them out takes longer than drawing."""
    with mpl.rc_context():
        plots.use()
        height, file = 0.6 + 2.1 * rows, io.BytesIO()
        figure = Figure(figsize=(8.6, height))
        margins = {"left": 0.09, "right": 0.98, "bottom": 0.6 / height, "top": 1 - 0.55 / height}
        draw(figure.subplots(rows, columns, gridspec_kw=margins | {"hspace": 0.42, "wspace": 0.2}))
        for ax in figure.axes:
            ax.set_title(
                ax.get_title("left"), loc="left", y=1
            )  # a given height is not searched for
        figure.savefig(file, format="png", dpi=130, pil_kwargs={"compress_level": 1})
    source = base64.b64encode(file.getvalue()).decode()
    return f'<img alt="{alt}" src="data:image/png;base64,{source}">'
