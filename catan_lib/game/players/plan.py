"""The plan: the best way to meet each of a player's goals, and what that is worth."""

from catan_lib.compiled import inner
from catan_lib.game.engine.cards import DEV_CARD_COST, RESOURCES, ROAD_COST, size
from catan_lib.game.engine.table import NOTHING, POINT_CARD, SEATS, View
from catan_lib.game.players.buildings import plan_buildings
from catan_lib.game.players.dev_cards import dev_card_worth
from catan_lib.game.players.hand import cost_of_goal
from catan_lib.game.players.mind import DEV_CARD, GOALS, IGNORE, PUSH, Mind
from catan_lib.game.players.roads import plan_roads
from catan_lib.game.players.sight import deck_size, my_dev_cards
from catan_lib.game.players.sites import set_prices


@inner
def plan(view: View, me: Mind) -> None:
    """Bring the plan up to date. It does not depend on the hand, so most of it often stands."""
    notes, stamp = me.notes, _stamp(view)
    if notes.planned_at != stamp:
        notes.planned_at = stamp
        if me.aim.is_open:
            _choose_route(view, me)
        set_prices(view, me)
        for goal in range(GOALS):
            notes.worth[goal], notes.place[goal] = 0.0, NOTHING
        sites_in_reach = plan_buildings(view, me)
        plan_roads(view, me, sites_in_reach)
    notes.worth[DEV_CARD] = dev_card_worth(view, me) if deck_size(view) else 0.0
    for goal in range(GOALS):
        cost, profit = cost_of_goal(me, goal), notes.worth[goal]
        for resource in range(RESOURCES):
            profit -= cost[resource] * notes.card_worth[resource]
        notes.profit[goal] = profit


@inner
def _stamp(view: View) -> int:
    """A number that changes whenever a piece is placed, or the score that a seat knows does."""
    steps = 1 + my_dev_cards(view, POINT_CARD)
    for seat in range(view.players):
        steps += view.roads[seat] + view.settlements[seat] + 2 * view.cities[seat]
    # Steps only ever grow. The army can change hands without one, so it gets the last digit.
    return int(steps * (SEATS + 1) + view.largest_army)


@inner
def _choose_route(view: View, me: Mind) -> None:
    """Take for good the award whose purchases my income pays for faster."""
    pips, for_roads, for_cards = view.pips[view.to_move], 0.0, 0.0
    for resource in range(RESOURCES):
        for_roads += pips[resource] * ROAD_COST[resource] / size(ROAD_COST)
        for_cards += pips[resource] * DEV_CARD_COST[resource] / size(DEV_CARD_COST)
    me.aim.road = PUSH if for_roads > for_cards else IGNORE
    me.aim.army = IGNORE if for_roads > for_cards else PUSH
    me.aim.is_open = False
