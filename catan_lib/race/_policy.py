"""Every choice that a racer makes. None of these functions is given the rolls."""

from math import inf

from catan_lib.boards.drafting import NEW_RESOURCE_PIPS
from catan_lib.compiled import kernel
from catan_lib.race.forecasts import KNIGHT_STAY, NEXT_ROLL, SEVEN, TWO_ROLLS
from catan_lib.race.state import (
    CARD,
    CITY,
    DECK,
    KNIGHT,
    MONOPOLY,
    MOST_ROADS,
    MOST_SETTLEMENTS,
    NEAR,
    NOBODY,
    NOTHING,
    NOWHERE,
    PLENTY,
    POINT,
    RESOURCE_COUNT,
    ROAD,
    ROAD_BUILDING,
    SEA,
    SETTLEMENT,
    SETTLEMENT_SIZE,
    SPOTS,
    Record,
)
from catan_lib.rules import AWARD_POINTS
from catan_lib.trade import COST_TABLE, shortfall

GOALS = (CITY, SETTLEMENT, CARD, ROAD)  # on a tie, the earlier one is preferred
ROAD_PIPS = 2.5  # pips that a spot must have to be worth one more road
FARTHEST = 4  # roads
WORTH_A_MONOPOLY = 3  # cards in a rival's hand
_UNREACHED = -1
_TIE_BREAK = 1 / 1000  # so small that pips never outweigh a card


# Where to build


@kernel
def spot_worth(table: Record, me: Record, spot: int) -> float:
    """In pips: what it produces, a bonus for new resources, and what its harbor saves."""
    twelfths = 0  # every trading ratio divides 12, so that equal spots come out exactly equal
    for resource in range(RESOURCE_COUNT):
        pips = table.pips[spot, resource]
        twelfths += 12 * pips
        if pips > 0 and me.pips[resource] == 0:
            twelfths += 12 * NEW_RESOURCE_PIPS
        if table.ratio[spot, resource] < me.ratio[resource]:
            saved_per_pip = 12 // table.ratio[spot, resource] - 12 // me.ratio[resource]
            twelfths += (me.pips[resource] + pips) * saved_per_pip
    return twelfths / 12


@kernel
def is_open(table: Record, spot: int) -> bool:
    """Whether the distance rule allows a settlement here."""
    near = table.size[NEAR[spot, 0]] + table.size[NEAR[spot, 1]] + table.size[NEAR[spot, 2]]
    return bool(table.size[spot] + near == 0)


@kernel
def scout(table: Record, me: Record) -> None:
    """Choose the next settlement's spot and the first step toward it, by a breadth-first search."""
    queued = 0
    for spot in range(SPOTS):
        table.distance[spot] = _UNREACHED
        if table.owner[spot] == me.seat:
            table.distance[spot] = 0
            table.queue[queued] = spot
            queued += 1

    me.scouted = True
    me.target = NOWHERE
    me.distance = 0
    reach = min(FARTHEST, MOST_ROADS - me.roads)
    best = -inf
    visited = 0
    while visited < queued:
        spot = table.queue[visited]
        visited += 1
        distance = table.distance[spot]
        if is_open(table, spot):
            worth = spot_worth(table, me, spot) - ROAD_PIPS * distance
            if worth > best + 1e-9:
                best = worth
                me.target = spot
                me.distance = distance
                me.step = table.first_step[spot]
        if distance >= reach:
            continue
        for side in range(3):
            near = NEAR[spot, side]
            if table.distance[near] == _UNREACHED and table.owner[near] == NOBODY:
                table.distance[near] = distance + 1
                table.first_step[near] = table.first_step[spot] if distance else near
                table.queue[queued] = near
                queued += 1


@kernel
def city_spot(table: Record, me: Record) -> int:
    """My settlement with the most pips."""
    best, most = NOWHERE, -1
    for spot in range(SPOTS):
        mine = table.owner[spot] == me.seat and table.size[spot] == SETTLEMENT_SIZE
        if mine and table.pips[spot].sum() > most:
            best, most = spot, table.pips[spot].sum()
    return best


