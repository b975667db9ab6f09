"""Figures and tables: shown in the notebook, and exported when the runner asks."""

import base64
import os
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from catan_kit.essay import tables
from catan_kit.essay._output import display
from catan_kit.essay._study import is_exporting, write
from catan_kit.essay.tables import Digits, Table
from catan_kit.text import printable


def show(drawn: Any, name: str, caption: str, *, subtitle: str = "") -> None:
    """Show a chart with `caption` as its alt text, and export it with its data as `name`.

    `subtitle` says whether the figure is exact, simulated or real, and names the settings that it
    depends on, as in "Simulated: 4 players, 70 rolls".
    """
    import matplotlib.pyplot as plt

    from catan_kit import plots

    figure = plots.figure_of(drawn)
    if os.environ.get("CATAN_TITLES") == "off":
        plots.remove_titles(drawn)
    elif subtitle:
        plots.subtitle(drawn, subtitle)
    png = plots.render(drawn, "png")
    if is_exporting():
        write("figures", f"{name}.csv", tables.as_csv(plots.data_behind(drawn)).encode())
        for kind in os.environ.get("CATAN_FORMAT", "png").split(","):
            write("figures", f"{name}.{kind}", png if kind == "png" else plots.render(drawn, kind))
    plt.close(figure)

    described = f"{caption} ({subtitle})" if subtitle else caption
    alt = printable(" ".join(described.split()))
    image = {"image/png": base64.b64encode(png).decode(), "text/plain": f"Figure: {alt}"}
    about = {"image/png": {"alt": alt, "width": 720}, "figure": name, "subtitle": subtitle}
    display(image, metadata=about)


def table(data: Table, name: str = "", digits: Digits = ",.2f") -> None:
    """Show every row of a table, and export it if it has a `name`.

    `digits` is a format for all fractional numbers, or a mapping from columns to formats.
    """
    text = tables.formatted(pd.DataFrame(data), digits)
    if name:
        export(data, name, digits)
    rows = text.to_csv(sep="|", index=False, lineterminator="\n")
    display({"text/html": tables.as_html(text), "text/plain": rows})


def export(data: Table, name: str, digits: Digits = ",.2f") -> None:
    """Export a table as CSV, Markdown and LaTeX without showing it."""
    if is_exporting():
        text = tables.formatted(pd.DataFrame(data), digits)
        write("tables", f"{name}.csv", tables.as_csv(pd.DataFrame(data)).encode())
        write("tables", f"{name}.md", tables.as_markdown(text).encode())
        write("tables", f"{name}.tex", tables.as_latex(text).encode())


def export_board(board: object, name: str) -> None:
    """Show a board as its file would, and export that file beside the tables."""
    display({"text/plain": str(board)})
    if is_exporting():
        write("tables", f"{name}.txt", f"{board}\n".encode())


@dataclass(frozen=True)
class Headline:
    """One of an essay's main numbers, with the words that a sweep's figures need for it.

    `label` is the figure's title, and `unit` names its axis. Neither may depend on a parameter.
    With `percent`, the value is a share, and the axis shows it as a percentage.

    >>> missing = Headline(0.52, "Some total never comes up", "share of games", percent=True)
    >>> headline(some_total_missing=missing)
    """

    value: Any
    label: str
    unit: str
    percent: bool = field(default=False, kw_only=True)


def headline(**numbers: Any) -> None:
    """Export the essay's main numbers, each bare or as a `Headline`, as a table of one row."""
    headlines = {
        name: number if isinstance(number, Headline) else Headline(number, "", "")
        for name, number in numbers.items()
    }
    export(pd.DataFrame([{name: one.value for name, one in headlines.items()}]), "headline", ".4g")
    if is_exporting():
        rows = [{"name": name, **vars(one)} for name, one in headlines.items()]
        labelled = tables.as_csv(pd.DataFrame(rows, dtype=object))
        write("tables", "headline_labelled.csv", labelled.encode())
