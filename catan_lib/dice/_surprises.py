"""The things that players notice in a game, and how often fair dice do each of them."""

from functools import lru_cache

import numpy as np

from catan_lib.checks import whole
from catan_lib.compiled import kernel
from catan_lib.dice.fair import Fair
from catan_lib.dice.model import FAIR
from catan_lib.simulation import Array

PARTS = ("uneven histogram", "even histogram", "missing numbers", "streak", "drought", "sevens")
IN_A_TALLY = PARTS[:3]
_HIT, _MISS = -np.log(FAIR), -np.log1p(-FAIR)


@kernel
def surprises(totals: Array, seats: Array) -> tuple[Array, Array]:
    """For each game, how striking each part is; and the total and length of its streak and drought.

    The histogram is measured by chi-square, and missing numbers by their pips. The streak and the
    drought are those least likely for their total. Sevens are a chi-square over the players.
    """
    games, rolls = totals.shape
    scores, details = np.zeros((games, len(PARTS))), np.zeros((games, 4), np.int64)
    turns = np.bincount(seats)
    counts, last, sevens = np.zeros(11), np.zeros(11, np.int64), np.zeros(len(turns))
    for g in range(games):
        counts[:], last[:], sevens[:] = 0, -1, 0
        streak, drought, run = 0.0, 0.0, 0
        for roll in range(rolls + 11):
            # Eleven last steps close the droughts that run to the end of the game.
            k = totals[g, roll] - 2 if roll < rolls else roll - rolls
            gap = min(roll, rolls) - last[k] - 1
            if gap * _MISS[k] > drought:
                drought, details[g, 2], details[g, 3] = gap * _MISS[k], k + 2, gap
            if roll < rolls:
                run = run + 1 if gap == 0 else 1
                if run > 1 and run * _HIT[k] > streak:
                    streak, details[g, 0], details[g, 1] = run * _HIT[k], k + 2, run
                last[k] = roll
                counts[k] += 1
                sevens[seats[roll]] += k == 5
        for k in range(11):
            scores[g, 0] += (counts[k] - rolls * FAIR[k]) ** 2 / (rolls * FAIR[k])
            scores[g, 2] += FAIR[k] * (counts[k] == 0)
        scores[g, 1], scores[g, 3], scores[g, 4] = -scores[g, 0], streak, drought
        for seat in range(len(turns)):
            due = counts[5] * turns[seat] / rolls
            if due:
                scores[g, 5] += (sevens[seat] - due) ** 2 / due
    return np.round(scores, 8), details  # equal games must tie, whatever the order of summing


def _tails(reference: Array, scores: Array) -> Array:
    """Per column, the share of games at least as striking, the game itself counted among them."""
    below = [np.searchsorted(known, new) for known, new in zip(reference, scores.T, strict=True)]
    return np.asarray(1 - np.column_stack(below) / (reference.shape[1] + 1))


def _most_striking(tails: Array) -> Array:
    """A game's rarest part. The others only break ties, which keeps the 5% level from being lumpy."""
    rarity = -np.log(tails.min(axis=1)) - 1e-7 * np.log(tails).sum(axis=1)
    return np.asarray(rarity.round(11)[:, None])


def calibration_games(rolls: int) -> int:
    return min(20_000, max(200, 100_000_000 // rolls))


@lru_cache(256)
def _calibration(seats: bytes, parts: int, seed: int) -> tuple[Array, Array]:
    """Fair games of this length: each part's scores in order, and their rarest parts in order."""
    rollers = np.frombuffer(seats, np.uint8)
    # The offset keeps these games apart from any that a reader simulates with the same seed.
    run = calibration_games(len(rollers)), len(rollers), seed + 2**64
    scores = np.vstack(list(Fair().blocks(lambda t: surprises(t, rollers)[0][:, :parts], *run)))
    order = np.argsort(scores, axis=0)
    reference, tails = np.take_along_axis(scores, order, axis=0).T.copy(), np.empty_like(scores)
    np.put_along_axis(tails, order, _tails(reference, reference.T), axis=0)  # quicker in order
    return reference, np.sort(_most_striking(tails).T)


def judge(scores: Array, seats: Array, seed: int) -> tuple[Array, Array, Array]:
    """The headline p-value of each game, and its parts' alone and allowing for all the parts."""
    reference, rarest = _calibration(seats.tobytes(), scores.shape[1], whole("seed", seed))
    alone = _tails(reference, scores)
    headline = _tails(rarest, _most_striking(alone))[:, 0]
    allowing = _tails(rarest, -np.log(alone).reshape(-1, 1)).reshape(alone.shape)
    rarest_part = alone == alone.min(axis=1, keepdims=True)
    return headline, alone, np.where(rarest_part, headline[:, None], allowing)
