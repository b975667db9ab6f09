"""The robber on any dice, by following each of its stays through simulated games."""

import numpy as np
import pandas as pd

from catan_lib import checks, dice
from catan_lib.compiled import kernel
from catan_lib.dice.model import DiceModel
from catan_lib.robber._formulas import LONGEST_STAY
from catan_lib.rules import NUMBERS, TOTALS
from catan_lib.simulation import Array

_HIGHEST_TOTAL = max(TOTALS)


def simulate(
    *,
    dice_model: DiceModel = "fair",
    placed_by: str = "seven",
    knight_rate: float = 0,
    games: int = 20_000,
    rolls: int = 70,
    seed: int = 0,
) -> "pd.Series":
    """Estimates of the cards that a stay blocks per settlement on each number, and of its length.

    The length is in paying rolls, under the label "stay". The robber is placed after each seven of
    the first `rolls`, or by a "knight" before each of them, and every stay is followed to its end.
    Rivals' knights are averaged over exactly.

    >>> round(simulate()["stay"].value)
    5
    """
    by_knight = checks.choice("placement", placed_by, ("seven", "knight")) == "knight"
    p_no_knight = 1 - checks.number("knight_rate", knight_rate, 0, 1)
    rolls = checks.whole("rolls", rolls, 1, 100_000)

    def measure(totals: Array) -> tuple[Array, Array]:
        last_stay_ends = (totals[:, rolls:] == 7).any(axis=1)
        if not last_stay_ends.all():
            raise ValueError(f"{dice_model} went {LONGEST_STAY} rolls without a 7")
        sat_through, stays = _follow_stays(totals, rolls, by_knight, p_no_knight)
        paying_rolls = sat_through.sum(axis=1)
        return np.column_stack([sat_through[:, NUMBERS], paying_rolls]), stays

    per_stay = dice.average(dice_model, measure, games=games, rolls=rolls + LONGEST_STAY, seed=seed)
    if per_stay.hasnans:
        raise ValueError(f"no 7 came up in {games} games of {rolls} rolls; simulate more")
    return per_stay.set_axis(pd.Index([*NUMBERS, "stay"], name="number"))


@kernel
def _follow_stays(
    totals: Array, rolls: int, by_knight: bool, p_no_knight: float
) -> tuple[Array, Array]:
    """For each game, how often its stays sat through each total, and how many stays there were.

    Each placement is a what-if of its own, so stays begun by knights overlap. `under_way` counts
    those that have not ended. It is a fraction when a rival's knight may have ended some.
    """
    sat_through = np.zeros((len(totals), _HIGHEST_TOTAL + 1))
    stays = np.zeros(len(totals))
    for game in range(len(totals)):
        under_way = 0.0
        for roll, total in enumerate(totals[game]):
            still_placing = roll < rolls
            if by_knight and still_placing:
                under_way += 1
                stays[game] += 1
            under_way *= p_no_knight
            if total != 7:
                sat_through[game, total] += under_way
            elif not still_placing:
                break
            elif by_knight:
                under_way = 0.0
            else:  # the 7 ends one stay and begins the next
                under_way = 1.0
                stays[game] += 1
    return sat_through, stays