# What to buy


@kernel
def item_for(table: Record, me: Record, other: Record, goal: int) -> int:
    """What to buy next toward a goal, or NOTHING if the plan has no more use for it."""
    if goal == ROAD:
        winnable = table.road_holder != me.seat and max(me.roads, other.roads) < MOST_ROADS
        wanted = me.want_road and winnable
    elif goal == CITY:
        wanted = me.cities < me.want_cities and me.settlements > 0
    elif goal == CARD:
        knights = me.knights + me.cards[KNIGHT]
        army = table.army_holder == me.seat or knights >= max(table.army_size, other.knights + 1)
        assured_points = me.cards[POINT] + AWARD_POINTS * army
        wanted = table.drawn < len(DECK) and assured_points < me.want_card_points
    else:
        if me.cities + me.settlements >= me.want_buildings:
            return NOTHING
        if not me.scouted:
            scout(table, me)
        if me.distance > 0:  # the spot is not reached yet
            return ROAD
        wanted = me.target != NOWHERE and me.settlements < MOST_SETTLEMENTS
    return goal if wanted else NOTHING


@kernel
def cards_missing(me: Record, item: int) -> int:
    """After trading all spare cards. The item can be bought if this is 0 or less."""
    return shortfall(me.hand, COST_TABLE[item], me.ratio)


@kernel
def saving_for(table: Record, me: Record, other: Record) -> int:
    """The item with the fewest cards missing, once its goal's patience is added."""
    best, least = NOTHING, inf
    for goal in GOALS:
        item = item_for(table, me, other, goal)
        if item != NOTHING:
            missing = max(0, cards_missing(me, item)) + me.patience[goal]
            if goal == ROAD:  # the award is as far off as the roads that it still needs
                missing += max(table.road_length, other.roads + 1) - me.roads - 1
            if missing < least:
                best, least = item, missing
    return best


@kernel
def harmless_purchase(table: Record, me: Record, other: Record, wanted: int) -> int:
    """An item of the plan that takes no trade and does not delay the `wanted` one, or NOTHING."""
    missing_now = cards_missing(me, wanted)
    for goal in GOALS:
        item = item_for(table, me, other, goal)
        if item == NOTHING or cards_missing(me, item) > 0:
            continue
        # Pay for it, look, and take the cards back.
        needs_a_trade = False
        for resource in range(RESOURCE_COUNT):
            me.hand[resource] -= COST_TABLE[item, resource]
            needs_a_trade |= me.hand[resource] < 0
        harmless = not needs_a_trade and cards_missing(me, wanted) <= missing_now
        for resource in range(RESOURCE_COUNT):
            me.hand[resource] += COST_TABLE[item, resource]
        if harmless:
            return item
    return NOTHING


@kernel
def any_purchase(table: Record, me: Record, other: Record) -> int:
    """An item of the plan that can be bought now, whatever trades it takes, or NOTHING."""
    for goal in GOALS:
        item = item_for(table, me, other, goal)
        if item != NOTHING and cards_missing(me, item) <= 0:
            return item
    return NOTHING


# Which cards to take and to part with


@kernel
def held(me: Record) -> int:
    """Resource cards in hand."""
    cards = 0
    for resource in range(RESOURCE_COUNT):
        cards += me.hand[resource]
    return cards


@kernel
def lack(me: Record, item: int, resource: int) -> float:
    """Cards short of an item's cost, or of a road's for NOTHING. Fewer pips break a tie."""
    cost = COST_TABLE[ROAD if item == NOTHING else item, resource]
    return float(cost - me.hand[resource] - me.pips[resource] * _TIE_BREAK)


@kernel
def most_lacking(me: Record, item: int) -> int:
    """The resource to take toward an item."""
    best, most = NOTHING, -inf
    for resource in range(RESOURCE_COUNT):
        if lack(me, item, resource) > most:
            best, most = resource, lack(me, item, resource)
    return best


