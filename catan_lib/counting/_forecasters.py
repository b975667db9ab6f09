"""Turn a memory into forecasts, by looking at what followed each state of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from catan_lib.checks import whole
from catan_lib.counting._memories import Memory
from catan_lib.dice.model import WAYS, Dice, DiceModel
from catan_lib.dice.names import named
from catan_lib.rules import OUTCOMES, TOTALS
from catan_lib.simulation import Array

_STATES = 2**13  # that a memory may tell apart, for each total
_LEARNED_ROLLS = 96  # of each game that is learned from
_OWN_SEEDS = 2**65  # added to the seed, so that no study meets the games that were learned from
_PRIOR = 4  # imagined fair cases in every state, so that nothing is ever given no chance at all
_STATES_PER_PIP = 100  # for `by_rule`


@dataclass(frozen=True, eq=False)
class Forecaster(Dice):
    """A memory, and the chance of each total on the next roll in each of its states.

    `learn` and `by_rule` make one. It forecasts as a dice model does, so `dice.bits` and
    `dice.evidence` can score it.

    >>> round(float(FAIR.forecast([8, 8])[8]) * 36)
    5
    """

    memory: Memory
    _chance: Array = field(repr=False)  # totals × states

    def all_weights(self, totals: Array) -> Array:
        """The forecast chance of every total before each roll, games × rolls × 11."""
        return np.asarray(self._chance[np.arange(len(TOTALS)), _states_of(self.memory, totals)])


def _states_of(memory: Memory, totals: Array) -> Array:
    """A memory's state for each game, roll and total, checked since readers write their own."""
    states = np.asarray(memory(totals))
    in_range = states.min(initial=0) >= 0 and states.max(initial=0) < _STATES
    if states.shape != (*totals.shape, len(TOTALS)) or not in_range:
        raise ValueError(f"a memory returns games × rolls × 11 numbers from 0 to {_STATES - 1}")
    return np.ascontiguousarray(states, dtype=np.int16)


def _nothing(totals: Array) -> Array:
    return np.zeros((*totals.shape, len(TOTALS)), np.int16)


FAIR = Forecaster(_nothing, np.repeat(WAYS[:, None] / OUTCOMES, _STATES, axis=1))


def by_rule(pips: Callable[[Array], Array]) -> Forecaster:
    """A player who has learned nothing, and takes each total to have the pips that a rule gives it.

    The rule has a memory's shape, but may use fractions. They are kept to a hundredth, from 0 to 36.

    >>> from catan_lib import dice
    >>> float(by_rule(lambda totals: 1 - dice.recent(totals, 1)).forecast([8])[8])
    0.0
    """

    def hundredths_of_a_pip(totals: Array) -> Array:
        return np.asarray(np.round(_STATES_PER_PIP * pips(totals).clip(0, OUTCOMES)))

    chance_by_state = (np.arange(_STATES) / _STATES_PER_PIP / OUTCOMES).clip(0, 1)
    return Forecaster(hundredths_of_a_pip, np.tile(chance_by_state, (len(TOTALS), 1)))


def learn(
    memory: Memory, *, dice_model: DiceModel = "balanced", games: int = 20_000, seed: int = 0
) -> Forecaster:
    """The forecaster for a memory. It learns from games of its own, which no other seed gives.

    >>> from catan_lib.counting import LADDER
    >>> forecaster = learn(LADDER["the last roll"], games=2000)
    >>> bool(forecaster.forecast([8])[8] < 5 / 36)
    True
    """

    def tally(totals: Array) -> Array:
        """By total and state: how often that total came next, and how often the state arose."""
        states = _states_of(memory, totals)
        came, cases = np.zeros((2, len(TOTALS), _STATES))
        for column, total in enumerate(TOTALS):
            its_states = states[..., column]
            came[column] = np.bincount(its_states[totals == total], minlength=_STATES)
            cases[column] = np.bincount(its_states.ravel(), minlength=_STATES)
        return np.stack([came, cases])

    own_seed = whole("seed", seed) + _OWN_SEEDS
    came, cases = np.asarray(sum(named(dice_model).blocks(tally, games, _LEARNED_ROLLS, own_seed)))
    return Forecaster(memory, (came + _PRIOR * FAIR._chance) / (cases + _PRIOR))
