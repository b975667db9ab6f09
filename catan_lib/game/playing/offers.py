"""An open offer is evidence: its maker holds the cards offered, and has a use for those asked for.

Such hands can be rare, so waiting for the usual deal to give one would be slow. We list them, each
with the chance that the usual deal gives it, and deal the maker's cards first.
"""

from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np
from scipy.special import comb, factorial

from catan_lib import trade
from catan_lib.game.engine.actions import PURCHASES, Kind, cost_of
from catan_lib.game.engine.cards import RESOURCES, cards_in
from catan_lib.game.engine.knowledge import likely_cards, name_cards
from catan_lib.game.engine.table import Phase, Table, points
from catan_lib.game.state.setup import copies, copy_of
from catan_lib.game.state.state import SEEDS, State
from catan_lib.rules import BANK
from catan_lib.simulation import Array

_MOST_UNKNOWN = 12  # an offer says little about a larger hand
_RAREST_FIT = 0.001  # if fewer of the deals fit, the maker most likely has some other reason


class Dealer:
    """Lays out a state's tables for play. Its `state` names the cards that an offer shows."""

    def __init__(self, state: State) -> None:
        self.state = _with_the_offer_shown(state) if state.offer else state
        self.fits_the_offer = False
        if state.offer and 0 < self.state._table.unknown_cards[state.turn] <= _MOST_UNKNOWN:
            self._hands, chances = possible_cards(self.state._table, state.turn)
            self._odds = chances * _makes_sense(self.state, self._hands)
            self.fits_the_offer = bool(self._odds.sum() >= _RAREST_FIT)

    def tables(self, rng: np.random.Generator, count: int) -> Array:
        """So many copies of the table, each with a seed, by which its other cards will be dealt."""
        tables, maker = copies(self.state._table, count), self.state.turn
        tables["seed"] = rng.integers(SEEDS, size=count)
        if self.fits_the_offer:
            # Its own generator, so that the dice are the same with an offer and without.
            (own,) = rng.spawn(1)
            cards = own.choice(self._hands, count, p=self._odds / self._odds.sum())
            from_unseen = np.minimum(cards, tables["unseen"])
            tables["unseen"] -= from_unseen
            tables["bank"] -= cards - from_unseen
            tables["watched"][(cards > from_unseen).any(axis=1)] = False
            tables["hand"][:, maker] += cards
            tables["unknown_cards"][:, maker] = 0
        return tables


def possible_cards(table: Table, seat: int) -> tuple[Array, Array]:
    """What a seat's unknown cards could be, a row for each way, and the chance of each."""
    count, unseen, unknown = table.unknown_cards[seat], table.unseen, table.unknown_cards.sum()
    ways = combinations_with_replacement(range(RESOURCES), count)
    cards = np.array([np.bincount(way, minlength=RESOURCES) for way in ways])
    if unseen.sum() == unknown:  # they are shuffled among the hands
        odds = comb(unseen, cards).prod(axis=1)
    else:
        likely = np.array(likely_cards(table, seat))
        one_card = unseen + (unknown - unseen.sum()) * likely / likely.sum()
        odds = (one_card**cards / factorial(cards)).prod(axis=1)
        odds *= (cards <= unseen + table.bank).all(axis=1)
    return cards, odds / odds.sum()


def _makes_sense(state: State, unknown_cards: Array) -> Array:
    """For each hand, whether the trade brings a card for a purchase that the maker can then pay for.

    Nobody offers a trade who could win without it.
    """
    table, maker = state._table, state.turn
    before = table.hand[maker] + unknown_cards
    after = before + table.offer_take - table.offer_give

    def can_pay(hands: Array, cost: Array) -> Array:
        return np.array([trade.can_pay(hand, cost, table.ratio[maker]) for hand in hands.tolist()])

    completes, wins_anyway = np.zeros((2, len(before)), dtype=bool)
    for kind in _purchases_open_to_the_maker(state):
        cost = np.array(cost_of(kind))
        is_nearer = np.minimum(after, cost).sum(axis=1) > np.minimum(before, cost).sum(axis=1)
        completes |= is_nearer & can_pay(after, cost)
        if kind in (Kind.SETTLEMENT, Kind.CITY) and points(table, maker) + 1 >= table.target:
            wins_anyway |= can_pay(before, cost)
    return np.asarray(completes & ~wins_anyway)


def _with_the_offer_shown(state: State) -> State:
    table = copy_of(state._table)
    shown = dict.fromkeys(np.flatnonzero(table.accepted).tolist(), table.offer_take)
    for seat, cards in (shown | {state.turn: table.offer_give}).items():
        name_cards(table, seat, cards_in(cards))
        table.seen[:, seat] = np.maximum(table.seen[:, seat], np.minimum(cards, table.hand[seat]))
    return replace(state, _table=table)


def _purchases_open_to_the_maker(state: State) -> list[Kind]:
    """Those for which the maker has a piece and a place, whatever is in their hand."""
    table = copy_of(state._table)
    table.phase, table.to_move = Phase.AFTER_ROLL, table.turn
    table.hand[table.turn] = BANK
    listed = {move._action.kind for move in replace(state, _table=table).moves()}
    return [kind for kind in PURCHASES if kind in listed]
