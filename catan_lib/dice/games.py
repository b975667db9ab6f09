"""Measure whole games, real or simulated."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib import simulation
from catan_lib.checks import whole
from catan_lib.dice.model import FAIR, LOWEST, DiceModel, as_totals
from catan_lib.dice.names import named
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array

MAX_COUNTED = 30_000  # rolls; counts are kept in 16 bits


def tally(totals: ArrayLike) -> Array:
    """How often each of 2..12 came up, in one game or in each of many.

    >>> tally([7, 2, 7]).tolist()
    [1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0]
    """
    history = as_totals(totals)
    return np.stack([(history == total).sum(axis=-1) for total in TOTALS], axis=-1)


def recent(totals: ArrayLike, window: int) -> Array:
    """Before each roll, how often each total came in the last `window`: a last axis for 2..12.

    >>> recent([8, 8, 8, 8], window=2)[:, TOTALS.index(8)].tolist()
    [0, 1, 2, 2]
    """
    history = as_totals(totals)
    window = whole("window", window, 0, MAX_COUNTED)
    roll = np.arange(history.shape[-1])
    return _counts_since(history, starts=np.maximum(roll - window, 0))


def dealt(totals: ArrayLike, cycle: int) -> Array:
    """As `recent`, but counting from the last reshuffle of a deck that lasts `cycle` rolls.

    >>> dealt([8, 8, 8, 8], cycle=3)[:, TOTALS.index(8)].tolist()
    [0, 1, 2, 0]
    """
    history = as_totals(totals)
    cycle = whole("cycle", cycle, 1, MAX_COUNTED)
    roll = np.arange(history.shape[-1])
    return _counts_since(history, starts=roll - roll % cycle)


def _counts_since(history: Array, starts: Array) -> Array:
    """Before each roll, how often each total has come since the roll that `starts` gives for it."""
    came = np.eye(len(TOTALS), dtype=np.int16).take(history - LOWEST, axis=0)  # 1 in its column
    so_far = came.cumsum(axis=-2, dtype=np.int16) - came  # it may wrap, but a difference is right
    return np.asarray(so_far - so_far[..., starts, :])


def longest_streak(totals: ArrayLike) -> Array:
    """The longest run of one total, in rolls, in one game or in each of many.

    >>> int(longest_streak([6, 8, 8, 8, 6]))
    3
    """
    history = as_totals(totals)
    roll = np.arange(history.shape[-1])
    starts_a_run = np.diff(history, prepend=0) != 0
    start_of_run = np.maximum.accumulate(np.where(starts_a_run, roll, 0), axis=-1)
    run_so_far = roll - start_of_run + 1
    return np.asarray(run_so_far.max(axis=-1, initial=0))


def average(
    dice_model: DiceModel,
    measure: Callable[[Array], Array | tuple[Array, Array]],
    *,
    games: int = 100_000,
    rolls: int = 70,
    seed: int = 0,
) -> "pd.Series":
    """Average any measure over simulated games, in constant memory, as a Series of estimates.

    `measure` takes totals (games × rolls) and returns a row for each game, with a column for
    each quantity. To average over something other than games, it returns a pair: the amounts,
    and the occasions on which they could arise. A quantity with no occasions is NaN.

    >>> round(average("fair", lambda totals: (totals == 7).sum(axis=1), rolls=60)[0].value, 1)
    10.0
    """

    def summed(totals: Array) -> Array:
        measured = measure(totals)
        if isinstance(measured, tuple):
            amounts, occasions = measured
            return simulation.sums(amounts, occasions)
        return simulation.sums(measured)

    found = simulation.pooled(named(dice_model).blocks(summed, games, rolls, seed))
    return pd.Series([np.nan if np.isnan(one.value) else one for one in found], dtype=object)


def smoothness(
    dice_model: DiceModel, *, games: int = 100_000, rolls: int = 70, seed: int = 0
) -> "pd.Series":
    """Players' three complaints about dice, as a Series of estimates. Lower is smoother.

    `out_of_place` is how many of a game's rolls would have to change their total to make its
    histogram the pyramid of the pips. `missing_a_total` and `three_in_a_row` are the shares of
    games in which some total never comes, and in which one comes three times running.

    >>> round(smoothness("fair", games=20_000, rolls=50).missing_a_total.value, 1)
    0.5
    """

    def complaints(totals: Array) -> Array:
        counts = tally(totals)
        out_of_place = np.abs(counts - totals.shape[1] * FAIR).sum(axis=1) / 2
        missing_a_total = (counts == 0).any(axis=1)
        three_in_a_row = longest_streak(totals) >= 3
        return np.column_stack([out_of_place, missing_a_total, three_in_a_row])

    found = average(dice_model, complaints, games=games, rolls=rolls, seed=seed)
    return found.set_axis(["out_of_place", "missing_a_total", "three_in_a_row"])
