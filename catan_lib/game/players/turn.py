"""The planning player's choice in each phase, and above all its turn: cards, purchases, trades."""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind, build, exchange, simple
from catan_lib.game.engine.cards import (
    NO_CARDS,
    RESOURCES,
    ROAD_COST,
    Cards,
    cards_in,
    covers,
    minus,
    plus,
    size,
    some,
)
from catan_lib.game.engine.legal import can_play
from catan_lib.game.engine.table import (
    KNIGHT,
    MONOPOLY,
    MOST_ROADS,
    NOTHING,
    ROAD_BUILDING,
    YEAR_OF_PLENTY,
    Phase,
    Table,
    hand_of,
    points,
)
from catan_lib.game.players.draft import opening_road, opening_settlement
from catan_lib.game.players.hand import (
    after_trading,
    cost_of,
    hand_worth,
    least_missed,
    most_wanted,
    trade_toward,
    worth_kept,
)
from catan_lib.game.players.mind import CITY_ITEM, ITEMS, ROAD, SETTLEMENT_ITEM, Mind
from catan_lib.game.players.plan import WINNING, army_lead, blocked_pips, knight_takes_army, plan
from catan_lib.game.players.rivals import (
    accepts,
    closing_deal,
    held_by_rivals,
    might_accept,
    offer,
    robbery,
)


@inner
def planned_action(table: Table, me: Mind) -> Action:
    seat, phase = table.to_move, table.phase
    if phase == Phase.DRAFT_SETTLEMENT:
        return build(Kind.SETTLEMENT, opening_settlement(table, seat, me))
    if phase == Phase.DRAFT_ROAD:
        return build(Kind.ROAD, opening_road(table, seat, me))
    if phase == Phase.BEFORE_ROLL:
        return simple(Kind.KNIGHT if _knight_before_roll(table, seat, me) else Kind.ROLL)
    if phase == Phase.ANSWER_OFFER and not might_accept(table, seat, me):
        return simple(Kind.DECLINE)

    plan(table, seat, me)
    if phase == Phase.ANSWER_OFFER:
        return simple(Kind.ACCEPT if accepts(table, seat, me) else Kind.DECLINE)
    if phase == Phase.CHOOSE_PARTNER:
        return closing_deal(table, me)
    if phase == Phase.DISCARD:
        return exchange(Kind.DISCARD, _discards(table, seat, me), NO_CARDS)
    if phase == Phase.ROBBER:
        return robbery(table, seat, me)
    if phase == Phase.FREE_ROAD:
        return build(Kind.ROAD, me.place[ROAD])
    return _after_the_roll(table, seat, me)


@inner
def _after_the_roll(table: Table, seat: int, me: Mind) -> Action:
    """Play a card; ask the others for a missing one; buy; and shed cards that a 7 would take."""
    hand = hand_of(table, seat)
    item = _best_purchase(table, seat, me, hand)
    can_pay = item != NOTHING and covers(hand, cost_of(item))
    if item != NOTHING and me.worth[item] >= WINNING:
        return _step_toward(table, seat, me, item)

    action = _best_card(table, seat, me)
    if action.kind != Kind.END:
        return action
    may_offer = me.trades and table.trading and table.offers_made < table.offer_limit
    if may_offer and not (can_pay and _is_first_choice(me, item)):
        action = offer(table, seat, me)
        if action.kind != Kind.END:
            return action
    if item != NOTHING:
        return _step_toward(table, seat, me, item)
    return _shed_cards(table, seat, me)


# Purchases


@inner
def _best_purchase(table: Table, seat: int, me: Mind, hand: Cards) -> int:
    """What to buy now, trading with the bank if need be. NOTHING if it is better to save."""
    best, chosen = worth_kept(table, me, hand), NOTHING
    for item in range(ITEMS):
        if me.worth[item] <= 0:
            continue
        cost = cost_of(item)
        traded = after_trading(table, seat, me, hand, cost)
        if covers(traded, cost):
            worth = me.worth[item] + worth_kept(table, me, minus(traded, cost))
            if item == ROAD:
                worth += _dash_worth(table, seat, me, hand)
            if worth > best:
                best, chosen = worth, item
    return chosen


@inner
def _dash_worth(table: Table, seat: int, me: Mind, hand: Cards) -> float:
    """Extra for a road, if the hand can pay for all those that it takes to win Longest Road."""
    roads = me.roads_to_award
    if roads == 0 or table.roads[seat] + roads > MOST_ROADS:
        return 0.0
    cost = NO_CARDS
    for _ in range(roads):
        cost = plus(cost, ROAD_COST)
    if not covers(after_trading(table, seat, me, hand, cost), cost):
        return 0.0
    wins = points(table, seat) + rules.AWARD_POINTS >= table.target
    return WINNING if wins else float(me.road_dash / roads)


@inner
def _is_first_choice(me: Mind, item: int) -> bool:
    better = 0
    for other in range(ITEMS):
        better += me.profit[other] > me.profit[item]
    return better == 0


