"""Exact odds for whole games of fair dice."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib.checks import number, whole
from catan_lib.dice.model import BY_TOTAL, FAIR, HIGHEST, LOWEST, MAX_ROLLS
from catan_lib.rules import OUTCOMES, PIPS, TOTALS
from catan_lib.typed import items

MAX_TALLIED = 100_000
_ROUNDING = 1e-9  # a bound of 2.9999999999 means 3


def p_missing(totals: ArrayLike, *, rolls: int) -> float:
    """The chance that at least one of these totals never comes up, by inclusion–exclusion.

    >>> round(p_missing([3, 11], rolls=50), 3)
    0.112
    """
    watched = {whole("a total", total, LOWEST, HIGHEST) for total in items(totals)}
    rolls = whole("rolls", rolls, 0, MAX_ROLLS)
    if rolls < len(watched):
        return 1.0
    # Add the chance that each single total is missing, take away each pair, add each three, and so
    # on. A group's chance of being missing depends only on its pips.
    groups = [(0, -1)]  # each group's pips and sign, starting from the empty group
    for total in watched:
        groups += [(pips + PIPS[total], -sign) for pips, sign in groups]
    terms = [sign * (1 - pips / OUTCOMES) ** rolls for pips, sign in groups if pips > 0]
    return min(1.0, math.fsum(terms))


def p_streak(length: int, *, rolls: int) -> float:
    """The chance that some total comes up `length` times running.

    >>> round(p_streak(3, rolls=50), 3)
    0.458
    """
    length = whole("length", length, 1, 100)
    rolls = whole("rolls", rolls, 0, MAX_ROLLS)
    if length == 1 or rolls < length:
        return float(rolls >= length)

    # A Markov chain. A state is the last total with the length of its run, or else "seen it".
    runs = [(total, run) for run in range(1, length) for total in TOTALS]
    place = {state: place for place, state in enumerate(runs)}
    seen_it = len(runs)
    step = np.zeros((seen_it + 1, seen_it + 1))
    step[seen_it, seen_it] = 1
    for last, run in runs:
        for total, chance in zip(TOTALS, FAIR, strict=True):
            new_run = run + 1 if total == last else 1
            following = seen_it if new_run == length else place[total, new_run]
            step[place[last, run], following] = chance

    first_rolls = [place[total, 1] for total in TOTALS]
    seen_by_the_end = np.linalg.matrix_power(step, rolls - 1)[first_rolls, seen_it]
    return min(1.0, float(FAIR @ seen_by_the_end))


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
    lows = np.broadcast_to(np.asarray(low, float), FAIR.shape)
    highs = np.broadcast_to(np.asarray(high, float), FAIR.shape)
    if np.isnan(lows).any() or np.isnan(highs).any():
        raise ValueError("low and high must be numbers, not NaN")

    # Independent Poisson counts, given that they add up to `rolls`, are a fair game's counts. So
    # add up such counts, keeping only those in bounds. `by_sum[n]` is the chance that all so far
    # are in bounds and add up to `least_sum + n`.
    by_sum = np.ones(1)
    least_sum = 0
    for bottom, top, chance in zip(lows, highs, FAIR, strict=True):
        fewest = math.ceil(max(bottom, 0) - _ROUNDING)
        most = math.floor(min(top, rolls) + _ROUNDING)
        if most < fewest:
            return 0.0
        in_bounds = poisson.pmf(np.arange(fewest, most + 1), rolls * chance)
        by_sum = np.convolve(by_sum, in_bounds)[: rolls + 1]
        least_sum += fewest
    if not 0 <= rolls - least_sum < len(by_sum):
        return 0.0
    return min(1.0, float(by_sum[rolls - least_sum] / poisson.pmf(rolls, rolls)))
