"""The shape of the island: 19 hexes, 54 intersections, 72 edges, and where the harbors lie.

Hexes and intersections are numbered in reading order. Intersections are named by their zigzag
row, A to F from the top, and their place in it from the left: A1 to F7.
"""

import re
from collections.abc import Iterable
from itertools import combinations

from catan_lib.checks import quoted
from catan_lib.rules import ROW_LENGTHS
from catan_lib.typed import items

Spots = str | Iterable[str]

# On this grid a hex is 2 wide and 4 high, and y runs down the page.
CENTRES = [(2 * i - n + 1, 3 * (row - 2)) for row, n in enumerate(ROW_LENGTHS) for i in range(n)]
_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))  # clockwise from the top


def _row(point: tuple[int, int]) -> int:
    return (point[1] + 8) // 3


_RINGS = [[(x + dx, y + dy) for dx, dy in _CORNERS] for x, y in CENTRES]
POINTS = sorted({point for ring in _RINGS for point in ring}, key=lambda p: (_row(p), p[0]))
NAMES = [
    f"{'ABCDEF'[_row(point)]}{sum(_row(p) == _row(point) for p in POINTS[: i + 1])}"
    for i, point in enumerate(POINTS)
]
CORNERS = [[POINTS.index(point) for point in ring] for ring in _RINGS]
HEXES_AT = [[h for h, ring in enumerate(CORNERS) if spot in ring] for spot in range(len(POINTS))]
EDGES = sorted({(min(r[i - 1], r[i]), max(r[i - 1], r[i])) for r in CORNERS for i in range(6)})
NEIGHBOURS = [[a + b - spot for a, b in EDGES if spot in (a, b)] for spot in range(len(POINTS))]

# Each harbor's hex and side, anticlockwise from the top left. Side 0 is the north-east one.
_DOCKS = ((0, 5), (3, 4), (12, 4), (16, 3), (17, 2), (15, 2), (11, 1), (6, 0), (1, 0))
HARBOR_EDGES = [(CORNERS[place][side], CORNERS[place][(side + 1) % 6]) for place, side in _DOCKS]


def spot(name: object) -> int:
    """The number of the intersection that a player typed."""
    typed = re.sub(r"[\s-]", "", str(name)).upper()
    if typed not in NAMES:
        raise ValueError(
            f"unknown intersection {quoted(name)}; use A1–A7, B1–B9, C1–C11, D1–D11, E1–E9 or F1–F7"
        )
    return NAMES.index(typed)


def spots(*groups: Spots) -> list[list[int]]:
    """Each group's intersections, provided that together they keep the distance rule."""
    found = [[spot(name) for name in items(_joined(group))] for group in groups]
    for a, b in combinations([at for group in found for at in group], 2):
        if a == b:
            raise ValueError(f"{NAMES[a]} is given twice")
        if b in NEIGHBOURS[a]:
            raise ValueError(f"{NAMES[a]} and {NAMES[b]} are one road apart, which is too close")
    return found


def _joined(group: Spots) -> Spots:
    return re.sub(r"(?i)\b([a-f])[ -]+(?=\d)", r"\1", group) if isinstance(group, str) else group


def open_spots(taken: Iterable[int]) -> list[int]:
    """Where the distance rule still allows a settlement."""
    closed = {near for at in taken for near in (at, *NEIGHBOURS[at])}
    return [at for at in range(len(NAMES)) if at not in closed]
