"""A board, and what buildings on it collect."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from catan_lib import income
from catan_lib.boards import geometry, places
from catan_lib.boards.geometry import CORNERS, HARBOR_EDGES, HEXES_AT, NAMES, NEIGHBOURS, Spots
from catan_lib.boards.layouts import NO_RESOURCE, spiral_layouts
from catan_lib.checks import flag, whole
from catan_lib.rules import BEGINNER_BOARD, HARBORS, HEXES, PIPS, RESOURCES, ROW_LENGTHS, TOKENS
from catan_lib.simulation import Array

Harbor = tuple[str, str, str]
_PIPS = np.array([PIPS.get(total, 0) for total in range(max(PIPS) + 1)])  # by the total itself
TOUCHING_HEXES = {(a, b) for around in HEXES_AT for a, b in combinations(around, 2)}


def usual_harbors(kinds: tuple[str, ...] = HARBORS) -> tuple[Harbor, ...]:
    """Nine harbors on their usual edges, anticlockwise from the top left."""
    return tuple(
        (kind, NAMES[a], NAMES[b]) for kind, (a, b) in zip(kinds, HARBOR_EDGES, strict=True)
    )


def with_cities_twice(settlements: list[int], cities: list[int]) -> list[int]:
    """The intersections of some buildings. A city collects as two settlements would."""
    return settlements + cities + cities


@dataclass(frozen=True)
class Board:
    """Each hex's resource and number (None for the desert) in reading order, and the harbors.

    A harbor is its kind ("3:1" or a resource) and its two intersections.

    >>> board = beginner()
    >>> board.resources[0], board.numbers[0], board.harbors[0]
    ('ore', 10, ('3:1', 'A1', 'A2'))
    """

    resources: tuple[str, ...]
    numbers: tuple[int | None, ...]
    harbors: tuple[Harbor, ...] = usual_harbors()

    def __str__(self) -> str:
        """The lines of its file, which read back as this board.

        >>> print(beginner())
                  ore 10  wool 2  lumber 9
            grain 12  brick 6  wool 4  brick 10
        grain 9  lumber 11  desert  lumber 3  ore 8
              lumber 8  ore 3  grain 4  wool 5
                 brick 5  grain 6  wool 11
        harbors: 3:1 lumber brick 3:1 3:1 wool 3:1 ore grain
        """
        hexes = (
            f"{resource} {number}" if number else resource
            for resource, number in zip(self.resources, self.numbers, strict=True)
        )
        rows = ["  ".join(next(hexes) for _ in range(length)) for length in ROW_LENGTHS]
        width = max(map(len, rows))
        lines = [row.center(width).rstrip() for row in rows]

        kinds = tuple(kind for kind, _, _ in self.harbors)
        if not kinds:
            lines.append("harbors: none")
        elif len(kinds) == len(HARBORS) and self.harbors == usual_harbors(kinds):
            lines.append(f"harbors: {' '.join(kinds)}")
        else:
            lines += [f"harbor {kind} {first} {second}" for kind, first, second in self.harbors]
        return "\n".join(lines)

    @cached_property
    def _cards(self) -> Array:
        """What a settlement collects: intersection × total rolled × resource."""
        cards = np.zeros((len(NAMES), len(_PIPS), len(RESOURCES)), dtype=np.int64)
        for corners, resource, number in zip(CORNERS, self.resources, self.numbers, strict=True):
            if number:
                cards[corners, number, RESOURCES.index(resource)] += 1
        return cards

    @cached_property
    def _pips(self) -> Array:
        """A settlement's pips: intersection × resource."""
        return np.asarray(_PIPS @ self._cards)

    @cached_property
    def _harbor_at(self) -> dict[int, str]:
        """The kind of harbor on each intersection that has one."""
        return {NAMES.index(name): kind for kind, *ends in self.harbors for name in ends}

    def pips(self, settlements: Spots | None = None) -> "pd.Series[int]":
        """Pips of each resource: on the whole board, or beside these settlements.

        >>> beginner().pips("C9 E4").to_dict()
        {'brick': 7, 'lumber': 2, 'wool': 0, 'grain': 5, 'ore': 7}
        """
        if settlements is None:
            pips = self._pips.sum(axis=0) // 6  # a hex has six corners
        else:
            (spots,) = places.spots(self.numbers, settlements)
            pips = self._pips[spots].sum(axis=0)
        return pd.Series(pips, pd.Index(RESOURCES, name="resource"), name="pips")

    def hexes(self) -> pd.DataFrame:
        """A table of the 19 hexes: resource, number, pips, and intersections clockwise from the top.

        >>> beginner().hexes().loc[1, "intersections"]
        'A2 A3 B4 B3 B2 A1'
        """
        columns = {
            "resource": self.resources,
            "number": pd.array(list(self.numbers), dtype="Int64"),
            "pips": [_PIPS[number or 0] for number in self.numbers],
            "intersections": [" ".join(NAMES[at] for at in corners) for corners in CORNERS],
        }
        return pd.DataFrame(columns, pd.RangeIndex(1, len(self.numbers) + 1, name="hex"))

    def intersections(self) -> pd.DataFrame:
        """A table of the 54 intersections by name, with their production, harbor and pips.

        >>> beginner().intersections().loc["C9", "production"]
        'brick 10; lumber 3; ore 8'
        """
        columns = {
            "production": [self.production(name) for name in NAMES],
            "harbor": [self._harbor_at.get(at, "") for at in range(len(NAMES))],
            "pips": self._pips.sum(axis=1),
        }
        return pd.DataFrame(columns, pd.Index(NAMES, name="intersection"))

    def edges(self) -> list[tuple[str, str]]:
        """The 72 places for a road, each as its two intersections.

        >>> beginner().edges()[:2]
        [('A1', 'A2'), ('A1', 'B2')]
        """
        return [(NAMES[a], NAMES[b]) for a, b in geometry.EDGES]

    def pairs(self, *, taken: Spots = ()) -> list[tuple[str, str]]:
        """Every two settlements that the distance rule allows, beside any `taken` ones.

        >>> beginner().pairs(taken="A1")[0]
        ('A3', 'A5')
        """
        free = geometry.open_spots(*places.spots(self.numbers, taken))
        return [(NAMES[a], NAMES[b]) for a, b in combinations(free, 2) if b not in NEIGHBOURS[a]]

    def production(self, settlements: Spots, *, cities: Spots = ()) -> str:
        """What these buildings collect, as the text that `building` and its panel take.

        >>> beginner().production("A1", cities="F7")
        'wool 11 11; ore 10'
        """
        buildings = with_cities_twice(*places.spots(self.numbers, settlements, cities))
        return income.as_text(self._cards[buildings].sum(axis=0))

    def harbors_at(self, buildings: Spots) -> list[str]:
        """The harbors that these buildings own: each is "3:1" or a resource.

        >>> beginner().harbors_at("A1 B1 C9")
        ['3:1', 'lumber']
        """
        return self._harbors(*places.spots(self.numbers, buildings))

    def _harbors(self, spots: list[int]) -> list[str]:
        return sorted({self._harbor_at[at] for at in spots if at in self._harbor_at})


