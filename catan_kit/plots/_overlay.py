"""Measurements drawn over the curve that should foretell them."""

import pandas as pd
from matplotlib.axes import Axes

from catan_kit.plots._canvas import canvas, data_behind, in_key
from catan_kit.plots._chart import split
from catan_kit.plots._theme import ink


def overlay(ax: Axes, shares: pd.DataFrame) -> Axes:
    """The axes of `lines`, with a dot and its interval for each share. They join the chart's data.

    >>> from catan_kit.plots import lines
    >>> ax = lines(pd.Series({1: 0.2, 3: 0.6}, name="exact"))
    >>> list(data_behind(overlay(ax, pd.DataFrame({"real": {2: 0.5}}))))
    ['exact', 'real']
    """
    curves = data_behind(ax)
    together = curves.join(shares, how="outer")
    together.index = together.index.rename(curves.index.name)
    canvas(ax, together, "")
    for name, column in shares.items():
        values, margins = split(column)
        if margins is not None:
            ends = (values - margins).clip(0), (values + margins).clip(max=1)
            ax.vlines(shares.index, *ends, ink(), lw=1.2, zorder=3)
        paper = ax.get_facecolor()
        ax.plot(shares.index, values, "o", color=ink(), mec=paper, label=in_key(name), zorder=4)
    return ax
