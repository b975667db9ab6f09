"""List the legal actions. Each function adds to `actions`, and returns the new count."""

from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Kind, append, build, deal_with, exchange, rob, simple
from catan_lib.game.engine.cards import (
    CITY_COST,
    NO_CARDS,
    RESOURCES,
    ROAD_COST,
    SETTLEMENT_COST,
    cards_in,
    covers,
    plus,
    size,
    some,
)
from catan_lib.game.engine.island import CORNERS, EDGES, HEXES
from catan_lib.game.engine.legal import (
    Rule,
    buy_rule,
    can_be_robbed,
    can_play,
    city_rule,
    is_off_limits,
    offer_rule,
    plenty_rule,
    road_rule,
    settlement_rule,
)
from catan_lib.game.engine.table import (
    KNIGHT,
    MONOPOLY,
    NOBODY,
    NOTHING,
    ROAD_BUILDING,
    YEAR_OF_PLENTY,
    Phase,
    Table,
    hand_of,
)
from catan_lib.simulation import Array

MOST_ACTIONS = 256  # more than every edge, corner, card, trade and offer together


@inner
def list_actions(table: Table, actions: Array) -> int:
    """All but discards, of which a large hand has thousands: `State.moves` lists those."""
    seat, phase = table.to_move, table.phase
    if phase == Phase.DRAFT_SETTLEMENT:
        return _settlements(table, seat, actions, 0)
    if phase == Phase.DRAFT_ROAD or phase == Phase.FREE_ROAD:
        return _roads(table, seat, actions, 0)
    if phase == Phase.ROBBER:
        return _robberies(table, seat, actions, 0)
    if phase == Phase.ANSWER_OFFER or phase == Phase.CHOOSE_PARTNER:
        return _answers(table, seat, actions, 0)
    if phase != Phase.BEFORE_ROLL and phase != Phase.AFTER_ROLL:
        return 0

    count = append(actions, 0, simple(Kind.END if table.has_rolled else Kind.ROLL))
    count = _cards(table, seat, actions, count)
    if phase == Phase.AFTER_ROLL:
        hand = hand_of(table, seat)
        if covers(hand, CITY_COST):
            count = _cities(table, seat, actions, count)
        if covers(hand, SETTLEMENT_COST):
            count = _settlements(table, seat, actions, count)
        if covers(hand, ROAD_COST):
            count = _roads(table, seat, actions, count)
        if buy_rule(table, seat, NOTHING) == Rule.NONE:
            count = append(actions, count, simple(Kind.BUY))
        count = _bank_trades(table, seat, actions, count)
        if table.trading and table.offers_made < table.offer_limit:
            count = _offers(table, seat, actions, count)
    return count


@inner
def _settlements(table: Table, seat: int, actions: Array, count: int) -> int:
    for corner in range(CORNERS):
        if settlement_rule(table, seat, corner) == Rule.NONE:
            count = append(actions, count, build(Kind.SETTLEMENT, corner))
    return count


@inner
def _cities(table: Table, seat: int, actions: Array, count: int) -> int:
    for corner in range(CORNERS):
        if city_rule(table, seat, corner) == Rule.NONE:
            count = append(actions, count, build(Kind.CITY, corner))
    return count


@inner
def _roads(table: Table, seat: int, actions: Array, count: int) -> int:
    for edge in range(EDGES):
        if road_rule(table, seat, edge) == Rule.NONE:
            count = append(actions, count, build(Kind.ROAD, edge))
    return count


@inner
def _robberies(table: Table, seat: int, actions: Array, count: int) -> int:
    for place in range(HEXES):
        if place == table.robber or is_off_limits(table, place):
            continue
        before = count
        for victim in range(table.players):
            if can_be_robbed(table, seat, place, victim):
                count = append(actions, count, rob(place, victim))
        if count == before:
            count = append(actions, count, rob(place, NOBODY))
    return count


@inner
def _cards(table: Table, seat: int, actions: Array, count: int) -> int:
    if can_play(table, seat, KNIGHT):
        count = append(actions, count, simple(Kind.KNIGHT))
    if can_play(table, seat, ROAD_BUILDING):
        count = append(actions, count, simple(Kind.ROAD_BUILDING))
    if can_play(table, seat, MONOPOLY):
        for resource in range(RESOURCES):
            count = append(actions, count, exchange(Kind.MONOPOLY, NO_CARDS, some(resource, 1)))
    if can_play(table, seat, YEAR_OF_PLENTY):
        bank = cards_in(table.bank)
        if size(bank) < 2:
            return append(actions, count, exchange(Kind.YEAR_OF_PLENTY, NO_CARDS, bank))
        for first in range(RESOURCES):
            for second in range(first, RESOURCES):
                take = plus(some(first, 1), some(second, 1))
                if plenty_rule(table, seat, take) == Rule.NONE:
                    count = append(actions, count, exchange(Kind.YEAR_OF_PLENTY, NO_CARDS, take))
    return count


@inner
def _bank_trades(table: Table, seat: int, actions: Array, count: int) -> int:
    for given in range(RESOURCES):
        ratio = table.ratio[seat, given]
        if table.hand[seat, given] < ratio:
            continue
        for taken in range(RESOURCES):
            if taken != given and table.bank[taken] > 0:
                trade = exchange(Kind.BANK_TRADE, some(given, ratio), some(taken, 1))
                count = append(actions, count, trade)
    return count


@inner
def _offers(table: Table, seat: int, actions: Array, count: int) -> int:
    for first in range(RESOURCES):
        for second in range(NOTHING, first + 1):  # NOTHING makes it one card for one
            give = plus(some(first, 1), some(second, 1))
            for taken in range(RESOURCES):
                if offer_rule(table, seat, give, some(taken, 1)) == Rule.NONE:
                    count = append(actions, count, exchange(Kind.OFFER, give, some(taken, 1)))
    return count


@inner
def _answers(table: Table, seat: int, actions: Array, count: int) -> int:
    give, take = cards_in(table.offer_give), cards_in(table.offer_take)
    if table.phase == Phase.CHOOSE_PARTNER:
        for partner in range(table.players):
            if table.accepted[partner]:
                count = append(actions, count, deal_with(partner, give, take))
    elif covers(hand_of(table, seat), take):
        count = append(actions, count, simple(Kind.ACCEPT))
    return append(actions, count, simple(Kind.DECLINE))
