"""What a player might keep in mind. Each assumes Colonist's published settings, and two players.

A memory is made of a few facts about each total. `_numbered` gives every combination of them a
number of its own, under which `learn` files what followed.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from catan_lib import dice
from catan_lib.checks import number, whole
from catan_lib.dice.model import FAIR, LOWEST, WAYS
from catan_lib.rules import PIPS, TOTALS
from catan_lib.simulation import Array

Memory = Callable[[Array], Array]

_DICE = dice.Balanced()
_MOST_REPEATS = 3  # a total that came this often lately has no weight left
_ROLLS_IN_A_STAGE = 4
_MOST_EIGHTHS = 39  # a chance of more than about five times the fair one is remembered as this
_NO_SEVEN_YET, _ROLLERS_SEVEN, _RIVALS_SEVEN = range(3)


class _Fact(NamedTuple):
    """Something remembered about each total before each roll."""

    values: Array  # games × rolls × totals, or a shape that broadcasts to it
    possibilities: int  # the values run from 0 to one less than this

    def only_for(self, *totals: int) -> "_Fact":
        """The same fact, forgotten (0) for all other totals."""
        return _Fact(self.values * np.isin(TOTALS, totals), self.possibilities)


def _numbered(first: _Fact, *others: _Fact) -> Array:
    """A different number for each combination of the facts' values, the first changing fastest.

    This is `np.ravel_multi_index` in Fortran order, kept to 16 bits since the arrays are large.
    """
    state = first.values.astype(np.int16)
    combinations = first.possibilities
    for fact in others:
        state += combinations * fact.values.astype(np.int16, copy=False)
        combinations *= fact.possibilities
    return state


def _repeats(totals: Array) -> _Fact:
    """How often each total came in the last five rolls."""
    return _Fact(dice.recent(totals, _DICE.window).clip(0, _MOST_REPEATS), _MOST_REPEATS + 1)


def _whose_seven(totals: Array) -> _Fact:
    """Whether the last 7 was rolled by the player who is about to roll, or by their rival."""
    roll = np.arange(totals.shape[1])
    latest_seven = np.maximum.accumulate(np.where(totals == 7, roll, -1), axis=1)
    seven_before = np.full_like(latest_seven, -1)  # the latest before each roll, or -1 for none
    seven_before[:, 1:] = latest_seven[:, :-1]
    same_roller = (roll - seven_before) % 2 == 0  # the two players roll in turn
    whose = np.where(same_roller, _ROLLERS_SEVEN, _RIVALS_SEVEN)
    whose[seven_before < 0] = _NO_SEVEN_YET
    return _Fact(whose[..., None].astype(np.int16), 3).only_for(7)


def _cards_gone(totals: Array) -> _Fact:
    """How many cards of each total have left the deck since it was last rebuilt."""
    gone = np.minimum(dice.dealt(totals, _DICE.cycle), WAYS.astype(np.int16))
    return _Fact(gone, PIPS[7] + 1)


def _stage(totals: Array) -> _Fact:
    """Roughly how far the deck has been dealt."""
    stage = np.arange(totals.shape[1]) % _DICE.cycle // _ROLLS_IN_A_STAGE
    return _Fact(stage[:, None], _DICE.cycle // _ROLLS_IN_A_STAGE)


def _next_chance(totals: Array) -> _Fact:
    """Each total's exact chance on the next roll, in eighths of its fair one."""
    weights = _DICE.all_weights(totals)
    all_weight = weights @ np.ones(len(TOTALS))  # quicker than a sum along so short an axis
    eighths = weights * (1 / all_weight[..., None]) * (8 / FAIR)
    rounded = np.minimum(eighths + 0.5 + 1e-9, _MOST_EIGHTHS).astype(np.int16)  # halves go up
    return _Fact(rounded, _MOST_EIGHTHS + 1)


def last_roll(totals: Array) -> Array:
    """1 for the total that was just rolled, and 0 for the others."""
    return dice.recent(totals, 1)


def last_five(totals: Array) -> Array:
    """How often each total came in the last five rolls."""
    return _numbered(_repeats(totals))


def last_seven(totals: Array) -> Array:
    """The last five rolls, and whether the last 7 was the roller's or the other player's."""
    return _numbered(_repeats(totals), _whose_seven(totals))


def middle_cards(totals: Array) -> Array:
    """Also how many 6s, 7s and 8s have been dealt, and how far the deck has run."""
    return _numbered(
        _repeats(totals),
        _whose_seven(totals),
        _cards_gone(totals).only_for(6, 7, 8),
        _stage(totals).only_for(6, 7, 8),
    )


def everything(totals: Array) -> Array:
    """The last five rolls, every card dealt, and each total's exact next chance.

    An impossible roll takes no card from the deck, and otherwise counts as any other.
    """
    return _numbered(_repeats(totals), _cards_gone(totals), _stage(totals), _next_chance(totals))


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

    >>> always_wrong = miscounting(LADDER["the last roll"], slips=1)
    >>> after_an_eight = always_wrong(np.array([[8, 8]]))[0, 1]
    >>> int(after_an_eight[TOTALS.index(8)])
    0
    """
    slips = number("slips", slips, 0, 1)
    seed = whole("seed", seed)

    def mistaken(totals: Array) -> Array:
        # The first rolls tell one batch of games from the next, and give nothing away.
        rng = np.random.default_rng([seed, *totals[:64, :1].ravel()])
        shift = rng.integers(1, len(TOTALS), totals.shape)
        slipped = rng.random(totals.shape) < slips
        another_total = LOWEST + (totals - LOWEST + shift) % len(TOTALS)
        return memory(np.where(slipped, another_total, totals).astype(np.int16))

    return mistaken
