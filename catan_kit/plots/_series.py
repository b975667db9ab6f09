"""The charts of series. Each draws only its marks: `chart` gives it the rest."""

from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from catan_kit.plots._canvas import in_key
from catan_kit.plots._chart import Series, Tips, chart
from catan_kit.plots._theme import MARKERS, ink, muted
from catan_lib.simulation import Array


def _side_by_side(series: list[Series], room: float) -> Array:
    return (np.arange(len(series)) - (len(series) - 1) / 2) * room / len(series)


@chart()
def bars(ax: Axes, x: Array, series: list[Series]) -> Tips:
    """Axes with a bar for each row, side by side for several columns.

    >>> import pandas as pd
    >>> ax = bars(pd.Series({"ore": 9, "wool": 4}), unit="pips")
    >>> ax.get_ylabel(), len(ax.patches)
    ('pips', 2)
    """
    tips = []
    width, shifts = 0.8 / len(series), _side_by_side(series, 0.8)
    for one, shift in zip(series, shifts, strict=True):
        ax.bar(x + shift, one.values, width, color=one.colour, label=in_key(one.name))
        low, high = one.ends
        ax.vlines(x + shift, low, high, ink(), lw=1)
        tips.append((x + shift, np.where(one.values < 0, low, high), one.values))
    ax.margins(y=0.12)
    return tips


@chart(coloured=1)
def histogram(ax: Axes, x: Array, series: list[Series]) -> Tips:
    """Axes with the first column as bars over whole numbers, and the others as curves on top.

    Columns named "low" and "high" are drawn as a band behind.

    >>> import pandas as pd
    >>> counts = pd.Series({6: 9, 7: 12, 8: 11}).rename_axis("total")
    >>> histogram(counts, unit="rolls").get_xlabel()
    'total'
    """
    step = np.diff(x).min() if len(x) > 1 else 1
    if band := {s.name: s.values for s in series if s.name in ("low", "high")}:
        low, high = band["low"], band["high"]
        ax.bar(x, high - low, step, low, color=muted(), alpha=0.18, label="usual range")
    first, *curves = (s for s in series if s.name not in band)
    name, colour, values, margins, _ = first
    # One collection draws many times faster than a patch for each bar.
    sides = x[:, None] + np.array([-1, -1, 1, 1]) * step * (0.3 if band else 0.425)
    corners = np.stack([sides, np.outer(values, [0, 1, 1, 0])], axis=-1)
    drawn = PolyCollection(list(corners), facecolors=colour, linewidths=0, label=in_key(name))
    drawn.sticky_edges.y.append(0)
    ax.add_collection(drawn)
    if margins is not None:
        ends = np.clip(first.ends, 0, None)[:, values > 0]
        ax.vlines(x[values > 0], ends[0], ends[1], muted(), lw=0.5, label="95% interval")
    for curve, dashes in zip(curves, cycle(("-", "--", ":"))):
        marker = "o" if len(x) == 1 else ""
        ax.plot(
            x, curve.values, dashes, color=ink(), lw=1.2, marker=marker, label=in_key(curve.name)
        )
    return [(x, values, values)]


@chart(keyed=False)
def lines(ax: Axes, x: Array, series: list[Series]) -> Tips:
    """Axes with a line for each column, named where it runs. One that stops early ends in a cross.

    >>> import pandas as pd
    >>> cards = pd.DataFrame({"fair": [1, 2, 4], "balanced": [1, 3, 4]})
    >>> sorted(name.get_text() for name in lines(cards, unit="cards").texts)
    ['balanced', 'fair']
    """
    size = plt.rcParams["lines.markersize"] * min(1, 15 / len(x)) * (len(x) <= 24)
    for one, marker in zip(series, cycle(MARKERS)):
        colour = one.colour if isinstance(one.colour, str) else ink()
        ax.plot(x, one.values, color=colour, marker=marker, ms=size, label=in_key(one.name))
        if one.margins is not None:
            low, high = one.ends
            ax.fill_between(x, low, high, color=colour, alpha=0.25, lw=0)
    bottom, top = ax.get_ylim()
    if ax.get_yscale() == "linear" and bottom < 0.4 * top + 1e-9:  # near enough to show zero
        ax.update_datalim([(x[0], 0), (x[0], 0.01 if top - bottom < 1e-9 else 0)])
    return [(x, s.values, s.values) for s in series]


@chart(row_height=0.06)
def dots(ax: Axes, y: Array, series: list[Series]) -> Tips:
    """Axes with a row of dots for each row of the table, one for each column.

    >>> import pandas as pd
    >>> dots(pd.Series({"road": 9.5, "city": 21.0}), unit="rolls").get_xlabel()
    'rolls'
    """
    shifts = _side_by_side(series, 0.7)
    for one, shift, marker in zip(series, shifts, cycle(MARKERS)):
        label = in_key(one.name)
        ax.scatter(one.values, y + shift, marker=marker, color=one.colour, label=label, zorder=3)
        if one.margins is not None:
            low, high = one.ends
            ax.hlines(y + shift, low, high, one.colour)
    for row in y[::2]:
        ax.axhspan(row - 0.5, row + 0.5, color=muted(), alpha=0.07, lw=0, zorder=0)
    return [(s.values, y + shift, s.values) for s, shift in zip(series, shifts, strict=True)]


@chart(row_height=0.042)
def stacked(ax: Axes, y: Array, series: list[Series]) -> Tips:
    """Axes with a bar across for each row, made up of its columns. `digits` writes their sum.

    >>> import pandas as pd
    >>> ax = stacked(pd.DataFrame({"grain": [2], "ore": [3]}, index=["city"]), digits=".0f")
    >>> ax.texts[0].get_text()
    '5'
    """
    ends, paper = np.zeros(len(y)), ax.get_facecolor()
    for name, colour, values, *_ in series:
        starts = np.where(values < 0, 0, ends)
        ax.barh(y, values, 0.76, starts, color=colour, ec=paper, lw=0.4, label=in_key(name))
        ends = ends + np.maximum(values, 0)
    ax.update_datalim([(1.1 * ends.max(), 0)])  # room for the sums
    return [(ends, y, np.sum([s.values for s in series], axis=0))]
