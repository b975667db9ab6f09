"""The plan: the best road, settlement, city and development card to be had, and their worth."""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.cards import RESOURCES, cards_in, size
from catan_lib.game.engine.effects import knights_for_army
from catan_lib.game.engine.island import CORNERS, CORNERS_OF, EDGE_COUNT, EDGES_AT, PIPS_OF, across
from catan_lib.game.engine.roads import can_build_from, has_rival, trail_with
from catan_lib.game.engine.table import (
    KNIGHT,
    MOST_CITIES,
    MOST_ROADS,
    MOST_SETTLEMENTS,
    NOBODY,
    NOTHING,
    POINT_CARD,
    SEATS,
    SETTLEMENT,
    Table,
    deck_size,
    dev_cards_held,
    points,
    points_shown,
)
from catan_lib.game.players.hand import cost_of
from catan_lib.game.players.mind import CITY_ITEM, DEV_CARD, ITEMS, ROAD, SETTLEMENT_ITEM, Mind
from catan_lib.game.players.sites import pips_gained, price_pips

WINNING = 20.0  # added to whatever wins the game
_OFF_PLAN = 0.3  # what is left of a purchase's worth if the victory aimed for does not need it


@inner
def plan(table: Table, seat: int, me: Mind) -> None:
    """Bring the plan up to date. It does not depend on the hand, so most of it often stands."""
    if me.planned_at != _stamp(table, seat):
        me.planned_at = _stamp(table, seat)
        price_pips(table, seat, me)
        _price_cards(table, seat, me)
        for item in range(ITEMS):
            me.worth[item], me.place[item] = 0.0, NOTHING
        for corner in range(CORNERS):
            me.site_worth[corner] = -1.0
        sites_in_reach = _plan_buildings(table, seat, me)
        _plan_road(table, seat, me, sites_in_reach)
    me.worth[DEV_CARD] = _dev_card_worth(table, seat, me) if deck_size(table) else 0.0
    for item in range(ITEMS):
        cost = cost_of(item)
        me.profit[item] = me.worth[item]
        for resource in range(RESOURCES):
            me.profit[item] -= cost[resource] * me.card_worth[resource]


@inner
def _stamp(table: Table, seat: int) -> int:
    """A number that changes whenever a piece is placed, or the score that a seat knows does."""
    steps = 1 + table.dev_cards[seat, POINT_CARD]
    for player in range(table.players):
        steps += table.roads[player] + table.settlements[player] + 2 * table.cities[player]
    # Steps only ever grow. The army can change hands without one, so it gets the last digit.
    return int(steps * (SEATS + 1) + table.largest_army)


@inner
def _price_cards(table: Table, seat: int, me: Mind) -> None:
    by_trade = 0.0
    for resource in range(RESOURCES):
        me.trade_worth[resource] = 1 / table.ratio[seat, resource]
        by_trade += table.pips[seat, resource] * me.trade_worth[resource]
    for resource in range(RESOURCES):
        pips = table.pips[seat, resource]
        scarcity = 1 + me.scarce_card / (1 + pips / 3)
        me.card_worth[resource] = me.card * me.pip_worth[resource] * scarcity
        # About half of the other cards are spare, and can be traded for this one.
        others = by_trade - pips * me.trade_worth[resource]
        me.rolls_per_card[resource] = rules.OUTCOMES / (pips + others / 2 + 0.1)


@inner
def _consider(me: Mind, item: int, place: int, worth: float) -> None:
    if worth > me.worth[item] or me.place[item] == NOTHING:
        me.worth[item], me.place[item] = worth, place


@inner
def _if_it_wins(table: Table, seat: int, new_points: int) -> float:
    return WINNING if points(table, seat) + new_points >= table.target else 0.0


# Settlements and cities


