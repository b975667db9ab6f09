"""One column against another."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from catan_kit.plots._canvas import canvas, key
from catan_kit.plots._chart import scale, split
from catan_kit.plots._labels import LEADER, write
from catan_kit.plots._theme import MARKERS, colours


def scatter(
    data: pd.DataFrame,
    *,
    names: Iterable[object] = (),
    title: str = "",
    colour: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Axes with the second column against the first, and a marker for each group in any third.

    The rows in `names` are named.

    >>> scatter(pd.DataFrame({"pips": [18, 22], "rolls": [70.5, 61.0]})).get_ylabel()
    'rolls'
    """
    ax, (x, y, *by) = canvas(ax, data, title, 0.68), data.columns
    groups = dict(iter(data.groupby(by[0], observed=True))) if by else {"": data}
    size = plt.rcParams["lines.markersize"] * (1.05 if len(data) < 300 else 0.6)
    # Over whole numbers, the groups stand side by side.
    shifts = 0.2 * (np.arange(len(groups)) - (len(groups) - 1) / 2) * (data[x].dtype.kind == "i")
    places: dict[object, Any] = {}
    for (name, rows), ink, shift, marker in zip(
        groups.items(), colours(groups, colour), shifts, cycle(MARKERS)
    ):
        (xs, x_margins), (ys, y_margins) = split(rows[x]), split(rows[y])
        style: Any = {"color": ink, "ms": size, "elinewidth": 0.7, "mew": 0, "label": str(name)}
        ax.errorbar(xs + shift, ys, y_margins, x_margins, marker, **style)
        places |= dict(zip(rows.index, np.c_[xs + shift, ys], strict=True))
    for axis, column in ((ax.xaxis, x), (ax.yaxis, y)):
        scale(axis, column, whole_numbers=data[column].dtype.kind == "i")
    ax.grid()
    ax.margins(0.07, 0.13)
    ax.autoscale_view()
    # Toward the middle, and below and above in turn, so that neighbours' names stay apart.
    for row, rise in zip(dict.fromkeys(names), cycle((-1.8, 2))):
        side = "left" if places[row][0] < np.mean(ax.get_xlim()) else "right"
        at_top = ax.transLimits.transform(places[row])[1] > 0.85
        offset = 1 if side == "left" else -1, -1.8 if at_top else rise
        write(ax, str(row), places[row], offset, ha=side, arrowprops=LEADER)
    if by:
        key(ax)
    return ax
