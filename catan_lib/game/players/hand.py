"""What a hand is worth: its cards, and the profit on the purchases that it brings near.

Saving, discarding, trading and the use of cards all come from comparing hands by this one measure.
"""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind, exchange, simple
from catan_lib.game.engine.cards import (
    CITY_COST,
    DEV_CARD_COST,
    RESOURCES,
    ROAD_COST,
    SETTLEMENT_COST,
    Cards,
    covers,
    minus,
    plus,
    size,
    some,
)
from catan_lib.game.engine.table import NOTHING, Table
from catan_lib.game.players.mind import CITY_ITEM, ITEMS, ROAD, SETTLEMENT_ITEM, Mind

_USEFUL = (2, 2, 2, 3, 3)  # cards of each resource beyond these are only good for trading
_NO_SEVEN = 1 - rules.PIPS[7] / rules.OUTCOMES


@inner
def cost_of(item: int) -> Cards:
    if item == ROAD:
        return ROAD_COST
    if item == SETTLEMENT_ITEM:
        return SETTLEMENT_COST
    return CITY_COST if item == CITY_ITEM else DEV_CARD_COST


@inner
def hand_worth(me: Mind, hand: Cards) -> float:
    worth = 0.0
    for resource in range(RESOURCES):
        useful = min(hand[resource], _USEFUL[resource])
        spare = hand[resource] - useful
        worth += useful * me.card_worth[resource] + spare * me.card * me.trade_worth[resource]
    best = second = 0.0
    for item in range(ITEMS):
        if me.profit[item] > second:
            near = me.profit[item] / (1 + me.impatience * _wait(me, hand, cost_of(item)))
            best, second = max(best, near), max(second, min(best, near))
    return float(worth + me.saving * (best + me.second_goal * second))


@inner
def _wait(me: Mind, hand: Cards, cost: Cards) -> float:
    """Roughly the rolls until the missing cards arrive. Spare cards stand in for some of them."""
    rolls = by_trade = 0.0
    missing = 0
    for resource in range(RESOURCES):
        short = cost[resource] - hand[resource]
        missing += max(short, 0)
        rolls += max(short, 0) * me.rolls_per_card[resource]
        by_trade += max(-short, 0) * me.trade_worth[resource]
    return rolls * missing / (missing + by_trade + 1e-9)


@inner
def worth_kept(table: Table, me: Mind, hand: Cards) -> float:
    """The worth of a hand that is kept until the next turn, less what a 7 may take of it."""
    worth = hand_worth(me, hand)
    if size(hand) > table.discard_limit:
        safe = 1 - me.outlook[7] / rules.OUTCOMES
        for _ in range(table.players - 1):
            safe *= _NO_SEVEN
        worth -= me.caution * (1 - safe) * (size(hand) // 2) * me.card
    return float(worth)


@inner
def trade_toward(table: Table, seat: int, me: Mind, hand: Cards, cost: Cards) -> Action:
    """The cheapest trade with the bank that brings a missing card. It is END if there is none."""
    wanted = given = NOTHING
    cheapest = 0.0
    for resource in range(RESOURCES):
        ratio = table.ratio[seat, resource]
        if hand[resource] < cost[resource]:
            if cost[resource] - hand[resource] > table.bank[resource]:
                return simple(Kind.END)
            wanted = resource
        elif hand[resource] - cost[resource] >= ratio:
            price = ratio * me.card_worth[resource]
            if given == NOTHING or price < cheapest:
                given, cheapest = resource, price
    if given == NOTHING or wanted == NOTHING:
        return simple(Kind.END)
    return exchange(Kind.BANK_TRADE, some(given, table.ratio[seat, given]), some(wanted, 1))


@inner
def after_trading(table: Table, seat: int, me: Mind, hand: Cards, cost: Cards) -> Cards:
    """The hand after trading with the bank for a purchase, as far as that goes."""
    while not covers(hand, cost):
        trade = trade_toward(table, seat, me, hand, cost)
        if trade.kind == Kind.END:
            break
        hand = plus(minus(hand, trade.give), trade.take)
    return hand


@inner
def least_missed(me: Mind, hand: Cards, kept: int) -> int:
    """The resource of which one card can best be spared, other than `kept`; or NOTHING."""
    best, chosen = 0.0, NOTHING
    for resource in range(RESOURCES):
        if hand[resource] and resource != kept:
            worth = hand_worth(me, minus(hand, some(resource, 1)))
            if chosen == NOTHING or worth > best:
                best, chosen = worth, resource
    return chosen


@inner
def most_wanted(me: Mind, hand: Cards, supply: Cards) -> int:
    """The resource of which one more card adds most, of those in the supply; or NOTHING."""
    best, chosen = 0.0, NOTHING
    for resource in range(RESOURCES):
        if supply[resource] > 0:
            worth = hand_worth(me, plus(hand, some(resource, 1)))
            if chosen == NOTHING or worth > best:
                best, chosen = worth, resource
    return chosen
