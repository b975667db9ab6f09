"""Where a player puts the robber, and whom it robs."""

import math

from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, rob
from catan_lib.game.engine.cards import RESOURCES, plus, some
from catan_lib.game.engine.island import CORNERS_OF, HEXES, PIPS_OF
from catan_lib.game.engine.legal import is_off_limits
from catan_lib.game.engine.roads import has_rival
from catan_lib.game.engine.table import NOBODY, NOTHING, View
from catan_lib.game.players.hand import hand_worth
from catan_lib.game.players.mind import Mind
from catan_lib.game.players.rivals import lead_of, tie_break
from catan_lib.game.players.sight import expected_in, hand_size, my_hand
from catan_lib.game.players.sites import misjudged


@inner
def robbery(view: View, me: Mind) -> Action:
    _weigh_threats(view, me)
    _weigh_loot(view, me)
    best, chosen = -math.inf, rob(NOTHING, NOBODY)
    for place in range(HEXES):
        if place == view.robber or is_off_limits(view, place):
            continue
        loot, victim = 0.0, NOBODY
        for corner in CORNERS_OF[place]:
            rival = view.building_owner[corner]
            can_be_robbed = has_rival(view, view.to_move, corner) and hand_size(view, rival) > 0
            if can_be_robbed and (victim == NOBODY or me.notes.loot[rival] > loot):
                loot, victim = me.notes.loot[rival], rival
        worth = _harm(view, me, place) * misjudged(view, me, place) + loot
        if worth > best:
            best, chosen = worth, rob(place, victim)
    return chosen


@inner
def _weigh_threats(view: View, me: Mind) -> None:
    """Share out a weight of 1 among the rivals, with most for whoever is likeliest to win."""
    threat, total = me.notes.threat, 0.0
    for rival in range(view.players):
        threat[rival] = 0.0
        if rival != view.to_move:
            threat[rival] = math.exp(me.weights.rob_leader * lead_of(view, me, rival))
        total += threat[rival]
    for rival in range(view.players):
        threat[rival] /= total


@inner
def _weigh_loot(view: View, me: Mind) -> None:
    """What a card from each rival is worth, in blocked pips: their loss, and its use to me."""
    weights, notes, hand = me.weights, me.notes, my_hand(view)
    for rival in range(view.players):
        notes.loot[rival] = weights.steal * (1 + notes.threat[rival]) + tie_break(view, rival)
        notes.loot[rival] += weights.full_hand * hand_size(view, rival)
    without = hand_worth(me, hand)
    for resource in range(RESOURCES):
        use = hand_worth(me, plus(hand, some(resource, 1))) - without
        for rival in range(view.players):
            if rival != view.to_move and hand_size(view, rival) > 0:
                chance = expected_in(view, rival, resource) / hand_size(view, rival)
                notes.loot[rival] += weights.wanted_card * chance * use


@inner
def _harm(view: View, me: Mind, place: int) -> float:
    """The pips that the robber would block here, weighted by whose they are."""
    number, resource, weights = view.hex_number[place], view.hex_resource[place], me.weights
    if resource == NOTHING:
        return 0.0
    pips = PIPS_OF[number] + weights.trust_forecast * (me.notes.outlook[number] - PIPS_OF[number])
    harm = 0.0
    for corner in CORNERS_OF[place]:
        owner, blocked = view.building_owner[corner], view.building[corner] * pips
        if owner == view.to_move:
            harm -= weights.own_hex * blocked
        elif owner != NOBODY:
            share = view.building[corner] * PIPS_OF[number] / view.pips[owner, resource]
            harm += me.notes.threat[owner] * blocked * (1 + weights.only_source * share)
    return float(harm * me.notes.pip_worth[resource])
