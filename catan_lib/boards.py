"""Boards: which resource and number lie on each hex."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
import pandas as pd

from catan_lib import income
from catan_lib._checks import items, whole
from catan_lib._geometry import HEXES_AT, NAMES, NEIGHBOURS, SPIRAL, spot
from catan_lib.rules import HEXES, PIPS, RESOURCES, TOKENS

__all__ = ["Board", "beginner", "pip_odds", "random"]

_BEGINNER = """
        ore 10   wool 2   lumber 9
   grain 12  brick 6   wool 4   brick 10
grain 9  lumber 11  desert 0  lumber 3  ore 8
   lumber 8   ore 3   grain 4   wool 5
        brick 5   grain 6   wool 11
"""


@dataclass(frozen=True)
class Board:
    """The resource and number of each hex, in reading order. The desert's number is None."""

    resources: tuple[str, ...]
    numbers: tuple[int | None, ...]

    def pips(self) -> "pd.Series[int]":
        """Pips on the hexes of each resource."""
        found = dict.fromkeys(RESOURCES, 0)
        for resource, number in zip(self.resources, self.numbers, strict=True):
            if number:
                found[resource] += PIPS[number]
        return pd.Series(found, name="pips").rename_axis("resource")

    def intersections(self) -> pd.DataFrame:
        """The 54 intersections by name, with their hexes and pips."""
        hexes = [self.production(name) for name in NAMES]
        pips = [sum(PIPS.get(self.numbers[h] or 0, 0) for h in around) for around in HEXES_AT]
        return pd.DataFrame({"hexes": hexes, "pips": pips}, pd.Index(NAMES, name="intersection"))

    def production(self, settlements: str | Iterable[str]) -> str:
        """What settlements on these intersections collect."""
        hexes = [h for name in items(settlements) for h in HEXES_AT[spot(name)] if self.numbers[h]]
        return income.text("; ".join(f"{self.resources[h]} {self.numbers[h]}" for h in hexes))

    def legal(self, buildings: str | Iterable[str]) -> bool:
        """Whether buildings on these intersections keep the distance rule."""
        spots = [spot(name) for name in items(buildings)]
        return not any(b in (a, *NEIGHBOURS[a]) for a, b in combinations(spots, 2))


def beginner() -> Board:
    """The fixed board that the rule book gives for a first game.

    >>> int(beginner().pips().sum())
    58
    """
    words = _BEGINNER.split()
    return Board(tuple(words[::2]), tuple(int(number) or None for number in words[1::2]))


def random(*, seed: int = 0) -> Board:
    """Shuffled hexes, with the lettered tokens laid in their spiral.

    >>> random(seed=1) == random(seed=1) != random(seed=2)
    True
    """
    rng = np.random.default_rng(whole("seed", seed))
    resources = tuple(map(str, rng.permutation(list(Counter(HEXES).elements()))))
    numbers = dict(zip((h for h in SPIRAL if resources[h] != "desert"), TOKENS, strict=True))
    return Board(resources, tuple(numbers.get(h) for h in range(len(resources))))


def pip_odds() -> pd.DataFrame:
    """Every way that a random board can share its pips among the resources, with its `chance`.

    >>> round(float(pip_odds().query("ore >= 13").chance.sum()), 3)
    0.093
    """
    stock = Counter(PIPS[number] for number in TOKENS)
    # A state is (the pips dealt to each resource so far, the tokens left of each size).
    states: Counter[tuple[tuple[int, ...], ...]] = Counter({((), tuple(stock.values())): 1})
    for resource in RESOURCES:
        deals = {
            left: list(_deals(stock, left, HEXES[resource])) for left in {s[1] for s in states}
        }
        following: Counter[tuple[tuple[int, ...], ...]] = Counter()
        for (dealt, left), ways in states.items():
            for pips, rest, more_ways in deals[left]:
                following[(*dealt, pips), rest] += ways * more_ways
        states = following
    all_ways = states.total()
    rows = [(*dealt, ways / all_ways) for (dealt, _), ways in sorted(states.items())]
    return pd.DataFrame(rows, columns=[*RESOURCES, "chance"])


def _deals(
    sizes: Counter[int], left: tuple[int, ...], hexes: int
) -> Iterator[tuple[int, tuple[int, ...], int]]:
    """Each way to take tokens for some hexes: their pips, the tokens left, and how many ways."""
    for taken in product(*(range(count + 1) for count in left)):
        if sum(taken) == hexes:
            pips = sum(size * count for size, count in zip(sizes, taken, strict=True))
            rest = tuple(had - count for had, count in zip(left, taken, strict=True))
            yield pips, rest, math.prod(map(math.comb, left, taken))
