"""Charts of tables. None computes a result.

Each takes a Series or DataFrame and an optional `ax`, and returns the axes that it drew on. The
index gives the positions and names that axis; a column is one series. Estimates are drawn with
their 95% intervals. `bars`, `histogram`, `lines`, `dots` and `stacked` share these options:

:title: the figure's title, or the panel's if `ax` is given
:unit: the name of the axis of values
:percent: show the values as percentages. Their intervals stop at 0% and 100%, unless they are
    differences: some value is negative, a level is at zero, or `digits` has a "+"
:digits: a format such as ".1f", to write each value beside its mark
:levels: named values, each drawn as a dashed line; `marks` does the same for positions
:log: the logarithmic axes, "x", "y" or "xy"
:colour: a name in `COLOURS` or any colour, to draw all the series in shades of it; or a mapping
    from series to their own colours, such as `player_colours` gives

A series whose name begins with one in `COLOURS`, such as "ore" or "balanced", has that colour.
"""

from catan_kit.plots._board import board
from catan_kit.plots._canvas import data_behind, grid, subtitle
from catan_kit.plots._canvas import figure_of as figure_of
from catan_kit.plots._canvas import remove_titles as remove_titles
from catan_kit.plots._cells import heatmap, sheet
from catan_kit.plots._overlay import overlay
from catan_kit.plots._position import player_colours, position
from catan_kit.plots._saving import render as render
from catan_kit.plots._saving import save
from catan_kit.plots._scatter import scatter
from catan_kit.plots._series import bars, dots, histogram, lines, stacked
from catan_kit.plots._theme import COLOURS, use

__all__ = [
    "COLOURS",
    "bars",
    "board",
    "data_behind",
    "dots",
    "grid",
    "heatmap",
    "histogram",
    "lines",
    "overlay",
    "player_colours",
    "position",
    "save",
    "scatter",
    "sheet",
    "stacked",
    "subtitle",
    "use",
]
