"""The rules of the race, for one racer or two. Alone, `other` is a racer with nothing."""

from catan_lib.compiled import kernel
from catan_lib.race import _policy as policy
from catan_lib.race._policy import held
from catan_lib.race._state import (
    AROUND,
    CITY,
    KNIGHT,
    KNIGHT_STAY,
    MOST_ROADS,
    NEAR,
    NOBODY,
    PLENTY,
    POINT,
    ROAD,
    ROAD_BUILDING,
    ROBBER_STAY,
    SEA,
    SETTLEMENT,
    SPOTS,
    Record,
)
from catan_lib.rules import AWARD_POINTS, FREE_ROADS
from catan_lib.simulation import Array
from catan_lib.trade import COST_TABLE, shortfall


@kernel
def raise_building(table: Record, me: Record, spot: int) -> None:
    """Found a settlement, or make it a city."""
    table.size[spot] += 1
    me.settlements += 1 if table.size[spot] == 1 else -1
    me.cities += table.size[spot] == 2
    for side in range(3):
        me.on_hex[AROUND[spot, side]] += 1
    for r in range(5):
        me.pips[r] += table.pips[spot, r]
        me.ratio[r] = min(me.ratio[r], table.ratio[spot, r])


@kernel
def set_up(table: Record, racers: Array) -> None:
    """Put out the given buildings, each with a free road toward the best spot beyond it."""
    given = table.size.copy()
    for spot in range(SPOTS):
        if 0 <= table.owner[spot] < table.racers:
            table.size[spot] = 0
            for _ in range(given[spot]):
                raise_building(table, racers[table.owner[spot]], spot)
    for spot in range(SPOTS):
        if given[spot] and table.owner[spot] < table.racers:
            me, way, best = racers[table.owner[spot]], NOBODY, -1.0
            for near in NEAR[spot]:
                for beyond in NEAR[near]:
                    worth = policy.spot_worth(table, me, beyond) * policy.is_open(table, beyond)
                    if table.owner[near] == NOBODY and worth > best:
                        way, best = near, worth
            if way != NOBODY:
                table.owner[way] = me.seat
            me.roads += 1
            pays = table.opening_cards and spot == table.last_settlement[me.seat]
            for place in AROUND[spot]:
                if pays and table.number[place]:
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
    """Make one bank trade, if a card is lacking and there is enough to spare. Returns its loss."""
    give, take = policy.spare(me, item), policy.needed(me, item, 1)
    if give == NOBODY or me.hand[take] >= COST_TABLE[item, take]:
        return 0
    me.hand[give] -= me.ratio[give]
    me.hand[take] += 1
    me.traded += me.ratio[give] - 1
    return int(me.ratio[give] - 1)


@kernel
def buy(table: Record, me: Record, other: Record, item: int) -> None:
    while trade_toward(me, item):
        pass
    for r in range(5):
        me.hand[r] -= COST_TABLE[item, r]
        me.spent += COST_TABLE[item, r]
    if item == ROAD:
        lay_road(table, me, other)
    elif item == SETTLEMENT:
        raise_building(table, me, me.target)
        me.scouted = other.scouted = False
    elif item == CITY:
        raise_building(table, me, policy.city_spot(table, me))
        me.scouted = False
    else:
        me.cards[table.deck[table.drawn]] += 1
        me.fresh[table.deck[table.drawn]] += 1
        table.drawn += 1


@kernel
def spend(table: Record, me: Record, other: Record) -> None:
    over_limit = False
    while True:
        item = saving_for = policy.wish(table, me, other)
        if item == NOBODY:
            break
        if shortfall(me.hand, COST_TABLE[item], me.ratio) > 0:
            item = policy.side_purchase(table, me, other, saving_for, False)
        if item == NOBODY:
            over_limit |= held(me) > table.discard_limit
            if not policy.spends_down(table, me):
                break
            item = policy.side_purchase(table, me, other, saving_for, True)
        if item != NOBODY:
            buy(table, me, other, item)
            continue
        loss = trade_toward(me, saving_for)
        me.dumped += loss
        if not loss:
            break
    me.turns_over_limit += over_limit


@kernel
def hand_over(me: Record, other: Record, resource: int, cards: int) -> None:
    me.hand[resource] += cards
    me.taken += cards
    other.hand[resource] -= cards
    other.stolen += cards


@kernel
def move_robber(table: Record, me: Record, other: Record, view: int, luck: float) -> None:
    table.robber = policy.robber_place(table, me, other, view)
    if table.robber == SEA:  # alone, the card comes from someone else at the table
        hand_over(me, other, int(5 * luck), table.knight_take)
    elif other.on_hex[table.robber] and held(other):
        card, resource = int(luck * held(other)), 0
        while card >= other.hand[resource]:
            card, resource = card - other.hand[resource], resource + 1
        hand_over(me, other, resource, 1)


