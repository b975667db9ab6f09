"""How random boards share out their pips."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product

import pandas as pd

from catan_lib.rules import HEXES, PIPS, RESOURCES, TOKENS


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
