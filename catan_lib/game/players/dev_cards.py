"""What a development card is worth to buy, and when to play one."""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind, exchange, simple
from catan_lib.game.engine.cards import NO_CARDS, RESOURCES, Cards, minus, plus, size, some
from catan_lib.game.engine.island import CORNERS_OF, PIPS_OF
from catan_lib.game.engine.table import (
    KNIGHT,
    MONOPOLY,
    NOTHING,
    POINT_CARD,
    ROAD_BUILDING,
    YEAR_OF_PLENTY,
    View,
)
from catan_lib.game.players.buildings import OFF_PLAN, if_it_wins
from catan_lib.game.players.hand import (
    after_trading,
    best_purchase,
    cost_of_goal,
    hand_worth,
    most_wanted,
    worth_kept,
)
from catan_lib.game.players.mind import PUSH, ROAD, Mind
from catan_lib.game.players.roads import race_worth
from catan_lib.game.players.sight import (
    bank,
    dev_cards_held,
    expected_in,
    may_play,
    my_dev_cards,
    my_hand,
    unseen_dev_cards,
)

_FOR_THE_ARMY = 1.2  # how much more a card is worth to a player who pushes for Largest Army


@inner
def dev_card_worth(view: View, me: Mind) -> float:
    weights, early = me.weights, min(me.notes.future, 1.0)
    worth = early * weights.dev_card + (1 - early) * weights.late_dev_card
    if me.aim.army == PUSH:
        worth *= _FOR_THE_ARMY
    if view.full_deck[KNIGHT] >= rules.LARGEST_ARMY:
        army = race_worth(_army_lead(view), weights.army_behind, weights.army_ahead)
        worth += weights.largest_army * (1 + me.aim.army) * army
    if my_dev_cards(view, KNIGHT) == 0:
        worth += weights.unblock * blocked_pips(view)
    has_army = view.largest_army == view.to_move
    if my_dev_cards(view, POINT_CARD) + rules.AWARD_POINTS * has_army >= me.aim.most_card_points:
        worth *= OFF_PLAN
    prize = if_it_wins(view, me, 1)
    if prize > 0:
        unseen = unseen_dev_cards(view)
        worth += weights.gamble * prize * unseen[POINT_CARD] / size(unseen)
    return worth


@inner
def _army_lead(view: View) -> float:
    """My knights, played or held, less those that I must expect to have to beat."""
    to_beat = rules.LARGEST_ARMY - 1.0
    for rival in range(view.players):
        if rival != view.to_move:
            to_beat = max(to_beat, view.played[rival, KNIGHT] + dev_cards_held(view, rival) / 3)
    return float(view.played[view.to_move, KNIGHT] + my_dev_cards(view, KNIGHT) - to_beat)


@inner
def blocked_pips(view: View) -> int:
    pips = 0
    if view.robber != NOTHING:
        for corner in CORNERS_OF[view.robber]:
            if view.building_owner[corner] == view.to_move:
                pips += view.building[corner] * PIPS_OF[view.hex_number[view.robber]]
    return pips


@inner
def best_card(view: View, me: Mind) -> Action:
    """The card whose gain most exceeds the worth of holding it. It is END if none does."""
    best, chosen = 0.0, simple(Kind.END)
    weights, hand, early = me.weights, my_hand(view), min(me.notes.future, 1.0)
    if may_play(view, KNIGHT):
        gain = _knight_gain(view, me)
        if gain > best:
            best, chosen = gain, simple(Kind.KNIGHT)
    if may_play(view, ROAD_BUILDING) and me.notes.place[ROAD] != NOTHING:
        gain = me.notes.worth[ROAD] - weights.hold_roads * early
        if gain > best:
            best, chosen = gain, simple(Kind.ROAD_BUILDING)
    if may_play(view, YEAR_OF_PLENTY):
        supply = bank(view)
        take = some(most_wanted(me, hand, supply), 1)
        take = plus(take, some(most_wanted(me, plus(hand, take), minus(supply, take)), 1))
        gain = _gain_from(view, me, take) - weights.hold_plenty
        if gain > best:
            best, chosen = gain, exchange(Kind.YEAR_OF_PLENTY, NO_CARDS, take)
    if may_play(view, MONOPOLY):
        for resource in range(RESOURCES):
            gain = _monopoly_gain(view, me, resource) - weights.hold_monopoly * (1 + early) / 2
            if gain > best:
                best, chosen = gain, exchange(Kind.MONOPOLY, NO_CARDS, some(resource, 1))
    return chosen


@inner
def _knight_gain(view: View, me: Mind) -> float:
    pips = blocked_pips(view) - me.weights.hold_knight
    spare = my_dev_cards(view, KNIGHT) > 1
    if spare or (view.largest_army != view.to_move and _army_lead(view) >= 0):
        pips += me.weights.army_hurry
    return me.weights.pip * pips


@inner
def _monopoly_gain(view: View, me: Mind, resource: int) -> float:
    """The rivals lose what I gain, and each is a share of the opposition."""
    haul = 0.0
    for rival in range(view.players):
        if rival != view.to_move:
            haul += expected_in(view, rival, resource)
    their_loss = me.weights.card * haul / (view.players - 1)
    return _gain_from(view, me, some(resource, round(haul))) + their_loss


@inner
def _gain_from(view: View, me: Mind, cards: Cards) -> float:
    """What more cards would add this turn, counting a purchase that they make possible."""
    return _worth_now(view, me, plus(my_hand(view), cards)) - _worth_now(view, me, my_hand(view))


@inner
def _worth_now(view: View, me: Mind, hand: Cards) -> float:
    goal = best_purchase(view, me, hand)
    if goal == NOTHING:
        return worth_kept(view, me, hand)
    cost = cost_of_goal(me, goal)
    left = minus(after_trading(view, me, hand, cost), cost)
    return float(me.notes.worth[goal] + hand_worth(me, left))
