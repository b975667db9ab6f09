"""A race from turn to turn, for one racer or two. Alone, `other` is a racer with nothing."""

from catan_lib.compiled import kernel
from catan_lib.race import _policy as policy
from catan_lib.race._building import buy, lay_road, set_up, trade_toward
from catan_lib.race._policy import held
from catan_lib.race._scoring import has_won, points
from catan_lib.race.forecasts import HORIZONS, KNIGHT_STAY, LOWEST_TOTAL, ROBBER_STAY, SEVEN
from catan_lib.race.state import (
    AFTER_KNIGHT,
    AFTER_SEVEN,
    CARD_KINDS,
    KNIGHT,
    MOST_ROADS,
    NOTHING,
    PLENTY,
    POINT,
    RESOURCE_COUNT,
    ROAD_BUILDING,
    SEA,
    Record,
)
from catan_lib.rules import FREE_ROADS, PLENTY_CARDS, TOTALS
from catan_lib.simulation import Array


@kernel
def races(
    tables: Array,
    racers: Array,
    totals: Array,
    steal_draws: Array,
    forecasts: Array,
    memories: Array,
) -> None:
    """Play each game's table and two racers forward, in place. `deals.Deal` has the shapes."""
    for game in range(len(totals)):
        table = tables[game]
        set_up(table, racers[game])
        race(table, racers[game], totals[game], steal_draws[game], forecasts, memories[game])
        for seat in range(2):
            racers[game, seat].points = points(table, racers[game, seat])


@kernel
def race(
    table: Record, racers: Array, totals: Array, steal_draws: Array, forecasts: Array, memory: Array
) -> None:
    """Play until a racer wins or the rolls run out."""
    for roll, total in enumerate(totals):
        seat = roll % table.players
        seven_draw, knight_draw = steal_draws[roll, AFTER_SEVEN], steal_draws[roll, AFTER_KNIGHT]
        if seat >= table.racers:
            # A bystander plays no knight, so that draw is free to say whom they rob.
            bystanders_turn(table, racers[0], racers[1], total, seven_draw, knight_draw)
            continue
        me, other = racers[seat], racers[1 - seat]

        played_a_card = False
        if me.cards[KNIGHT]:
            update_forecast(me, forecasts, memory, roll)
            me.turns_with_knight += 1
            if policy.knight_before_roll(table, me, other):
                play_card(table, me, other, KNIGHT, knight_draw)
                played_a_card = True

        for racer in range(table.racers):
            collect_or_discard(table, racers[racer], racers[1 - racer], total)
        update_forecast(me, forecasts, memory, roll + 1)
        if total == SEVEN and table.with_robber:
            move_robber(table, me, other, ROBBER_STAY, seven_draw)
            me.robber_moves += 1

        holds_a_playable_card = me.cards.sum() > me.cards[POINT]
        if holds_a_playable_card and not played_a_card:
            card = policy.card_after_roll(table, me, other)
            if card != NOTHING:
                play_card(table, me, other, card, knight_draw)
        spend(table, me, other)
        for kind in range(CARD_KINDS):
            me.fresh[kind] = 0
        if has_won(table, me):
            me.rolls = roll + 1
            return


@kernel
def bystanders_turn(
    table: Record, racer: Record, bystander: Record, total: int, card_draw: float, whom_draw: float
) -> None:
    """Someone else at a lone racer's table rolls, and robs the racer as often as any other player."""
    collect_or_discard(table, racer, bystander, total)
    if total == SEVEN and table.with_robber:
        robs_the_racer = whom_draw * (table.players - 1) < 1  # one of so many possible victims
        if robs_the_racer:
            move_robber(table, bystander, racer, ROBBER_STAY, card_draw)
        else:
            table.robber = SEA  # it goes to somebody else, and blocks nothing here


@kernel
def update_forecast(me: Record, forecasts: Array, memory: Array, roll: int) -> None:
    """Look up what a racer expects, from what they remember before this roll."""
    if roll < len(memory):
        for horizon in range(HORIZONS):
            for column in range(len(TOTALS)):
                expected = forecasts[me.seat, column, memory[roll, column], horizon]
                me.forecast[horizon, LOWEST_TOTAL + column] = expected


@kernel
def collect_or_discard(table: Record, me: Record, other: Record, total: int) -> None:
    """Take this roll's cards, or on a 7 discard those least needed for the next purchase."""
    if total == SEVEN and held(me) > table.discard_limit:
        item = policy.saving_for(table, me, other)
        for _ in range(held(me) // 2):
            me.hand[policy.most_spare(me, item)] -= 1
            me.discarded += 1
    for place in range(SEA):
        if table.number[place] == total:
            if place == table.robber:
                me.blocked += me.on_hex[place]
            else:
                me.hand[table.resource[place]] += me.on_hex[place]
                me.collected += me.on_hex[place]


@kernel
def move_robber(table: Record, me: Record, other: Record, horizon: int, draw: float) -> None:
    """Move the robber and steal. `draw`, from 0 to 1, picks the card."""
    table.robber = policy.robber_place(table, me, other, horizon)
    if table.robber == SEA:  # alone, the card comes from someone else at the table
        take_from(me, other, int(RESOURCE_COUNT * draw), table.knight_take)
    elif other.on_hex[table.robber] and held(other):
        card = int(draw * held(other))  # its place in their hand, sorted by resource
        resource = 0
        while card >= other.hand[resource]:
            card -= other.hand[resource]
            resource += 1
        take_from(me, other, resource, 1)


@kernel
def take_from(me: Record, other: Record, resource: int, cards: int) -> None:
    me.hand[resource] += cards
    me.taken += cards
    other.hand[resource] -= cards
    other.stolen += cards


@kernel
def play_card(table: Record, me: Record, other: Record, card: int, steal_draw: float) -> None:
    me.cards[card] -= 1
    if card == KNIGHT:
        if table.with_robber:
            move_robber(table, me, other, KNIGHT_STAY, steal_draw)
        me.knights += 1
        if me.knights >= table.army_size and me.knights > other.knights:
            table.army_holder = me.seat
    elif card == ROAD_BUILDING:
        for _ in range(min(FREE_ROADS, MOST_ROADS - me.roads)):
            lay_road(table, me, other)
    elif card == PLENTY:
        for _ in range(PLENTY_CARDS):
            me.hand[policy.most_lacking(me, policy.saving_for(table, me, other))] += 1
            me.collected += 1
    else:
        play_monopoly(table, me, other)


@kernel
def play_monopoly(table: Record, me: Record, other: Record) -> None:
    if table.racers == 1:
        lacking = policy.most_lacking(me, policy.saving_for(table, me, other))
        take_from(me, other, lacking, table.monopoly_take)
    else:
        take_from(me, other, other.hand.argmax(), other.hand.max())


@kernel
def spend(table: Record, me: Record, other: Record) -> None:
    """Buy all that the plan wants and can afford, until I win. If I fear a 7, get rid of cards."""
    over_limit = False
    while not has_won(table, me):
        wanted = policy.saving_for(table, me, other)
        if wanted == NOTHING:
            break
        if policy.cards_missing(me, wanted) <= 0:
            buy(table, me, other, wanted)
            continue
        item = policy.harmless_purchase(table, me, other, wanted)
        if item == NOTHING:
            over_limit |= held(me) > table.discard_limit
            if not policy.spends_down(table, me):
                break
            item = policy.any_purchase(table, me, other)
        if item != NOTHING:
            buy(table, me, other, item)
            continue
        lost = trade_toward(me, wanted)
        me.dumped += lost
        if not lost:
            break
    me.turns_over_limit += over_limit
