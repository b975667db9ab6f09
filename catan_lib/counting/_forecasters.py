"""Turn a memory into forecasts, by looking at what followed each state of it."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from catan_lib.checks import whole
from catan_lib.compiled import kernel
from catan_lib.counting._memories import Memory
from catan_lib.dice.model import Dice, DiceModel
from catan_lib.dice.names import named
from catan_lib.race.forecasts import (
    FAIR_FORECAST,
    HORIZONS,
    KNIGHT_STAY,
    LOWEST_TOTAL,
    NEXT_ROLL,
    ROBBER_STAY,
    SEVEN,
    TWO_ROLLS,
    steady_forecast,
)
from catan_lib.rules import OUTCOMES, TOTALS
from catan_lib.simulation import Array

STATES = 2**13  # that a memory may tell apart, for each total
_LEARNED_ROLLS = 96  # of each game that is learned from
_FOLLOW_ROLLS = 60  # rolled after those, to see how long the robber would stay
_OWN_SEEDS = 2**65  # added to the seed, so that no study meets the games that were learned from
_PRIOR = 4  # imagined fair cases in every state, so that nothing is ever given no chance at all
_STATES_PER_PIP = 100  # for `by_rule`
_CASES = HORIZONS  # a tally has one more column than a forecast, which counts the cases


@dataclass(frozen=True, eq=False)
class Forecaster(Dice):
    """A memory, and what to expect of each total in each of its states.

    `learn` and `by_rule` make one. It forecasts as a dice model does, so `dice.bits` and
    `dice.evidence` can score it.

    >>> round(float(FAIR.forecast([8, 8])[8]) * 36)
    5
    """

    memory: Memory
    _expected: Array = field(repr=False)  # totals × states × horizons

    def all_weights(self, totals: Array) -> Array:
        """The forecast chance of every total before each roll, games × rolls × 11.

        >>> FAIR.all_weights(np.array([[8, 6, 7]])).shape
        (1, 3, 11)
        """
        states = states_of(self.memory, totals)
        return np.asarray(self._expected[np.arange(len(TOTALS)), states, NEXT_ROLL], dtype=float)


def states_of(memory: Memory, totals: Array) -> Array:
    """A memory's state for each game, roll and total, checked since readers write their own."""
    states = np.asarray(memory(totals))
    in_range = states.min(initial=0) >= 0 and states.max(initial=0) < STATES
    if states.shape != (*totals.shape, len(TOTALS)) or not in_range:
        raise ValueError(f"a memory returns games × rolls × 11 numbers from 0 to {STATES - 1}")
    return np.ascontiguousarray(states, dtype=np.int16)


def _nothing(totals: Array) -> Array:
    return np.zeros((*totals.shape, len(TOTALS)), np.int16)


FAIR = Forecaster(_nothing, np.repeat(FAIR_FORECAST[:, None], STATES, axis=1))


def by_rule(pips: Callable[[Array], Array]) -> Forecaster:
    """A player who has learned nothing, and takes each total to have the pips that a rule gives it.

    The rule has a memory's shape, but may use fractions. They are kept to a hundredth, from 0 to 36.

    >>> from catan_lib import dice
    >>> float(by_rule(lambda totals: 1 - dice.recent(totals, 1)).forecast([8])[8])
    0.0
    """

    def hundredths_of_a_pip(totals: Array) -> Array:
        return np.asarray(np.round(_STATES_PER_PIP * pips(totals).clip(0, OUTCOMES)))

    chance_by_state = (np.arange(STATES) / _STATES_PER_PIP / OUTCOMES).clip(0, 1)
    chances = np.tile(chance_by_state, (len(TOTALS), 1))
    return Forecaster(hundredths_of_a_pip, steady_forecast(chances))


def learn(
    memory: Memory, *, dice_model: DiceModel = "balanced", games: int = 20_000, seed: int = 0
) -> Forecaster:
    """The forecaster for a memory. It learns from games of its own, which no other seed gives.

    >>> from catan_lib.counting import LADDER
    >>> forecaster = learn(LADDER["the last roll"], games=2000)
    >>> bool(forecaster.forecast([8])[8] < 5 / 36)
    True
    """

    def tally_block(totals: Array) -> Array:
        return _tally(totals, states_of(memory, totals[:, :_LEARNED_ROLLS].copy()))

    rolls = _LEARNED_ROLLS + _FOLLOW_ROLLS
    own_seed = whole("seed", seed) + _OWN_SEEDS
    tally = np.asarray(sum(named(dice_model).blocks(tally_block, games, rolls, own_seed)))
    sums, cases = tally[..., :HORIZONS], tally[..., [_CASES]]
    means = (sums + _PRIOR * FAIR._expected) / (cases + _PRIOR)
    return Forecaster(memory, np.ascontiguousarray(means, dtype=np.float32))


@kernel
def _tally(totals: Array, states: Array) -> Array:
    """By total and state: how often the total came within each horizon, and the number of cases."""
    tally = np.zeros((len(TOTALS), STATES, HORIZONS + 1))
    for game in range(len(totals)):
        # Going backwards, this is how often each total comes from this roll to the next 7.
        until_seven = np.zeros(len(TOTALS))
        for roll in range(totals.shape[1] - 2, -1, -1):
            this_roll, next_roll = totals[game, roll], totals[game, roll + 1]
            if this_roll == SEVEN:
                until_seven[:] = 0
            until_seven[this_roll - LOWEST_TOTAL] += 1
            if roll >= states.shape[1]:
                continue
            for column in range(len(TOTALS)):
                total = LOWEST_TOTAL + column
                state = states[game, roll, column]
                tally[column, state, ROBBER_STAY] += until_seven[column]
                tally[column, state, KNIGHT_STAY] += until_seven[column]
                tally[column, state, TWO_ROLLS] += (total == this_roll) | (total == next_roll)
                tally[column, state, NEXT_ROLL] += total == this_roll
                tally[column, state, _CASES] += 1
    return tally
