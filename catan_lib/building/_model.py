"""The wait for a purchase, stated plainly. The fast twins are tested equal to these functions.

``cards[total]`` is what a roll of that total brings. Like a hand, a cost and a row of ratios, it has
one entry for each resource.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from catan_lib.rules import OUTCOMES, PIPS
from catan_lib.simulation import Array
from catan_lib.trade import can_pay


def rolls_to_afford(
    totals: Iterable[int], cards: Array, hand: Array, cost: Array, ratios: Array
) -> int | None:
    """The number of these rolls after which the hand can first pay; None if it never can."""
    if can_pay(hand, cost, ratios):
        return 0
    for rolls, total in enumerate(totals, start=1):
        hand = hand + cards[total]
        if can_pay(hand, cost, ratios):
            return rolls
    return None


def chances_to_afford(cards: Array, hand: Array, cost: Array, ratios: Array) -> Iterator[float]:
    """The chance that the hand can first pay after 0, 1, 2, ... fair rolls, without end.

    We follow every hand that the rolls can lead to, with its chance. A hand that can pay stops
    there. The others each meet all eleven totals, and equal hands pool their chances.
    """
    hands = {tuple(hand): 1.0}
    while True:
        finished = 0.0
        following: dict[tuple[int, ...], float] = defaultdict(float)
        for held, chance in hands.items():
            if can_pay(held, cost, ratios):
                finished += chance
                continue
            for total, pips in PIPS.items():
                following[tuple(held + cards[total])] += chance * pips / OUTCOMES
        yield finished
        hands = following
