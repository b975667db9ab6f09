"""What a player might keep in mind. Each assumes Colonist's published settings, and two players."""

from collections.abc import Callable

import numpy as np

from catan_lib import dice
from catan_lib.checks import number, whole
from catan_lib.dice.model import FAIR, WAYS
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array

Memory = Callable[[Array], Array]
_DICE = dice.Balanced()
_SEVEN, _MIDDLE = np.equal(TOTALS, 7), np.isin(TOTALS, (6, 7, 8))


def _dealt(totals: Array) -> Array:
    """Each total's cards gone from the deck (0 to 6), and the stage of the cycle (0 to 5)."""
    gone = np.minimum(dice.dealt(totals, _DICE.cycle), WAYS.astype(np.int16))
    stage = np.arange(totals.shape[1]) % _DICE.cycle // 4
    return np.asarray(gone + 7 * stage[:, None].astype(np.int16))


def last_roll(totals: Array) -> Array:
    return dice.recent(totals, 1)


def last_five(totals: Array) -> Array:
    return np.asarray(dice.recent(totals, _DICE.window).clip(0, 3))


def last_seven(totals: Array) -> Array:
    """The last five rolls, and whether the last 7 was the roller's or the other player's."""
    roll = np.arange(totals.shape[1])
    latest = np.maximum.accumulate(np.where(totals == 7, roll, -1), axis=1)
    before = np.pad(latest[:, :-1], ((0, 0), (1, 0)), constant_values=-1)
    whose = np.where(before < 0, 0, 1 + (roll - before) % 2)
    return np.asarray(last_five(totals) + 4 * whose[..., None].astype(np.int16) * _SEVEN)


def middle_cards(totals: Array) -> Array:
    return np.asarray(last_seven(totals) + 12 * _dealt(totals) * _MIDDLE)


def everything(totals: Array) -> Array:
    """Also each total's exact next chance, to an eighth of its fair one.

    An impossible roll takes no card from the deck, and otherwise counts as any other.
    """
    weights = _DICE.all_weights(totals)
    weights *= 1 / (weights @ np.ones(len(TOTALS)))[..., None]
    eighths = np.minimum(weights * (8 / FAIR) + 0.5 + 1e-9, 39).astype(np.int16)
    return np.asarray(last_five(totals) + 4 * _dealt(totals) + 168 * eighths)


# Each rung remembers all that the one before it does.
LADDER: dict[str, Memory] = {
    "the last roll": last_roll,
    "the last five": last_five,
    "and who rolled the last 7": last_seven,
    "and the 6s, 7s and 8s dealt": middle_cards,
    "everything": everything,
}


def miscounting(memory: Memory, *, slips: float, seed: int = 0) -> Memory:
    """The memory of a player who takes this share of the rolls for some other total.

    >>> miscounting(last_roll, slips=1)(np.array([[8, 8]]))[0, 1, 8 - 2].tolist()
    0
    """
    slips, seed = number("slips", slips, 0, 1), whole("seed", seed)

    def mistaken(totals: Array) -> Array:
        # The first rolls tell one batch of games from the next, and give nothing away.
        rng = np.random.default_rng([seed, *totals[:64, :1].ravel()])
        shift = rng.integers(1, 11, totals.shape) * (rng.random(totals.shape) < slips)
        return memory(((totals - 2 + shift) % 11 + 2).astype(np.int16))

    return mistaken
