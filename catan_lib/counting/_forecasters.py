"""Turn a memory into forecasts, by looking at what followed each state of it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from catan_lib import dice
from catan_lib._compiled import kernel
from catan_lib.counting._memories import Memory
from catan_lib.dice._model import FAIR as FAIR_CHANCES
from catan_lib.dice._model import as_totals
from catan_lib.race._running import FAIR_SIGHT
from catan_lib.race._state import NEXT_ROLL
from catan_lib.simulation import Array

STATES = 2**13
_LEARNED_ROLLS, _FOLLOW_ROLLS = 96, 60
_PRIOR = 4  # imagined fair cases in every state, so that nothing is ever given no chance at all


@dataclass(frozen=True, eq=False)
class Forecaster:
    """A memory, and what to expect of each total in each of its states."""

    memory: Memory
    _sight: Array

    def _states(self, totals: Array) -> Array:
        states = np.asarray(self.memory(totals))
        if states.shape != (*totals.shape, 11) or not 0 <= states.min() <= states.max() < STATES:
            raise ValueError(
                f"a memory returns games × rolls × 11 whole numbers from 0 to {STATES - 1}"
            )
        return np.ascontiguousarray(states, dtype=np.int16)

    def forecasts(self, totals: ArrayLike) -> Array:
        """The forecast before each roll: the shape of `totals`, and a last axis for 2..12."""
        history = as_totals(totals)
        states = self._states(np.atleast_2d(history)).reshape(*history.shape, 11)
        chances = self._sight[np.arange(11), states, NEXT_ROLL].astype(float)
        return np.asarray(chances / chances.sum(axis=-1, keepdims=True))

    def bits(self, totals: ArrayLike) -> Array:
        """Its gain over fair odds on each roll."""
        came = as_totals(totals)[..., None] - 2
        ratios = np.take_along_axis(self.forecasts(totals) / FAIR_CHANCES, came, axis=-1)
        return np.asarray(np.log2(ratios[..., 0]))


FAIR = Forecaster(
    lambda totals: np.zeros((*totals.shape, 11), np.int16),
    np.repeat(FAIR_SIGHT[:, None], STATES, 1),
)


def learn(
    memory: Memory, *, dice_model: str | dice.Dice = "balanced", games: int = 20_000, seed: int = 0
) -> Forecaster:
    """The forecaster for a memory. It learns from games of its own, which no other seed gives.

    >>> from catan_lib.counting import LADDER
    >>> chance = learn(LADDER["the last roll"], games=2000).forecasts([8, 8])[1, 8 - 2]
    >>> bool(chance < 5 / 36)
    True
    """
    reader = Forecaster(memory, FAIR._sight)

    def tallied(totals: Array) -> Array:
        return _tally(totals, reader._states(totals[:, :_LEARNED_ROLLS].copy()))

    run = games, _LEARNED_ROLLS + _FOLLOW_ROLLS, seed + 2**65
    sums = np.asarray(sum(dice.named(dice_model)._blocks(tallied, *run)))
    sight = (sums[..., [0, 0, 1, 2]] + _PRIOR * FAIR._sight) / (sums[..., 3:] + _PRIOR)
    return Forecaster(memory, np.ascontiguousarray(sight, dtype=np.float32))


@kernel
def _tally(totals: Array, states: Array) -> Array:
    """By total and state: its rolls before a 7, within two rolls, on the next; and the cases."""
    sums = np.zeros((11, STATES, 4))
    for game in range(len(totals)):
        before_seven = np.zeros(11)
        for roll in range(totals.shape[1] - 2, -1, -1):
            came, then = totals[game, roll] - 2, totals[game, roll + 1] - 2
            for k in range(11):
                before_seven[k] = (0 if came == 5 else before_seven[k]) + (k == came)
                if roll < states.shape[1]:
                    state = states[game, roll, k]
                    sums[k, state, 0] += before_seven[k]
                    sums[k, state, 1] += (k == came) | (k == then)
                    sums[k, state, 2] += k == came
                    sums[k, state, 3] += 1
    return sums
