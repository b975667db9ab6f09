"""What each legal action does. `apply` takes an action whose outcome is already decided.

The one exception is a card drawn or stolen that a record does not name, whose outcome is NOTHING.
"""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind
from catan_lib.game.engine.cards import (
    CITY_COST,
    DEV_CARD_COST,
    NO_CARDS,
    RESOURCES,
    ROAD_COST,
    SETTLEMENT_COST,
    Cards,
    cards_in,
    commonest,
    size,
    some,
)
from catan_lib.game.engine.island import CORNERS_OF, HEXES, TOUCHES
from catan_lib.game.engine.legal import card_played_by, has_room_for_road
from catan_lib.game.engine.pieces import place_city, place_road, place_settlement
from catan_lib.game.engine.table import (
    DEV_KINDS,
    KNIGHT,
    NOBODY,
    NOTHING,
    Phase,
    Table,
    View,
    hand_size,
    next_seat,
    points,
)
from catan_lib.simulation import Array


@inner
def apply(table: Table, action: Action) -> None:
    kind, seat = action.kind, table.to_move
    table.moves += 1
    if kind == Kind.ROLL:
        _roll(table, action.outcome)
    elif kind == Kind.END:
        _begin_turn(table, next_seat(table, seat))
    elif kind == Kind.SETTLEMENT:
        _settle(table, seat, action.place)
    elif kind == Kind.CITY:
        _pay(table, seat, CITY_COST)
        place_city(table, seat, action.place)
    elif kind == Kind.ROAD:
        _build_road(table, seat, action.place)
    elif kind == Kind.DISCARD:
        _discard(table, seat, action.give)
    elif kind == Kind.ROBBER:
        _rob(table, seat, action.place, action.other, action.outcome)
    elif kind == Kind.BUY:
        _buy(table, seat, action.outcome)
    elif card_played_by(kind) != NOTHING:
        _play_card(table, seat, action)
    elif kind == Kind.BANK_TRADE:
        _trade_with_bank(table, seat, action.give, action.take)
    elif kind == Kind.OFFER:
        _offer(table, seat, action.give, action.take)
    elif kind == Kind.ACCEPT or kind == Kind.DECLINE:
        _answer(table, seat, kind == Kind.ACCEPT)
    elif kind == Kind.DEAL:
        _deal(table, seat, action.other, action.give, action.take)
    elif kind == Kind.RESIGN:
        _resign(table, seat if action.other == NOBODY else action.other)
    see_if_won(table)


@inner
def see_if_won(table: Table) -> None:
    """A player wins only on their own turn, and at once."""
    if table.phase != Phase.OVER and points(table, table.turn) >= table.target:
        table.winner = table.to_move = table.turn
        table.phase = Phase.OVER


@inner
def move_cards(source: Array, destination: Array, cards: Cards) -> None:
    for resource in range(RESOURCES):
        source[resource] -= cards[resource]
        destination[resource] += cards[resource]


@inner
def _pay(table: Table, seat: int, cost: Cards) -> None:
    move_cards(table.hand[seat], table.bank, cost)
    table.spent[seat] += size(cost)


# Turns


@inner
def _begin_turn(table: Table, seat: int) -> None:
    table.turn = seat
    table.has_rolled = table.has_played_card = False
    table.offers_made = table.offers_refused = table.new_unknown_dev_cards = 0
    for card in range(DEV_KINDS):
        table.new_dev_cards[card] = 0
    resume_turn(table)


@inner
def resume_turn(table: Table) -> None:
    table.to_move = table.turn
    table.phase = Phase.AFTER_ROLL if table.has_rolled else Phase.BEFORE_ROLL


@inner
def _resign(table: Table, seat: int) -> None:
    """With two players the other wins. A larger game ends without a winner."""
    table.phase = Phase.OVER
    if table.players == 2:
        table.winner = next_seat(table, seat)


# Building


