"""What all charts share: a canvas, a title, axes, keys, and a memory of the data drawn."""

import textwrap
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.axis import Axis, YAxis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import ScaledTranslation

from catan_lib._checks import whole
from catan_lib.plots._theme import MUTED
from catan_lib.simulation import Array, Estimate

Table = pd.DataFrame | pd.Series
Levels = Mapping[str, float] | None
_DRAWN: WeakKeyDictionary[Axes, pd.DataFrame] = WeakKeyDictionary()


def canvas(ax: Axes | None, data: Table, title: str, shape: float = 0.55) -> Axes:
    """The given axes, or new ones whose height is `shape` times their width."""
    if ax is None:
        ax = _figure(title, shape).subplots()
    elif title:
        ax.set_title(title, loc="left", parse_math=False)
    _DRAWN[ax] = pd.DataFrame(data)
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
    panels: Mapping[str, Table],
    *,
    columns: int = 2,
    share: str = "xy",
    shape: float = 0,
    title: str = "",
    ax: Any = None,
    **options: Any,
) -> list[Axes]:
    """One small `chart` for each named table, with one scale on the axes named in `share`.

    `shape` is the figure's height over its width. `ax` may give an axes for each panel.
    """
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
        raise ValueError("nothing here was drawn by catan_lib.plots, so its data is unknown")
    return pd.concat(tables, names=["panel"]) if len(tables) > 1 else tables.popitem()[1]


def split(column: "pd.Series[Any]") -> tuple[Array, Array | None]:
    """A column's values, and the half-widths of their intervals if it holds estimates."""
    values = np.array([np.nan if pd.isna(cell) else float(cell) for cell in column])
    values[~np.isfinite(values)] = np.nan
    margins = np.array([cell.margin if isinstance(cell, Estimate) else 0 for cell in column])
    return values, np.where(np.isfinite(margins), margins, np.nan) if margins.any() else None


def scale(axis: Axis, label: object, *, whole_numbers: bool = False, percent: bool = False) -> None:
    """Label an axis of numbers, in plain digits."""
    axis.set_label_text(
        textwrap.fill(str(label or ""), 36 if isinstance(axis, YAxis) else 80), parse_math=False
    )
    if axis.get_scale() == "linear":
        axis.set_major_locator(
            ticker.MaxNLocator("auto", integer=whole_numbers, steps=[1, 2, 5, 10], min_n_ticks=1)
        )
    factor, sign = (100, "%") if percent else (1, "")
    axis.set_major_formatter(
        lambda x, _: f"{round(x * factor, 9) + 0:,.9g}{sign}".replace("-", "−")
    )
    axis.set_minor_formatter(ticker.NullFormatter())


def across(ax: Axes, index: "pd.Index[Any]") -> Array:
    """Lay an index along the x axis, and return its positions."""
    if not pd.api.types.is_numeric_dtype(index):
        names = [textwrap.fill(str(name), max(9, 64 // len(index))) for name in index]
        ax.set_xticks(range(len(index)), names, parse_math=False)
        ax.set_xlabel(str(index.name or ""))
        return np.arange(len(index))
    scale(ax.xaxis, index.name, whole_numbers=pd.api.types.is_integer_dtype(index))
    if 0 < len(index) <= 12 and index.max() - index.min() <= 12 and index.dtype.kind == "i":
        ax.set_xticks(index[:: 1 if ax.get_position().width > 0.3 else 5])
    return index.to_numpy()


def down(ax: Axes, index: "pd.Index[Any]") -> Array:
    """Lay an index down the y axis, and return its positions."""
    ax.set_yticks(range(len(index)), [str(name) for name in index], parse_math=False)
    ax.set_ylim(len(index) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)
    ax.grid(axis="x")
    return np.arange(len(index))


def key(ax: Axes, lift: float = 0) -> Any:
    """A key in one row above the axes, for marks that cannot be labelled directly."""
    rise = ax.transAxes + ScaledTranslation(
        0, lift * plt.rcParams["font.size"] / 72, figure_of(ax).dpi_scale_trans
    )
    labels = ax.get_legend_handles_labels()[1]
    return ax.legend(
        loc="lower left",
        bbox_to_anchor=(0, 1),
        bbox_transform=rise,
        ncols=len(labels) if sum(len(label) + 6 for label in labels) < 80 else 2,
        frameon=False,
        borderaxespad=0,
        handlelength=1.1,
        handletextpad=0.5,
        columnspacing=1.3,
        fontsize="small",
    )


def mark(ax: Axes, marks: Levels) -> None:
    """Named vertical lines."""
    for name, position in (marks or {}).items():
        ax.axvline(position, color=MUTED, ls="--", lw=0.9, gid="mark")
        where = ax.get_xaxis_transform()
        ax.text(position, 1.01, name, transform=where, ha="center", va="bottom", size="small")
