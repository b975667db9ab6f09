"""What the rules allow. `broken_rule` judges one action, and names the rule that it breaks."""

from enum import IntEnum

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind
from catan_lib.game.engine.cards import (
    CITY_COST,
    DEV_CARD_COST,
    ROAD_COST,
    SETTLEMENT_COST,
    Cards,
    cards_in,
    commonest,
    covers,
    overlap,
    size,
)
from catan_lib.game.engine.island import CORNERS_OF, EDGES, ENDS, HEXES
from catan_lib.game.engine.roads import is_connected
from catan_lib.game.engine.table import (
    KNIGHT,
    MONOPOLY,
    MOST_CITIES,
    MOST_ROADS,
    MOST_SETTLEMENTS,
    NOBODY,
    NOTHING,
    ROAD_BUILDING,
    SETTLEMENT,
    YEAR_OF_PLENTY,
    Phase,
    Table,
    View,
    deck_size,
    hand_of,
    hand_size,
    points_shown,
)


class Rule(IntEnum):
    """Each has its sentence in state/refusals.py."""

    NONE = 0
    NOT_NOW = 1
    COST = 2
    OCCUPIED = 3
    DISTANCE = 4
    NEEDS_ROAD = 5
    NEEDS_SETTLEMENT = 6
    CONNECTED = 7
    DRAFT_ROAD = 8
    PIECE_LIMIT = 9
    DISCARD_HALF = 10
    NOT_HELD = 11
    ROBBER_MOVES = 12
    FRIENDLY_ROBBER = 13
    MUST_STEAL = 14
    VICTIM = 15
    NOT_HELD_BY_OTHER = 16
    EMPTY_DECK = 17
    NOT_IN_DECK = 18
    ONE_CARD_A_TURN = 19
    NO_SUCH_CARD = 20
    NEW_CARD = 21
    PLENTY_TAKES_TWO = 22
    EMPTY_BANK = 23
    RATIO = 24
    NO_TRADING = 25
    NO_GIFTS = 26
    BOTH_SIDES = 27
    OFFER_LIMIT = 28
    OFFER_SIZE = 29
    PARTNER = 30
    NOT_ACCEPTED = 31
    SPARES_MOVER = 32


@inner
def broken_rule(table: Table, action: Action) -> Rule:
    kind, seat = action.kind, table.to_move
    if not is_time_for(table, kind):
        return Rule.NOT_NOW
    if kind == Kind.SETTLEMENT:
        return settlement_rule(table, seat, action.place)
    if kind == Kind.CITY:
        return city_rule(table, seat, action.place)
    if kind == Kind.ROAD:
        return road_rule(table, seat, action.place)
    if kind == Kind.DISCARD:
        return discard_rule(table, seat, action.give)
    if kind == Kind.ROBBER:
        return robber_rule(table, seat, action.place, action.other, action.outcome)
    if kind == Kind.BUY:
        return buy_rule(table, seat, action.outcome)
    if kind == Kind.YEAR_OF_PLENTY:
        return plenty_rule(table, seat, action.take)
    if card_played_by(kind) != NOTHING:
        return card_rule(table, seat, card_played_by(kind))
    if kind == Kind.BANK_TRADE:
        return bank_trade_rule(table, seat, action.give, action.take)
    if kind == Kind.OFFER:
        return offer_rule(table, seat, action.give, action.take)
    if kind == Kind.ACCEPT and not covers(hand_of(table, seat), cards_in(table.offer_take)):
        return Rule.NOT_HELD
    if kind == Kind.DEAL:
        return deal_rule(table, seat, action.other, action.give, action.take)
    return Rule.NONE


@inner
def is_time_for(table: Table, kind: int) -> bool:
    """Whether the phase allows this kind of action."""
    phase = table.phase
    if phase == Phase.OVER:
        return False
    if kind == Kind.RESIGN or kind == Kind.SHOW:
        return True
    if phase == Phase.DRAFT_SETTLEMENT:
        return kind == Kind.SETTLEMENT
    if phase == Phase.DRAFT_ROAD or phase == Phase.FREE_ROAD:
        return kind == Kind.ROAD
    if phase == Phase.BEFORE_ROLL:
        return kind == Kind.ROLL or card_played_by(kind) != NOTHING
    if phase == Phase.DISCARD:
        return kind == Kind.DISCARD
    if phase == Phase.ROBBER:
        return kind == Kind.ROBBER
    if phase == Phase.ANSWER_OFFER:
        return kind == Kind.ACCEPT or kind == Kind.DECLINE
    if phase == Phase.CHOOSE_PARTNER:
        return kind == Kind.DEAL or kind == Kind.DECLINE
    forced = kind == Kind.ROLL or kind == Kind.DISCARD or kind == Kind.ROBBER
    return not (forced or kind == Kind.ACCEPT or kind == Kind.DECLINE)


