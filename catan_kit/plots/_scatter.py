"""One column against another."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from catan_kit.plots._canvas import canvas, in_key, key
from catan_kit.plots._chart import scale, split
from catan_kit.plots._dot_names import Dot, name_dots
from catan_kit.plots._theme import MARKERS, colours
from catan_lib.checks import quoted


def scatter(
    data: pd.DataFrame,
    *,
    names: Iterable[object] = (),
    title: str = "",
    colour: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Axes with the second column against the first, and a marker for each group in any third.

    The rows in `names` are named: beside their dots, or in a crowd at the end of a line.

    >>> scatter(pd.DataFrame({"pips": [18, 22], "rolls": [70.5, 61.0]})).get_ylabel()
    'rolls'
    """
    ax, (x, y, *by) = canvas(ax, data, title, 0.68), data.columns
    groups = dict(iter(data.groupby(by[0], observed=True))) if by else {"": data}
    size = plt.rcParams["lines.markersize"] * (1.05 if len(data) < 300 else 0.6)
    # Over whole numbers, the groups stand side by side.
    shifts = 0.2 * (np.arange(len(groups)) - (len(groups) - 1) / 2) * (data[x].dtype.kind == "i")
    dots: list[Dot] = []
    for (name, rows), ink, shift, marker in zip(
        groups.items(), colours(groups, colour), shifts, cycle(MARKERS)
    ):
        (xs, x_margins), (ys, y_margins) = split(rows[x]), split(rows[y])
        style: Any = {"color": ink, "ms": size, "elinewidth": 0.7, "mew": 0, "label": in_key(name)}
        ax.errorbar(xs + shift, ys, y_margins, x_margins, marker, **style)
        margins = (0 * xs if m is None else np.nan_to_num(m) for m in (x_margins, y_margins))
        dots += map(Dot, rows.index, np.c_[xs + shift, ys], np.column_stack(list(margins)))
    for axis, column in ((ax.xaxis, x), (ax.yaxis, y)):
        scale(axis, column, whole_numbers=data[column].dtype.kind == "i")
    ax.grid()
    ax.margins(0.07, 0.13)
    ax.autoscale_view()
    if by:
        key(ax)
    wanted = set(names)
    if unknown := wanted - set(data.index):
        raise ValueError(
            f"names must be rows of the table, and {quoted(min(map(str, unknown)))} is not"
        )
    name_dots(ax, [dot for dot in dots if dot.row in wanted], dots)
    return ax