@kernel
def play_card(table: Record, me: Record, other: Record, card: int, luck: float) -> None:
    me.cards[card] -= 1
    if card == KNIGHT:
        move_robber(table, me, other, KNIGHT_STAY, luck)
        me.knights += 1
        if me.knights >= table.army_size and me.knights > other.knights:
            table.army_holder = me.seat
    elif card == ROAD_BUILDING:
        for _ in range(min(FREE_ROADS, MOST_ROADS - me.roads)):
            lay_road(table, me, other)
    elif card == PLENTY:
        for _ in range(2):
            me.hand[policy.needed(me, policy.wish(table, me, other), 1)] += 1
            me.collected += 1
    elif table.racers == 1:
        lacking = policy.needed(me, policy.wish(table, me, other), 1)
        hand_over(me, other, lacking, table.monopoly_take)
    else:
        hand_over(me, other, other.hand.argmax(), other.hand.max())


@kernel
def collect(table: Record, me: Record, other: Record, total: int) -> None:
    """Take this roll's cards, or on a 7 discard those least needed for the wish."""
    if total == 7 and held(me) > table.discard_limit:
        saving_for = policy.wish(table, me, other)
        for _ in range(held(me) // 2):
            me.hand[policy.needed(me, saving_for, -1)] -= 1
            me.discarded += 1
    for place in range(SEA):
        if table.number[place] == total:
            if place == table.robber:
                me.blocked += me.on_hex[place]
            else:
                me.hand[table.resource[place]] += me.on_hex[place]
                me.collected += me.on_hex[place]


@kernel
def card_points(table: Record, me: Record) -> int:
    return int(me.cards[POINT] + AWARD_POINTS * (table.army_holder == me.seat))


@kernel
def points(table: Record, me: Record) -> int:
    road = AWARD_POINTS * (table.road_holder == me.seat)
    return int(2 * me.cities + me.settlements + card_points(table, me) + road)


@kernel
def has_won(table: Record, me: Record) -> bool:
    if not me.by_parts:
        return bool(points(table, me) >= table.points)
    built = me.cities >= me.want_cities and me.cities + me.settlements >= me.want_buildings
    road = table.road_holder == me.seat or not me.want_road
    return bool(built and road and card_points(table, me) >= me.want_card_points)


@kernel
def look(me: Record, sights: Array, memory: Array, roll: int) -> None:
    """Take in what a racer expects, from what they remember before this roll."""
    if roll < len(memory):
        for view in range(4):
            for k in range(11):
                me.sight[view, k + 2] = sights[me.seat, k, memory[roll, k], view]


@kernel
def race(
    table: Record, racers: Array, totals: Array, luck: Array, sights: Array, memory: Array
) -> None:
    for roll, total in enumerate(totals):
        seat = roll % table.players
        racing = seat < table.racers
        me, other = (racers[seat], racers[1 - seat]) if racing else (racers[1], racers[0])
        played = False
        if racing and me.cards[KNIGHT]:
            look(me, sights, memory, roll)
            me.turns_with_knight += 1
            played = policy.knight_before_roll(table, me, other)
            if played:
                play_card(table, me, other, KNIGHT, luck[roll, 1])
        for racer in range(table.racers):
            collect(table, racers[racer], racers[1 - racer], total)
        if racing:
            look(me, sights, memory, roll + 1)
        if total == 7 and table.with_robber:
            # Someone else at the table robs a lone racer as often as any other player.
            if racing or luck[roll, 1] * (table.players - 1) < 1:
                move_robber(table, me, other, ROBBER_STAY, luck[roll, 0])
                me.robber_moves += 1
            else:
                table.robber = SEA
        if not racing:
            continue
        if not played and me.cards.sum() > me.cards[POINT]:
            card = policy.card_after_roll(table, me, other)
            if card != NOBODY:
                play_card(table, me, other, card, luck[roll, 1])
        spend(table, me, other)
        for kind in range(5):
            me.fresh[kind] = 0
        if has_won(table, me):
            me.rolls = roll + 1
            return


@kernel
def races(
    tables: Array, racers: Array, totals: Array, luck: Array, sights: Array, memory: Array
) -> None:
    """Play each game's table and two racers forward, in place."""
    for game in range(len(totals)):
        table = tables[game]
        set_up(table, racers[game])
        race(table, racers[game], totals[game], luck[game], sights, memory[game])
        for seat in range(2):
            racers[game, seat].points = points(table, racers[game, seat])
