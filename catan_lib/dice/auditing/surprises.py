"""Measure the things that players notice in a game. A higher score is more striking."""

import numpy as np

from catan_lib.compiled import kernel
from catan_lib.dice.model import FAIR
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array

PARTS = ("uneven histogram", "even histogram", "missing numbers", "streak", "drought", "sevens")
IN_A_TALLY = PARTS[:3]  # the others need the order of the rolls
_UNEVEN, _EVEN, _MISSING, _STREAK, _DROUGHT, _SEVENS = range(len(PARTS))

# These are indexed by the total itself, so places 0 and 1 are unused.
_CHANCE = np.concatenate([[0, 0], FAIR])
_RARITY_OF_A_HIT = np.concatenate([[0, 0], -np.log(FAIR)])
_RARITY_OF_A_MISS = -np.log1p(-_CHANCE)


def scores(games: Array, seats: Array) -> Array:
    """A row for each game (games × rolls) and a column for each of `PARTS`.

    `seats` says who made each roll.
    """
    # Rounded, since equal games must tie whatever the order of summing.
    return np.round(_scores(games, seats), 8)


def in_words(totals: Array, seats: Array) -> list[str]:
    """What was seen in one game, for each of `PARTS`."""
    counts = np.bincount(totals, minlength=13)[2:]
    expected = len(totals) * FAIR
    oddest = int(((counts - expected) ** 2 / expected).round(9).argmax())
    missing = [str(total) for total, count in zip(TOTALS, counts, strict=True) if not count]
    _, repeated, run = _rarest_streak(totals)
    _, absent, wait = _rarest_drought(totals)
    sevens = [f"{count:.0f}" for count in np.bincount(seats, weights=totals == 7)]
    return [
        f"{TOTALS[oddest]} came {counts[oddest]}×, not the {expected[oddest]:.1f} expected",
        f"{np.abs(counts - expected).sum() / 2:.1f} rolls out of place",
        f"no {', '.join(missing)}" if missing else "none",
        f"{repeated} came {run}× running" if run else "no repeats",
        f"no {absent} for {wait} {'roll' if wait == 1 else 'rolls'}",
        f"{' to '.join(sevens)} by player",
    ]


@kernel
def _scores(games: Array, seats: Array) -> Array:
    found = np.zeros((len(games), len(PARTS)))
    turns = np.bincount(seats)
    for game, totals in enumerate(games):
        chi_square, missing = _histogram(totals)
        found[game, _UNEVEN] = chi_square
        found[game, _EVEN] = -chi_square
        found[game, _MISSING] = missing
        found[game, _STREAK] = _rarest_streak(totals)[0]
        found[game, _DROUGHT] = _rarest_drought(totals)[0]
        found[game, _SEVENS] = _uneven_sevens(totals, seats, turns)
    return found


@kernel
def _histogram(totals: Array) -> tuple[float, float]:
    """The chi-square of the counts, and the summed chances of the totals that never came."""
    counts = np.zeros(13)
    for total in totals:
        counts[total] += 1
    chi_square, missing = 0.0, 0.0
    for total in range(2, 13):
        expected = len(totals) * _CHANCE[total]
        chi_square += (counts[total] - expected) ** 2 / expected
        if counts[total] == 0:
            missing += _CHANCE[total]
    return chi_square, missing


@kernel
def _rarest_streak(totals: Array) -> tuple[float, int, int]:
    """The least likely run of one total: minus the log of its chance, the total, and its length."""
    rarest, repeated, length = 0.0, 0, 0
    run = 1
    for roll in range(1, len(totals)):
        total = totals[roll]
        run = run + 1 if total == totals[roll - 1] else 1
        if run > 1 and run * _RARITY_OF_A_HIT[total] > rarest:
            rarest, repeated, length = run * _RARITY_OF_A_HIT[total], total, run
    return rarest, repeated, length


@kernel
def _rarest_drought(totals: Array) -> tuple[float, int, int]:
    """The least likely wait for one total, in the same form as a streak."""
    rarest, absent, length = 0.0, 0, 0
    last_seen = np.full(13, -1)
    for roll, total in enumerate(totals):
        wait = roll - last_seen[total] - 1
        if wait * _RARITY_OF_A_MISS[total] > rarest:
            rarest, absent, length = wait * _RARITY_OF_A_MISS[total], total, wait
        last_seen[total] = roll
    for total in range(2, 13):  # the waits that the end of the game cut short
        wait = len(totals) - last_seen[total] - 1
        if wait * _RARITY_OF_A_MISS[total] > rarest:
            rarest, absent, length = wait * _RARITY_OF_A_MISS[total], total, wait
    return rarest, absent, length


@kernel
def _uneven_sevens(totals: Array, seats: Array, turns: Array) -> float:
    """The chi-square of each player's sevens, against a share in proportion to their turns."""
    sevens = np.zeros(len(turns))
    for roll, total in enumerate(totals):
        sevens[seats[roll]] += total == 7
    chi_square = 0.0
    for seat in range(len(turns)):
        due = sevens.sum() * turns[seat] / len(totals)
        if due:
            chi_square += (sevens[seat] - due) ** 2 / due
    return chi_square
