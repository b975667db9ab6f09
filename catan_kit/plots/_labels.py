"""Name lines where they are, without a legend and without collisions.

Libraries that place text only keep it clear of other marks. A name must also be nearer to its own
line than to any other, or it misleads. Places here are shares of the axes, from 0 to 1.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Annotation
from matplotlib.transforms import ScaledTranslation

from catan_kit.plots._canvas import figure_of
from catan_kit.plots._theme import legible, muted
from catan_lib.simulation import Array

# Where a name may stand from a point of its line, in halves of its own width and height.
_SIDES = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1.2), (0, -1.2)])
_ALONG = np.linspace(0, 1, 300)


class Curve(NamedTuple):
    name: str
    colour: str
    points: Array  # x and y in the data's units, a row each
    stops_early: bool = False


def leader() -> dict[str, Any]:
    """The line from a name to what it names."""
    return {"arrowstyle": "-", "color": muted(), "lw": 0.7, "shrinkA": 0, "shrinkB": 3}


def write(ax: Axes, text: str, place: Any, offset: Any = (0, 0), **style: Any) -> Annotation:
    """Small text, `offset` letters from a place."""
    usual: Any = {
        "size": "small",
        "va": "center",
        "parse_math": False,
        "textcoords": "offset fontsize",
    }
    return ax.annotate(text, place, offset, **usual | style)


def label(ax: Axes, curves: list[Curve], levels: list[Curve]) -> None:
    """Name lines in the right margin. Curves that end together are named beside them if possible."""
    ax.autoscale_view()
    for curve in curves:
        if curve.stops_early and len(curve.points):
            _at_a_cross(ax, curve)
    curves = [curve for curve in curves if not curve.stops_early]

    gaps = np.diff(np.sort(_end_heights(ax, curves)))
    end_together = (gaps < 0.3 * _letter(ax)[1]).any()
    spots = _clear_spots(ax, curves, levels) if end_together else []
    for curve, spot in zip(curves, spots, strict=False):
        write(ax, curve.name, spot, xycoords=ax.transAxes, color=legible(curve.colour), ha="center")
    _in_margin(ax, levels if spots else curves + levels)


def above(ax: Axes, named: Mapping[str, float]) -> None:
    """Name upright lines above the axes, nudged apart where they are close."""
    if not named:
        return
    ax.autoscale_view()
    names = sorted(named, key=named.__getitem__)
    places = _on_axes(ax, np.array([(named[name], 1.0) for name in names]))[:, 0]
    widths = np.array([len(name) + 1.4 for name in names]) * _letter(ax)[0]
    slack = places - (widths.cumsum() - widths / 2)  # as in `_in_margin`
    shifts = np.zeros(len(names))
    if (np.diff(slack) < 0).any():
        from scipy.optimize import isotonic_regression  # slow to import

        shifts = isotonic_regression(slack).x - slack
    figure = figure_of(ax)
    inches = shifts * ax.get_position().width * figure.get_figwidth()
    for name, shift in zip(names, inches, strict=True):
        over = ax.get_xaxis_transform() + ScaledTranslation(shift, 0, figure.dpi_scale_trans)
        ax.text(named[name], 1.01, name, transform=over, ha="center", va="bottom", size="small")


def _at_a_cross(ax: Axes, curve: Curve) -> None:
    end = curve.points[-1]
    ax.plot(*end, "X", color=curve.colour, ms=1.8 * plt.rcParams["lines.markersize"])
    rise = 2.5 if _on_axes(ax, curve.points)[-1, 1] < 3 * _letter(ax)[1] else -2.5
    write(ax, curve.name, end, (1.5, rise), color=legible(curve.colour), arrowprops=leader())


def _in_margin(ax: Axes, curves: list[Curve]) -> None:
    """Level with the curves' ends, but nudged apart."""
    if not curves:
        return
    from scipy.optimize import isotonic_regression  # slow to import

    heights = _end_heights(ax, curves).clip(0, 1)
    order = np.argsort(heights.round(6))
    # Take away the room that the names below need. What is left only has to be in order, and
    # isotonic regression puts it in order with the least movement.
    needed = np.arange(len(curves)) * _letter(ax)[1]
    slack = isotonic_regression(heights[order] - needed).x
    heights[order] = slack.clip(0, max(0, 1 - needed[-1])) + needed
    for curve, height in zip(curves, heights, strict=True):
        write(ax, curve.name, (1.012, height), xycoords=ax.transAxes, color=legible(curve.colour))


def _clear_spots(ax: Axes, curves: list[Curve], levels: list[Curve]) -> list[Array]:
    """For each curve, the spot beside it that is farthest from the others; none if one lacks room."""
    letter = _letter(ax)
    paths = [_traced(ax, curve.points) for curve in curves]
    obstacles = [_traced(ax, level.points) for level in levels]
    for line in ax.lines:
        if line.get_gid() == "mark":  # an upright dashed line
            across = _traced(ax, np.asarray(line.get_xydata()))[:, 0]
            obstacles.append(np.column_stack([across, _ALONG]))

    spots = []
    for i, (curve, path) in enumerate(zip(curves, paths, strict=True)):
        half = letter * (len(curve.name) / 2 + 0.6, 0.62)  # of the name's width and height
        centres = (path[::4, None] + _SIDES * half * 1.02).reshape(-1, 2)
        fits = ((centres >= half) & (centres <= 1 - half)).all(axis=1)
        fits &= _room(centres, half, path, letter) > -0.1
        for obstacle in obstacles:
            fits &= _room(centres, half, obstacle, letter) > 0
        other_curves = np.vstack(paths[:i] + paths[i + 1 :])
        room = np.where(fits, _room(centres, half, other_curves, letter), -1)
        if room.max() < 0.15:
            return []
        spot = centres[room.round(6).argmax()]
        spots.append(spot)
        for edge in (-1, 0, 1):  # the name's bottom, middle and top are now in the way
            stroke = np.column_stack([2 * _ALONG - 1, np.full_like(_ALONG, edge)])
            obstacles.append(spot + half * stroke)
    return spots


def _room(centres: Array, half: Array, points: Array, letter: Array) -> Array:
    """For a name at each centre, its gap from the nearest point, in lines. Below 0 they overlap."""
    gaps = (np.abs(centres[:, None] - points) - half) / (2 * letter[0], letter[1])
    return np.asarray(gaps.max(axis=2).min(axis=1))


def _traced(ax: Axes, points: Array) -> Array:
    """A line as many points close together."""
    corners = _on_axes(ax, points)
    steps = np.linspace(0, 1, len(corners))
    return np.column_stack([np.interp(_ALONG, steps, values) for values in corners.T])


def _end_heights(ax: Axes, curves: list[Curve]) -> Array:
    return np.array([_on_axes(ax, curve.points)[-1, 1] for curve in curves])


def _on_axes(ax: Axes, points: Array) -> Array:
    return np.asarray(np.nan_to_num((ax.transScale + ax.transLimits).transform(points)))


def _letter(ax: Axes) -> Array:
    """A small letter's width and line height, as shares of the axes."""
    inches = ax.get_position().size * figure_of(ax).get_size_inches()
    return np.asarray(np.array([0.45, 1.2]) * plt.rcParams["font.size"] / 72 / inches)