# Building


@inner
def settlement_rule(table: Table, seat: int, corner: int) -> Rule:
    if table.building[corner]:
        return Rule.OCCUPIED
    if table.crowded[corner]:
        return Rule.DISTANCE
    if table.phase == Phase.DRAFT_SETTLEMENT:
        return Rule.NONE
    if not table.reached[seat, corner]:
        return Rule.NEEDS_ROAD
    if table.settlements[seat] == MOST_SETTLEMENTS:
        return Rule.PIECE_LIMIT
    return _cost_rule(table, seat, SETTLEMENT_COST)


@inner
def city_rule(table: Table, seat: int, corner: int) -> Rule:
    if table.building_owner[corner] != seat or table.building[corner] != SETTLEMENT:
        return Rule.NEEDS_SETTLEMENT
    if table.cities[seat] == MOST_CITIES:
        return Rule.PIECE_LIMIT
    return _cost_rule(table, seat, CITY_COST)


@inner
def road_rule(table: Table, seat: int, edge: int) -> Rule:
    if table.road_owner[edge] != NOBODY:
        return Rule.OCCUPIED
    if table.phase == Phase.DRAFT_ROAD:
        touches = table.last_settlement == ENDS[edge, 0] or table.last_settlement == ENDS[edge, 1]
        return Rule.NONE if touches else Rule.DRAFT_ROAD
    if not is_connected(table, seat, edge):
        return Rule.CONNECTED
    if table.roads[seat] == MOST_ROADS:
        return Rule.PIECE_LIMIT
    return Rule.NONE if table.phase == Phase.FREE_ROAD else _cost_rule(table, seat, ROAD_COST)


@inner
def has_room_for_road(table: Table, seat: int) -> bool:
    if table.roads[seat] < MOST_ROADS:
        for edge in range(EDGES):
            if table.road_owner[edge] == NOBODY and is_connected(table, seat, edge):
                return True
    return False


@inner
def _cost_rule(table: Table, seat: int, cost: Cards) -> Rule:
    return Rule.NONE if covers(hand_of(table, seat), cost) else Rule.COST


# A seven


@inner
def discard_rule(table: Table, seat: int, cards: Cards) -> Rule:
    if size(cards) != table.must_discard[seat]:
        return Rule.DISCARD_HALF
    return Rule.NONE if covers(hand_of(table, seat), cards) else Rule.NOT_HELD


@inner
def robber_rule(table: Table, seat: int, place: int, victim: int, stolen: int) -> Rule:
    if place == table.robber:
        return Rule.ROBBER_MOVES
    off_limits = is_off_limits(table, place)
    if off_limits and _shelters_anyone(table, place, seat):
        return Rule.FRIENDLY_ROBBER
    if victim == NOBODY:
        for rival in range(table.players):
            if can_be_robbed(table, seat, place, rival):
                return Rule.MUST_STEAL
    elif victim == seat or not _is_beside(table, victim, place):
        return Rule.VICTIM
    elif stolen != NOTHING and table.hand[victim, stolen] == 0:
        return Rule.NOT_HELD_BY_OTHER
    # This comes last, so that a record can be excused it and still be held to the rest.
    return Rule.SPARES_MOVER if off_limits else Rule.NONE


@inner
def can_be_robbed(table: Table, seat: int, place: int, victim: int) -> bool:
    """Whether there is a card to take. A rival with none may be named too, and loses nothing."""
    return victim != seat and _is_beside(table, victim, place) and hand_size(table, victim) > 0


@inner
def _is_beside(table: Table, seat: int, place: int) -> bool:
    for corner in CORNERS_OF[place]:  # noqa: SIM110  (numba has no generators)
        if table.building_owner[corner] == seat:
            return True
    return False


@inner
def is_off_limits(table: View, place: int) -> bool:
    """A friendly robber spares everyone with few points, unless that leaves it nowhere to go."""
    if table.friendly_robber and _shelters_anyone(table, place, NOBODY):
        for other in range(HEXES):
            if other != table.robber and not _shelters_anyone(table, other, NOBODY):
                return True
    return False


