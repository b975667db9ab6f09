"""What the seat to move knows of the hidden cards. No other file of a player can read them.

The others take a `View`, whose type has only the table's open fields. So a player that tries to
peek fails mypy, and whoever checks that it plays fair need read only this file.
"""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine import table as engine
from catan_lib.game.engine.cards import (
    NO_CARDS,
    ONE_OF_EACH,
    RESOURCES,
    Cards,
    cards_in,
    minus,
    plus,
    size,
    some,
    times,
)
from catan_lib.game.engine.knowledge import likely_cards
from catan_lib.game.engine.legal import can_play
from catan_lib.game.engine.luck import Occasion, draw
from catan_lib.game.engine.table import DEV_KINDS, POINT_CARD, SEATS, Table, View, next_seat
from catan_lib.simulation import Array


@inner
def _table(view: View) -> Table:
    return view  # type: ignore[return-value]


# Its own cards


@inner
def my_hand(view: View) -> Cards:
    return engine.hand_of(_table(view), view.to_move)


@inner
def my_dev_cards(view: View, card: int) -> int:
    return int(_table(view).dev_cards[view.to_move, card])


@inner
def my_points(view: View) -> int:
    return engine.points(_table(view), view.to_move)


@inner
def my_windfalls(view: View) -> int:
    """All the cards that it has had from rivals, or drawn from the deck."""
    table, seat = _table(view), view.to_move
    from_rivals = table.stole[seat] + table.from_players[seat] + table.monopolised[seat]
    return int(from_rivals + table.cards_bought[seat])


@inner
def may_play(view: View, card: int) -> bool:
    return can_play(_table(view), view.to_move, card)


@inner
def whim(view: View, occasion: Occasion, number: int) -> float:
    """A coin toss of its own, from 0 up to 1. The game's seed settles it."""
    return draw(_table(view).seed, occasion, SEATS * number + view.to_move)


# What anyone can count


@inner
def hand_size(view: View, seat: int) -> int:
    return engine.hand_size(_table(view), seat)


@inner
def dev_cards_held(view: View, seat: int) -> int:
    return engine.dev_cards_held(_table(view), seat)


@inner
def deck_size(view: View) -> int:
    return engine.deck_size(_table(view))


@inner
def unseen_dev_cards(view: View) -> Cards:
    """How many of each kind are in the deck or face down before a rival."""
    unseen = minus(cards_in(view.full_deck), cards_in(_table(view).dev_cards[view.to_move]))
    for seat in range(view.players):
        unseen = minus(unseen, cards_in(view.played[seat]))
    return unseen


# The rivals' hands


@inner
def seen_in(view: View, rival: int) -> Cards:
    """The cards that it is sure a rival holds."""
    return cards_in(_table(view).seen[view.to_move, rival])


@inner
def _all_seen(view: View) -> Cards:
    cards = NO_CARDS
    for rival in range(view.players):
        if rival != view.to_move:
            cards = plus(cards, seen_in(view, rival))
    return cards


@inner
def _not_mine(view: View) -> Cards:
    return minus(times(ONE_OF_EACH, rules.BANK), my_hand(view))


@inner
def held_by_rivals(view: View) -> Cards:
    """The cards that it is sure they hold among them. Who has watched the whole game knows all."""
    table = _table(view)
    return minus(_not_mine(view), cards_in(table.bank)) if table.watched else _all_seen(view)


@inner
def perhaps_held_by_rivals(view: View) -> Cards:
    """It is above 0 for each resource that some rival may hold."""
    if not _table(view).watched:
        for rival in range(view.players):
            if rival != view.to_move and hand_size(view, rival) > size(seen_in(view, rival)):
                return ONE_OF_EACH
    return held_by_rivals(view)


@inner
def expected_in(view: View, rival: int, resource: int) -> float:
    """How many cards of a resource a rival holds, on average."""
    seen = seen_in(view, rival)
    unsure = hand_size(view, rival) - size(seen)
    if unsure == 0:
        return float(seen[resource])
    odds = likely_cards(view, rival)
    if _table(view).watched:
        odds = minus(held_by_rivals(view), _all_seen(view))
    return seen[resource] + unsure * odds[resource] / size(odds)


@inner
def bank(view: View) -> Cards:
    """The bank, as far as it can be counted. Anyone sees a pile that is down to its last card."""
    counted, real = minus(_not_mine(view), held_by_rivals(view)), _table(view).bank
    for resource in range(RESOURCES):
        if real[resource] < rules.PLENTY_CARDS:
            counted = minus(counted, some(resource, counted[resource] - real[resource]))
    return counted


@inner
def imagine(view: View, tables: Array) -> None:
    """Lay out, as the first of `tables`, one that has only the cards that it can count on."""
    tables[0] = view
    table: Table = tables[0]
    seat, theirs, left = view.to_move, held_by_rivals(view), bank(view)
    for other in range(view.players):
        table.unknown_cards[other] = table.unknown_dev_cards[other] = 0
        for kind in range(RESOURCES):
            if other != seat:
                table.hand[other, kind] = theirs[kind] if other == next_seat(view, seat) else 0
                table.dev_cards[other, kind] = 0
    for resource in range(RESOURCES):
        table.bank[resource] = left[resource]
    for card in range(DEV_KINDS):
        table.deck[card] = 0
    unseen = unseen_dev_cards(view)
    if unseen[POINT_CARD] == size(unseen):
        table.deck[POINT_CARD] = deck_size(view)
    table.seed = 0
