"""Trading with the bank, and what a harbor is worth."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from catan_lib.checks import choice, number, quoted, whole
from catan_lib.compiled import kernel
from catan_lib.rules import (
    BANK_RATIO,
    COSTS,
    GENERIC_HARBOR_RATIO,
    RESOURCE_HARBOR_RATIO,
    RESOURCES,
)
from catan_lib.simulation import Array
from catan_lib.typed import items

__all__ = ["break_even", "break_even_table", "effective_pips", "ratios"]

Harbors = str | Iterable[str] | None
GENERIC = "3:1"
COST_TABLE = np.array([[cost.get(r, 0) for r in RESOURCES] for cost in COSTS.values()])


def ratios(harbors: Harbors = ()) -> dict[str, int]:
    """Cards of each resource that buy one card. A harbor is "3:1" or a resource's name.

    >>> ratios(["3:1", "ore"])
    {'brick': 3, 'lumber': 3, 'wool': 3, 'grain': 3, 'ore': 2}
    """
    text = " ".join(map(str, items(harbors))).lower()
    text = re.sub(r"(\d) ?(?:[:/-]|to|for) ?1\b", r"\1:1", text)
    words = [word for word in items(text) if not re.fullmatch(r"(harbou?r|port)s?|none|and", word)]
    words = [GENERIC if word in ("generic", "any") else word for word in words]
    owned = {choice("harbor", word, (GENERIC, *RESOURCES)) for word in words if word != "2:1"}
    if words.count("2:1") > len(owned - {GENERIC}):
        raise ValueError(f"say which resource each 2:1 harbor in {quoted(text)} takes")
    usual = GENERIC_HARBOR_RATIO if GENERIC in owned else BANK_RATIO
    return {name: RESOURCE_HARBOR_RATIO if name in owned else usual for name in RESOURCES}


def ratio_row(harbors: Harbors) -> Array:
    """`ratios` as the array that the kernels take."""
    return np.array([*ratios(harbors).values()])


def cost_of(item: str) -> Array:
    """An item's cost, as cards of each resource."""
    return np.asarray(COST_TABLE[list(COSTS).index(choice("item", item, COSTS))])


@kernel
def shortfall(hand: Array, cost: Array, ratio: Array) -> int:
    """Cards still missing after trading all spare ones; the hand can pay if this is 0 or less."""
    missing = 0
    for resource in range(5):
        spare = hand[resource] - cost[resource]
        # No branches, and an unsigned division: this is the innermost loop of every model.
        missing += max(-spare, 0) - int(np.uint32(max(spare, 0)) // np.uint32(ratio[resource]))
    return missing


def effective_pips(spare_pips: float, *, ratio: int = BANK_RATIO, extra_pips: float = 0) -> float:
    """Pips of useful cards: a spare resource traded at `ratio`, plus `extra_pips` used directly.

    >>> effective_pips(8, ratio=2), effective_pips(8, extra_pips=2)
    (4.0, 4.0)
    """
    traded = number("spare_pips", spare_pips) / whole("ratio", ratio, 1, BANK_RATIO)
    return traded + number("extra_pips", extra_pips)


def break_even(ratio: int, extra_pips: float) -> float:
    """Pips of a spare resource above which a harbor beats a richer inland spot.

    >>> break_even(ratio=2, extra_pips=2)
    8.0
    """
    ratio = whole("ratio", ratio, 1, BANK_RATIO - 1)
    return number("extra_pips", extra_pips) * ratio * BANK_RATIO / (BANK_RATIO - ratio)


def break_even_table(extra_pips: float | Iterable[float]) -> pd.DataFrame:
    """`break_even` for both kinds of harbor, with a row for each number of extra pips.

    >>> break_even_table([2, 3])["2:1 harbor"].tolist()
    [8.0, 12.0]
    """
    rows = pd.Index([number("extra_pips", pips) for pips in items(extra_pips)], name="extra pips")
    kinds = RESOURCE_HARBOR_RATIO, GENERIC_HARBOR_RATIO
    return pd.DataFrame({f"{r}:1 harbor": [break_even(r, x) for x in rows] for r in kinds}, rows)
