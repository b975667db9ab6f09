"""Every choice that a racer makes. None of these functions is given the rolls."""

from catan_lib.boards._choices import NEW_RESOURCE_PIPS
from catan_lib.compiled import kernel
from catan_lib.race._state import (
    CARD,
    CITY,
    DECK,
    KNIGHT,
    KNIGHT_STAY,
    MONOPOLY,
    MOST_ROADS,
    MOST_SETTLEMENTS,
    NEAR,
    NEXT_ROLL,
    NOBODY,
    PLENTY,
    POINT,
    ROAD,
    ROAD_BUILDING,
    SEA,
    SETTLEMENT,
    SPOTS,
    TWO_ROLLS,
    Record,
)
from catan_lib.rules import AWARD_POINTS
from catan_lib.trade import COST_TABLE, shortfall

ROAD_PIPS = 2.5  # pips that a spot must have to be worth one more road
FARTHEST = 4  # roads
WORTH_A_MONOPOLY = 3  # cards in a rival's hand


@kernel
def held(me: Record) -> int:
    return int(me.hand[0] + me.hand[1] + me.hand[2] + me.hand[3] + me.hand[4])


@kernel
def spot_worth(table: Record, me: Record, spot: int) -> float:
    """In pips: what it produces, a bonus for new resources, and what its harbor saves."""
    twelfths = 0
    for r in range(5):
        pips, ratio = table.pips[spot, r], min(me.ratio[r], table.ratio[spot, r])
        twelfths += 12 * pips + 12 * NEW_RESOURCE_PIPS * (pips > 0 and me.pips[r] == 0)
        if ratio < me.ratio[r]:
            twelfths += (me.pips[r] + pips) * (12 // ratio - 12 // me.ratio[r])
    return twelfths / 12


@kernel
def is_open(table: Record, spot: int) -> bool:
    near = table.size[NEAR[spot, 0]] + table.size[NEAR[spot, 1]] + table.size[NEAR[spot, 2]]
    return bool(table.size[spot] + near == 0)


@kernel
def scout(table: Record, me: Record) -> None:
    """Choose the next settlement's spot, and the first step toward it."""
    queued, best = 0, -99.0
    me.target, me.distance, me.scouted = NOBODY, 0, True
    for spot in range(SPOTS):
        table.distance[spot] = 0 if table.owner[spot] == me.seat else NOBODY
        if table.owner[spot] == me.seat:
            table.queue[queued], queued = spot, queued + 1
    visited = 0
    while visited < queued:
        spot, visited = table.queue[visited], visited + 1
        distance = table.distance[spot]
        if is_open(table, spot):
            worth = spot_worth(table, me, spot) - ROAD_PIPS * distance
            if worth > best + 1e-9:
                best, me.target = worth, spot
                me.distance, me.step = distance, table.first_step[spot]
        for side in range(3 if distance < min(FARTHEST, MOST_ROADS - me.roads) else 0):
            near = NEAR[spot, side]
            if table.distance[near] == NOBODY and table.owner[near] == NOBODY:
                table.distance[near] = distance + 1
                table.first_step[near] = table.first_step[spot] if distance else near
                table.queue[queued], queued = near, queued + 1


@kernel
def city_spot(table: Record, me: Record) -> int:
    """My settlement with the most pips."""
    best, most = 0, -1
    for spot in range(SPOTS):
        if table.owner[spot] == me.seat and table.size[spot] == 1 and table.pips[spot].sum() > most:
            best, most = spot, table.pips[spot].sum()
    return best


@kernel
def item_for(table: Record, me: Record, other: Record, goal: int) -> int:
    """What to buy next toward a goal, or NOBODY if the plan has no more use for it."""
    if goal == ROAD:
        winnable = table.road_holder != me.seat and max(me.roads, other.roads) < MOST_ROADS
        wanted = me.want_road and winnable
    elif goal == CITY:
        wanted = me.cities < me.want_cities and me.settlements > 0
    elif goal == CARD:
        knights = me.knights + me.cards[KNIGHT]
        army = table.army_holder == me.seat or knights >= max(table.army_size, other.knights + 1)
        in_sight = me.cards[POINT] + AWARD_POINTS * army
        wanted = table.drawn < len(DECK) and in_sight < me.want_card_points
    else:
        if me.cities + me.settlements >= me.want_buildings:
            return NOBODY
        if not me.scouted:
            scout(table, me)
        if me.distance:
            return ROAD
        wanted = me.target != NOBODY and me.settlements < MOST_SETTLEMENTS
    return goal if wanted else NOBODY


@kernel
def wish(table: Record, me: Record, other: Record) -> int:
    """The item to save for: the one with the fewest cards missing, plus its goal's patience."""
    best, least = NOBODY, 1e9
    for goal in (CITY, SETTLEMENT, CARD, ROAD):
        item = item_for(table, me, other, goal)
        if item != NOBODY:
            missing = max(0, shortfall(me.hand, COST_TABLE[item], me.ratio)) + me.patience[goal]
            if goal == ROAD:  # the award is as far off as the roads that it still needs
                missing += max(table.road_length, other.roads + 1) - me.roads - 1
            if missing < least:
                best, least = item, missing
    return best


@kernel
def side_purchase(
    table: Record, me: Record, other: Record, saving_for: int, at_any_cost: bool
) -> int:
    """Something else that the plan wants and, unless `at_any_cost`, that does not delay the wish."""
    short = shortfall(me.hand, COST_TABLE[saving_for], me.ratio)
    for goal in (CITY, SETTLEMENT, CARD, ROAD):
        item = item_for(table, me, other, goal)
        if item == NOBODY or shortfall(me.hand, COST_TABLE[item], me.ratio) > 0:
            continue
        in_hand = True
        for r in range(5):
            me.hand[r] -= COST_TABLE[item, r]
            in_hand &= me.hand[r] >= 0
        harmless = in_hand and shortfall(me.hand, COST_TABLE[saving_for], me.ratio) <= short
        for r in range(5):
            me.hand[r] += COST_TABLE[item, r]
        if harmless or at_any_cost:
            return item
    return NOBODY


@kernel
def needed(me: Record, item: int, sign: int) -> int:
    """The resource most lacking for an item, the scarcer on a tie; with `sign` -1, the most spare."""
    best, most = 0, -1e9
    for r in range(5):
        lack = sign * (COST_TABLE[max(item, 0), r] - me.hand[r] - me.pips[r] / 1000)
        if lack > most and (sign > 0 or me.hand[r] > 0):
            best, most = r, lack
    return best


@kernel
def spare(me: Record, item: int) -> int:
    """The resource to trade away toward an item: the best ratio, then the most to spare."""
    best, most = NOBODY, -1e9
    for r in range(5):
        extra = me.hand[r] - COST_TABLE[item, r]
        if extra >= me.ratio[r] and extra - 1000 * me.ratio[r] > most:
            best, most = r, extra - 1000 * me.ratio[r]
    return best


@kernel
def spends_down(table: Record, me: Record) -> bool:
    """Whether the cards likely to be lost to a 7 before my next spending outweigh my caution."""
    at_risk = held(me) // 2 if held(me) > table.discard_limit else 0
    return bool(me.sight[TWO_ROLLS, 7] * at_risk > me.caution)


@kernel
def harm(table: Record, me: Record, other: Record, place: int, view: int) -> float:
    return float(me.sight[view, table.number[place]]) * int(other.on_hex[place] - me.on_hex[place])


@kernel
def robber_place(table: Record, me: Record, other: Record, view: int) -> int:
    """The hex where the robber does most harm, counting a stolen card. Alone, anywhere else."""
    best, most = SEA, -1e9
    for place in range(SEA if other.settlements + other.cities else 0):
        worth = harm(table, me, other, place, view) + (other.on_hex[place] > 0 and held(other) > 0)
        if place != table.robber and worth > most:
            best, most = place, worth
    return best


@kernel
def swing(table: Record, me: Record, other: Record, view: int) -> float:
    place = robber_place(table, me, other, KNIGHT_STAY)
    return harm(table, me, other, place, view) - harm(table, me, other, table.robber, view)


@kernel
def plays_knight(table: Record, me: Record, other: Record) -> bool:
    """Always toward Largest Army; once it is mine, only for a swing that beats holding the card."""
    if me.cards[KNIGHT] == me.fresh[KNIGHT]:
        return False
    return bool(table.army_holder != me.seat or swing(table, me, other, KNIGHT_STAY) >= me.hold)


@kernel
def knight_before_roll(table: Record, me: Record, other: Record) -> bool:
    """Early if that gains more on this roll than it wastes should my own 7 move the robber anyway."""
    wasted = me.waste * me.sight[NEXT_ROLL, 7]
    return plays_knight(table, me, other) and swing(table, me, other, NEXT_ROLL) > wasted


@kernel
def card_after_roll(table: Record, me: Record, other: Record) -> int:
    saving_for = wish(table, me, other)
    if me.cards[ROAD_BUILDING] > me.fresh[ROAD_BUILDING] and (
        ROAD in (item_for(table, me, other, ROAD), item_for(table, me, other, SETTLEMENT))
    ):
        return ROAD_BUILDING
    if me.cards[PLENTY] > me.fresh[PLENTY] and saving_for != NOBODY:
        return PLENTY
    if me.cards[MONOPOLY] > me.fresh[MONOPOLY] and (
        table.racers == 1 or other.hand.max() >= WORTH_A_MONOPOLY
    ):
        return MONOPOLY
    return KNIGHT if plays_knight(table, me, other) else NOBODY
