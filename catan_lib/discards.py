"""What a 7 may cost you before you can spend again.

Between the end of your turn and your next chance to spend there is one roll for each player, your
own included. Each roll adds to your hand or, if it is a 7, halves a hand that is over the limit.
The dice are fair. Steals, the robber's block and trades on others' turns are left out.
"""

from collections import defaultdict

import pandas as pd
from empiricaldist import Pmf

from catan_lib import checks, income
from catan_lib.rules import DISCARD_LIMIT, OUTCOMES, PIPS

__all__ = ["cards_lost"]


def cards_lost(
    hand_size: int,
    production: income.Production = "",
    *,
    players: int = 4,
    discard_limit: int = DISCARD_LIMIT,
) -> Pmf:
    """The distribution of the cards that you discard before you can next spend.

    Its chance of 0 is the chance that you are safe.

    >>> lost = cards_lost(8, players=2)
    >>> round(float(1 - lost[0]), 4), round(float(lost.mean()), 4)
    (0.3056, 1.2222)
    """
    hand_size = checks.whole("hand_size", hand_size, 0, 1000)
    players = checks.whole("players", players, 1, 8)
    discard_limit = checks.whole("discard_limit", discard_limit, 0, 1000)
    arriving = income.by_total(production).sum(axis=1).tolist()

    chances: dict[tuple[int, int], float] = {(hand_size, 0): 1.0}  # by cards held, and cards lost
    for _ in range(players):
        following: dict[tuple[int, int], float] = defaultdict(float)
        for (held, lost), chance in chances.items():
            for total, pips in PIPS.items():
                discarded = held // 2 if total == 7 and held > discard_limit else 0
                after = held + arriving[total] - discarded, lost + discarded
                following[after] += chance * pips / OUTCOMES
        chances = following

    by_loss = [0.0] * (1 + max(lost for _, lost in chances))
    for (_, lost), chance in chances.items():
        by_loss[lost] += chance
    return Pmf(by_loss, pd.RangeIndex(len(by_loss), name="cards lost"), name="chance")
