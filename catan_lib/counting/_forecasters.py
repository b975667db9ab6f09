"""Turn a memory into forecasts, by looking at what followed each state of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from catan_lib.checks import whole
from catan_lib.compiled import kernel
from catan_lib.counting._memories import Memory
from catan_lib.dice.model import Dice, DiceModel
from catan_lib.dice.names import named
from catan_lib.race._state import FAIR_SIGHT, NEXT_ROLL, sight
from catan_lib.rules import OUTCOMES
from catan_lib.simulation import Array

STATES = 2**13
_LEARNED_ROLLS, _FOLLOW_ROLLS = 96, 60
_PRIOR = 4  # imagined fair cases in every state, so that nothing is ever given no chance at all


@dataclass(frozen=True, eq=False)
class Forecaster(Dice):
    """A memory, and what to expect of each total in each of its states.

    It forecasts as a dice model does, so `dice.bits` and `dice.evidence` can score it.
    """

    memory: Memory
    _sight: Array = field(repr=False)

    def _states(self, totals: Array) -> Array:
        states = np.asarray(self.memory(totals))
        inside = states.min(initial=0) >= 0 and states.max(initial=0) < STATES
        if states.shape != (*totals.shape, 11) or not inside:
            raise ValueError(f"a memory returns games × rolls × 11 numbers from 0 to {STATES - 1}")
        return np.ascontiguousarray(states, dtype=np.int16)

    def all_weights(self, totals: Array) -> Array:
        return np.asarray(self._sight[np.arange(11), self._states(totals), NEXT_ROLL], dtype=float)


def _nothing(totals: Array) -> Array:
    return np.zeros((*totals.shape, 11), np.int16)


FAIR = Forecaster(_nothing, np.repeat(FAIR_SIGHT[:, None], STATES, axis=1))


def by_rule(pips: Callable[[Array], Array]) -> Forecaster:
    """A player who has learned nothing, and takes each total to have the pips that a rule gives it.

    The rule has a memory's shape, but may use fractions. They are kept to a hundredth, from 0 to 36.

    >>> from catan_lib import dice
    >>> float(by_rule(lambda totals: 1 - dice.recent(totals, 1)).forecast([8])[8])
    0.0
    """
    chances = np.tile(np.arange(STATES) / 100 / OUTCOMES, (11, 1)).clip(0, 1)
    return Forecaster(lambda totals: np.round(100 * pips(totals).clip(0, OUTCOMES)), sight(chances))


def learn(
    memory: Memory, *, dice_model: DiceModel = "balanced", games: int = 20_000, seed: int = 0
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

    run = games, _LEARNED_ROLLS + _FOLLOW_ROLLS, whole("seed", seed) + 2**65
    sums = np.asarray(sum(named(dice_model).blocks(tallied, *run)))
    learned = (sums[..., [0, 0, 1, 2]] + _PRIOR * FAIR._sight) / (sums[..., 3:] + _PRIOR)
    return Forecaster(memory, np.ascontiguousarray(learned, dtype=np.float32))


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