@inner
def _settle(table: Table, seat: int, corner: int) -> None:
    place_settlement(table, seat, corner)
    if table.phase != Phase.DRAFT_SETTLEMENT:
        _pay(table, seat, SETTLEMENT_COST)
        return
    table.opening_pips[seat] += size(cards_in(table.corner_pips[corner]))
    table.last_settlement = corner
    table.phase = Phase.DRAFT_ROAD
    if table.settlements[seat] == rules.OPENING_SETTLEMENTS:
        for place in range(HEXES):
            cards = some(table.hex_resource[place], int(TOUCHES[corner, place]))
            move_cards(table.bank, table.hand[seat], cards)
            table.collected[seat] += size(cards)


@inner
def _build_road(table: Table, seat: int, edge: int) -> None:
    place_road(table, seat, edge)
    if table.phase == Phase.DRAFT_ROAD:
        _pass_the_draft_on(table, seat)
    elif table.phase == Phase.FREE_ROAD:
        _offer_free_roads(table, seat, table.free_roads - 1)
    else:
        _pay(table, seat, ROAD_COST)


@inner
def _pass_the_draft_on(table: Table, seat: int) -> None:
    """It goes round in seat order and then back, so the last seat places twice running."""
    table.phase = Phase.DRAFT_SETTLEMENT
    table.last_settlement = NOTHING
    if table.settlements[seat] < rules.OPENING_SETTLEMENTS:
        table.turn = table.to_move = min(seat + 1, table.players - 1)
    elif seat > 0:
        table.turn = table.to_move = seat - 1
    else:
        _begin_turn(table, 0)


@inner
def _offer_free_roads(table: Table, seat: int, roads: int) -> None:
    table.free_roads = roads if roads > 0 and has_room_for_road(table, seat) else 0
    if table.free_roads:
        table.phase = Phase.FREE_ROAD
    else:
        resume_turn(table)


# The roll


@inner
def _roll(table: Table, total: int) -> None:
    table.rolls += 1
    table.has_rolled = True
    if total == 7:
        for seat in range(table.players):
            cards = hand_size(table, seat)
            table.must_discard[seat] = cards // 2 if cards > table.discard_limit else 0
        _call_for_discards(table)
    else:
        _produce(table, total)
        table.phase = Phase.AFTER_ROLL


@inner
def _produce(table: Table, total: int) -> None:
    """Pay what each seat is owed.

    If the bank cannot pay everyone a resource, nobody gets it, unless only one player is owed it:
    they get what is left.
    """
    owed = table.owed
    for place in range(HEXES):
        if table.hex_number[place] != total:
            continue
        for corner in CORNERS_OF[place]:
            if table.building[corner] and place == table.robber:
                table.blocked[table.building_owner[corner]] += table.building[corner]
            elif table.building[corner]:
                resource = table.hex_resource[place]
                owed[resource, table.building_owner[corner]] += table.building[corner]

    for resource in range(RESOURCES):
        claims = 0
        for seat in range(table.players):
            claims += owed[resource, seat]
        if claims == 0:
            continue
        enough = claims <= table.bank[resource]
        for seat in range(table.players):
            if enough or owed[resource, seat] == claims:
                paid = min(owed[resource, seat], table.bank[resource])
                table.bank[resource] -= paid
                table.hand[seat, resource] += paid
                table.collected[seat] += paid
            owed[resource, seat] = 0


@inner
def _call_for_discards(table: Table) -> None:
    """Players discard in turn order, from the roller. Then the roller moves the robber."""
    seat = table.turn
    for _ in range(table.players):
        if table.must_discard[seat]:
            table.to_move = seat
            table.phase = Phase.DISCARD
            return
        seat = next_seat(table, seat)
    table.to_move = table.turn
    table.phase = Phase.ROBBER


@inner
def _discard(table: Table, seat: int, cards: Cards) -> None:
    move_cards(table.hand[seat], table.bank, cards)
    table.discarded[seat] += size(cards)
    table.must_discard[seat] = 0
    _call_for_discards(table)


@inner
def _rob(table: Table, seat: int, place: int, victim: int, stolen: int) -> None:
    table.robber = place
    if victim != NOBODY and hand_size(table, victim) > 0:
        table.stole[seat] += 1
        table.robbed[victim] += 1
        if stolen == NOTHING:
            _steal_unnamed_card(table, seat, victim)
        else:
            move_cards(table.hand[victim], table.hand[seat], some(stolen, 1))
    resume_turn(table)


