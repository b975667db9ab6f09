"""Search for a win this turn, exactly: one development card, and any purchases and bank trades.

It plays the real rules on imagined tables, one for each purchase made so far. It counts on no
roll, no stolen card and no deal, and on a bought card only when none but points are left.
"""

from typing import NamedTuple

import numpy as np

from catan_lib.compiled import inner
from catan_lib.game.engine.actions import (
    Action,
    Kind,
    build,
    cost_of,
    exchange,
    simple,
    with_outcome,
)
from catan_lib.game.engine.cards import (
    NO_CARDS,
    RESOURCES,
    ROAD_COST,
    Cards,
    beyond,
    cards_in,
    commonest,
    covers,
    handful,
    handfuls,
    minus,
    plus,
    size,
    some,
)
from catan_lib.game.engine.effects import apply, move_cards, resume_turn
from catan_lib.game.engine.island import CORNERS, EDGES
from catan_lib.game.engine.legal import Rule, broken_rule, can_play, card_played_by
from catan_lib.game.engine.table import (
    POINT_CARD,
    SETTLEMENT,
    TABLE,
    Phase,
    Table,
    View,
    hand_of,
)
from catan_lib.game.players.bounds import is_near_a_win, might_win, trades_in
from catan_lib.game.players.sight import imagine
from catan_lib.simulation import Array

MOST_PURCHASES = 24
MOST_POSITIONS = 300_000  # it gives up after these, which takes a hand of about ten roads

# Purchases are numbered: a city, a card, a settlement on each corner, and a road on each edge.
_CITY, _CARD, _SETTLEMENTS = 0, 1, 2
_ROADS = _SETTLEMENTS + CORNERS
_PURCHASES = _ROADS + EDGES
# So are the cards to begin with: none, a knight, Road Building, Monopolies and Years of Plenty.
_MONOPOLIES = 3
_PLENTIES = _MONOPOLIES + RESOURCES
_OPENINGS = _PLENTIES + RESOURCES**2


class Search(NamedTuple):
    """Room to search in. The first table is the position, and the second follows its card."""

    tables: Array
    purchase: Array  # the one being tried from each table
    payment: Array  # and the number of the handful of trades that pays for it
    tried: Array  # tables × purchases: all that can follow from these has been seen


def new_search() -> Search:
    depth = MOST_PURCHASES + 2
    return Search(
        np.zeros(depth, TABLE),
        np.zeros(depth, np.int64),
        np.zeros(depth, np.int64),
        np.zeros((depth, _PURCHASES), np.bool_),
    )


@inner
def winning_move(view: View, search: Search, most: int) -> Action:
    """The first move of a win that takes up to `most` purchases. It is END if there is none."""
    if not is_near_a_win(view):
        return simple(Kind.END)
    imagine(view, search.tables)
    if view.phase == Phase.DISCARD:
        return _winning_discard(search, most)
    return first_move(search, most)


@inner
def wins_after_rolling(view: View, search: Search, most: int) -> bool:
    """Whether the hand wins as it stands, should the roll take none of it."""
    if not is_near_a_win(view):
        return False
    imagine(view, search.tables)
    table: Table = search.tables[0]
    table.has_rolled = True
    resume_turn(table)
    return first_move(search, most).kind != Kind.END


@inner
def _winning_discard(search: Search, most: int) -> Action:
    table: Table = search.tables[0]
    seat, hand = table.to_move, hand_of(table, table.to_move)
    resume_turn(table)
    if first_move(search, most).kind != Kind.END:
        for number in range(handfuls(hand)):
            cards = handful(hand, number)
            if size(cards) == table.must_discard[seat]:
                move_cards(table.hand[seat], table.bank, cards)
                if first_move(search, most).kind != Kind.END:
                    return exchange(Kind.DISCARD, cards, NO_CARDS)
                move_cards(table.bank, table.hand[seat], cards)
    return simple(Kind.END)


