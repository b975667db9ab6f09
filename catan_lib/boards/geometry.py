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
Point = tuple[int, int]  # on a grid where a hex is 2 wide and 4 high, and y runs down the page

# The centre of each hex.
CENTRES = [
    (2 * place - length + 1, 3 * (row - 2))
    for row, length in enumerate(ROW_LENGTHS)
    for place in range(length)
]
_TO_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))  # clockwise from the top
_CORNER_POINTS = [[(x + dx, y + dy) for dx, dy in _TO_CORNERS] for x, y in CENTRES]


def _zigzag_rows() -> list[list[Point]]:
    """The intersections, row by row and from the left. A row zigzags between two heights."""
    points = sorted({point for corners in _CORNER_POINTS for point in corners})
    top = min(y for _, y in points)
    return [[(x, y) for x, y in points if (y - top) // 3 == row] for row in range(6)]


# Where each intersection lies, and its name.
POINTS = [point for row in _zigzag_rows() for point in row]
NAMES = [
    f"{letter}{place + 1}"
    for letter, row in zip("ABCDEF", _zigzag_rows(), strict=True)
    for place in range(len(row))
]
# Each hex's six intersections, clockwise from the top, and each intersection's hexes.
CORNERS = [[POINTS.index(point) for point in corners] for corners in _CORNER_POINTS]
HEXES_AT = [
    [place for place, corners in enumerate(CORNERS) if at in corners] for at in range(len(POINTS))
]


def _side(place: int, side: int) -> tuple[int, int]:
    """The two ends of a hex's side. Sides count clockwise, and 0 is the north-east one."""
    return CORNERS[place][side], CORNERS[place][(side + 1) % 6]


_SIDES = [_side(place, side) for place in range(len(CENTRES)) for side in range(6)]
# Each edge's two intersections, the lower first, and each intersection's neighbours.
EDGES = sorted({(min(ends), max(ends)) for ends in _SIDES})
NEIGHBOURS = [[b if a == at else a for a, b in EDGES if at in (a, b)] for at in range(len(POINTS))]

# Each harbor's hex and side, anticlockwise from the top left, and its two intersections.
_HARBOR_SIDES = ((0, 5), (3, 4), (12, 4), (16, 3), (17, 2), (15, 2), (11, 1), (6, 0), (1, 0))
HARBOR_EDGES = [_side(place, side) for place, side in _HARBOR_SIDES]


def spot(name: object) -> int:
    """The number of the intersection that a player typed.

    >>> spot("b 1")
    7
    """
    typed = re.sub(r"[\s-]", "", str(name)).upper()
    if typed not in NAMES:
        raise ValueError(
            f"unknown intersection {quoted(name)}; use A1–A7, B1–B9, C1–C11, D1–D11, E1–E9 or F1–F7"
        )
    return NAMES.index(typed)


def spots(*groups: Spots) -> list[list[int]]:
    """Each group's intersections, provided that together they keep the distance rule.

    >>> spots("A1 A3", ["B1"])
    [[0, 2], [7]]
    """
    found = [[spot(name) for name in items(_joined(group))] for group in groups]
    for a, b in combinations([at for group in found for at in group], 2):
        if a == b:
            raise ValueError(f"{NAMES[a]} is given twice")
        if b in NEIGHBOURS[a]:
            raise ValueError(f"{NAMES[a]} and {NAMES[b]} are one road apart, which is too close")
    return found


def _joined(group: Spots) -> Spots:
    """Text with "C 9" or "C-9" closed up, so that it is not split in two."""
    return re.sub(r"(?i)\b([a-f])[ -]+(?=\d)", r"\1", group) if isinstance(group, str) else group


def open_spots(taken: Iterable[int]) -> list[int]:
    """Where the distance rule still allows a settlement."""
    closed = {near for at in taken for near in (at, *NEIGHBOURS[at])}
    return [at for at in range(len(NAMES)) if at not in closed]
