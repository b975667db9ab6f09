"""Every set of cards that drawing can stop on, with its exact chance.

A set of cards is an array of five counts, in the order of `rules.DECK`. Many sets make a table with
a row for each.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from empiricaldist import Pmf

from catan_lib.rules import AWARD_POINTS, DECK, LARGEST_ARMY
from catan_lib.simulation import Array

KINDS = list(DECK)
KNIGHT = KINDS.index("knight")
VICTORY_POINT = KINDS.index("victory_point")
ROAD_BUILDING = KINDS.index("road_building")


def points_of(cards: Array, army: int) -> Array:
    """The points that each set of cards is worth, when `army` knights win Largest Army."""
    has_army = cards[..., KNIGHT] >= army
    return np.asarray(cards[..., VICTORY_POINT] + AWARD_POINTS * has_army)


@dataclass(frozen=True)
class Chase:
    """A player who holds `hand`, and draws from `deck` until the hand meets the target.

    The target is a number of points, or a set of cards.
    """

    target: int | Array
    hand: Array
    deck: Array
    army: int = LARGEST_ARMY  # the knights that win Largest Army

    @property
    def pool(self) -> Array:
        """The deck's cards of the kinds that have no bearing on the target."""
        if isinstance(self.target, int):
            bears_on_it = np.isin(range(len(KINDS)), [KNIGHT, VICTORY_POINT])
        else:
            bears_on_it = self.target > self.hand
        return np.where(bears_on_it, 0, self.deck)

    def is_met(self, drawn: Array) -> Array:
        """Whether each set of cards, added to the hand, meets the target."""
        if isinstance(self.target, int):
            return points_of(self.hand + drawn, self.army) >= self.target
        return np.asarray((drawn >= self.target - self.hand).all(axis=-1))

    def extra_points(self, drawn: Array) -> Array:
        """How far each set takes the hand past a target of points; 0 for a target of cards."""
        if isinstance(self.target, int):
            return points_of(self.hand + drawn, self.army) - self.target
        return np.zeros(len(drawn), dtype=int)

    def is_reachable(self) -> bool:
        return bool(self.is_met(self.deck))

    def require_reachable(self) -> None:
        if not self.is_reachable():
            is_points = isinstance(self.target, int)
            goal = f"{self.target} points" if is_points else _listed(np.asarray(self.target))
            left = _listed(self.deck) or "no cards"
            raise ValueError(f"the target of {goal} is out of reach: the deck has only {left} left")


class Stops(NamedTuple):
    """The ways that drawing can stop, a row for each.

    Kinds that have no bearing on the target are pooled, which keeps the rows few in a large deck.
    """

    counted: Array  # the cards drawn of each kind that bears on the target, and 0 of the rest
    others: Array  # how many of the rest were drawn, all together
    chances: Array

    @property
    def draws(self) -> Array:
        return np.asarray(self.counted.sum(axis=1) + self.others)


def stops(chase: Chase) -> Stops:
    """The sets of cards that drawing can stop on, and the chance of each.

    Drawing stops on a set when two things happen. The set is on top of the deck, in any order. And
    its last card is *decisive*: without that card, the target would not be met.
    """
    chase.require_reachable()
    nothing = np.zeros((1, len(KINDS)), dtype=int)
    if chase.is_met(nothing).all():
        return Stops(nothing, np.zeros(1, dtype=int), np.ones(1))

    counted_deck, pool = chase.deck - chase.pool, int(chase.pool.sum())
    every_set = _every_set(counted_deck)
    enough = every_set[chase.is_met(every_set)]
    decisive_cards = np.zeros(len(enough))
    for kind, one_card in enumerate(np.eye(len(KINDS), dtype=np.int8)):
        none_to_spare = ~chase.is_met(enough - one_card)
        decisive_cards += enough[:, kind] * none_to_spare

    # Each set that has a decisive card can come with any number of cards from the pool.
    endings = np.flatnonzero(decisive_cards)
    rows = endings.repeat(pool + 1)
    counted, others = enough[rows].astype(int), np.tile(np.arange(pool + 1), len(endings))
    on_top = _chance_on_top(np.column_stack([counted, others]), np.append(counted_deck, pool))
    # Each card of a set is as likely as any other to be its last.
    return Stops(counted, others, on_top * decisive_cards[rows] / (counted.sum(axis=1) + others))


def pooled_sets(chase: Chase) -> tuple[Array, Array]:
    """Every set that the pool can give, and its chance among the sets of the same size."""
    sets = _every_set(chase.pool).astype(int)
    return sets, _chance_on_top(sets, chase.pool)


def _every_set(cards: Array) -> Array:
    """A row for each way to take from none to all of the cards of each kind."""
    return np.indices(tuple(cards + 1), dtype=np.int8).reshape(len(KINDS), -1).T


def _chance_on_top(sets: Array, deck: Array) -> Array:
    """The chance that the top of the shuffled deck is each set (multivariate hypergeometric)."""
    chances: Array = 1 / _ways_to_choose(deck.sum(), sets.sum(axis=1))
    for kind in range(len(deck)):
        chances *= _ways_to_choose(deck[kind], sets[:, kind])
    return chances


def _ways_to_choose(cards: int, taken: Array) -> Array:
    ways = np.array([math.comb(cards, some) for some in range(cards + 1)], dtype=float)
    return np.asarray(ways[taken])


def distribution(values: Array, chances: Array, name: str) -> Pmf:
    """The distribution of a whole number, from the value and the chance of each case."""
    summed = np.bincount(values, weights=chances)
    possible = np.flatnonzero(summed)
    return Pmf(summed[possible], index=pd.Index(possible, name=name), name="chance")


def _listed(cards: Array) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in zip(KINDS, cards, strict=True) if count)
