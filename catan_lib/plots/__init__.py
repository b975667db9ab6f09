"""Charts of tables. None computes a result.

Each takes a Series or DataFrame and an optional `ax`, and returns the axes that it drew on. The
index gives the positions and names that axis; a column is one series, coloured by its name.
Estimates are drawn with their 95% intervals.
"""

from catan_lib.plots._bars import bars, histogram, stacked
from catan_lib.plots._board import board
from catan_lib.plots._canvas import data_behind, grid
from catan_lib.plots._points import dots, heatmap, lines, scatter
from catan_lib.plots._saving import save
from catan_lib.plots._sheet import sheet
from catan_lib.plots._theme import COLOURS, use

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
    "save",
    "scatter",
    "sheet",
    "stacked",
    "use",
]
