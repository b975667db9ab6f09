"""The race's rules for putting out pieces, trading with the bank and buying."""

from catan_lib.compiled import kernel
from catan_lib.race import _policy as policy
from catan_lib.race.state import (
    AROUND,
    BYSTANDER,
    CITY,
    NEAR,
    NOBODY,
    NOTHING,
    NOWHERE,
    RESOURCE_COUNT,
    ROAD,
    SETTLEMENT,
    SETTLEMENT_SIZE,
    SPOTS,
    Record,
)
from catan_lib.simulation import Array
from catan_lib.trade import COST_TABLE


@kernel
def raise_building(table: Record, me: Record, spot: int) -> None:
    """Found a settlement, or make it a city."""
    table.size[spot] += 1
    if table.size[spot] == SETTLEMENT_SIZE:
        me.settlements += 1
    else:
        me.settlements -= 1
        me.cities += 1
    for side in range(3):
        me.on_hex[AROUND[spot, side]] += 1
    for resource in range(RESOURCE_COUNT):
        me.pips[resource] += table.pips[spot, resource]
        me.ratio[resource] = min(me.ratio[resource], table.ratio[spot, resource])


@kernel
def set_up(table: Record, racers: Array) -> None:
    """Put out the given buildings, each with a free road, and hand out the opening cards."""
    given = table.size.copy()
    for spot in range(SPOTS):
        if given[spot] and table.owner[spot] != BYSTANDER:
            table.size[spot] = 0  # raise it from nothing, so that its owner's counts follow
            for _ in range(given[spot]):
                raise_building(table, racers[table.owner[spot]], spot)
    for spot in range(SPOTS):
        if given[spot] and table.owner[spot] != BYSTANDER:
            me = racers[table.owner[spot]]
            lay_free_road(table, me, spot)
            if table.opening_cards and spot == table.last_settlement[me.seat]:
                take_opening_cards(table, me, spot)


@kernel
def lay_free_road(table: Record, me: Record, spot: int) -> None:
    """From a building, toward the best open spot two roads away."""
    way, best = NOWHERE, -1.0
    for near in NEAR[spot]:
        for beyond in NEAR[near]:
            worth = policy.spot_worth(table, me, beyond) if policy.is_open(table, beyond) else 0.0
            if table.owner[near] == NOBODY and worth > best:
                way, best = near, worth
    if way != NOWHERE:
        table.owner[way] = me.seat
    me.roads += 1


@kernel
def take_opening_cards(table: Record, me: Record, spot: int) -> None:
    for place in AROUND[spot]:
        if table.number[place]:
            me.hand[table.resource[place]] += 1
            me.collected += 1


@kernel
def lay_road(table: Record, me: Record, other: Record) -> None:
    """Toward the next settlement if the plan wants one. Otherwise it only counts for the award."""
    if policy.item_for(table, me, other, SETTLEMENT) == ROAD:
        table.owner[me.step] = me.seat
    me.roads += 1
    me.scouted = other.scouted = False
    if me.roads >= table.road_length and me.roads > other.roads:
        table.road_holder = me.seat


@kernel
def trade_toward(me: Record, item: int) -> int:
    """Make one bank trade, if a card is lacking and there is enough to spare. Returns cards lost."""
    give = policy.best_to_trade(me, item)
    take = policy.most_lacking(me, item)
    if give == NOTHING or me.hand[take] >= COST_TABLE[item, take]:
        return 0
    me.hand[give] -= me.ratio[give]
    me.hand[take] += 1
    lost = int(me.ratio[give] - 1)
    me.traded += lost
    return lost


@kernel
def buy(table: Record, me: Record, other: Record, item: int) -> None:
    """Trade for what is lacking, pay, and take the item."""
    while trade_toward(me, item):
        pass
    for resource in range(RESOURCE_COUNT):
        me.hand[resource] -= COST_TABLE[item, resource]
        me.spent += COST_TABLE[item, resource]
    if item == ROAD:
        lay_road(table, me, other)
    elif item == SETTLEMENT:
        raise_building(table, me, me.target)
        me.scouted = other.scouted = False
    elif item == CITY:
        raise_building(table, me, policy.city_spot(table, me))
        me.scouted = False
    else:
        card = table.deck[table.drawn]
        table.drawn += 1
        me.cards[card] += 1
        me.fresh[card] += 1
