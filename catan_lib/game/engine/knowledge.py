"""What a seat knows: keep track of it, hide the rest, and deal what is hidden afresh.

A seat sees every card that is collected, spent, traded or discarded, and the steals that it takes
part in. `seen` holds the cards that it is therefore sure of. A table on which the other cards are
only counts is that seat's *view*. A typed position with `hand 5` is the same kind of table.
"""

from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind
from catan_lib.game.engine.cards import (
    ONE_OF_EACH,
    RESOURCES,
    Cards,
    cards_in,
    minus,
    plus,
    size,
    some,
)
from catan_lib.game.engine.effects import apply, move_cards
from catan_lib.game.engine.legal import card_played_by
from catan_lib.game.engine.luck import Occasion, draw, pick
from catan_lib.game.engine.table import (
    DEV_KINDS,
    NOTHING,
    POINT_CARD,
    Table,
    View,
    dev_cards_held,
    hand_of,
    points,
)
from catan_lib.rules import LARGEST_DECK

_HOARDED = 0.01  # some people hoard, so no kind of card is ever ruled out
_MOST_TRIES = 2000


# Watching


@inner
def apply_in_sight(table: Table, action: Action) -> None:
    """Apply an action, and note what it shows each seat."""
    seat, kind = table.to_move, action.kind
    _note_dev_cards(table, seat, kind)
    if kind == Kind.OFFER:
        _note_shown(table, seat, action.give)
    elif kind == Kind.ACCEPT:
        _note_shown(table, seat, cards_in(table.offer_take))

    before = hand_of(table, 0), hand_of(table, 1), hand_of(table, 2), hand_of(table, 3)
    apply(table, action)
    # Everyone sees each hand change. `_note_steal` then takes back what onlookers did not see.
    for holder in range(table.players):
        if hand_of(table, holder) != before[holder]:
            change = minus(hand_of(table, holder), before[holder])
            for watcher in range(table.players):
                _note_change(table, watcher, holder, change)
    if kind == Kind.ROBBER and action.outcome != NOTHING:
        _note_steal(table, seat, action.other, action.outcome)


@inner
def _note_shown(table: Table, holder: int, cards: Cards) -> None:
    for watcher in range(table.players):
        seen = table.seen[watcher, holder]
        for resource in range(RESOURCES):
            seen[resource] = max(seen[resource], cards[resource])


@inner
def _note_change(table: Table, watcher: int, holder: int, change: Cards) -> None:
    seen = table.seen[watcher, holder]
    for resource in range(RESOURCES):
        seen[resource] = max(seen[resource] + change[resource], 0)


@inner
def _note_steal(table: Table, thief: int, victim: int, stolen: int) -> None:
    """The others saw no card arrive, and any resource may be the one that left."""
    for watcher in range(table.players):
        if watcher != thief and watcher != victim:
            _note_change(table, watcher, thief, some(stolen, -1))
            _note_change(table, watcher, victim, minus(some(stolen, 1), ONE_OF_EACH))


@inner
def _note_dev_cards(table: Table, seat: int, kind: int) -> None:
    """Count, for each held card, the turns on which it could have been played and none was."""
    if kind != Kind.END and card_played_by(kind) == NOTHING:
        return
    held, idle = dev_cards_held(table, seat), table.idle_turns[seat]
    playable = held - size(cards_in(table.new_dev_cards)) - table.new_unknown_dev_cards
    if kind != Kind.END:
        idle[playable - 1] = 0  # we take the card played to be the youngest that could be
    elif not table.has_played_card:
        for card in range(playable):
            idle[card] += 1


# Hiding


@inner
def hide_from(table: Table, watcher: int) -> None:
    """Turn into counts all the cards that a seat is not sure of."""
    table.seed = 0
    for holder in range(table.players):
        if holder == watcher:
            continue
        for resource in range(RESOURCES):
            unsure = table.hand[holder, resource] - table.seen[watcher, holder, resource]
            # Who has watched the whole game knows the bank, and so what the rivals hold together.
            pile = table.unseen if table.watched else table.bank
            move_cards(table.hand[holder], pile, some(resource, unsure))
            table.unknown_cards[holder] += unsure
        for card in range(DEV_KINDS):
            table.deck[card] += table.dev_cards[holder, card]
            table.unknown_dev_cards[holder] += table.dev_cards[holder, card]
            table.dev_cards[holder, card] = 0
            if holder == table.turn:
                table.new_unknown_dev_cards += table.new_dev_cards[card]
                table.new_dev_cards[card] = 0
    # What the others are sure of would give away the steals between them.
    for other in range(table.players):
        for holder in range(table.players):
            for resource in range(RESOURCES):
                sure = table.hand[holder, resource] if other == watcher else 0
                table.seen[other, holder, resource] = sure


# Naming and dealing