@inner
def _steal_unnamed_card(table: Table, seat: int, victim: int) -> None:
    """It could be any of the victim's, so one of each resource is no longer known to be there."""
    for resource in range(RESOURCES):
        if table.hand[victim, resource]:
            move_cards(table.hand[victim], table.unseen, some(resource, 1))
            table.unknown_cards[victim] += 1
    table.unknown_cards[victim] -= 1
    table.unknown_cards[seat] += 1


# Development cards


@inner
def _buy(table: Table, seat: int, drawn: int) -> None:
    _pay(table, seat, DEV_CARD_COST)
    table.cards_bought[seat] += 1
    if drawn == NOTHING:
        table.unknown_dev_cards[seat] += 1
        table.new_unknown_dev_cards += 1
    else:
        table.deck[drawn] -= 1
        table.dev_cards[seat, drawn] += 1
        table.new_dev_cards[drawn] += 1


@inner
def _play_card(table: Table, seat: int, action: Action) -> None:
    card = card_played_by(action.kind)
    table.dev_cards[seat, card] -= 1
    table.played[seat, card] += 1
    table.has_played_card = True
    if action.kind == Kind.KNIGHT:
        if table.played[seat, KNIGHT] >= knights_for_army(table):
            table.largest_army = seat
        table.phase = Phase.ROBBER
    elif action.kind == Kind.ROAD_BUILDING:
        _offer_free_roads(table, seat, rules.FREE_ROADS)
    elif action.kind == Kind.YEAR_OF_PLENTY:
        move_cards(table.bank, table.hand[seat], action.take)
        table.from_plenty[seat] += size(action.take)
    elif size(action.take):  # on Colonist, a bot may spend the card and name nothing
        _monopolise(table, seat, commonest(action.take))


@inner
def knights_for_army(table: View) -> int:
    """The knights played with which a player takes Largest Army."""
    if table.largest_army == NOBODY:
        return rules.LARGEST_ARMY
    return int(table.played[table.largest_army, KNIGHT] + 1)


@inner
def _monopolise(table: Table, seat: int, resource: int) -> None:
    for rival in range(table.players):
        if rival != seat:
            held = table.hand[rival, resource]
            move_cards(table.hand[rival], table.hand[seat], some(resource, held))
            table.monopolised[seat] += held
            table.lost_to_monopoly[rival] += held


# Trade


@inner
def _trade_with_bank(table: Table, seat: int, give: Cards, take: Cards) -> None:
    move_cards(table.hand[seat], table.bank, give)
    move_cards(table.bank, table.hand[seat], take)
    table.to_bank[seat] += size(give)
    table.from_bank[seat] += size(take)


@inner
def _offer(table: Table, seat: int, give: Cards, take: Cards) -> None:
    table.offers_made += 1
    _put_on_offer(table, give, take)
    table.to_move = next_seat(table, seat)
    table.phase = Phase.ANSWER_OFFER


@inner
def _put_on_offer(table: Table, give: Cards, take: Cards) -> None:
    for resource in range(RESOURCES):
        table.offer_give[resource] = give[resource]
        table.offer_take[resource] = take[resource]
    for seat in range(table.players):
        table.accepted[seat] = False


@inner
def _answer(table: Table, seat: int, accepts: bool) -> None:
    """Everyone answers in turn. The maker then chooses among those who accept, or withdraws."""
    if table.phase == Phase.ANSWER_OFFER:
        table.accepted[seat] = accepts
        table.to_move = next_seat(table, seat)
        if table.to_move != table.turn:
            return
        for rival in range(table.players):
            if table.accepted[rival]:
                table.phase = Phase.CHOOSE_PARTNER
                return
    table.offers_refused += 1
    _put_on_offer(table, NO_CARDS, NO_CARDS)
    resume_turn(table)


@inner
def _deal(table: Table, seat: int, partner: int, give: Cards, take: Cards) -> None:
    move_cards(table.hand[seat], table.hand[partner], give)
    move_cards(table.hand[partner], table.hand[seat], take)
    table.to_players[seat] += size(give)
    table.from_players[partner] += size(give)
    table.to_players[partner] += size(take)
    table.from_players[seat] += size(take)
    table.offers_refused = 0
    _put_on_offer(table, NO_CARDS, NO_CARDS)
    resume_turn(table)
