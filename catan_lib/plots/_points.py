"""Charts made of lines, dots and cells."""

from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from catan_lib.plots._canvas import Levels, Table, across, canvas, down, key, mark, scale, split
from catan_lib.plots._labels import Curve, label
from catan_lib.plots._theme import FAINT, INK, MUTED, colours, legible

_MARKERS = "osD^vP"


def lines(
    data: Table,
    *,
    title: str = "",
    unit: str = "",
    percent: bool = False,
    log: str = "",
    levels: Levels = None,
    marks: Levels = None,
    ax: Axes | None = None,
) -> Axes:
    """A line for each column, labelled at its end. A line that stops early ends in a cross.

    `log` names the logarithmic axes ("x", "y" or "xy"). `levels` and `marks` are named
    horizontal and vertical reference lines.
    """
    ax, frame = canvas(ax, data, title), pd.DataFrame(data)
    ax.set(**{f"{axis}scale": "log" for axis in log})
    x, curves, size = across(ax, frame.index), [], plt.rcParams["lines.markersize"]
    for name, colour, marker in zip(frame, colours(frame), cycle(_MARKERS), strict=False):
        values, margins = split(frame[name])
        style: Any = {"marker": marker if len(x) <= 24 else "", "ms": size * min(1, 15 / len(x))}
        ax.plot(x, values, color=colour, label=str(name), **style)
        if margins is not None:
            ax.fill_between(x, values - margins, values + margins, color=colour, alpha=0.25, lw=0)
        for last in np.flatnonzero(~np.isnan(values))[-1:]:
            if last < len(x) - 1:
                end = x[last], values[last]
                ax.plot(*end, "X", color=colour, ms=size * 1.8)
                text: Any = {"color": legible(colour), "size": "small", "va": "center"}
                lowest = values[last] <= np.nanmin([split(frame[c])[0] for c in frame])
                ax.annotate(
                    str(name),
                    end,
                    (0.8, 0.3 if lowest else -1.8),
                    textcoords="offset fontsize",
                    **text,
                )
            else:
                curves.append(Curve(str(name), colour, np.c_[x, values][~np.isnan(values)]))
    curves = curves if frame.shape[1] > 1 else []
    for name, level in (levels or {}).items():
        ax.axhline(level, color=MUTED, ls="--", lw=0.9)
        curves.append(Curve(name, MUTED, np.column_stack([x, np.full(len(x), level)])))
    scale(ax.yaxis, unit, percent=percent)
    ax.grid(axis="y")
    if np.abs(ax.get_ylim()).max() < 1e-9:  # all zero, give or take rounding
        ax.set_ylim(-0.05, 1)
    if "y" not in log and 0 < ax.get_ylim()[0] < 0.4 * ax.get_ylim()[1]:
        ax.set_ylim(bottom=0)
    mark(ax, marks)
    label(ax, curves)
    return ax


def dots(
    data: Table,
    *,
    title: str = "",
    unit: str = "",
    percent: bool = False,
    marks: Levels = None,
    ax: Axes | None = None,
) -> Axes:
    """A row of dots for each row of the table, one for each column."""
    frame = pd.DataFrame(data)
    ax = canvas(ax, data, title, 0.22 + len(frame) * (0.035 + 0.008 * frame.shape[1]))
    y, offsets = down(ax, frame.index), np.arange(frame.shape[1]) - (frame.shape[1] - 1) / 2
    for name, colour, offset, marker in zip(
        frame, colours(frame), offsets * 0.7 / frame.shape[1], cycle(_MARKERS), strict=False
    ):
        values, margins = split(frame[name])
        ax.errorbar(values, y + offset, xerr=margins, fmt=marker, color=colour, label=str(name))
    for row in y[::2]:
        ax.axhspan(row - 0.5, row + 0.5, color=FAINT, alpha=0.4, lw=0, zorder=0)
    scale(ax.xaxis, unit, percent=percent)
    mark(ax, marks)
    if frame.shape[1] > 1:
        key(ax, lift=1.2 if marks else 0)
    return ax


def scatter(
    data: pd.DataFrame,
    *,
    x: str,
    y: str,
    group: str = "",
    names: Any = (),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Column `y` against column `x`, with a marker for each `group` and the rows `names` named."""
    ax = canvas(ax, data[[x, y, *[group] * bool(group)]], title, 0.68)
    groups = dict(iter(data.groupby(group))) if group else {"": data}
    size = plt.rcParams["lines.markersize"] * (0.9 if len(data) < 300 else 0.6)
    for (name, rows), colour, marker in zip(groups.items(), colours(groups), cycle(_MARKERS)):
        (xs, x_margins), (ys, y_margins) = split(rows[x]), split(rows[y])
        style: Any = {"color": colour, "ms": size, "elinewidth": 0.7, "alpha": 0.85, "mew": 0}
        if data[x].dtype.kind == "i":  # whole numbers: set the groups side by side
            xs = xs + 0.2 * (list(groups).index(name) - (len(groups) - 1) / 2)
        ax.errorbar(xs, ys, y_margins, x_margins, marker, label=str(name), **style)
    for axis, column in ((ax.xaxis, x), (ax.yaxis, y)):
        scale(axis, column, whole_numbers=data[column].dtype.kind == "i")
    ax.grid()
    ax.margins(0.07, 0.1)
    xs, ys = split(data[x])[0], split(data[y])[0]
    leader = {"arrowstyle": "-", "color": MUTED, "lw": 0.7, "shrinkA": 0, "shrinkB": 3}
    backing = {"boxstyle": "square,pad=0.1", "fc": "white", "lw": 0, "alpha": 0.8}
    for n, row in enumerate(data.index.get_indexer(pd.Index(dict.fromkeys(names))).tolist()):
        # Toward the middle, and above and below in turn, so that neighbours' names stay apart.
        side, rise = (
            1 if xs[row] < (np.nanmin(xs) + np.nanmax(xs)) / 2 else -1,
            1.7 if n % 2 else -1.5,
        )
        text: Any = {
            "ha": "left" if side > 0 else "right",
            "va": "center",
            "size": "small",
            "bbox": backing,
        }
        place = xs[row], ys[row]
        ax.annotate(
            str(data.index[row]),
            place,
            (side, rise),
            textcoords="offset fontsize",
            arrowprops=leader,
            **text,
        )
    if group:
        key(ax)
    return ax


def heatmap(
    data: pd.DataFrame, *, title: str = "", digits: str = ".2f", ax: Axes | None = None
) -> Axes:
    """The table as shaded cells, each with its number."""
    import seaborn as sns  # slow to import, and needed only here

    ax = canvas(ax, data, title, 0.2 + 0.065 * len(data))
    values = data.apply(lambda column: split(column)[0])
    labels = data.map(lambda cell: "" if pd.isna(cell) else format(cell, digits))
    shades = sns.blend_palette(["#F7F5FB", "#A78FD6"], as_cmap=True)
    text = {"fontsize": "small", "color": INK}
    labels = labels.replace(" ±", "\n±", regex=True)
    sns.heatmap(values, annot=labels, fmt="", annot_kws=text, cmap=shades, cbar=False, lw=1, ax=ax)
    ax.tick_params(length=0, rotation=0)
    return ax
