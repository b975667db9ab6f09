"""Trade between players: what to offer, what to accept, and with whom to close."""

import math

from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind, deal_with, exchange, simple
from catan_lib.game.engine.cards import (
    CITY_COST,
    SETTLEMENT_COST,
    beyond,
    cards_in,
    covers,
    minus,
    plus,
    size,
    some,
)
from catan_lib.game.engine.table import NOBODY, NOTHING, View
from catan_lib.game.players.hand import least_missed, most_wanted, worth_kept
from catan_lib.game.players.mind import Mind
from catan_lib.game.players.rivals import lead_of, likely_points, tie_break
from catan_lib.game.players.sight import my_hand, perhaps_held_by_rivals, seen_in


@inner
def offer(view: View, me: Mind) -> Action:
    """An offer for the card that I most want, better after each refusal. It is END if none pays.

    First comes the card that I would miss least, then another, and then two cards.
    """
    hand = my_hand(view)
    if size(hand) == 0:
        return simple(Kind.END)
    wanted = most_wanted(me, hand, perhaps_held_by_rivals(view))
    take = some(wanted, 1)
    richer = plus(hand, take)
    first = least_missed(me, richer, wanted)
    if wanted == NOTHING or first == NOTHING:
        return simple(Kind.END)

    enough = worth_kept(view, me, hand) + me.weights.offer_margin
    to_skip = view.offers_refused  # the offers that pay are made in turn, and these were refused
    for attempt in range(3):
        give = some(first, 1)
        if attempt == 1:
            give = some(least_missed(me, minus(richer, some(first, hand[first])), wanted), 1)
        elif attempt == 2:
            give = plus(give, some(least_missed(me, minus(richer, give), wanted), 1))
        has_the_cards = size(give) == (2 if attempt == 2 else 1)
        if has_the_cards and worth_kept(view, me, minus(richer, give)) > enough:
            if to_skip == 0:
                return exchange(Kind.OFFER, give, take)
            to_skip -= 1
        elif attempt == 0:
            break
    return simple(Kind.END)


@inner
def might_accept(view: View, me: Mind) -> bool:
    """What can be told without a plan: that I can pay, and that the maker is not about to win."""
    if not me.trades or not covers(my_hand(view), cards_in(view.offer_take)):
        return False
    return view.target - likely_points(view, me, view.turn) >= me.weights.embargo


@inner
def accepts(view: View, me: Mind) -> bool:
    hand, weights = my_hand(view), me.weights
    after = minus(plus(hand, cards_in(view.offer_give)), cards_in(view.offer_take))
    margin = weights.accept_margin + weights.feed_leader * max(lead_of(view, me, view.turn), 0.0)
    margin += weights.feed_building * _lets_them_build(view)
    return worth_kept(view, me, after) - worth_kept(view, me, hand) > margin


@inner
def _lets_them_build(view: View) -> bool:
    """Whether the deal completes a settlement or a city, among the cards seen in its maker's hand."""
    before = seen_in(view, view.turn)
    after = plus(beyond(before, cards_in(view.offer_give)), cards_in(view.offer_take))
    for cost in (SETTLEMENT_COST, CITY_COST):  # noqa: SIM110  (numba has no generators)
        if covers(after, cost) and not covers(before, cost):
            return True
    return False


@inner
def closing_deal(view: View, me: Mind) -> Action:
    """Trade with the one, of those who accepted, who is furthest from winning."""
    weakest, partner = math.inf, NOBODY
    for rival in range(view.players):
        lead = lead_of(view, me, rival) + tie_break(view, rival)
        if view.accepted[rival] and lead < weakest:
            weakest, partner = lead, rival
    return deal_with(partner, cards_in(view.offer_give), cards_in(view.offer_take))