@inner
def _plan_buildings(table: Table, seat: int, me: Mind) -> int:
    """Find the best settlement and city, and count the sites that need no more roads."""
    sites = 0
    out_of_pieces = table.settlements[seat] == MOST_SETTLEMENTS
    for corner in range(CORNERS):
        if table.reached[seat, corner] and not table.crowded[corner]:
            sites += 1
            if not out_of_pieces:
                worth = _site_worth(table, seat, me, corner)
                worth += me.block * _rivals_near(table, seat, corner)
                _consider(me, SETTLEMENT_ITEM, corner, worth)
        elif _can_upgrade(table, seat, corner):
            worth = me.city + me.pip * me.future * pips_gained(table, seat, me, corner)
            worth += me.last_piece * out_of_pieces
            if table.cities[seat] >= me.most_cities:
                worth *= _OFF_PLAN
            _consider(me, CITY_ITEM, corner, worth + _if_it_wins(table, seat, 1))
    return sites + int(out_of_pieces)


@inner
def _can_upgrade(table: Table, seat: int, corner: int) -> bool:
    is_mine = table.building_owner[corner] == seat and table.building[corner] == SETTLEMENT
    return bool(is_mine and table.cities[seat] < MOST_CITIES)


@inner
def _site_worth(table: Table, seat: int, me: Mind, corner: int) -> float:
    if table.crowded[corner]:
        return 0.0
    if me.site_worth[corner] < 0:
        worth = me.settlement + me.pip * me.future * pips_gained(table, seat, me, corner)
        if table.settlements[seat] + table.cities[seat] >= me.most_buildings:
            worth *= _OFF_PLAN
        holder = table.longest_road
        if holder != NOBODY and holder != seat and table.reached[holder, corner] >= 2:
            worth += me.cut
        me.site_worth[corner] = worth + _if_it_wins(table, seat, 1)
    return float(me.site_worth[corner])


@inner
def _rivals_near(table: Table, seat: int, corner: int) -> bool:
    """Whether a rival's road has reached this site, or a free one beside it."""
    for rival in range(table.players):
        if rival == seat:
            continue
        if table.reached[rival, corner]:
            return True
        for edge in EDGES_AT[corner]:
            beside = across(edge, corner)
            if table.reached[rival, beside] and not table.crowded[beside]:
                return True
    return False


# Roads


@inner
def _plan_road(table: Table, seat: int, me: Mind, sites_in_reach: int) -> None:
    """A road is worth the site that it leads to, and what it does for Longest Road."""
    me.roads_to_award = 0
    if table.roads[seat] == MOST_ROADS:
        return
    to_beat = rules.LONGEST_ROAD - 1
    for rival in range(table.players):
        if rival != seat:
            to_beat = max(to_beat, table.road_length[rival])
    length, for_a_site = table.road_length[seat], me.road * me.spare_site**sites_in_reach
    can_win_award = length + 2 * (MOST_ROADS - table.roads[seat]) > to_beat

    for corner in range(CORNERS):
        if not can_build_from(table, seat, corner):
            continue
        for way in range(EDGE_COUNT[corner]):
            edge = EDGES_AT[corner, way]
            if table.road_owner[edge] != NOBODY:
                continue
            end = across(edge, corner)
            worth = for_a_site * _prospect(table, seat, me, edge, end)
            longer = trail_with(table, seat, edge) if can_win_award else 0
            if longer > length:
                dead_end = not _leads_on(table, seat, edge, end)
                worth += _award_worth(table, seat, me, longer, to_beat, dead_end)
            if worth > me.worth[ROAD] or me.place[ROAD] == NOTHING:
                me.worth[ROAD], me.place[ROAD] = worth, edge
                chasing = longer > length and table.longest_road != seat
                # This road, and then as many more as it takes to be one longer than `to_beat`.
                me.roads_to_award = max(to_beat + 2 - longer, 1) if chasing else 0


@inner
def _leads_on(table: Table, seat: int, edge: int, end: int) -> bool:
    if not has_rival(table, seat, end):
        for onward in EDGES_AT[end]:
            if onward != edge and table.road_owner[onward] == NOBODY:
                return True
    return False


