"""What the bank charges, and whether a hand can pay for something with its help.

A hand, a cost and a row of ratios each have one entry for each resource, in the order of
`rules.RESOURCES`.
"""

from collections.abc import Iterable

import numpy as np

from catan_lib import checks
from catan_lib.rules import (
    BANK_RATIO,
    COSTS,
    GENERIC_HARBOR_RATIO,
    RESOURCE_HARBOR_RATIO,
    RESOURCES,
)
from catan_lib.simulation import Array
from catan_lib.trade._reading import GENERIC, Harbors, owned_harbors


def ratios(harbors: Harbors = ()) -> dict[str, int]:
    """Cards of each resource that buy one card. A harbor is "3:1" or a resource's name.

    >>> ratios(["3:1", "ore"])
    {'brick': 3, 'lumber': 3, 'wool': 3, 'grain': 3, 'ore': 2}
    >>> ratios({"3:1": True, "ore": False})["ore"]
    3
    """
    owned = owned_harbors(harbors)
    usual = GENERIC_HARBOR_RATIO if GENERIC in owned else BANK_RATIO
    return {name: RESOURCE_HARBOR_RATIO if name in owned else usual for name in RESOURCES}


def ratio_row(harbors: Harbors) -> Array:
    """`ratios` as an array.

    >>> ratio_row("wool").tolist()
    [4, 4, 2, 4, 4]
    """
    return np.array(list(ratios(harbors).values()))


def cost_of(item: str) -> Array:
    """An item's cost, in cards of each resource.

    >>> cost_of("city").tolist()
    [0, 0, 0, 2, 3]
    """
    cost = COSTS[checks.choice("item", item, COSTS)]
    return np.array([cost.get(resource, 0) for resource in RESOURCES])


COST_TABLE = np.array([cost_of(item) for item in COSTS])  # items × resources


def can_pay(hand: Iterable[int], cost: Iterable[int], ratios: Iterable[int]) -> bool:
    """Whether trading the hand's spare cards would bring in all the cards that it lacks.

    >>> can_pay([5, 0, 0, 0, 0], cost_of("road"), ratio_row(None))  # four bricks buy the lumber
    True
    """
    missing = trades = 0
    for held, needed, ratio in zip(hand, cost, ratios, strict=True):
        if held < needed:
            missing += needed - held
        else:
            trades += (held - needed) // ratio
    return bool(trades >= missing)
