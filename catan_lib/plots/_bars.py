"""Charts made of bars."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from catan_lib.plots._canvas import Levels, Table, across, canvas, down, key, mark, scale, split
from catan_lib.plots._theme import COLOURS, FAINT, INK, MUTED, colours


def bars(
    data: Table,
    *,
    title: str = "",
    unit: str = "",
    percent: bool = False,
    digits: str = "",
    ax: Axes | None = None,
) -> Axes:
    """A bar for each row, side by side for several columns. `digits` labels each bar."""
    ax, frame = canvas(ax, data, title), pd.DataFrame(data)
    x, width = across(ax, frame.index), 0.8 / frame.shape[1]
    for i, (name, colour) in enumerate(zip(frame, colours(frame), strict=True)):
        values, margins = split(frame[name])
        kinds = [str(row).replace(",", " ").partition(" ")[0] for row in frame.index]
        own = frame.shape[1] == 1 and all(kind in COLOURS for kind in kinds)
        drawn = ax.bar(
            x - 0.4 + (i + 0.5) * width,
            values,
            width,
            yerr=margins,
            color=colours(kinds) if own else colour,
            error_kw={"ecolor": INK, "linewidth": 1},
            label=str(name),
        )
        if digits:
            labels = ["" if np.isnan(value) else format(value, digits) for value in values]
            ax.bar_label(drawn, labels, padding=2, fontsize="small")
    scale(ax.yaxis, unit, percent=percent, whole_numbers=_counts(frame))
    ax.grid(axis="y")
    ax.margins(y=0.1)
    if frame.shape[1] > 1:
        key(ax)
    return ax


def histogram(
    data: Table,
    *,
    title: str = "",
    unit: str = "",
    percent: bool = False,
    marks: Levels = None,
    ax: Axes | None = None,
) -> Axes:
    """The first column as bars over whole numbers, and the others as curves on top.

    Columns named "low" and "high" are drawn as a band behind.
    """
    ax, frame = canvas(ax, data, title), pd.DataFrame(data)
    x = across(ax, frame.index)
    step = np.diff(x).min() if len(x) > 1 else 1
    if "low" in frame:
        low, high = frame.pop("low"), frame.pop("high")
        ax.bar(x, high - low, step, low, color=FAINT, label="usual range")
    first, *curves = frame
    values, margins = split(frame[first])
    width = step * (0.6 if len(x) < 15 else 0.85)
    # One collection draws many times faster than a patch for each bar.
    corners = np.stack(
        [x[:, None] + np.array([-1, -1, 1, 1]) * width / 2, np.outer(values, [0, 1, 1, 0])], -1
    )
    drawn = PolyCollection(
        list(corners), facecolors=colours(frame)[0], linewidths=0, label=str(first)
    )
    drawn.sticky_edges.y.append(0)
    ax.add_collection(drawn)
    ax.autoscale_view()
    if margins is not None:
        ends = np.clip([values - margins, values + margins], 0, 1 if percent else None)
        ax.vlines(
            x[values > 0],
            ends[0, values > 0],
            ends[1, values > 0],
            MUTED,
            lw=0.5,
            label="95% interval",
        )
    for name, dashes in zip(curves, ("-", "--", ":"), strict=False):
        marker = "o" if len(x) == 1 else ""
        ax.plot(x, split(frame[name])[0], dashes, color=INK, lw=1.2, marker=marker, label=str(name))
    scale(ax.yaxis, unit, percent=percent, whole_numbers=_counts(frame[[first]]))
    mark(ax, marks)
    if curves:
        key(ax)
    return ax


def stacked(data: pd.DataFrame, *, title: str = "", unit: str = "", ax: Axes | None = None) -> Axes:
    """A bar across for each row, made up of its columns and labelled with their sum."""
    many = len(data) > 20
    ax = canvas(ax, data, title, 0.2 + len(data) * (0.019 if many else 0.045))
    y, left = down(ax, data.index), np.zeros(len(data))
    for name, colour in zip(data, colours(data), strict=True):
        values = split(data[name])[0]
        start = np.where(values < 0, 0, left)
        ax.barh(y, values, 0.76, start, color=colour, ec="white", lw=0.4, label=str(name))
        left += np.maximum(values, 0)
    size = "x-small" if many else "small"
    for row, (end, total) in enumerate(zip(left, data.sum(axis=1), strict=True)):
        label = format(total, ".0f" if _counts(data) else ".1f")
        ax.annotate(label, (end, row), (3, 0), textcoords="offset points", va="center", size=size)
    ax.tick_params(axis="y", labelsize=size)
    ax.update_datalim([(1.08 * left.max(), 0)])  # room for the sums
    ax.autoscale_view(scaley=False)
    scale(ax.xaxis, unit, whole_numbers=_counts(data))
    key(ax)
    return ax


def _counts(frame: pd.DataFrame) -> bool:
    return all(map(pd.api.types.is_integer_dtype, frame.dtypes))
