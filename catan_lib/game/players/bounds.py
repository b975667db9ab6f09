"""Quick tests that spare the search for a win nearly all its work. A "no" is never wrong."""

from typing import NamedTuple

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.cards import (
    CITY_COST,
    DEV_CARD_COST,
    NO_CARDS,
    RESOURCES,
    ROAD_COST,
    SETTLEMENT_COST,
    Cards,
    beyond,
    cards_in,
    minus,
    plus,
    size,
    some,
    times,
)
from catan_lib.game.engine.island import CORNERS, EDGES, ENDS
from catan_lib.game.engine.pieces import ratio_with
from catan_lib.game.engine.roads import can_build_from, road_to_beat, trail_from
from catan_lib.game.engine.table import (
    KNIGHT,
    MONOPOLY,
    MOST_CITIES,
    MOST_ROADS,
    MOST_SETTLEMENTS,
    NOBODY,
    POINT_CARD,
    ROAD_BUILDING,
    YEAR_OF_PLENTY,
    Table,
    View,
    hand_of,
    points,
)
from catan_lib.game.players.sight import held_by_rivals, may_play, my_hand, my_points

_CHEAPEST_POINT = rules.PRICES["dev_card"]
_ROAD_PRICE = rules.PRICES["road"]
_SETTLEMENT_PRICE = rules.PRICES["settlement"]
_ENDS = (1 << ENDS).sum(axis=1)  # a bit for each end of an edge


class _Room(NamedTuple):
    """The most that settlements within some roads' reach could bring."""

    sites: int
    ratios: Cards  # with their harbors
    to_beat: int  # for Longest Road, leaving out the rivals whose roads they would cut


@inner
def is_near_a_win(view: View) -> bool:
    """Whether there are enough cards, whatever their kinds."""
    seat, cards = view.to_move, size(my_hand(view))
    most = my_points(view)
    if may_play(view, KNIGHT) and view.largest_army != seat:
        most += rules.AWARD_POINTS
    if may_play(view, MONOPOLY):
        cards += max(held_by_rivals(view))
    if may_play(view, YEAR_OF_PLENTY):
        cards += rules.PLENTY_CARDS
    roads = cards // _ROAD_PRICE + max(
        view.free_roads, rules.FREE_ROADS * may_play(view, ROAD_BUILDING)
    )
    can_cut = cards >= _SETTLEMENT_PRICE
    if view.longest_road != seat and (
        can_cut or view.roads[seat] + roads > road_to_beat(view, seat)
    ):
        most += rules.AWARD_POINTS
    return most + cards // _CHEAPEST_POINT >= view.target


@inner
def might_win(table: Table, purchases: int) -> bool:
    """Whether so many purchases could bring enough points, if each road served every purpose."""
    hand = hand_of(table, table.to_move) if table.has_rolled else NO_CARDS
    short = table.target - points(table, table.to_move)
    for cards in range(min(table.deck[POINT_CARD], purchases) + 1):
        left = minus(hand, times(DEV_CARD_COST, cards))
        if _might_build(table, hand, left, short - cards, purchases - cards):
            return True
    return False


@inner
def _might_build(table: Table, whole_hand: Cards, hand: Cards, short: int, purchases: int) -> bool:
    """`hand` is what the cards bought leave. They can wait for a harbor, so it may be in debt."""
    seat = table.to_move
    now = room = _Room(0, cards_in(table.ratio[seat]), road_to_beat(table, seat))

    for roads in range(min(MOST_ROADS - table.roads[seat], purchases) + 1):
        for_roads = times(ROAD_COST, max(roads - table.free_roads, 0))
        if not _can_pay(whole_hand, for_roads, room.ratios):
            break
        if _can_pay(whole_hand, plus(for_roads, SETTLEMENT_COST), room.ratios):
            room = _room_within(table, roads)
        left = minus(hand, for_roads)
        for settlements in range(min(room.sites, purchases - roads) + 1):
            then = room if settlements else now
            cities = _most_cities(table, left, then.ratios, settlements)
            if cities < 0:
                continue
            gained = settlements + min(cities, purchases - roads - settlements)
            if gained >= short:
                return True
            award_would_do = table.longest_road != seat and gained + rules.AWARD_POINTS >= short
            if award_would_do and _could_pass(table, roads, then.to_beat):
                return True
    return False


@inner
def _most_cities(table: Table, hand: Cards, ratios: Cards, settlements: int) -> int:
    """The cities that can be had as well as so many new settlements. It is -1 if those cannot."""
    seat, left = table.to_move, minus(hand, times(SETTLEMENT_COST, settlements))
    standing = table.settlements[seat] + settlements
    pieces, cities = min(standing, MOST_CITIES - table.cities[seat]), -1
    while cities < pieces and _can_pay(left, times(CITY_COST, cities + 1), ratios):
        cities += 1
    return cities if standing - cities <= MOST_SETTLEMENTS else -1


@inner
def _could_pass(table: Table, roads: int, to_beat: int) -> bool:
    seat = table.to_move
    if table.road_length[seat] > to_beat:
        return True
    if roads > 0 and table.roads[seat] + roads > to_beat:
        for corner in range(CORNERS):
            if trail_from(table, seat, corner, roads, to_beat + 1) > to_beat:
                return True
    return False


@inner
def _room_within(table: Table, roads: int) -> _Room:
    seat, reached = table.to_move, 0  # a bit for each corner
    for corner in range(CORNERS):
        reached |= int(can_build_from(table, seat, corner)) << corner
    for _ in range(roads):
        before = reached
        for edge in range(EDGES):
            if table.road_owner[edge] == NOBODY and before & _ENDS[edge]:
                reached |= _ENDS[edge]

    sites, ratios, cut = 0, cards_in(table.ratio[seat]), 0  # `cut` has a bit for each rival
    for corner in range(CORNERS):
        if reached >> corner & 1 and not table.crowded[corner]:
            sites += 1
            for resource in range(RESOURCES):
                better = ratios[resource] - ratio_with(table, seat, resource, table.harbor[corner])
                ratios = minus(ratios, some(resource, max(better, 0)))
            for rival in range(table.players):
                cut |= int(table.reached[rival, corner] >= 2) << rival

    to_beat = rules.LONGEST_ROAD - 1
    for rival in range(table.players):
        if rival != seat and not cut >> rival & 1:
            to_beat = max(to_beat, table.road_length[rival])
    return _Room(sites, ratios, to_beat)


@inner
def trades_in(cards: Cards, ratios: Cards) -> Cards:
    """How many trades with the bank the cards of each resource would pay for."""
    trades = NO_CARDS
    for resource in range(RESOURCES):
        if cards[resource] >= ratios[resource]:
            trades = plus(trades, some(resource, cards[resource] // ratios[resource]))
    return trades


@inner
def _can_pay(hand: Cards, cost: Cards, ratios: Cards) -> bool:
    return size(trades_in(beyond(hand, cost), ratios)) >= size(beyond(cost, hand))
