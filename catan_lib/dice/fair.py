"""Two fair dice, and exact odds for whole games of them."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib.checks import number, settle, whole
from catan_lib.dice.model import BY_TOTAL, FAIR, MAX_ROLLS, WAYS, Dice
from catan_lib.rules import OUTCOMES, PIPS, TOTALS
from catan_lib.simulation import Array
from catan_lib.typed import items

MAX_TALLIED = 100_000


@dataclass(frozen=True)
class Fair(Dice):
    """Two ordinary dice, with no memory.

    >>> float(Fair().forecast([7, 7, 7])[7]) == 6 / 36
    True
    """

    def draw(self, rng: np.random.Generator, games: int, rolls: int) -> Array:
        outcomes = rng.integers(0, OUTCOMES, (games, rolls), np.int16)
        first_die = outcomes // 6  # each counts from 0, and what remains is the second
        return np.asarray(first_die + (outcomes - 6 * first_die) + 2)

    def all_weights(self, totals: Array) -> Array:
        return np.tile(WAYS, (*totals.shape, 1))

    def _chances(self, totals: Array) -> Array:
        return np.asarray(FAIR.take(totals - 2))


@dataclass(frozen=True, kw_only=True)
class Loaded(Dice):
    """One ordinary die, and one that shows six with chance `six` and its other faces evenly.

    >>> round(float(Loaded(six=0.25).forecast()[12]), 4)
    0.0417
    """

    six: float = 0.25

    def __post_init__(self) -> None:
        settle(self, six=number("six", self.six, 0, 1))

    @property
    def _odds(self) -> Array:
        return np.convolve([1 / 6] * 6, [(1 - self.six) / 5] * 5 + [self.six])

    def draw(self, rng: np.random.Generator, games: int, rolls: int) -> Array:
        return rng.choice(np.array(TOTALS, dtype=np.int16), (games, rolls), p=self._odds)

    def all_weights(self, totals: Array) -> Array:
        return np.tile(OUTCOMES * self._odds, (*totals.shape, 1))

    def _chances(self, totals: Array) -> Array:
        return np.asarray(self._odds.take(totals - 2))


def p_missing(totals: ArrayLike, *, rolls: int) -> float:
    """The chance that at least one of these totals never comes up, by inclusion–exclusion.

    >>> round(p_missing([3, 11], rolls=50), 3)
    0.112
    """
    watched = {whole("a total", total, 2, 12) for total in items(totals)}
    rolls = whole("rolls", rolls, 0, MAX_ROLLS)
    if rolls < len(watched):
        return 1.0
    # Subsets with equal pips are equally likely to be absent, so gather their signs by pips.
    signs = np.ones(1)
    for total in watched:
        signs = np.convolve(signs, [1] + [0] * (PIPS[total] - 1) + [-1])
    terms = (-sign * (1 - pips / OUTCOMES) ** rolls for pips, sign in enumerate(signs) if pips)
    return min(1.0, math.fsum(terms))


def p_streak(length: int, *, rolls: int) -> float:
    """The chance that some total comes up `length` times running.

    >>> round(p_streak(3, rolls=50), 3)
    0.458
    """
    length, rolls = whole("length", length, 1, 100), whole("rolls", rolls, 0, MAX_ROLLS)
    if length == 1 or rolls < length:
        return float(rolls >= length)
    # A Markov chain on (length of the present run, its total), and one last state for "seen it".
    kinds = len(TOTALS)
    states = np.arange(kinds * (length - 1))
    step = np.zeros((len(states) + 1,) * 2)
    step[:-1, :kinds] = FAIR
    step[states, states % kinds] = 0
    step[states, np.minimum(states + kinds, len(states))] = FAIR[states % kinds]
    step[-1, -1] = 1
    return min(1.0, float(FAIR @ np.linalg.matrix_power(step, rolls - 1)[:kinds, -1]))


def count_band(*, rolls: int, level: float = 0.95) -> pd.DataFrame:
    """Each total's expected count, and the range that holds it in at least `level` of games.

    >>> count_band(rolls=72).loc[7].tolist()
    [6.0, 12.0, 18.0]
    """
    from scipy.stats import binom  # slow to import, and seldom needed

    rolls = whole("rolls", rolls, 0, MAX_ROLLS)
    low, high = binom.interval(number("level", level, 0.01, 0.999999), rolls, FAIR)
    band = {"low": low.astype(int), "expected": rolls * FAIR, "high": high.astype(int)}
    return pd.DataFrame(band, index=BY_TOTAL)


def p_counts_within(low: ArrayLike, high: ArrayLike, *, rolls: int) -> float:
    """The chance that all eleven counts lie between their bounds at once, ends included.

    >>> round(p_counts_within(0, 1, rolls=2), 4)  # two different totals
    0.8873
    """
    from scipy.stats import poisson

    rolls = whole("rolls", rolls, 1, MAX_TALLIED)
    bounds = np.broadcast_arrays(np.asarray(low, float), np.asarray(high, float), FAIR)
    if np.isnan(bounds).any():
        raise ValueError("low and high must be numbers, not NaN")
    # Independent Poisson counts, given that they add up to `rolls`, are a fair game's counts.
    joint, least = np.ones(1), 0
    for bottom, top, chance in zip(*bounds, strict=True):
        counts = np.arange(math.ceil(max(bottom, 0) - 1e-9), math.floor(min(top, rolls) + 1e-9) + 1)
        if not len(counts):
            return 0.0
        joint = np.convolve(joint, poisson.pmf(counts, rolls * chance))[: rolls + 1]
        least += counts[0]
    inside = joint[rolls - least] if 0 <= rolls - least < len(joint) else 0
    return min(1.0, float(inside / poisson.pmf(rolls, rolls)))
