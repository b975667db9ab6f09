"""What the usual rules of balance forbid on a board, and how often a random one has it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from catan_lib.boards._board import TOUCHING_HEXES, Board
from catan_lib.boards._odds import pip_odds
from catan_lib.boards.geometry import CENTRES
from catan_lib.boards.layouts import every_spiral
from catan_lib.rules import HEXES, PIPS, RESOURCES, TOKENS

FLAWS = ("reds touch", "equal numbers touch", "a clump", "a starved resource")
_REDS = (6, 8)
_STARVED_PIPS = 2  # for each hex of a resource; the island's average is 3.2
_PLACES = range(len(CENTRES))

Allowed = Callable[[Sequence[int]], bool]  # whether pieces of one kind may lie on these hexes


def flaws(board: Board) -> list[str]:
    """Which of the usual rules of balance a board breaks.

    :reds touch: a 6 or an 8 lies beside another
    :equal numbers touch: two neighbouring hexes have the same number
    :a clump: three hexes of one resource are joined together
    :a starved resource: a resource has two pips a hex, or fewer

    >>> from catan_lib import boards
    >>> flaws(boards.random(seed=0, reds_apart=False))
    ['reds touch', 'equal numbers touch', 'a clump']
    """
    places = {resource: _places_of([resource], board.resources) for resource in RESOURCES}
    pips = [PIPS.get(number or 0, 0) for number in board.numbers]
    has = (
        _reds_touch(board.numbers),
        _equal_numbers_touch(board.numbers),
        not all(map(_has_no_clump, places.values())),
        any(sum(pips[at] for at in own) <= _STARVED_PIPS * len(own) for own in places.values()),
    )
    return [flaw for flaw, is_there in zip(FLAWS, has, strict=True) if is_there]


def flaw_odds() -> pd.DataFrame:
    """The exact chance of each flaw, with the tokens `shuffled` and in the rule book's `spiral`.

    >>> flaw_odds().loc["equal numbers touch", "shuffled"].round(2).item()
    0.9
    """
    reds = sum(token in _REDS for token in TOKENS)
    clump = 1 - _chance_that_all_are(_has_no_clump, HEXES.values())
    odds = pip_odds()
    is_starved = odds[list(RESOURCES)] <= [_STARVED_PIPS * HEXES[name] for name in RESOURCES]
    starved = odds.chance[is_starved.any(axis=1)].sum()
    shuffled = (
        1 - np.mean([_are_apart(places) for places in combinations(_PLACES, reds)]),
        1 - _chance_that_all_are(_are_apart, [*Counter(TOKENS).values(), HEXES["desert"]]),
        clump,
        starved,
    )
    # The spiral lays only the tokens. The resources are shuffled under them all the same.
    spirals = every_spiral().tolist()
    spiral = (
        np.mean([_reds_touch(numbers) for numbers in spirals]),
        np.mean([_equal_numbers_touch(numbers) for numbers in spirals]),
        clump,
        starved,
    )
    return pd.DataFrame({"shuffled": shuffled, "spiral": spiral}, pd.Index(FLAWS, name="flaw"))


def _places_of(wanted: Sequence[object], pieces: Sequence[object]) -> list[int]:
    return [place for place, piece in enumerate(pieces) if piece in wanted]


def _touching(places: Sequence[int]) -> list[tuple[int, int]]:
    return [pair for pair in combinations(places, 2) if pair in TOUCHING_HEXES]


def _are_apart(places: Sequence[int]) -> bool:
    return not _touching(places)


def _has_no_clump(places: Sequence[int]) -> bool:
    """Three hexes are joined just when one of them touches two others."""
    ends = [place for pair in _touching(places) for place in pair]
    return len(ends) == len(set(ends))


def _reds_touch(numbers: Sequence[int | None]) -> bool:
    return not _are_apart(_places_of(_REDS, numbers))


def _equal_numbers_touch(numbers: Sequence[int | None]) -> bool:
    return any(numbers[a] and numbers[a] == numbers[b] for a, b in TOUCHING_HEXES)


def _chance_that_all_are(allowed: Allowed, sizes: Iterable[int]) -> float:
    """The chance that each kind of piece lies as allowed, when kinds of these sizes fill the island."""
    kinds = Counter(sizes)
    return _ways(allowed, kinds) / _ways(lambda places: True, kinds)


def _ways(allowed: Allowed, kinds: Counter[int]) -> int:
    """Count by inclusion and exclusion, over every region of the island, held as a mask of bits.

    Place each kind inside a region with no regard for the others. Adding and subtracting regions
    leaves the placings that cover the island, and those have no room to overlap.
    """
    regions = np.arange(2 ** len(_PLACES))
    placings = np.ones_like(regions)
    for size, count in kinds.items():
        inside = np.zeros_like(regions)
        for places in filter(allowed, combinations(_PLACES, size)):
            inside[sum(1 << place for place in places)] = 1
        for place in _PLACES:  # a region has all that it would have without this hex
            halves = inside.reshape(-1, 2, 2**place)
            halves[:, 1] += halves[:, 0]
        placings *= inside**count  # this may wrap around, but the sum below fits and is exact
    left_out = len(_PLACES) - np.bitwise_count(regions).astype(int)
    return int((placings * (-1) ** left_out).sum())
