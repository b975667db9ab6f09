"""Forecasts several rolls ahead."""

from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib import simulation
from catan_lib._checks import whole
from catan_lib.dice._balanced import named
from catan_lib.dice._model import BLOCK_ROLLS, BY_TOTAL, Dice, as_totals
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array

EXACT_ROLLS = 4
MAX_HISTORY = 2000


def _history(model: Dice, totals: ArrayLike) -> Array:
    history = as_totals(totals, one_game=True)
    whole("the length of the history", len(history), 0, MAX_HISTORY)
    model.weights(history)  # names any impossible roll
    return history


def _futures(model: Dice, history: Array, rolls: int) -> tuple[Array, Array]:
    """Every way that the next rolls can go, and its chance."""
    futures = np.array(list(product(TOTALS, repeat=rolls)), dtype=np.int16)
    games = np.hstack([np.tile(history, (len(futures), 1)), futures])
    return futures, model._chances(games)[:, len(history) :].prod(axis=1)


def ahead(dice_model: str | Dice, totals: ArrayLike, *, rolls: int = EXACT_ROLLS) -> pd.DataFrame:
    """The exact forecast for each of the next few rolls (at most four), a row each.

    >>> ahead("balanced", [2], rolls=2)[2].tolist()
    [0.0, 0.0]
    """
    model = named(dice_model)
    futures, chances = _futures(
        model, _history(model, totals), whole("rolls", rolls, 1, EXACT_ROLLS)
    )
    rows = [np.bincount(roll - 2, chances) for roll in futures.T]
    return pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="rolls ahead"), BY_TOTAL)


def far_ahead(
    dice_model: str | Dice, totals: ArrayLike, *, rolls: int, games: int = 2000, seed: int = 0
) -> pd.DataFrame:
    """As `ahead` for any number of rolls, as estimates from simulated continuations.

    >>> far_ahead("balanced", [2], rolls=30).loc[23, 2].value  # the reshuffle comes after it
    0.0
    """
    model, rolls = named(dice_model), whole("rolls", rolls, 1, 1000)
    history, games = _history(model, totals), whole("games", games, 2, 10_000_000)

    def forecasts(rng: np.random.Generator, part: range) -> Array:
        weights = model._weights(model._continue(rng, history, len(part), rolls))[:, len(history) :]
        return simulation.sums(weights / weights.sum(axis=-1, keepdims=True))

    size = max(1, BLOCK_ROLLS // (len(history) + rolls))
    found = np.array(
        simulation.pooled(simulation.blocks(forecasts, games, size, seed)), dtype=object
    )
    return pd.DataFrame(
        found.reshape(rolls, -1), pd.RangeIndex(1, rolls + 1, name="rolls ahead"), BY_TOTAL
    )


def p_seven(dice_model: str | Dice, totals: ArrayLike, *, rolls: int) -> float:
    """The exact chance of a 7 in the next few rolls (at most four).

    After your own turn, `rolls=players` covers every roll before you can next spend.

    >>> round(p_seven("fair", [], rolls=2), 4)
    0.3056
    """
    model = named(dice_model)
    futures, chances = _futures(
        model, _history(model, totals), whole("rolls", rolls, 1, EXACT_ROLLS)
    )
    return float(chances[(futures == 7).any(axis=1)].sum())