@inner
def name_cards(table: Table, seat: int, cards: Cards) -> None:
    """Take a seat's unknown cards to be what it needs to hold `cards`, as far as they can be."""
    for resource in range(RESOURCES):
        while table.hand[seat, resource] < cards[resource] and table.unknown_cards[seat]:
            if table.unseen[resource]:
                move_cards(table.unseen, table.hand[seat], some(resource, 1))
            elif table.bank[resource] and _all_unknown_cards(table) > size(cards_in(table.unseen)):
                move_cards(table.bank, table.hand[seat], some(resource, 1))
            else:
                break
            table.unknown_cards[seat] -= 1


@inner
def name_dev_card(table: Table, seat: int, card: int, new: bool) -> None:
    table.unknown_dev_cards[seat] -= 1
    table.deck[card] -= 1
    table.dev_cards[seat, card] += 1
    if new:
        table.new_unknown_dev_cards -= 1
        table.new_dev_cards[card] += 1


@inner
def _all_unknown_cards(table: Table) -> int:
    unknown = 0
    for seat in range(table.players):
        unknown += table.unknown_cards[seat]
    return unknown


@inner
def deal_unknown(table: Table) -> None:
    """Name every unknown card, by the table's seed."""
    _deal_resources(table)
    _deal_dev_cards(table)


@inner
def _deal_resources(table: Table) -> None:
    """Shuffle the unseen cards among the hands. Any others are drawn like a player's production."""
    number = 0
    for seat in range(table.players):
        while table.unknown_cards[seat]:
            number += 2
            unseen = cards_in(table.unseen)
            which = draw(table.seed, Occasion.UNKNOWN_CARD, number) * _all_unknown_cards(table)
            luck = draw(table.seed, Occasion.UNKNOWN_CARD, number + 1)
            if which < size(unseen):
                move_cards(table.unseen, table.hand[seat], some(pick(unseen, luck), 1))
            else:
                table.watched = False  # or the bank would give this card away
                resource = pick(_drawn_like(table, seat), luck)
                move_cards(table.bank, table.hand[seat], some(resource, 1))
            table.unknown_cards[seat] -= 1


@inner
def _drawn_like(table: Table, seat: int) -> Cards:
    """`likely_cards`, of the resources that the bank has left."""
    odds = likely_cards(table, seat)
    for resource in range(RESOURCES):
        if table.bank[resource] == 0:
            odds = minus(odds, some(resource, odds[resource]))
    return odds


@inner
def likely_cards(table: View, seat: int) -> Cards:
    """Odds for each resource: the seat's pips, and one more for what it may steal or trade for."""
    return plus(cards_in(table.pips[seat]), ONE_OF_EACH)


@inner
def _still_held(table: Table, card: int, idle_turns: int) -> int:
    """Of a thousand cards of this kind, how many go unplayed for so many turns."""
    at_first, again = table.kept[card, 0], table.kept[card, 1]
    chance = at_first * again ** (idle_turns - 1) if idle_turns else 1.0
    return int(1000 * max(chance, _HOARDED))


@inner
def _odds(table: Table, deck: Cards, idle_turns: int) -> Cards:
    """Bayes' rule for one card: how many there are of each kind, times how often it is kept."""
    return (
        deck[0] * _still_held(table, 0, idle_turns),
        deck[1] * _still_held(table, 1, idle_turns),
        deck[2] * _still_held(table, 2, idle_turns),
        deck[3] * _still_held(table, 3, idle_turns),
        deck[4] * _still_held(table, 4, idle_turns),
    )


@inner
def _deal_dev_cards(table: Table) -> None:
    """Try deals until one is accepted, and then give the players its cards.

    An attempt's draws depend only on its number, so repeating it gives the same deal.
    """
    attempt = 0
    while not _try_dev_cards(table, attempt, False):
        attempt += 1
    _try_dev_cards(table, attempt, True)


@inner
def _try_dev_cards(table: Table, attempt: int, keep: bool) -> bool:
    """Deal each card by its own odds, and say whether the deal is accepted.

    Cards dealt early would get too many of the points. So the deal is rejected as often as the
    earlier cards have lowered a later one's odds, which makes it exact. It is also rejected if a
    player would have won by now. After many tries, any deal will do.
    """
    whole_deck = deck = cards_in(table.deck)
    number = 2 * LARGEST_DECK * attempt
    for seat in range(table.players):
        held, unknown = dev_cards_held(table, seat), table.unknown_dev_cards[seat]
        first_new = held - table.new_unknown_dev_cards if seat == table.turn else held
        points_with_cards = points(table, seat)
        for place in range(held - unknown, held):
            number += 2
            idle_turns = table.idle_turns[seat, place]
            odds = _odds(table, deck, idle_turns)
            card = pick(odds, draw(table.seed, Occasion.UNKNOWN_DEV_CARD, number))
            deck = minus(deck, some(card, 1))
            accepted = size(odds) / size(_odds(table, whole_deck, idle_turns))
            if card == POINT_CARD:
                points_with_cards += 1
                if points_with_cards >= table.target:
                    accepted = 0.0
            luck = draw(table.seed, Occasion.UNKNOWN_DEV_CARD, number + 1)
            if keep:
                name_dev_card(table, seat, card, place >= first_new)
            elif luck >= accepted and attempt < _MOST_TRIES:
                return False
    return True
