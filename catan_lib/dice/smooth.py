"""Dice that even themselves out as Colonist's do, while giving far less away. Essay 19 says why.

`Smooth.next_weights` is the whole model. Simulations run its fast twin, `_play`.
"""

from dataclasses import dataclass

import numpy as np

from catan_lib.checks import number, settle
from catan_lib.compiled import kernel
from catan_lib.dice.model import LOWEST, WAYS, Dice
from catan_lib.rules import OUTCOMES, PIPS, TOTALS
from catan_lib.simulation import Array

HEAD_START = 0.25  # added to every count; without it the rare totals would come too often
_MOST_SURPLUS = 100  # a total further ahead or behind counts as this, so no weight rounds to zero
_COLUMNS = len(TOTALS)
# These stand for None, which would make numba compile another version for each.
_NO_LUCK = _NO_CHANCES = np.empty((0, 0))
_NO_WEIGHTS = np.empty((0, 0, 0))


@dataclass(frozen=True, kw_only=True)
class Smooth(Dice):
    """Dice in which a total's weight is pips × shrink ** ((times rolled + 1/4) / pips).

    The weight of a total that has just come twice running is also multiplied by `streak`. No total
    is ever impossible, and with both constants at 1 the dice are fair.

    >>> before, after = Smooth().weights([]), Smooth().weights([2])
    >>> round(float(after[2] / before[2]), 2)
    0.45
    """

    shrink: float = 0.45
    streak: float = 0.2

    def __post_init__(self) -> None:
        settle(
            self,
            shrink=number("shrink", self.shrink, 0.1, 1),
            streak=number("streak", self.streak, 0.01, 1),
        )

    def next_weights(self, history: tuple[int, ...]) -> dict[int, float]:
        # Forgetting one whole pyramid every 36 rolls scales all the weights alike, and keeps them
        # from dwindling to nothing in a long game.
        pyramids = len(history) // OUTCOMES
        weights = {}
        for total, pips in PIPS.items():
            surplus = history.count(total) - pyramids * pips
            surplus = max(-_MOST_SURPLUS, min(surplus, _MOST_SURPLUS))
            weights[total] = pips * self.shrink ** ((surplus + HEAD_START) / pips)
        if len(history) >= 2 and history[-1] == history[-2]:
            weights[history[-1]] *= self.streak
        return weights

    # The rest gives the same answers for many games at once, through the fast twin.

    def all_weights(self, totals: Array) -> Array:
        weights = np.empty((*totals.shape, _COLUMNS))
        self._run_kernel(totals, weights=weights)
        return weights

    def draw_after(self, rng: np.random.Generator, history: Array, games: int, rolls: int) -> Array:
        totals = np.empty((games, len(history) + rolls), dtype=np.int16)
        totals[:, : len(history)] = history
        self._run_kernel(totals, luck=rng.random((rolls, games)))
        return totals

    def _chances(self, totals: Array) -> Array:
        chances = np.empty(totals.shape)
        self._run_kernel(totals, chances=chances)
        return chances

    def _run_kernel(
        self,
        totals: Array,
        luck: Array = _NO_LUCK,
        chances: Array = _NO_CHANCES,
        weights: Array = _NO_WEIGHTS,
    ) -> None:
        surplus = np.arange(-_MOST_SURPLUS, _MOST_SURPLUS + 1)[:, None]
        by_surplus = WAYS * self.shrink ** ((surplus + HEAD_START) / WAYS)
        _play(totals, luck, chances, weights, by_surplus, self.streak)


@kernel
def _play(
    totals: Array,
    luck: Array,
    chances_out: Array,
    weights_out: Array,
    by_surplus: Array,
    streak: float,
) -> None:
    """Follow the given totals (games × rolls), and draw the last ones, one for each row of `luck`.

    It fills `chances_out` and `weights_out` unless they are empty.
    """
    games, rolls = totals.shape
    given = rolls - len(luck)
    surplus = np.zeros(_COLUMNS, np.int64)
    weights = np.zeros(_COLUMNS)
    ends = np.zeros(_COLUMNS)  # of the weights, laid end to end
    for game in range(games):
        surplus[:] = 0
        last, before_last = -1, -2  # columns; at first, two that differ
        for roll in range(rolls):
            if roll > 0 and roll % OUTCOMES == 0:
                for column in range(_COLUMNS):
                    surplus[column] -= int(WAYS[column])
            end = 0.0
            for column in range(_COLUMNS):
                row = _MOST_SURPLUS + max(-_MOST_SURPLUS, min(surplus[column], _MOST_SURPLUS))
                factor = streak if column == last == before_last else 1.0
                weights[column] = by_surplus[row, column] * factor
                end += weights[column]
                ends[column] = end

            if roll >= given:
                point = luck[roll - given, game] * end
                passed = 0
                for column in range(_COLUMNS - 1):
                    passed += ends[column] <= point
                totals[game, roll] = LOWEST + passed
            came = totals[game, roll] - LOWEST
            if chances_out.size:
                chances_out[game, roll] = weights[came] / end
            if weights_out.size:
                for column in range(_COLUMNS):
                    weights_out[game, roll, column] = weights[column]

            surplus[came] += 1
            last, before_last = came, last
