"""A board as it lies on the table."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, RegularPolygon

from catan_kit.plots._canvas import canvas, in_key
from catan_kit.plots._theme import COLOURS, INK, MUTED, colours, lightness
from catan_lib.boards import Board, geometry
from catan_lib.boards.places import spots

_UNITS = np.array([3**0.5 / 2, -0.5])
_POINTS, _CENTRES = np.array(geometry.POINTS) * _UNITS, np.array(geometry.CENTRES) * _UNITS
Owned = Mapping[str, geometry.Spots] | None


def board(
    board: Board,
    *,
    settlements: Owned = None,
    cities: Owned = None,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Axes with the terrain, tokens, harbors and named intersections, and each owner's buildings."""
    ax = canvas(ax, board.intersections(), title, 1.0)
    ax.set(aspect="equal", xlim=(-5.55, 5.55), ylim=(-5.05, 5.05))
    ax.axis("off")
    inches = ax.bbox.height / ax.figure.dpi
    size = plt.rcParams["font.size"] if inches > 3 else 2 * inches

    def write(place: Any, text: str, scale: float, on: str = "white", **style: Any) -> None:
        style.setdefault("color", "white" if lightness(on) < 0.5 else INK)
        ax.annotate(text, place, ha="center", va="center", size=scale * size, zorder=5, **style)

    for (x, y), (_, tile) in zip(_CENTRES, board.hexes().iterrows(), strict=True):
        fill = COLOURS[tile.resource]
        ax.add_patch(RegularPolygon((x, y), 6, radius=1, fc=fill, ec="white", lw=2))
        write((x, y + 0.55), tile.resource, 0.75, fill)
        if tile.pips:
            ink = "#B3261E" if tile.pips == 5 else INK
            ax.add_patch(Circle((x, y - 0.06), 0.42, fc="#FFFBF0", lw=0))
            write((x, y), str(tile.number), 1.25, weight="bold", color=ink)
            write((x, y - 0.25), "•" * tile.pips, 0.62, color=ink)

    for kind, *ends in board.harbors:
        a, b = (_POINTS[geometry.spot(end)] for end in ends)
        outward = np.array([(b - a)[1], (a - b)[0]])
        dock = (a + b) / 2 + 0.68 * outward * np.sign(outward @ (a + b))
        ax.plot(*np.transpose([a, dock, b]), color=MUTED, lw=1, zorder=0)
        fill = COLOURS.get(kind, "white")
        box = {"boxstyle": "round", "fc": fill, "ec": MUTED, "lw": 0.6}
        write(dock, kind if kind == "3:1" else f"2:1\n{kind}", 0.72, fill, bbox=box)

    owners = list({**(settlements or {}), **(cities or {})})
    fills = dict.fromkeys(range(len(_POINTS)), "white")
    ax.plot(*_POINTS.T, "o", mfc="white", mec=MUTED, mew=0.4, ms=1.75 * size)
    for owner, fill in zip(owners, colours(owners), strict=True):
        for held, marker, kind in ((settlements, "p", "settlement"), (cities, "s", "city")):
            if places := spots(board.numbers, (held or {}).get(owner, ()))[0]:
                style: Any = {"mfc": fill, "mec": INK, "ms": size * (2.9 if marker == "p" else 2.4)}
                ax.plot(*_POINTS[places].T, marker, label=in_key(f"{owner}: {kind}"), **style)
                fills |= dict.fromkeys(places, fill)
    for at, name in enumerate(geometry.NAMES):
        write(_POINTS[at], name, 0.7, fills[at])
    if owners:
        ax.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=4, markerscale=0.4)
    return ax