@inner
def _prospect(table: Table, seat: int, me: Mind, edge: int, end: int) -> float:
    """The best site at the end of this road or up to two roads beyond, less for each road."""
    if table.reached[seat, end] or table.building[end]:
        return 0.0
    best = _prospect_at(table, seat, me, end)
    for second in EDGES_AT[end]:
        next_end = across(second, end)
        if second == edge or not _is_open_way(table, seat, second, next_end):
            continue
        best = max(best, me.far_site * _prospect_at(table, seat, me, next_end))
        for third in EDGES_AT[next_end]:
            last_end = across(third, next_end)
            if third != second and _is_open_way(table, seat, third, last_end):
                best = max(best, me.far_site**2 * _prospect_at(table, seat, me, last_end))
    return best


@inner
def _is_open_way(table: Table, seat: int, edge: int, end: int) -> bool:
    is_free = table.road_owner[edge] == NOBODY and not table.building[end]
    return bool(is_free and not table.reached[seat, end])


@inner
def _prospect_at(table: Table, seat: int, me: Mind, corner: int) -> float:
    worth = _site_worth(table, seat, me, corner)
    if worth > 0 and _rivals_near(table, seat, corner):
        worth *= me.contested
    return worth


@inner
def _award_worth(
    table: Table, seat: int, me: Mind, longer: int, to_beat: int, dead_end: bool
) -> float:
    """What it is worth to make the road this long. The step that takes the award counts most."""
    worth = 0.0
    for length in range(table.road_length[seat], longer):
        worth += _race_worth(length - to_beat, me.road_behind, me.road_ahead)
    worth *= me.longest_road * (1 - (1 - me.road_early) * min(me.future, 1.0))
    if table.longest_road != NOBODY and table.longest_road != seat:
        worth *= 1 + me.take_award * points_shown(table, table.longest_road) / table.target
    if dead_end:
        worth *= me.road_ahead if longer > to_beat else 0.0
    if longer > to_beat and table.longest_road != seat:
        worth += _if_it_wins(table, seat, rules.AWARD_POINTS)
    return float(worth)


@inner
def _race_worth(lead: float, behind: float, ahead: float) -> float:
    """The share of an award that one more step is worth: all when level, less either way."""
    return float(behind**-lead if lead < 0 else ahead**lead)


# Development cards


@inner
def army_lead(table: Table, seat: int) -> float:
    """My knights, played or held, less those that I must expect to have to beat."""
    to_beat = rules.LARGEST_ARMY - 1.0
    for rival in range(table.players):
        if rival != seat:
            to_beat = max(to_beat, table.played[rival, KNIGHT] + dev_cards_held(table, rival) / 3)
    return float(table.played[seat, KNIGHT] + table.dev_cards[seat, KNIGHT] - to_beat)


@inner
def blocked_pips(table: Table, seat: int) -> int:
    pips = 0
    if table.robber != NOTHING:
        for corner in CORNERS_OF[table.robber]:
            if table.building_owner[corner] == seat:
                pips += table.building[corner] * PIPS_OF[table.hex_number[table.robber]]
    return pips


@inner
def _dev_card_worth(table: Table, seat: int, me: Mind) -> float:
    early = min(me.future, 1.0)
    worth = early * me.dev_card + (1 - early) * me.late_dev_card
    worth += me.largest_army * _race_worth(army_lead(table, seat), me.army_behind, me.army_ahead)
    if table.dev_cards[seat, KNIGHT] == 0:
        worth += me.unblock * blocked_pips(table, seat)
    held = table.dev_cards[seat, POINT_CARD]
    if held + rules.AWARD_POINTS * (table.largest_army == seat) >= me.most_card_points:
        worth *= _OFF_PLAN

    # The chance of a point is judged from the cards that this seat has not seen.
    unseen = deck_size(table)
    for rival in range(table.players):
        if rival != seat:
            unseen += dev_cards_held(table, rival)
    chance = (table.full_deck[POINT_CARD] - held) / unseen
    return float(worth + me.gamble * chance * _if_it_wins(table, seat, 1))


@inner
def knight_takes_army(table: Table, seat: int) -> bool:
    enough = table.played[seat, KNIGHT] + 1 >= knights_for_army(table)
    return bool(enough and table.largest_army != seat)


@inner
def all_pips(table: Table, seat: int) -> int:
    return size(cards_in(table.pips[seat]))