@kernel
def most_spare(me: Record, item: int) -> int:
    """The resource in hand to discard, while saving for an item."""
    best, least = NOTHING, inf
    for resource in range(RESOURCE_COUNT):
        if me.hand[resource] > 0 and lack(me, item, resource) < least:
            best, least = resource, lack(me, item, resource)
    return best


@kernel
def best_to_trade(me: Record, item: int) -> int:
    """The resource to trade away toward an item: the best ratio, then the most to spare."""
    best, best_spare = NOTHING, 0
    for resource in range(RESOURCE_COUNT):
        spare = me.hand[resource] - COST_TABLE[item, resource]
        ratio = me.ratio[resource]
        if spare < ratio:
            continue
        cheaper = best == NOTHING or ratio < me.ratio[best]
        if cheaper or (ratio == me.ratio[best] and spare > best_spare):
            best, best_spare = resource, spare
    return best


@kernel
def spends_down(table: Record, me: Record) -> bool:
    """Whether the cards likely to be lost to a 7 before my next spending outweigh my caution."""
    at_risk = held(me) // 2 if held(me) > table.discard_limit else 0
    # Everyone rolls once before then. A forecast looks two rolls ahead, which suits a duel.
    no_seven = (1.0 - me.forecast[TWO_ROLLS, SEVEN]) ** (table.players / 2)
    return bool((1 - no_seven) * at_risk > me.caution)


# The robber and the development cards


@kernel
def harm(table: Record, me: Record, other: Record, place: int, horizon: int) -> float:
    """The cards that the robber on a hex would block for my rival, less those it would for me."""
    times_rolled = float(me.forecast[horizon, table.number[place]])
    return times_rolled * int(other.on_hex[place] - me.on_hex[place])


@kernel
def robber_place(table: Record, me: Record, other: Record, horizon: int) -> int:
    """The hex where the robber does most harm, counting a stolen card. With no rival, the SEA."""
    if other.settlements + other.cities == 0:
        return SEA
    best, most = SEA, -inf
    for place in range(SEA):
        can_steal = other.on_hex[place] > 0 and held(other) > 0
        worth = harm(table, me, other, place, horizon) + can_steal
        if place != table.robber and worth > most:
            best, most = place, worth
    return best


@kernel
def swing(table: Record, me: Record, other: Record, horizon: int) -> float:
    """The harm that a knight would add, in cards, by moving the robber from where it stands."""
    if not table.with_robber:
        return 0.0
    place = robber_place(table, me, other, KNIGHT_STAY)
    return harm(table, me, other, place, horizon) - harm(table, me, other, table.robber, horizon)


@kernel
def can_play(me: Record, card: int) -> bool:
    """Whether I hold such a card from an earlier turn."""
    return bool(me.cards[card] > me.fresh[card])


@kernel
def plays_knight(table: Record, me: Record, other: Record) -> bool:
    """Always toward Largest Army; once it is mine, only for a swing that beats holding the card."""
    if not can_play(me, KNIGHT):
        return False
    return bool(table.army_holder != me.seat or swing(table, me, other, KNIGHT_STAY) >= me.hold)


@kernel
def knight_before_roll(table: Record, me: Record, other: Record) -> bool:
    """Early if that gains more on this roll than it wastes should my own 7 move the robber anyway."""
    wasted = me.waste * me.forecast[NEXT_ROLL, SEVEN]
    return plays_knight(table, me, other) and swing(table, me, other, NEXT_ROLL) > wasted


@kernel
def card_after_roll(table: Record, me: Record, other: Record) -> int:
    """The development card to play, or NOTHING."""
    if can_play(me, ROAD_BUILDING):
        for goal in (ROAD, SETTLEMENT):
            if item_for(table, me, other, goal) == ROAD:
                return ROAD_BUILDING
    if can_play(me, PLENTY) and saving_for(table, me, other) != NOTHING:
        return PLENTY
    if can_play(me, MONOPOLY) and (table.racers == 1 or other.hand.max() >= WORTH_A_MONOPOLY):
        return MONOPOLY
    return KNIGHT if plays_knight(table, me, other) else NOTHING
