"""Name the dots of a scatter, so that no name seems to belong to another dot.

Lengths here are in letters: a point's place on the screen, over the size of a name's font.
"""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from catan_kit.plots._canvas import figure_of
from catan_kit.plots._labels import leader, write
from catan_lib.simulation import Array

_BESIDE = 0.55  # the gap between a dot and a name that needs no line to it
_ANGLES = np.radians(np.arange(0, 360, 15))
_WAYS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (6, 1))
_GAPS = np.repeat([_BESIDE, 1.5, 2.5, 4, 6, 9], len(_ANGLES))


class Dot(NamedTuple):
    row: object
    place: Array  # x and y in the data's units
    margins: Array  # half the lengths of its error bars


def name_dots(ax: Axes, named: list[Dot], dots: list[Dot]) -> None:
    """Give each name in turn the best of the places around its dot."""
    named = [dot for dot in named if np.isfinite(dot.place).all()]
    if not named:
        return
    figure_of(ax).draw_without_rendering()  # settles the size of the axes
    texts = [write(ax, str(dot.row), dot.place, ha="center", in_layout=False) for dot in named]
    letter = float(texts[0].get_fontsize()) * figure_of(ax).dpi / 72

    def on_screen(points: Array) -> Array:
        return np.asarray(ax.transData.transform(points[np.isfinite(points).all(axis=1)]) / letter)

    everyone = on_screen(np.array([dot.place for dot in dots]))
    lines = on_screen(np.vstack([_error_bars(dot) for dot in dots]))
    low, high = ax.bbox.get_points() / letter
    written: list[tuple[Array, Array]] = []  # each name's centre, and half its width and height
    for dot, text in zip(named, texts, strict=True):
        half = np.array(text.get_window_extent().size) / letter / 2
        text.remove()
        (own,) = on_screen(dot.place[None])
        others = everyone[np.hypot(*(everyone - own).T) > 0.05]
        ends = own + _WAYS * _GAPS[:, None]
        sides = (2 * _WAYS).clip(-1, 1)  # where the name lies from the end of its line
        centres = ends + sides * half
        leaders = np.linspace(own + _WAYS * _BESIDE, ends, 16, axis=1)

        to_others = _distances(centres, half, others).min(axis=1, initial=np.inf)
        to_own = _distances(centres, half, own[None])[:, 0]
        # What is wrong with each place, in letters of distance that it is worth going to avoid it.
        cost = _GAPS + 1000 * ((centres - half < low) | (centres + half > high)).any(axis=1)
        cost += 200 * (to_others < _BESIDE + 0.35)
        cost += 20 * (to_others < to_own + 0.5) + 10 * (3 - to_others).clip(0, 3) * (
            to_others < to_own
        )
        cost += 3 * (_distances(centres, half, lines).min(axis=1) < 0.15)
        crossed = _distances(leaders.reshape(-1, 2), np.zeros(2), others) < 0.35
        cost += 8 * crossed.reshape(len(ends), -1).any(axis=1)
        for centre, size in written:
            cost += 500 * (np.abs(centres - centre) < half + size + (0.4, 0.1)).all(axis=1)
            cost += 15 * (np.abs(leaders - centre) < size).all(axis=2).any(axis=1)

        best = cost.round(3).argmin()
        is_plain = _GAPS[best] == _BESIDE and to_others[best] > 2
        line = None if is_plain else leader() | {"relpos": tuple((1 - sides[best]) / 2)}
        offset = (centres[best] - own).round(3)
        write(ax, str(dot.row), dot.place, offset, ha="center", arrowprops=line, in_layout=False)
        written.append((centres[best], half))
        lines = np.vstack([lines, leaders[best]])


def _error_bars(dot: Dot) -> Array:
    """Points along a dot's error bars."""
    along = np.linspace(-1, 1, 21 if dot.margins.any() else 1)[:, None]
    return np.vstack([dot.place + along * dot.margins * way for way in np.eye(2)])


def _distances(centres: Array, half: Array, points: Array) -> Array:
    """From the edge of a box at each centre to each point."""
    outside = (np.abs(centres[:, None] - points) - half).clip(0)
    return np.asarray(np.hypot(outside[..., 0], outside[..., 1]))
