"""The compiled twin of `rolls_to_afford` in ``_model.py``, for many runs and all items at once.

It saves time by rarely asking whether the hand can pay. A new card cuts a shortfall by one at most,
so an item that is three cards short is not looked at again until three more cards have come.
"""

import numpy as np

from catan_lib.compiled import kernel
from catan_lib.rules import COSTS, RESOURCES
from catan_lib.simulation import Array
from catan_lib.trade import shortfall

UNFINISHED = -1
_NEVER = 2**62
# Loops of a constant length get unrolled, and are faster here than whole-array operations.
_RESOURCE_COUNT = len(RESOURCES)
_ITEM_COUNT = len(COSTS)


@kernel
def rolls_to_afford(totals: Array, cards: Array, held: Array, costs: Array, ratios: Array) -> Array:
    """Rolls until each item, or `UNFINISHED`, as items × runs. `totals` is runs × rolls."""
    runs, max_rolls = totals.shape
    waits = np.full((_ITEM_COUNT, runs), UNFINISHED, dtype=np.int64)
    payouts = cards.sum(axis=1)
    first_look = np.array([shortfall(held, cost, ratios) for cost in costs])
    hand = held.copy()
    next_look = first_look.copy()  # for each item, at how many cards collected

    for run in range(runs):
        for resource in range(_RESOURCE_COUNT):
            hand[resource] = held[resource]
        for item in range(_ITEM_COUNT):
            next_look[item] = first_look[item]
        collected = rolls = 0
        while True:
            soonest_look = _NEVER
            for item in range(_ITEM_COUNT):
                if next_look[item] <= collected:
                    missing = shortfall(hand, costs[item], ratios)
                    next_look[item] = collected + missing if missing > 0 else _NEVER
                    waits[item, run] = UNFINISHED if missing > 0 else rolls
                soonest_look = min(soonest_look, next_look[item])
            if soonest_look == _NEVER or rolls == max_rolls:
                break
            while collected < soonest_look and rolls < max_rolls:
                total = np.uint16(totals[run, rolls])  # unsigned, it indexes faster
                for resource in range(_RESOURCE_COUNT):
                    hand[resource] += cards[total, resource]
                collected += payouts[total]
                rolls += 1
    return waits
