"""What a player thinks that an income, a card, and a place to build are worth."""

import numpy as np

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.cards import (
    BRICK,
    GRAIN,
    LUMBER,
    NO_CARDS,
    ORE,
    RESOURCES,
    WOOL,
    Cards,
    cards_in,
    plus,
    some,
)
from catan_lib.game.engine.island import CORNERS, HEXES, PIPS_OF
from catan_lib.game.engine.luck import Occasion
from catan_lib.game.engine.pieces import ratio_with
from catan_lib.game.engine.table import NOTHING, View, points_shown
from catan_lib.game.players.mind import Mind
from catan_lib.game.players.sight import my_points, whim

# By the pips that one has of a resource: the share of `variety` that they earn, half of it by
# three pips. It also serves as the share of that resource which is spare.
_PLENTY = np.array([pips / (pips + 3) for pips in range(200)])
_CARDS_GOT = np.array([0, 1, 1 / 2, 1 / 3, 1 / 4])  # for one card, by the ratio
_MEAN_PIPS = sum(rules.PIPS[token] for token in rules.TOKENS) / len(rules.TOKENS)
_USUAL_SUPPLY = _MEAN_PIPS * np.array([rules.HEXES[resource] for resource in rules.RESOURCES])
_UNKNOWN = -1.0


@inner
def set_prices(view: View, me: Mind) -> None:
    """Bring the prices up to date. They change only with my buildings and the leading score."""
    seat, notes = view.to_move, me.notes
    most = max(my_points(view), rules.OPENING_SETTLEMENTS)
    for rival in range(view.players):
        most = max(most, points_shown(view, rival))
    stamp = 1 + most + 100 * (view.settlements[seat] + 2 * view.cities[seat])
    if notes.priced_at == stamp:
        return
    notes.priced_at = stamp
    whole_game = rules.WINNING_POINTS - rules.OPENING_SETTLEMENTS
    notes.future = max(view.target - most - 0.5, 0.0) / whole_game
    _price_pips(view, me)
    _price_cards(view, me)
    notes.income = income_worth(view, me, cards_in(view.pips[seat]), NOTHING)
    for corner in range(CORNERS):
        notes.pips_gained[corner] = _UNKNOWN


@inner
def _price_pips(view: View, me: Mind) -> None:
    weights, worth = me.weights, me.notes.pip_worth
    for_roads = weights.late_roads + (1 - weights.late_roads) * min(me.notes.future, 1.0)
    worth[BRICK] = weights.brick * for_roads
    worth[LUMBER] = weights.lumber * for_roads
    worth[WOOL] = weights.wool
    worth[GRAIN] = weights.grain
    worth[ORE] = weights.ore

    supply = NO_CARDS
    for place in range(HEXES):
        supply = plus(supply, some(view.hex_resource[place], PIPS_OF[view.hex_number[place]]))
    for resource in range(RESOURCES):
        usual, here = _USUAL_SUPPLY[resource], supply[resource]
        worth[resource] *= 1 + weights.scarce_pip * (usual - here) / (usual + here)


@inner
def _price_cards(view: View, me: Mind) -> None:
    seat, notes = view.to_move, me.notes
    by_trade = 0.0
    for resource in range(RESOURCES):
        notes.trade_worth[resource] = _CARDS_GOT[view.ratio[seat, resource]]
        by_trade += view.pips[seat, resource] * notes.trade_worth[resource]
    for resource in range(RESOURCES):
        pips = view.pips[seat, resource]
        scarcity = 1 + me.weights.scarce_card * (1 - _PLENTY[pips])
        notes.card_worth[resource] = me.weights.card * notes.pip_worth[resource] * scarcity
        # About half of the other cards are spare, and can be traded for this one.
        others = by_trade - pips * notes.trade_worth[resource]
        notes.rolls_per_card[resource] = rules.OUTCOMES / (pips + others / 2 + 0.1)


@inner
def income_worth(view: View, me: Mind, pips: Cards, new_harbor: int) -> float:
    """An income in average pips, allowing for variety, resources that go together, and harbors."""
    weights = me.weights
    worth = weights.road_pair * min(pips[BRICK], pips[LUMBER])
    worth += weights.city_pair * min(pips[ORE], pips[GRAIN])
    for resource in range(RESOURCES):
        owned, plenty = pips[resource], _PLENTY[pips[resource]]
        worth += me.notes.pip_worth[resource] * (owned + weights.variety * plenty)
        ratio = ratio_with(view, view.to_move, resource, new_harbor)
        worth += weights.harbor * owned * plenty * _CARDS_GOT[ratio]
    return float(worth)


@inner
def pips_gained(view: View, me: Mind, corner: int) -> float:
    """What a settlement or a city here would add to the income's worth."""
    if me.notes.pips_gained[corner] == _UNKNOWN:
        pips = plus(cards_in(view.pips[view.to_move]), cards_in(view.corner_pips[corner]))
        gain = income_worth(view, me, pips, view.harbor[corner]) - me.notes.income
        me.notes.pips_gained[corner] = gain * misjudged(view, me, corner)
    return float(me.notes.pips_gained[corner])


@inner
def misjudged(view: View, me: Mind, place: int) -> float:
    """The factor by which a careless player is wrong about a place, all game long."""
    if me.weights.carelessness == 0:
        return 1.0
    return 1 + me.weights.carelessness * (2 * whim(view, Occasion.MISJUDGEMENT, place) - 1)
