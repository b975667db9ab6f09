"""Simulated waits, on any dice or on the rolls of a real game."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib import checks, simulation, trade
from catan_lib.building import _fast_replay
from catan_lib.building._reading import read_position
from catan_lib.dice.model import DiceModel, as_totals
from catan_lib.dice.names import named
from catan_lib.income import Production
from catan_lib.rules import COSTS
from catan_lib.simulation import Array
from catan_lib.trade import Harbors
from catan_lib.typed import Amounts

MAX_RUNS = 20_000_000


def simulate(
    production: Production,
    *,
    runs: int = 1000,
    max_rolls: int = 120,
    seed: int = 0,
    harbors: Harbors = (),
    hand: Amounts = None,
    dice_model: DiceModel = "fair",
    totals: ArrayLike | None = None,
) -> pd.DataFrame:
    """Rolls needed, with a row per run and a column per item; <NA> past `max_rolls`.

    With `totals` (one game, or games × rolls) it replays those in place of rolling.

    >>> simulate("brick 6; lumber 8", totals=[6, 7, 8]).loc[0].tolist()
    [3, <NA>, <NA>, <NA>]
    """
    cards, held, ratios = read_position(production, hand, harbors)
    runs = checks.whole("runs", runs, 1, MAX_RUNS)
    max_rolls = checks.whole("max_rolls", max_rolls, 1)

    def replay(games: Array) -> Array:
        return _fast_replay.rolls_to_afford(games, cards, held, trade.COST_TABLE, ratios)

    if totals is None:
        waits = np.hstack(list(named(dice_model).blocks(replay, runs, max_rolls, seed)))
    else:
        games = np.atleast_2d(as_totals(totals))
        waits = replay(games[:, :max_rolls].copy())

    columns = {
        item: pd.arrays.IntegerArray(rolls, mask=rolls == _fast_replay.UNFINISHED)
        for item, rolls in zip(COSTS, waits, strict=True)
    }
    return pd.DataFrame(columns, copy=False).rename_axis(index="run", columns="item")


def summary(times: pd.DataFrame) -> pd.DataFrame:
    """The number of unfinished runs, and an estimate of the mean rolls, for each item simulated.

    The mean is <NA> if any run is unfinished, since a mean of the others would be too low.

    >>> summary(simulate("wool 2", runs=10)).loc["city"].tolist()
    [10, <NA>]
    """
    means = [pd.NA if rolls.hasnans else simulation.mean(rolls) for _, rolls in times.items()]
    columns = {
        "unfinished runs": times.isna().sum(),
        "mean rolls": pd.Series(means, index=times.columns),
    }
    return pd.DataFrame(columns).astype(object)