@inner
def _shelters_anyone(table: View, place: int, other_than: int) -> bool:
    for corner in CORNERS_OF[place]:
        owner = table.building_owner[corner]
        counts = owner != NOBODY and owner != other_than
        if counts and points_shown(table, owner) <= rules.SPARED_POINTS:
            return True
    return False


# Development cards


@inner
def buy_rule(table: Table, seat: int, drawn: int) -> Rule:
    if deck_size(table) == 0:
        return Rule.EMPTY_DECK
    if drawn != NOTHING and table.deck[drawn] == 0:
        return Rule.NOT_IN_DECK
    return _cost_rule(table, seat, DEV_CARD_COST)


@inner
def card_played_by(kind: int) -> int:
    if kind == Kind.KNIGHT:
        return KNIGHT
    if kind == Kind.ROAD_BUILDING:
        return ROAD_BUILDING
    if kind == Kind.YEAR_OF_PLENTY:
        return YEAR_OF_PLENTY
    return MONOPOLY if kind == Kind.MONOPOLY else NOTHING


@inner
def card_rule(table: Table, seat: int, card: int) -> Rule:
    if table.has_played_card:
        return Rule.ONE_CARD_A_TURN
    if table.dev_cards[seat, card] == 0:
        return Rule.NO_SUCH_CARD
    if table.dev_cards[seat, card] == table.new_dev_cards[card]:
        return Rule.NEW_CARD
    return Rule.NONE


@inner
def can_play(table: Table, seat: int, card: int) -> bool:
    return card_rule(table, seat, card) == Rule.NONE


@inner
def plenty_rule(table: Table, seat: int, take: Cards) -> Rule:
    bank = cards_in(table.bank)
    if not can_play(table, seat, YEAR_OF_PLENTY):
        return card_rule(table, seat, YEAR_OF_PLENTY)
    if not covers(bank, take):
        return Rule.EMPTY_BANK
    if size(take) != min(rules.PLENTY_CARDS, size(bank)):
        return Rule.PLENTY_TAKES_TWO
    return Rule.NONE


# Trade


@inner
def bank_trade_rule(table: Table, seat: int, give: Cards, take: Cards) -> Rule:
    resource = commonest(give)
    if overlap(give, take):
        return Rule.BOTH_SIDES
    given = size(give)
    if size(take) != 1 or given != give[resource] or not _is_a_ratio(table, seat, resource, given):
        return Rule.RATIO
    if not covers(hand_of(table, seat), give):
        return Rule.NOT_HELD
    return Rule.NONE if covers(cards_in(table.bank), take) else Rule.EMPTY_BANK


@inner
def _is_a_ratio(table: Table, seat: int, resource: int, given: int) -> bool:
    """A harbor need not be used: the bank's ratio, and a 3:1 harbor's, stay open to its owner."""
    for_any_resource = max(cards_in(table.ratio[seat]))
    return given in (rules.BANK_RATIO, for_any_resource, table.ratio[seat, resource])


@inner
def _terms_rule(table: Table, seat: int, give: Cards, take: Cards) -> Rule:
    if not table.trading:
        return Rule.NO_TRADING
    if size(give) == 0 or size(take) == 0:
        return Rule.NO_GIFTS
    if overlap(give, take):
        return Rule.BOTH_SIDES
    return Rule.NONE if covers(hand_of(table, seat), give) else Rule.NOT_HELD


@inner
def offer_rule(table: Table, seat: int, give: Cards, take: Cards) -> Rule:
    broken = _terms_rule(table, seat, give, take)
    if broken != Rule.NONE:
        return broken
    if table.offers_made >= table.offer_limit:
        return Rule.OFFER_LIMIT
    return Rule.NONE if size(give) <= 2 and size(take) == 1 else Rule.OFFER_SIZE


@inner
def deal_rule(table: Table, seat: int, partner: int, give: Cards, take: Cards) -> Rule:
    broken = _terms_rule(table, seat, give, take)
    if broken != Rule.NONE:
        return broken
    if partner == seat:
        return Rule.PARTNER
    if table.phase == Phase.CHOOSE_PARTNER:
        as_offered = give == cards_in(table.offer_give) and take == cards_in(table.offer_take)
        if not (as_offered and table.accepted[partner]):
            return Rule.NOT_ACCEPTED
    return Rule.NONE if covers(hand_of(table, partner), take) else Rule.NOT_HELD_BY_OTHER
