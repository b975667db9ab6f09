"""What a player thinks that an income, and so a place to build, is worth."""

from catan_lib.compiled import inner
from catan_lib.game.engine.cards import (
    BRICK,
    GRAIN,
    LUMBER,
    ORE,
    RESOURCES,
    WOOL,
    Cards,
    cards_in,
    plus,
)
from catan_lib.game.engine.luck import Occasion, draw
from catan_lib.game.engine.pieces import ratio_with
from catan_lib.game.engine.table import NOTHING, SEATS, Table, points, points_shown
from catan_lib.game.players.mind import Mind
from catan_lib.rules import OPENING_SETTLEMENTS, WINNING_POINTS

_FEW_PIPS = 3.0  # these earn half of `variety`


@inner
def price_pips(table: Table, seat: int, me: Mind) -> None:
    """See how much of the game is to come, and what each resource is worth meanwhile."""
    most = max(points(table, seat), OPENING_SETTLEMENTS)
    for rival in range(table.players):
        most = max(most, points_shown(table, rival))
    me.future = max(table.target - most - 0.5, 0.0) / (WINNING_POINTS - OPENING_SETTLEMENTS)
    for_roads = me.late_roads + (1 - me.late_roads) * min(me.future, 1.0)
    me.pip_worth[BRICK] = me.brick * for_roads
    me.pip_worth[LUMBER] = me.lumber * for_roads
    me.pip_worth[WOOL] = me.wool
    me.pip_worth[GRAIN] = me.grain
    me.pip_worth[ORE] = me.ore
    me.income = income_worth(table, seat, me, cards_in(table.pips[seat]), NOTHING)


@inner
def income_worth(table: Table, seat: int, me: Mind, pips: Cards, new_harbor: int) -> float:
    """An income in average pips, allowing for variety, resources that go together, and harbors."""
    worth = me.road_pair * min(pips[BRICK], pips[LUMBER])
    worth += me.city_pair * min(pips[ORE], pips[GRAIN])
    for resource in range(RESOURCES):
        owned = pips[resource]
        worth += me.pip_worth[resource] * (owned + me.variety * owned / (owned + _FEW_PIPS))
        # The more there is of a resource, the larger the share of it that is spare.
        spare = owned * owned / (owned + _FEW_PIPS)
        worth += me.harbor * spare / ratio_with(table, seat, resource, new_harbor)
    return float(worth)


@inner
def pips_gained(table: Table, seat: int, me: Mind, corner: int) -> float:
    """What a settlement or a city here would add to the income's worth."""
    pips = plus(cards_in(table.pips[seat]), cards_in(table.corner_pips[corner]))
    gain = income_worth(table, seat, me, pips, table.harbor[corner]) - me.income
    return float(gain * misjudged(table, seat, me, corner))


@inner
def misjudged(table: Table, seat: int, me: Mind, place: int) -> float:
    """The factor by which a careless player is wrong about a place, all game long."""
    if me.carelessness == 0:
        return 1.0
    luck = draw(table.seed, Occasion.MISJUDGEMENT, SEATS * place + seat)
    return float(1 + me.carelessness * (2 * luck - 1))
