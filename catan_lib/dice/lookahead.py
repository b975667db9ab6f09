"""Forecasts several rolls ahead."""

from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib import simulation
from catan_lib.checks import at_most, whole
from catan_lib.dice.model import BLOCK_ROLLS, BY_TOTAL, LOWEST, Dice, DiceModel, as_totals
from catan_lib.dice.names import named
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array

EXACT_ROLLS = 4
MAX_HISTORY = 2000


def ahead(
    dice_model: DiceModel, totals: ArrayLike, *, rolls: int = 4, games: int = 2000, seed: int = 0
) -> pd.DataFrame:
    """The chance of each total (a column each) on each of the next rolls (a row each).

    The first four rows are exact. Any more are estimates, from `games` simulated continuations.

    >>> ahead("balanced", [2], rolls=2)[2].tolist()
    [0.0, 0.0]
    """
    model = named(dice_model)
    history = as_totals(totals, one_game=True)
    rolls = whole("rolls", rolls, 1, 1000)
    games = whole("games", games, 2, 10_000_000)

    futures, chances = _futures(model, history, min(rolls, EXACT_ROLLS))
    rows = [np.bincount(roll - LOWEST, weights=chances) for roll in futures.T]

    def later_forecasts(rng: np.random.Generator, block: range) -> Array:
        continued = model.draw_after(rng, history, len(block), rolls)
        weights = model.all_weights(continued)[:, len(history) + EXACT_ROLLS :]
        return simulation.sums(weights / weights.sum(axis=-1, keepdims=True))

    if rolls > EXACT_ROLLS:
        games_in_a_block = BLOCK_ROLLS // (len(history) + rolls)
        estimates = simulation.pooled(
            simulation.blocks(later_forecasts, games, games_in_a_block, seed)
        )
        rows += list(np.array(estimates).reshape(-1, len(TOTALS)))
    return pd.DataFrame(rows, pd.RangeIndex(1, rolls + 1, name="rolls ahead"), BY_TOTAL)


def p_seven(dice_model: DiceModel, totals: ArrayLike, *, rolls: int) -> float:
    """The exact chance of a 7 in the next few rolls (at most four).

    After your own turn, `rolls=players` covers every roll before you can next spend.

    >>> round(p_seven("fair", [], rolls=2), 4)
    0.3056
    """
    history = as_totals(totals, one_game=True)
    rolls = whole("rolls", rolls, 1, EXACT_ROLLS)
    futures, chances = _futures(named(dice_model), history, rolls)
    return float(chances[(futures == 7).any(axis=1)].sum())


def _futures(model: Dice, history: Array, rolls: int) -> tuple[Array, Array]:
    """Every way that the next rolls can go (a row each), and the chance of each way."""
    at_most("the length of the history", len(history), MAX_HISTORY)
    model.forecast(history)  # raises an error that names any impossible roll
    futures = np.array(list(product(TOTALS, repeat=rolls)), dtype=np.int16)
    games = np.hstack([np.tile(history, (len(futures), 1)), futures])
    chance_of_each_roll = model._chances(games)[:, len(history) :]
    return futures, chance_of_each_roll.prod(axis=1)
