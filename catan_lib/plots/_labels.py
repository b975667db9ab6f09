"""Name lines where they are, without a legend and without collisions."""

from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from catan_lib.plots._canvas import figure_of
from catan_lib.plots._theme import legible
from catan_lib.simulation import Array


class Curve(NamedTuple):
    name: str
    colour: str
    points: Array  # x and y in the data's units, a row each


def label(ax: Axes, curves: list[Curve]) -> None:
    """In the right margin if the curves end apart; otherwise beside each, if there is room."""
    ax.autoscale_view()
    paths = [_on_axes(ax, curve.points) for curve in curves]
    ends = np.sort([path[-1, 1] for path in paths])
    crowded = (np.diff(ends) < 0.3 * _letter(ax)[1]).any()
    spots = _clear_spots(ax, curves, paths) if crowded and len(curves) > 1 else None
    if spots is None:
        _in_margin(ax, curves)
    for curve, (x, y) in zip(curves, spots or (), strict=False):
        _write(ax, curve, x, y, "center")


def _in_margin(ax: Axes, curves: list[Curve]) -> None:
    """Write names right of the axes, level with their ends but nudged apart."""
    from scipy.optimize import isotonic_regression

    heights = np.array([_on_axes(ax, curve.points)[-1, 1] for curve in curves]).clip(0, 1)
    if curves:
        order, stack = np.argsort(heights.round(6)), np.arange(len(curves)) * _letter(ax)[1]
        lowest = isotonic_regression(heights[order] - stack).x
        heights[order] = lowest.clip(0, max(0, 1 - stack[-1])) + stack
    for curve, height in zip(curves, heights, strict=True):
        _write(ax, curve, 1.012, height, "left")


def _clear_spots(ax: Axes, curves: list[Curve], paths: list[Array]) -> list[Array] | None:
    """For each curve, the spot that touches it and is farthest from all the others."""
    letter, along = _letter(ax), np.linspace(0, 1, 300)
    traced = [
        np.column_stack([np.interp(along, np.linspace(0, 1, len(p)), axis) for axis in p.T])
        for p in paths
    ]
    marks = [np.asarray(line.get_xydata()) for line in ax.lines if line.get_gid() == "mark"]
    taken = [np.column_stack([np.full(300, _on_axes(ax, mark)[0, 0]), along]) for mark in marks]
    spots = []
    for i, curve in enumerate(curves):
        half = letter * (len(curve.name) / 2 + 0.6, 0.62)
        sides = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1), (0, 1.2), (0, -1.2)])
        centres = (traced[i][::4, None] + sides * half * 1.02).reshape(-1, 2)

        def room(points: Array, centres: Array = centres, half: Array = half) -> Array:
            gaps = (np.abs(centres[:, None] - points) - half) / (2 * letter[0], letter[1])
            return np.asarray(gaps.max(axis=2).min(axis=1))

        fits = ((centres >= half) & (centres <= 1 - half)).all(axis=1) & (room(traced[i]) > -0.1)
        for obstacle in taken:
            fits &= room(obstacle) > 0
        score = np.where(fits, room(np.vstack(traced[:i] + traced[i + 1 :])), -1).round(6)
        if score.max() < 0.15:
            return None
        spots.append(centres[score.argmax()])
        taken.append(spots[-1] + np.outer(2 * along - 1, (half[0], 0)))
        taken.append(taken[-1] + (0, half[1]))
        taken.append(taken[-2] - (0, half[1]))
    return spots


def _on_axes(ax: Axes, points: Array) -> Array:
    return np.asarray(np.nan_to_num((ax.transScale + ax.transLimits).transform(points)))


def _letter(ax: Axes) -> Array:
    """A small letter's width and line height, as shares of the axes."""
    inches = ax.get_position().size * figure_of(ax).get_size_inches()
    return np.asarray(np.array([0.45, 1.2]) * plt.rcParams["font.size"] / 72 / inches)


def _write(ax: Axes, curve: Curve, x: float, y: float, side: str) -> None:
    style: Any = {"color": legible(curve.colour), "size": "small", "parse_math": False}
    ax.text(x, y, curve.name, transform=ax.transAxes, ha=side, va="center", **style)