@inner
def _step_toward(table: Table, seat: int, me: Mind, item: int) -> Action:
    hand, cost = hand_of(table, seat), cost_of(item)
    if not covers(hand, cost):
        return trade_toward(table, seat, me, hand, cost)
    if item == ROAD:
        return build(Kind.ROAD, me.place[item])
    if item == SETTLEMENT_ITEM:
        return build(Kind.SETTLEMENT, me.place[item])
    return build(Kind.CITY, me.place[item]) if item == CITY_ITEM else simple(Kind.BUY)


# A large hand


@inner
def _shed_cards(table: Table, seat: int, me: Mind) -> Action:
    """Trade with the bank if that costs less than the risk of a 7. Otherwise end the turn."""
    hand, chosen = hand_of(table, seat), simple(Kind.END)
    if size(hand) <= table.discard_limit:
        return chosen
    best = worth_kept(table, me, hand)
    for given in range(RESOURCES):
        give = some(given, table.ratio[seat, given])
        if covers(hand, give):
            supply = minus(cards_in(table.bank), some(given, rules.BANK))
            take = some(most_wanted(me, minus(hand, give), supply), 1)
            worth = worth_kept(table, me, plus(minus(hand, give), take))
            if size(take) and worth > best:
                best, chosen = worth, exchange(Kind.BANK_TRADE, give, take)
    return chosen


@inner
def _discards(table: Table, seat: int, me: Mind) -> Cards:
    hand = hand_of(table, seat)
    for _ in range(table.must_discard[seat]):
        hand = minus(hand, some(least_missed(me, hand, NOTHING), 1))
    return minus(hand_of(table, seat), hand)


# Development cards


@inner
def _knight_before_roll(table: Table, seat: int, me: Mind) -> bool:
    """A knight comes first if it frees one's own hex for the roll, or wins."""
    if not can_play(table, seat, KNIGHT):
        return False
    return bool(blocked_pips(table, seat) > me.hold_knight or _knight_wins(table, seat))


@inner
def _knight_wins(table: Table, seat: int) -> bool:
    near_enough = points(table, seat) + rules.AWARD_POINTS >= table.target
    return bool(near_enough and knight_takes_army(table, seat))


@inner
def _best_card(table: Table, seat: int, me: Mind) -> Action:
    """The card whose gain most exceeds the worth of holding it. It is END if none does."""
    best, chosen = 0.0, simple(Kind.END)
    hand, early = hand_of(table, seat), min(me.future, 1.0)
    if can_play(table, seat, KNIGHT):
        gain = _knight_gain(table, seat, me)
        if gain > best:
            best, chosen = gain, simple(Kind.KNIGHT)
    if can_play(table, seat, ROAD_BUILDING) and me.place[ROAD] != NOTHING:
        gain = me.worth[ROAD] - me.hold_roads * early
        if 0 < me.roads_to_award <= rules.FREE_ROADS:
            gain += me.road_dash
        if gain > best:
            best, chosen = gain, simple(Kind.ROAD_BUILDING)
    if can_play(table, seat, YEAR_OF_PLENTY):
        bank = cards_in(table.bank)
        take = some(most_wanted(me, hand, bank), 1)
        take = plus(take, some(most_wanted(me, plus(hand, take), minus(bank, take)), 1))
        gain = _gain_from(table, seat, me, take) - me.hold_plenty
        if gain > best:
            best, chosen = gain, exchange(Kind.YEAR_OF_PLENTY, NO_CARDS, take)
    if can_play(table, seat, MONOPOLY):
        held = held_by_rivals(table, seat)
        for resource in range(RESOURCES):
            # The rivals lose what I gain, and each is a share of the opposition.
            gain = _gain_from(table, seat, me, some(resource, held[resource]))
            gain += me.card * held[resource] / (table.players - 1)
            gain -= me.hold_monopoly * (1 + early) / 2
            if gain > best:
                best, chosen = gain, exchange(Kind.MONOPOLY, NO_CARDS, some(resource, 1))
    return chosen


@inner
def _knight_gain(table: Table, seat: int, me: Mind) -> float:
    if _knight_wins(table, seat):
        return WINNING
    pips = blocked_pips(table, seat) - me.hold_knight
    spare = table.dev_cards[seat, KNIGHT] > 1
    if spare or (table.largest_army != seat and army_lead(table, seat) >= 0):
        pips += me.army_hurry
    return float(me.pip * pips)


@inner
def _gain_from(table: Table, seat: int, me: Mind, cards: Cards) -> float:
    """What more cards would add this turn, counting a purchase that they make possible."""
    hand = hand_of(table, seat)
    return _worth_now(table, seat, me, plus(hand, cards)) - _worth_now(table, seat, me, hand)


@inner
def _worth_now(table: Table, seat: int, me: Mind, hand: Cards) -> float:
    item = _best_purchase(table, seat, me, hand)
    if item == NOTHING:
        return worth_kept(table, me, hand)
    left = minus(after_trading(table, seat, me, hand, cost_of(item)), cost_of(item))
    return float(me.worth[item] + hand_worth(me, left))