def beginner() -> Board:
    """The fixed board that the rule book gives for a first game.

    >>> beginner().production("C9", cities="E4")
    'brick 5 5 10; lumber 3; grain 6 6; ore 3 3 8'
    """
    words = BEGINNER_BOARD.split()
    resources, numbers = words[::2], words[1::2]
    return Board(tuple(resources), tuple(int(number) or None for number in numbers))


def random(*, seed: int = 0, reds_apart: bool = True, spiral: bool = False) -> Board:
    """A board of shuffled hexes, tokens and harbors. With `reds_apart`, no 6 or 8 touches another.

    With `spiral`, the tokens are not shuffled but laid as the rule book says: in their lettered
    order, anticlockwise from a corner to the centre. That always keeps the 6s and 8s apart.

    >>> random(seed=1) == random(seed=1) != random(seed=2)
    True
    """
    rng = np.random.default_rng(whole("seed", seed))
    reds_apart = flag("reds_apart", reds_apart)
    if flag("spiral", spiral):
        all_resources, all_numbers, all_harbors = spiral_layouts(rng, count=1)
        return from_layout(all_resources[0], all_numbers[0], all_harbors[0])

    resources = tuple(rng.permutation(list(Counter(HEXES).elements())).tolist())
    harbors = usual_harbors(tuple(rng.permutation(HARBORS).tolist()))
    land = [at for at, resource in enumerate(resources) if resource != "desert"]
    while True:
        numbers = dict(zip(land, rng.permutation(TOKENS).tolist(), strict=True))
        reds = {at for at, number in numbers.items() if number in (6, 8)}
        reds_touch = any(a in reds and b in reds for a, b in TOUCHING_HEXES)
        if not (reds_apart and reds_touch):
            return Board(resources, tuple(numbers.get(at) for at in range(len(resources))), harbors)


def from_layout(resources: Array, numbers: Array, harbors: Array) -> Board:
    """The board that one row of each of `layouts.spiral_layouts`' arrays stands for."""
    kinds = tuple("3:1" if index == NO_RESOURCE else RESOURCES[index] for index in harbors)
    return Board(
        tuple("desert" if index == NO_RESOURCE else RESOURCES[index] for index in resources),
        tuple(int(number) or None for number in numbers),
        usual_harbors(kinds),
    )
