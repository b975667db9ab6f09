"""Name lines where they are, without a legend and without collisions."""

from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from catan_kit.plots._canvas import figure_of
from catan_kit.plots._theme import MUTED, legible
from catan_lib.simulation import Array

LEADER = {"arrowstyle": "-", "color": MUTED, "lw": 0.7, "shrinkA": 0, "shrinkB": 3}
_SIDES = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1.2), (0, -1.2)])


class Curve(NamedTuple):
    name: str
    colour: str
    points: Array  # x and y in the data's units, a row each
    stops_early: bool = False


def write(ax: Axes, text: str, place: Any, offset: Any = (0, 0), **style: Any) -> None:
    """Small text, `offset` letters from a place."""
    usual: Any = {
        "size": "small",
        "va": "center",
        "parse_math": False,
        "textcoords": "offset fontsize",
    }
    ax.annotate(text, place, offset, **usual | style)


def label(ax: Axes, curves: list[Curve], levels: list[Curve]) -> None:
    """In the right margin. Curves that end together are named beside them, if there is room."""
    ax.autoscale_view()
    for name, colour, points, _ in (c for c in curves if c.stops_early and len(c.points)):
        ax.plot(*points[-1], "X", color=colour, ms=1.8 * plt.rcParams["lines.markersize"])
        write(ax, name, points[-1], (1.5, -2.5), color=legible(colour), arrowprops=LEADER)
    curves = [curve for curve in curves if not curve.stops_early]
    ends = np.sort([_on_axes(ax, curve.points)[-1, 1] for curve in curves])
    crowded = (np.diff(ends) < 0.3 * _letter(ax)[1]).any()
    spots = _clear_spots(ax, curves, levels) if crowded else []
    for curve, spot in zip(curves, spots, strict=False):
        write(ax, curve.name, spot, xycoords=ax.transAxes, color=legible(curve.colour), ha="center")
    _in_margin(ax, levels if spots else curves + levels)


def _in_margin(ax: Axes, curves: list[Curve]) -> None:
    """Level with the curves' ends, but nudged apart."""
    if not curves:
        return
    from scipy.optimize import isotonic_regression  # slow to import

    ends = np.array([_on_axes(ax, curve.points)[-1, 1] for curve in curves]).clip(0, 1)
    order, stack = np.argsort(ends.round(6)), np.arange(len(ends)) * _letter(ax)[1]
    ends[order] = isotonic_regression(ends[order] - stack).x.clip(0, max(0, 1 - stack[-1])) + stack
    for (name, colour, *_), height in zip(curves, ends, strict=True):
        write(ax, name, (1.012, height), xycoords=ax.transAxes, color=legible(colour))


def _clear_spots(ax: Axes, curves: list[Curve], levels: list[Curve]) -> list[Array]:
    """For each curve, the spot that touches it and is farthest from the others; none if one lacks room."""
    letter, along = _letter(ax), np.linspace(0, 1, 300)

    def traced(points: Array) -> Array:
        path = _on_axes(ax, points)
        return np.column_stack([np.interp(along, np.linspace(0, 1, len(path)), a) for a in path.T])

    def room(centres: Array, half: Array, points: Array) -> Array:
        gaps = (np.abs(centres[:, None] - points) - half) / (2 * letter[0], letter[1])
        return np.asarray(gaps.max(axis=2).min(axis=1))

    paths, spots = [traced(curve.points) for curve in curves], []
    marks = [np.asarray(line.get_xydata()) for line in ax.lines if line.get_gid() == "mark"]
    taken = [np.c_[traced(mark)[:, 0], along] for mark in marks] + [
        traced(c.points) for c in levels
    ]
    for i, curve in enumerate(curves):
        half = letter * (len(curve.name) / 2 + 0.6, 0.62)
        centres = (paths[i][::4, None] + _SIDES * half * 1.02).reshape(-1, 2)
        fits = ((centres >= half) & (centres <= 1 - half)).all(axis=1)
        fits &= room(centres, half, paths[i]) > -0.1
        for obstacle in taken:
            fits &= room(centres, half, obstacle) > 0
        score = np.where(fits, room(centres, half, np.vstack(paths[:i] + paths[i + 1 :])), -1)
        if score.max() < 0.15:
            return []
        spots.append(centres[score.round(6).argmax()])
        taken += [
            spots[-1] + half * np.c_[2 * along - 1, np.full(300, edge)] for edge in (-1, 0, 1)
        ]
    return spots


def _on_axes(ax: Axes, points: Array) -> Array:
    return np.asarray(np.nan_to_num((ax.transScale + ax.transLimits).transform(points)))


def _letter(ax: Axes) -> Array:
    """A small letter's width and line height, as shares of the axes."""
    inches = ax.get_position().size * figure_of(ax).get_size_inches()
    return np.asarray(np.array([0.45, 1.2]) * plt.rcParams["font.size"] / 72 / inches)
