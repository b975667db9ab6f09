"""The compiled twin of `can_pay` in ``_bank.py``, for other kernels to call."""

import numpy as np

from catan_lib.compiled import kernel
from catan_lib.rules import RESOURCES
from catan_lib.simulation import Array

_RESOURCE_COUNT = len(RESOURCES)  # a constant, so that the compiler unrolls the loop


@kernel
def shortfall(hand: Array, cost: Array, ratios: Array) -> int:
    """Cards still missing after trading all spare ones; the hand can pay if this is 0 or less."""
    missing = 0
    for resource in range(_RESOURCE_COUNT):
        # No branches, and an unsigned division: this is the innermost loop of several models.
        spare = hand[resource] - cost[resource]
        trades = int(np.uint32(max(spare, 0)) // np.uint32(ratios[resource]))
        missing += max(-spare, 0) - trades
    return missing
