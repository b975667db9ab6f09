"""What a hand is worth: its cards, and the profit on the goals that it brings near.

Saving, discarding, trading and the use of cards all come from comparing hands by this one measure.
"""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind, cost_of, exchange, simple
from catan_lib.game.engine.cards import (
    RESOURCES,
    ROAD_COST,
    Cards,
    covers,
    minus,
    plus,
    size,
    some,
    times,
)
from catan_lib.game.engine.table import NOTHING, View
from catan_lib.game.players.mind import DASH, FIRST_PURCHASE, GOALS, Mind
from catan_lib.game.players.sight import bank

_USEFUL = (2, 2, 2, 3, 3)  # cards of each resource beyond these are only good for trading
_NO_SEVEN = 1 - rules.PIPS[7] / rules.OUTCOMES


@inner
def cost_of_goal(me: Mind, goal: int) -> Cards:
    if goal == DASH:
        return times(ROAD_COST, me.notes.dash_roads)
    return cost_of(FIRST_PURCHASE[goal])


@inner
def hand_worth(me: Mind, hand: Cards) -> float:
    notes, weights, worth = me.notes, me.weights, 0.0
    for resource in range(RESOURCES):
        useful = min(hand[resource], _USEFUL[resource])
        worth += useful * notes.card_worth[resource]
        worth += (hand[resource] - useful) * weights.card * notes.trade_worth[resource]
    best = second = 0.0
    for goal in range(GOALS):
        if notes.profit[goal] > second:
            near = notes.profit[goal] * _nearness(me, hand, cost_of_goal(me, goal))
            best, second = max(best, near), max(second, min(best, near))
    return float(worth + weights.saving * (best + weights.second_goal * second))


@inner
def _nearness(me: Mind, hand: Cards, cost: Cards) -> float:
    """It is 1 if the hand can pay, and falls with the rolls until the missing cards arrive.

    Spare cards stand in for their share of those.
    """
    rolls = missing = by_trade = 0.0
    for resource in range(RESOURCES):
        short = float(cost[resource] - hand[resource])
        missing += max(short, 0.0)
        rolls += max(short, 0.0) * me.notes.rolls_per_card[resource]
        by_trade += max(-short, 0.0) * me.notes.trade_worth[resource]
    cards = missing + by_trade + 1e-9
    return cards / (cards + me.weights.impatience * rolls * missing)


@inner
def worth_kept(view: View, me: Mind, hand: Cards) -> float:
    """The worth of a hand that is kept until the next turn, less what a 7 may take of it."""
    worth = hand_worth(me, hand)
    if size(hand) > view.discard_limit:
        safe = 1 - me.notes.outlook[7] / rules.OUTCOMES
        for _ in range(view.players - 1):
            safe *= _NO_SEVEN
        worth -= me.weights.caution * (1 - safe) * (size(hand) // 2) * me.weights.card
    return float(worth)


@inner
def best_purchase(view: View, me: Mind, hand: Cards) -> int:
    """The goal to meet now, trading with the bank if need be. NOTHING if it is better to save."""
    best, chosen = 0.0, NOTHING
    for goal in range(GOALS):
        cost = cost_of_goal(me, goal)
        if me.notes.worth[goal] <= 0 or size(cost) > size(hand):
            continue
        traded = after_trading(view, me, hand, cost)
        if covers(traded, cost):
            worth = me.notes.worth[goal] + worth_kept(view, me, minus(traded, cost))
            if chosen == NOTHING or worth > best:
                best, chosen = worth, goal
    return chosen if chosen != NOTHING and best > worth_kept(view, me, hand) else NOTHING


@inner
def trade_toward(view: View, me: Mind, hand: Cards, cost: Cards) -> Action:
    """The cheapest trade with the bank that brings a missing card. It is END if there is none."""
    ratios, cheapest = view.ratio[view.to_move], 0.0
    wanted = given = NOTHING
    for resource in range(RESOURCES):
        if hand[resource] < cost[resource]:
            wanted = resource
        elif hand[resource] - cost[resource] >= ratios[resource]:
            price = ratios[resource] * me.notes.card_worth[resource]
            if given == NOTHING or price < cheapest:
                given, cheapest = resource, price
    if given == NOTHING or wanted == NOTHING or not covers(bank(view), minus(cost, hand)):
        return simple(Kind.END)
    return exchange(Kind.BANK_TRADE, some(given, ratios[given]), some(wanted, 1))


@inner
def after_trading(view: View, me: Mind, hand: Cards, cost: Cards) -> Cards:
    """The hand after trading with the bank for a purchase, as far as that goes."""
    while not covers(hand, cost):
        trade = trade_toward(view, me, hand, cost)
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
