"""Rank a loser's luck among other losers'.

A player who plays well can lose only by luck, so a loser's luck is nearly always bad. Standard
players make no decision that a review would count. For one who loses, luck therefore took exactly
the chance that the draft gave, and that needs no review to measure.
"""

from typing import Any

import numpy as np
import pandas as pd

from catan_lib import game, simulation
from catan_lib.review._measuring import seeds
from catan_lib.simulation import Array

_FINISHES = 96  # of each draft
_FEWEST_DRAFTS = 16
_RESAMPLES = 1000


def ranks(record: game.Record, luck: "pd.Series[Any]", games: int, seed: int) -> pd.DataFrame:
    """A column for each loser of a whole game, against standard players who lose under its rules.

    `usual` is their mean luck, and `rank` the share of them who had better luck than this loser.
    `low` and `high` end its 95% interval, which allows for the errors of both sides.
    """
    playing, resampling = seeds(seed, 2)
    their_luck, losses = simulated_losers(record.start, max(games // 8, _FEWEST_DRAFTS), playing)
    usual = simulation.ratio((their_luck * losses).sum(axis=1), losses.sum(axis=1))

    def rank(own: float, drafts: Any) -> float:
        return float(np.average(their_luck[drafts] > own, weights=losses[drafts]))

    rng, count = np.random.default_rng(resampling), len(losses)
    columns = {}
    for seat, (name, own) in enumerate(luck.items()):
        if seat == record.end.winner:
            continue
        others = rng.normal(own.value, own.stderr, _RESAMPLES)
        resampled = [rank(other, rng.integers(count, size=count)) for other in others]
        low, high = np.quantile(resampled, [0.025, 0.975]).tolist()
        columns[name] = [usual, rank(own.value, range(count)), low, high]
    return pd.DataFrame(columns, ["usual", "rank", "low", "high"])


def simulated_losers(like: game.State, drafts: int, seed: int) -> tuple[Array, Array]:
    """Drafts × seats, on random boards: the luck of a seat when it loses, and how often it did."""
    drafting, finishing = seeds(seed, 2)
    starts = game.positions(
        ["standard"] * like.players,
        games=drafts,
        phase="before_roll",
        rolls=(0, 0),
        rules=like.rules,
        dice_model=like.dice_model,
        seed=drafting,
    )
    winners = game.play_out(starts, games=_FINISHES, seed=finishing)
    wins = (winners[..., None] == np.arange(like.players)).sum(axis=1)
    # A loss is judged by the other finishes, or its own result would lower its chance.
    return -wins / (_FINISHES - 1), _FINISHES - wins
