"""What all charts share: a canvas, a title, a key, and a memory of the data drawn."""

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

from catan_lib.checks import whole

Table = pd.DataFrame | pd.Series
_DRAWN: WeakKeyDictionary[Axes, pd.DataFrame] = WeakKeyDictionary()


def canvas(ax: Axes | None, data: Table, title: str, shape: float = 0.55) -> Axes:
    """The given axes, or new ones whose height is `shape` times their width."""
    if ax is None:
        ax = _figure(title, shape).subplots()
    elif title:
        ax.set_title(title, loc="left", parse_math=False)
    table = pd.DataFrame(data)
    _DRAWN[ax] = table.add_prefix(f"{table.columns.name}: ") if table.columns.name else table
    return ax


def _figure(title: str, shape: float) -> Figure:
    width = plt.rcParams["figure.figsize"][0]
    figure = plt.figure(figsize=(width, width * shape), layout="constrained")
    if title:
        points = FontProperties(size=plt.rcParams["figure.titlesize"]).get_size_in_points()
        wrapped = textwrap.fill(title, int(width * 72 / points / 0.62), max_lines=3)
        figure.suptitle(wrapped, x=0.012, ha="left", weight="bold", parse_math=False)
    return figure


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
    """One small `chart` for each named table or each column, with one scale on the axes in `share`.

    `shape` is the figure's height over its width. `ax` may give an axes for each panel.
    """
    panels = {str(name): data for name, data in panels.items()}
    columns = min(whole("columns", columns, 1), len(panels))
    rows = -(-len(panels) // columns)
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
    figure: Figure = np.ravel(drawn)[0].figure.figure
    return figure


def data_behind(drawn: Any) -> pd.DataFrame:
    """The numbers that a chart, or each panel of a grid, was drawn from."""
    axes = figure_of(drawn).axes
    tables = {
        ax.get_title("left") or i + 1: _DRAWN[ax] for i, ax in enumerate(axes) if ax in _DRAWN
    }
    if not tables:
        raise ValueError("nothing here was drawn by catan_kit.plots, so its data is unknown")
    return pd.concat(tables, names=["panel"]) if len(tables) > 1 else tables.popitem()[1]


def key(ax: Axes, lift: float = 0) -> Legend:
    """A key above the axes, raised by `lift` letters, for marks that cannot be labelled directly."""
    inches = lift * plt.rcParams["font.size"] / 72
    raised = ax.transAxes + ScaledTranslation(0, inches, figure_of(ax).dpi_scale_trans)
    labels = ax.get_legend_handles_labels()[1]
    columns = len(labels) if sum(len(label) + 6 for label in labels) < 80 else 2
    return ax.legend(loc="lower left", bbox_to_anchor=(0, 1), bbox_transform=raised, ncols=columns)
