"""Follow a live game of balanced dice, slips and all."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib.dice.balanced import START, Balanced, State, state_after, weights_in
from catan_lib.dice.model import BY_TOTAL, as_totals
from catan_lib.dice.scoring import bits

if TYPE_CHECKING:
    from empiricaldist import Pmf


@dataclass(frozen=True)
class Tracking:
    """Where a game stands. `impossible` gives the reason for each such roll, by its number."""

    forecast: "Pmf"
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
    from empiricaldist import Pmf  # slow to import, since it loads matplotlib

    model = Balanced(players=players)
    history = as_totals(totals, one_game=True)
    state = START
    impossible = {}
    for roll, total in enumerate(history.tolist(), start=1):
        if weights_in(state, model)[total] == 0:
            impossible[roll] = _why_impossible(total, state, model)
        state = state_after(state, total, model)

    weights = pd.Series(weights_in(state, model), BY_TOTAL)
    gains = bits(model, history)
    return Tracking(
        forecast=Pmf(weights / weights.sum(), name="chance"),
        cards_left=pd.Series(dict(state.cards), BY_TOTAL, name="cards"),
        until_reshuffle=model.cycle - state.rolls % model.cycle,
        bits=float(gains[np.isfinite(gains)].sum()),
        impossible=impossible,
    )


def _why_impossible(total: int, state: State, model: Balanced) -> str:
    if state.cards[total] == 0:
        return "the deck has no such card left"
    if model.penalty * state.recent.count(total) >= 1:
        return "it came too often in the last few rolls"
    return "that player has had too many of the sevens"
