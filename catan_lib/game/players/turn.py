"""The planning player's choice in each phase: a certain win if there is one, or else its plan."""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind, build, exchange, simple
from catan_lib.game.engine.cards import NO_CARDS, RESOURCES, Cards, covers, minus, plus, size, some
from catan_lib.game.engine.table import KNIGHT, NOBODY, NOTHING, ROAD_BUILDING, Phase, View
from catan_lib.game.players.deals import accepts, closing_deal, might_accept, offer
from catan_lib.game.players.dev_cards import best_card, blocked_pips
from catan_lib.game.players.draft import opening_road, opening_settlement
from catan_lib.game.players.hand import (
    best_purchase,
    cost_of_goal,
    least_missed,
    most_wanted,
    trade_toward,
    worth_kept,
)
from catan_lib.game.players.mind import FIRST_PURCHASE, GOALS, ROAD, Mind
from catan_lib.game.players.plan import plan
from catan_lib.game.players.robber import robbery
from catan_lib.game.players.sight import bank, may_play, my_hand, my_windfalls
from catan_lib.game.players.wins import Search, winning_move, wins_after_rolling


@inner
def planned_action(view: View, me: Mind, search: Search) -> Action:
    phase = view.phase
    if phase == Phase.DRAFT_SETTLEMENT:
        return build(Kind.SETTLEMENT, opening_settlement(view, me))
    if phase == Phase.DRAFT_ROAD:
        return build(Kind.ROAD, opening_road(view, me))
    if phase == Phase.ANSWER_OFFER and not might_accept(view, me):
        return simple(Kind.DECLINE)

    if _is_worth_searching(view, me):
        action = winning_move(view, search, int(me.weights.foresight))
        if action.kind != Kind.END:
            return action
        me.notes.no_win_at = _moment(view)
    if phase == Phase.BEFORE_ROLL:
        return simple(Kind.KNIGHT if _knight_before_roll(view, me, search) else Kind.ROLL)

    plan(view, me)
    if phase == Phase.ANSWER_OFFER:
        return simple(Kind.ACCEPT if accepts(view, me) else Kind.DECLINE)
    if phase == Phase.CHOOSE_PARTNER:
        return closing_deal(view, me)
    if phase == Phase.DISCARD:
        return exchange(Kind.DISCARD, _discards(view, me), NO_CARDS)
    if phase == Phase.ROBBER:
        return robbery(view, me)
    if phase == Phase.FREE_ROAD:
        return build(Kind.ROAD, me.notes.place[ROAD])
    return _after_the_roll(view, me)


# A certain win


@inner
def _is_worth_searching(view: View, me: Mind) -> bool:
    if view.to_move != view.turn or view.phase in (Phase.ROBBER, Phase.CHOOSE_PARTNER):
        return False
    if not view.has_rolled and view.phase != Phase.FREE_ROAD:  # only two cards can win so early
        return may_play(view, KNIGHT) or may_play(view, ROAD_BUILDING)
    return me.notes.no_win_at != _moment(view)


@inner
def _moment(view: View) -> int:
    """A number that changes with all that can bring a new win: a roll, a steal, a deal or a draw.

    Purchases and trades with the bank cannot, since the search has already tried them.
    """
    return 1 + 2 * (view.rolls + my_windfalls(view)) + int(view.has_rolled)


@inner
def _knight_before_roll(view: View, me: Mind, search: Search) -> bool:
    """A knight comes first if it frees one's own hex, unless the turn's card may be needed to win."""
    if not may_play(view, KNIGHT) or blocked_pips(view) <= me.weights.hold_knight:
        return False
    return not wins_after_rolling(view, search, int(me.weights.foresight))


# Any other turn


@inner
def _after_the_roll(view: View, me: Mind) -> Action:
    """Play a card; ask the others for a missing one; buy; and shed cards that a 7 would take."""
    action = best_card(view, me)
    if action.kind != Kind.END:
        return action
    hand = my_hand(view)
    goal = best_purchase(view, me, hand)
    can_pay = goal != NOTHING and covers(hand, cost_of_goal(me, goal))
    may_offer = me.trades and view.trading and view.offers_made < view.offer_limit
    if may_offer and not (can_pay and _is_first_choice(me, goal)):
        action = offer(view, me)
        if action.kind != Kind.END:
            return action
    if can_pay:
        kind = FIRST_PURCHASE[goal]
        return Action(kind, me.notes.place[goal], NOBODY, NOTHING, NO_CARDS, NO_CARDS)
    if goal != NOTHING:
        return trade_toward(view, me, hand, cost_of_goal(me, goal))
    return _shed_cards(view, me)


@inner
def _is_first_choice(me: Mind, goal: int) -> bool:
    better = 0
    for other in range(GOALS):
        better += me.notes.profit[other] > me.notes.profit[goal]
    return better == 0


@inner
def _shed_cards(view: View, me: Mind) -> Action:
    """Trade with the bank if that costs less than the risk of a 7. Otherwise end the turn."""
    hand, chosen = my_hand(view), simple(Kind.END)
    if size(hand) <= view.discard_limit:
        return chosen
    best = worth_kept(view, me, hand)
    for given in range(RESOURCES):
        give = some(given, view.ratio[view.to_move, given])
        if covers(hand, give):
            supply = minus(bank(view), some(given, rules.BANK))
            take = some(most_wanted(me, minus(hand, give), supply), 1)
            worth = worth_kept(view, me, plus(minus(hand, give), take))
            if size(take) and worth > best:
                best, chosen = worth, exchange(Kind.BANK_TRADE, give, take)
    return chosen


@inner
def _discards(view: View, me: Mind) -> Cards:
    hand = my_hand(view)
    for _ in range(view.must_discard[view.to_move]):
        hand = minus(hand, some(least_missed(me, hand, NOTHING), 1))
    return minus(my_hand(view), hand)
