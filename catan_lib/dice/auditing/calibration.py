"""Turn the scores of `surprises` into p-values, by comparing them with simulated fair games.

A game has six ways to be striking, so one of them is often rare by chance alone. The headline
allows for that: it is the share of fair games whose own rarest part is at least as rare.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from catan_lib.checks import whole
from catan_lib.dice.auditing import surprises
from catan_lib.dice.fair import Fair
from catan_lib.simulation import Array

_OWN_SEEDS = 2**64  # keeps these games apart from any that a reader simulates with the same seed


class Shares(NamedTuple):
    """Shares of fair games that are at least as striking. Each has a row for each game judged."""

    headline: Array
    alone: Array  # a column for each part: as striking in that one way
    allowing_for_all: Array  # a column for each part: as striking in any way


def calibration_games(rolls: int) -> int:
    """How many fair games a game of this many rolls is compared with.

    >>> calibration_games(70), calibration_games(1_000_000)
    (20000, 200)
    """
    return min(20_000, max(200, 100_000_000 // rolls))


def judge(games: Array, seats: Array, *, parts: int, seed: int) -> Shares:
    """How often fair dice are as striking as each game, going by the first `parts` parts."""
    fair_scores, fair_rarities = _fair_games(seats.tobytes(), parts, whole("seed", seed))
    alone = _shares_by_part(fair_scores, surprises.scores(games, seats)[:, :parts])
    headline = _share_at_least(fair_rarities, _rarity(alone))
    allowing_for_all = _share_at_least(fair_rarities, -np.log(alone))
    # The rarest part is the headline, with its ties broken in the same way.
    is_rarest = alone == alone.min(axis=1, keepdims=True)
    return Shares(headline, alone, np.where(is_rarest, headline[:, None], allowing_for_all))


@lru_cache(256)
def _fair_games(seat_bytes: bytes, parts: int, seed: int) -> tuple[Array, Array]:
    """For fair games with these seats: a sorted row of scores for each part, and sorted rarities."""
    seats = np.frombuffer(seat_bytes, np.uint8)
    blocks = Fair().blocks(
        lambda games: surprises.scores(games, seats)[:, :parts],
        calibration_games(len(seats)),
        len(seats),
        seed + _OWN_SEEDS,
    )
    scores = np.vstack(list(blocks))
    order = np.argsort(scores, axis=0)
    in_order = np.take_along_axis(scores, order, axis=0)
    by_part = in_order.T.copy()
    # Looking scores up is much quicker in order, so do that and put each back with its game.
    shares = np.empty_like(scores)
    np.put_along_axis(shares, order, _shares_by_part(by_part, in_order), axis=0)
    return by_part, np.sort(_rarity(shares))


def _share_at_least(fair_in_order: Array, scores: Array) -> Array:
    """The share of fair games that score as high. The game itself counts as one, so it is never 0."""
    below = np.searchsorted(fair_in_order, scores)
    return np.asarray(1 - below / (len(fair_in_order) + 1))


def _shares_by_part(fair_scores: Array, scores: Array) -> Array:
    shares = [_share_at_least(fair, scores[:, part]) for part, fair in enumerate(fair_scores)]
    return np.column_stack(shares)


def _rarity(shares: Array) -> Array:
    """How rare each game's rarest part is, as minus the log of its share.

    The other parts only break ties, which keeps the 5% level from being lumpy.
    """
    tie_break = -1e-7 * np.log(shares).sum(axis=1)
    return np.asarray((-np.log(shares.min(axis=1)) + tie_break).round(11))
