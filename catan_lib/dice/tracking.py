"""Follow a live game of balanced dice, slips and all."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from empiricaldist import Pmf
from numpy.typing import ArrayLike

from catan_lib.dice.balanced import Balanced
from catan_lib.dice.model import BY_TOTAL, as_totals
from catan_lib.dice.scoring import bits


@dataclass(frozen=True)
class Tracking:
    """Where a game stands. `impossible` gives the reason for each such roll, by its number."""

    forecast: Pmf
    cards_left: "pd.Series[int]"
    until_reshuffle: int
    bits: float
    impossible: dict[int, str]


def track(totals: ArrayLike, *, players: int = 2) -> Tracking:
    """The state of Colonist's balanced dice after these totals, even if they cannot give them.

    An impossible roll takes no card from the deck and adds nothing to `bits`, the evidence over
    fair dice. It still counts as a recent roll, and toward the reshuffle.

    >>> track([2, 2, 8]).impossible
    {2: 'the deck has no such card left'}
    """
    model, history = Balanced(players=players), as_totals(totals, one_game=True)
    stages = {
        "the deck has no such card left": replace(model, penalty=0, sevens="off"),
        "it came too often in the last few rolls": replace(model, sevens="off"),
        "that player has had too many of the sevens": model,
    }
    impossible: dict[int, str] = {}
    for why, stage in stages.items():
        for roll in np.flatnonzero(stage.chances(history) == 0):
            impossible.setdefault(int(roll) + 1, why)
    ahead = np.append(history, np.int16(7))[None]
    cards, _, weights = (stage.all_weights(ahead)[0, -1] for stage in stages.values())
    gains = bits(model, history)
    return Tracking(
        forecast=Pmf(weights / weights.sum(), index=BY_TOTAL, name="chance"),
        cards_left=pd.Series(cards, BY_TOTAL, name="cards").astype(int),
        until_reshuffle=model.cycle - len(history) % model.cycle,
        bits=float(gains[np.isfinite(gains)].sum()),
        impossible=dict(sorted(impossible.items())),
    )
