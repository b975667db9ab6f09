"""Dealing with the others: who is ahead, whom to rob, and when to trade.

All of it rests on what lies open. That includes the bank, and so what the rivals hold together.
"""

import math

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind, deal_with, exchange, rob, simple
from catan_lib.game.engine.cards import Cards, cards_in, covers, minus, plus, size, some
from catan_lib.game.engine.island import CORNERS_OF, HEXES, PIPS_OF
from catan_lib.game.engine.legal import can_be_robbed, is_off_limits
from catan_lib.game.engine.luck import Occasion, draw
from catan_lib.game.engine.table import (
    NOBODY,
    NOTHING,
    SEATS,
    Table,
    dev_cards_held,
    hand_of,
    hand_size,
    points_shown,
)
from catan_lib.game.players.hand import least_missed, most_wanted, worth_kept
from catan_lib.game.players.mind import Mind
from catan_lib.game.players.plan import all_pips
from catan_lib.game.players.sites import misjudged

_ALL_CARDS = (rules.BANK, rules.BANK, rules.BANK, rules.BANK, rules.BANK)


@inner
def _likely_points(table: Table, me: Mind, seat: int) -> float:
    return float(points_shown(table, seat) + me.rival_cards * dev_cards_held(table, seat))


@inner
def _standing(table: Table, me: Mind, seat: int) -> float:
    """How near a seat is to winning, in points: those that it has, and its income."""
    income = me.rival_pips * min(me.future, 1.0) * all_pips(table, seat)
    return float(_likely_points(table, me, seat) + income)


@inner
def held_by_rivals(table: Table, seat: int) -> Cards:
    return minus(minus(_ALL_CARDS, cards_in(table.bank)), hand_of(table, seat))


# The robber


@inner
def robbery(table: Table, seat: int, me: Mind) -> Action:
    _weigh_threats(table, seat, me)
    best, chosen = -math.inf, rob(NOTHING, NOBODY)
    for place in range(HEXES):
        if place == table.robber or is_off_limits(table, place):
            continue
        loot, victim = 0.0, NOBODY
        for corner in CORNERS_OF[place]:
            rival = table.building_owner[corner]
            if rival != NOBODY and can_be_robbed(table, seat, place, rival):
                worth = me.steal * (1 + me.threat[rival]) + me.full_hand * hand_size(table, rival)
                worth += _tie_break(table, rival)
                if victim == NOBODY or worth > loot:
                    loot, victim = worth, rival
        worth = _harm(table, seat, me, place) * misjudged(table, seat, me, place) + loot
        if worth > best:
            best, chosen = worth, rob(place, victim)
    return chosen


@inner
def _weigh_threats(table: Table, seat: int, me: Mind) -> None:
    """Share out a weight of 1 among the rivals, with most for whoever is likeliest to win."""
    total = 0.0
    for rival in range(table.players):
        lead = _standing(table, me, rival) - _standing(table, me, seat)
        me.threat[rival] = 0.0 if rival == seat else math.exp(me.rob_leader * lead)
        total += me.threat[rival]
    for rival in range(table.players):
        me.threat[rival] /= total


@inner
def _harm(table: Table, seat: int, me: Mind, place: int) -> float:
    """The pips that the robber would block here, weighted by whose they are."""
    number, resource = table.hex_number[place], table.hex_resource[place]
    if resource == NOTHING:
        return 0.0
    pips = PIPS_OF[number] + me.trust_forecast * (me.outlook[number] - PIPS_OF[number])
    harm = 0.0
    for corner in CORNERS_OF[place]:
        owner, blocked = table.building_owner[corner], table.building[corner] * pips
        if owner == seat:
            harm -= me.own_hex * blocked
        elif owner != NOBODY:
            share = table.building[corner] * PIPS_OF[number] / table.pips[owner, resource]
            harm += me.threat[owner] * blocked * (1 + me.only_source * share)
    return float(harm * me.pip_worth[resource])


@inner
def _tie_break(table: Table, rival: int) -> float:
    """A hair's breadth of luck, so that no seat is favoured among equals."""
    return 1e-9 * draw(table.seed, Occasion.TIE, SEATS * table.moves + rival)


# Trade between players


@inner
def offer(table: Table, seat: int, me: Mind) -> Action:
    """An offer for the card that I most want, better after each refusal. It is END if none pays.

    First comes the card that I would miss least, then another, and then two cards.
    """
    hand = hand_of(table, seat)
    wanted = most_wanted(me, hand, held_by_rivals(table, seat))
    take = some(wanted, 1)
    richer = plus(hand, take)
    first = least_missed(me, richer, wanted)
    if wanted == NOTHING or first == NOTHING:
        return simple(Kind.END)

    enough = worth_kept(table, me, hand) + me.offer_margin
    to_skip = table.offers_refused  # the offers that pay are made in turn, and these were refused
    for attempt in range(3):
        give = some(first, 1)
        if attempt == 1:
            give = some(least_missed(me, minus(richer, some(first, hand[first])), wanted), 1)
        elif attempt == 2:
            give = plus(give, some(least_missed(me, minus(richer, give), wanted), 1))
        has_the_cards = size(give) == (2 if attempt == 2 else 1)
        if has_the_cards and worth_kept(table, me, minus(richer, give)) > enough:
            if to_skip == 0:
                return exchange(Kind.OFFER, give, take)
            to_skip -= 1
        elif attempt == 0:
            break
    return simple(Kind.END)


@inner
def might_accept(table: Table, seat: int, me: Mind) -> bool:
    """What can be told without a plan: that I can pay, and that the maker is not about to win."""
    can_pay = covers(hand_of(table, seat), cards_in(table.offer_take))
    return bool(me.trades and can_pay and not _under_embargo(table, me, table.turn))


@inner
def accepts(table: Table, seat: int, me: Mind) -> bool:
    hand = hand_of(table, seat)
    after = minus(plus(hand, cards_in(table.offer_give)), cards_in(table.offer_take))
    lead = _standing(table, me, table.turn) - _standing(table, me, seat)
    margin = me.accept_margin + me.feed_leader * max(lead, 0.0)
    return bool(worth_kept(table, me, after) - worth_kept(table, me, hand) > margin)


@inner
def _under_embargo(table: Table, me: Mind, rival: int) -> bool:
    return bool(table.target - _likely_points(table, me, rival) < me.embargo)


@inner
def closing_deal(table: Table, me: Mind) -> Action:
    """Trade with the one, of those who accepted, who is furthest from winning."""
    weakest, partner = math.inf, NOBODY
    for rival in range(table.players):
        standing = _standing(table, me, rival) + _tie_break(table, rival)
        if table.accepted[rival] and standing < weakest:
            weakest, partner = standing, rival
    return deal_with(partner, cards_in(table.offer_give), cards_in(table.offer_take))
