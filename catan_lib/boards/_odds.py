"""How random boards share out their pips."""

import math
from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

import pandas as pd

from catan_lib.rules import HEXES, PIPS, RESOURCES, TOKENS

_TOKENS_BY_PIPS = Counter(PIPS[number] for number in TOKENS)

Stock = tuple[int, ...]  # how many tokens there are of each size, in the order of _TOKENS_BY_PIPS


class _Handful(NamedTuple):
    pips: int
    left: Stock
    ways: int


def pip_odds() -> pd.DataFrame:
    """Every way that a random board can share its pips among the resources, with its `chance`.

    >>> round(float(pip_odds().query("ore >= 13").chance.sum()), 3)
    0.093
    """
    # Deal to one resource after another. Count the ways to each (pips dealt so far, tokens left).
    ways: Counter[tuple[tuple[int, ...], Stock]] = Counter()
    ways[(), tuple(_TOKENS_BY_PIPS.values())] = 1
    for resource in RESOURCES:
        ways_before, ways = ways, Counter()
        for (dealt, stock), count in ways_before.items():
            for handful in _handfuls(stock, HEXES[resource]):
                ways[(*dealt, handful.pips), handful.left] += count * handful.ways
    all_ways = ways.total()
    rows = [(*dealt, count / all_ways) for (dealt, _), count in sorted(ways.items())]
    return pd.DataFrame(rows, columns=[*RESOURCES, "chance"])


@cache
def _handfuls(stock: Stock, tokens: int) -> list[_Handful]:
    """Each different handful of so many tokens that can be taken from a stock."""
    handfuls = []
    for taken in product(*(range(count + 1) for count in stock)):
        if sum(taken) == tokens:
            pips = sum(size * count for size, count in zip(_TOKENS_BY_PIPS, taken, strict=True))
            left = tuple(had - count for had, count in zip(stock, taken, strict=True))
            handfuls.append(_Handful(pips, left, ways=math.prod(map(math.comb, stock, taken))))
    return handfuls
