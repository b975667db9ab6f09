"""What all charts share: a canvas, a title, a key, and a memory of the data drawn."""

import math
import textwrap
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.transforms import ScaledTranslation

from catan_kit.text import printable, printable_lines
from catan_lib.checks import whole

Table = pd.DataFrame | pd.Series
_LEFT = 0.012  # where titles begin, as a share of the figure's width
_DRAWN: WeakKeyDictionary[Axes, pd.DataFrame] = WeakKeyDictionary()


def canvas(ax: Axes | None, data: Table, title: str, shape: float = 0.55) -> Axes:
    """The given axes, or new ones whose height is `shape` times their width."""
    if ax is None:
        ax = _figure(title, shape).subplots()
    elif title:
        ax.set_title(printable_lines(title), loc="left", parse_math=False)
    table = pd.DataFrame(data)
    _DRAWN[ax] = table.add_prefix(f"{table.columns.name}: ") if table.columns.name else table
    return ax


def _figure(title: str, shape: float) -> Figure:
    width = plt.rcParams["figure.figsize"][0]
    figure = plt.figure(figsize=(width, width * shape), layout="constrained")
    if title:
        wrapped = _wrapped(title, figure, plt.rcParams["figure.titlesize"])
        figure.suptitle(wrapped, x=_LEFT, ha="left", weight="bold", parse_math=False)
    return figure


def _wrapped(text: str, figure: Figure, size: Any) -> str:
    """The text in lines that fit across the figure."""
    letter_points = 0.62 * FontProperties(size=size).get_size_in_points()
    return textwrap.fill(
        printable(text), int(figure.get_figwidth() * 72 / letter_points), max_lines=3
    )


def subtitle(drawn: Any, text: str) -> None:
    """Write a line under a figure's title, such as the settings that the figure depends on.

    >>> from catan_kit.plots import bars
    >>> ax = bars(pd.Series({"ore": 9, "wool": 4}), title="Pips")
    >>> subtitle(ax, "4 players")
    >>> ax.texts[-1].get_text()
    '4 players'
    """
    figure = figure_of(drawn)
    wrapped = _wrapped(text, figure, "small")
    # matplotlib makes room for one title only, so the subtitle is written over blank lines of it.
    blank = [" "] * len(wrapped.splitlines())
    lines = [*figure.get_suptitle().splitlines(), *blank]
    title = figure.suptitle("\n".join(lines), x=_LEFT, ha="left", weight="bold", parse_math=False)
    figure.set_figheight(
        figure.get_figheight() + 1.2 * len(blank) * float(title.get_fontsize()) / 72
    )
    style: Any = {"size": "small", "va": "bottom", "alpha": 0.8, "parse_math": False}
    figure.axes[0].annotate(
        wrapped, (0, 0), xycoords=title, in_layout=False, gid="subtitle", **style
    )


def remove_titles(drawn: Any) -> None:
    """Take away a figure's title and subtitle, for a writer who has a caption of their own."""
    figure = figure_of(drawn)
    if figure.get_suptitle():
        figure.suptitle("").set_in_layout(False)
    for text in list(figure.axes[0].texts):
        if text.get_gid() == "subtitle":
            text.remove()


def grid(
    chart: Callable[..., Axes],
    panels: Mapping[str, Table] | pd.DataFrame,
    *,
    columns: int = 2,
    share: str = "xy",
    shape: float = 0,
    title: str = "",
    ax: Any = None,
    **options: Any,
) -> list[Axes]:
    """A list of axes, with one small `chart` for each named table or each column.

    The panels have one scale on the axes in `share`. `shape` is the figure's height over its width.
    `ax` may give an axes for each panel.

    >>> from catan_kit.plots import bars
    >>> panels = grid(bars, pd.DataFrame({"fair": [1, 2], "balanced": [2, 1]}))
    >>> [panel.get_title("left") for panel in panels]
    ['fair', 'balanced']
    """
    panels = {str(name): data for name, data in panels.items()}
    columns = min(whole("columns", columns, 1), len(panels))
    rows = math.ceil(len(panels) / columns)
    if ax is None:
        figure = _figure(title, shape or 0.16 + rows * min(0.3, 0.12 + 0.34 / columns))
        ax = figure.subplots(rows, columns, sharex="x" in share, sharey="y" in share)
        for unused in np.ravel(ax)[len(panels) :]:
            unused.remove()
    axes: list[Axes] = list(np.ravel(ax)[: len(panels)])
    if len(axes) < len(panels):
        raise ValueError(f"ax must hold {len(panels)} axes, one for each panel, not {len(axes)}")
    for panel, (name, data) in zip(axes, panels.items(), strict=True):
        chart(data, title=name, ax=panel, **options)
    figure = figure_of(axes)
    if len(figure.axes) == len(axes):  # the panels have the figure to themselves: say things once
        figure.supxlabel(axes[0].get_xlabel(), fontsize="medium")
        figure.supylabel(axes[0].get_ylabel(), fontsize="medium")
        for panel in axes:
            panel.set(xlabel="", ylabel="")
    for panel in axes:
        if legend := panel.get_legend():
            legend.remove()
            if panel is axes[0]:
                # On a row of its own, between the title and the panels.
                key(panel, lift=1.5).set_in_layout(False)
                panel.annotate(" ", (0, 1), (0, 3), "axes fraction", "offset fontsize")
    return axes


def figure_of(drawn: Any) -> Figure:
    """The figure of what a chart or a grid returned."""
    figure: Figure = np.ravel(drawn)[0].figure.figure
    return figure


def data_behind(drawn: Any) -> pd.DataFrame:
    """The table of numbers that a chart, or each panel of a grid, was drawn from.

    >>> from catan_kit.plots import bars
    >>> data_behind(bars(pd.Series({"ore": 9}, name="pips"))).to_dict()
    {'pips': {'ore': 9}}
    """
    axes = figure_of(drawn).axes
    tables = {
        ax.get_title("left") or i + 1: _DRAWN[ax] for i, ax in enumerate(axes) if ax in _DRAWN
    }
    if not tables:
        raise ValueError("nothing here was drawn by catan_kit.plots, so its data is unknown")
    return pd.concat(tables, names=["panel"]) if len(tables) > 1 else tables.popitem()[1]


def in_key(name: object) -> str:
    """A mark's label. matplotlib would leave one that begins with _ out of the key."""
    return f" {name}" if str(name).startswith("_") else str(name)


def key(ax: Axes, lift: float = 0) -> Legend:
    """A key above the axes, raised by `lift` letters, for marks that cannot be labelled directly."""
    inches = lift * plt.rcParams["font.size"] / 72
    raised = ax.transAxes + ScaledTranslation(0, inches, figure_of(ax).dpi_scale_trans)
    labels = ax.get_legend_handles_labels()[1]
    columns = len(labels) if sum(len(label) + 6 for label in labels) < 80 else 2
    legend = ax.legend(
        loc="lower left", bbox_to_anchor=(0, 1), bbox_transform=raised, ncols=columns
    )
    for text in legend.get_texts():
        text.set(text=text.get_text().lstrip(), parse_math=False)
    return legend