@inner
def first_move(search: Search, most: int) -> Action:
    """Search from the first table, ever deeper, so that the win with fewest purchases is found."""
    tables, budget = search.tables, MOST_POSITIONS
    hopeful = deepest = 0  # `hopeful` has a bit for each opening
    for opening in range(_OPENINGS):
        if _open_with(search, opening) and might_win(tables[1], most):
            if tables[1].phase == Phase.OVER:
                return _opening(opening)
            hopeful |= 1 << opening
            cards = size(hand_of(tables[1], tables[1].to_move))
            deepest = max(deepest, cards // size(ROAD_COST) + tables[1].free_roads)

    for purchases in range(1, min(most, deepest, MOST_PURCHASES) + 1):
        for opening in range(_OPENINGS):
            if hopeful >> opening & 1 and _open_with(search, opening):
                first, budget = _search(search, purchases, budget)
                if first.kind != Kind.END:
                    return _opening(opening) if opening > 0 else first
    return simple(Kind.END)


@inner
def _open_with(search: Search, opening: int) -> bool:
    """Lay out the second table, after this card, if it can be played."""
    card, tables = _opening(opening), search.tables
    if opening > 0 and not _can_open_with(tables[0], card):
        return False
    tables[1] = tables[0]
    if opening > 0:
        play(tables[1], card)
    return True


@inner
def _can_open_with(table: Table, card: Action) -> bool:
    if card.kind == Kind.END or not can_play(table, table.to_move, card_played_by(card.kind)):
        return False
    return broken_rule(table, card) == Rule.NONE


@inner
def _opening(number: int) -> Action:
    """The card that a number stands for. It is END for none."""
    if number == 1:
        return simple(Kind.KNIGHT)
    if number == 2:
        return simple(Kind.ROAD_BUILDING)
    if _MONOPOLIES <= number < _PLENTIES:
        return exchange(Kind.MONOPOLY, NO_CARDS, some(number - _MONOPOLIES, 1))
    first, second = divmod(number - _PLENTIES, RESOURCES)
    if 0 <= first <= second:
        return exchange(Kind.YEAR_OF_PLENTY, NO_CARDS, plus(some(first, 1), some(second, 1)))
    return simple(Kind.END)


@inner
def play(table: Table, action: Action) -> None:
    """Make a move on an imagined table, where the robber stays put and a bought card is a point."""
    apply(table, with_outcome(action, POINT_CARD) if action.kind == Kind.BUY else action)
    if table.phase == Phase.ROBBER:
        resume_turn(table)


@inner
def _search(search: Search, purchases: int, budget: int) -> tuple[Action, int]:
    """Try every set of so many purchases from the second table, stepping back when stuck.

    It returns the first move of a win or else END, and the budget that is left.
    """
    tables, first = search.tables, simple(Kind.END)
    if not might_win(tables[1], purchases):
        return first, budget
    depth = 1
    _begin(search, depth, True)
    while depth > 0 and budget > 0:
        if not _find_next_purchase(search, depth):
            depth -= 1
            continue
        budget -= 1
        tables[depth + 1] = tables[depth]
        table, seat = tables[depth + 1], tables[depth].to_move
        move = _pay_and_buy(table, search.purchase[depth], search.payment[depth])
        if depth == 1:
            first = move
        if table.phase == Phase.OVER:
            return first, budget
        if depth < purchases and might_win(table, purchases - depth):
            new_harbor = cards_in(table.ratio[seat]) != cards_in(tables[depth].ratio[seat])
            depth += 1
            _begin(search, depth, new_harbor)
    return simple(Kind.END), budget


@inner
def _begin(search: Search, depth: int, afresh: bool) -> None:
    """The order of purchases matters only around a new harbor, so until one none is tried twice."""
    search.purchase[depth], search.payment[depth] = 0, -1
    for purchase in range(_SETTLEMENTS, _PURCHASES):
        search.tried[depth, purchase] = not afresh and search.tried[depth - 1, purchase]


@inner
def _find_next_purchase(search: Search, depth: int) -> bool:
    """Move on to the next way to pay for this purchase, or else to the next purchase."""
    table: Table = search.tables[depth]
    while search.purchase[depth] < _PURCHASES:
        purchase = search.purchase[depth]
        action = _purchase(table, purchase)
        is_new = search.payment[depth] >= 0 or not search.tried[depth, purchase]
        if is_new and broken_rule(table, action) in (Rule.NONE, Rule.COST):
            missing, spare = _missing(table, action), _spare_trades(table, action)
            if covers(cards_in(table.bank), missing):
                for payment in range(search.payment[depth] + 1, handfuls(spare)):
                    if size(handful(spare, payment)) == size(missing):
                        search.payment[depth] = payment
                        search.tried[depth, purchase] = purchase >= _SETTLEMENTS
                        return True
        search.purchase[depth] += 1
        search.payment[depth] = -1
    return False


@inner
def _purchase(table: Table, number: int) -> Action:
    if number >= _ROADS:
        return build(Kind.ROAD, number - _ROADS)
    if number >= _SETTLEMENTS:
        return build(Kind.SETTLEMENT, number - _SETTLEMENTS)
    if number == _CITY:  # any settlement will do
        for corner in range(CORNERS):
            if (
                table.building_owner[corner] == table.to_move
                and table.building[corner] == SETTLEMENT
            ):
                return build(Kind.CITY, corner)
        return build(Kind.CITY, 0)
    return simple(Kind.BUY)


@inner
def _cost(table: Table, action: Action) -> Cards:
    return NO_CARDS if table.phase == Phase.FREE_ROAD else cost_of(action.kind)


@inner
def _missing(table: Table, action: Action) -> Cards:
    return beyond(_cost(table, action), hand_of(table, table.to_move))


@inner
def _spare_trades(table: Table, action: Action) -> Cards:
    spare = beyond(hand_of(table, table.to_move), _cost(table, action))
    return trades_in(spare, cards_in(table.ratio[table.to_move]))


@inner
def _pay_and_buy(table: Table, purchase: int, payment: int) -> Action:
    """Make the trades and then the purchase, and return the first of those moves."""
    first = action = _purchase(table, purchase)
    trades = handful(_spare_trades(table, action), payment)
    for count in range(size(trades)):
        given, taken = commonest(trades), commonest(_missing(table, action))
        give = some(given, table.ratio[table.to_move, given])
        trade = exchange(Kind.BANK_TRADE, give, some(taken, 1))
        play(table, trade)
        trades = minus(trades, some(given, 1))
        if count == 0:
            first = trade
    play(table, action)
    return first
