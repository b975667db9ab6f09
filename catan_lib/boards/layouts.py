"""Deal many boards at once, with their tokens in the rule book's spiral."""

from collections import Counter

import numpy as np

from catan_lib.rules import HARBORS, HEXES, RESOURCES, TOKENS
from catan_lib.simulation import Array

NO_RESOURCE = -1  # the desert, or a 3:1 harbor

# Hexes by their place in reading order, anticlockwise from the top left.
_OUTER_RING = (0, 3, 7, 12, 16, 17, 18, 15, 11, 6, 2, 1)
_INNER_RING = (4, 8, 13, 14, 10, 5)
_CENTRE = 9
# The path inwards from each of the island's six corners.
_SPIRALS = np.array(
    [
        [*np.roll(_OUTER_RING, -2 * corner), *np.roll(_INNER_RING, -corner), _CENTRE]
        for corner in range(6)
    ]
)


def spiral_layouts(rng: np.random.Generator, count: int) -> tuple[Array, Array, Array]:
    """The resources (count × 19), numbers (count × 19) and harbors (count × 9) of random boards.

    A resource is its index in `rules.RESOURCES`. The desert has resource -1 and number 0, and a
    3:1 harbor is -1. Hexes are in reading order, harbors in that of `geometry.HARBOR_EDGES`.
    """
    resources = _shuffles(rng, list(Counter(HEXES).elements()), count)
    harbors = _shuffles(rng, list(HARBORS), count)
    paths = _SPIRALS[rng.integers(len(_SPIRALS), size=count)]
    return resources, _numbers_along(paths, deserts=resources.argmin(axis=1)), harbors


def every_spiral() -> Array:
    """The numbers of each equally likely spiral: a row for each first corner and place of the desert."""
    hexes = _SPIRALS.shape[1]
    return _numbers_along(_SPIRALS.repeat(hexes, axis=0), np.tile(range(hexes), len(_SPIRALS)))


def _numbers_along(paths: Array, deserts: Array) -> Array:
    land_paths = paths[paths != deserts[:, None]].reshape(len(paths), len(TOKENS))
    numbers = np.zeros_like(paths)
    np.put_along_axis(numbers, land_paths, TOKENS, axis=1)
    return numbers


def _shuffles(rng: np.random.Generator, pieces: list[str], count: int) -> Array:
    """Rows that each hold the pieces' resources in an order of their own."""
    indexes = [RESOURCES.index(piece) if piece in RESOURCES else NO_RESOURCE for piece in pieces]
    return rng.permuted(np.tile(indexes, (count, 1)), axis=1)
