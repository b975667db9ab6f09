"""Where a player would put its next settlement and city."""

from catan_lib.compiled import inner
from catan_lib.game.engine.island import CORNERS, EDGES_AT, across
from catan_lib.game.engine.table import (
    MOST_CITIES,
    MOST_SETTLEMENTS,
    NOBODY,
    NOTHING,
    SETTLEMENT,
    View,
)
from catan_lib.game.players.mind import CITY_GOAL, SETTLEMENT_GOAL, Mind
from catan_lib.game.players.sight import my_points
from catan_lib.game.players.sites import pips_gained

OFF_PLAN = 0.3  # what is left of a purchase's worth if the victory aimed for does not need it


@inner
def plan_buildings(view: View, me: Mind) -> int:
    """Find the best settlement and city, and count the sites that need no more roads."""
    seat, sites = view.to_move, 0
    out_of_pieces = view.settlements[seat] == MOST_SETTLEMENTS
    for corner in range(CORNERS):
        if view.reached[seat, corner] and not view.crowded[corner]:
            sites += 1
            if not out_of_pieces:
                worth = site_worth(view, me, corner)
                worth += me.weights.block * rivals_near(view, corner)
                consider(me, SETTLEMENT_GOAL, corner, worth)
        elif _can_upgrade(view, corner):
            worth = me.weights.city + _income_worth(view, me, corner)
            worth += me.weights.last_piece * out_of_pieces
            if view.cities[seat] >= me.aim.most_cities:
                worth *= OFF_PLAN
            consider(me, CITY_GOAL, corner, worth + if_it_wins(view, me, 1))
    return sites + int(out_of_pieces)


@inner
def consider(me: Mind, goal: int, place: int, worth: float) -> None:
    if worth > me.notes.worth[goal] or me.notes.place[goal] == NOTHING:
        me.notes.worth[goal], me.notes.place[goal] = worth, place


@inner
def if_it_wins(view: View, me: Mind, new_points: int) -> float:
    """This makes a player save and trade for a win. `wins` finds the ones that it can take now."""
    return me.weights.winning if my_points(view) + new_points >= view.target else 0.0


@inner
def _can_upgrade(view: View, corner: int) -> bool:
    is_mine = view.building_owner[corner] == view.to_move and view.building[corner] == SETTLEMENT
    return bool(is_mine and view.cities[view.to_move] < MOST_CITIES)


@inner
def _income_worth(view: View, me: Mind, corner: int) -> float:
    return me.weights.pip * me.notes.future * pips_gained(view, me, corner)


@inner
def site_worth(view: View, me: Mind, corner: int) -> float:
    seat, holder = view.to_move, view.longest_road
    worth = me.weights.settlement + _income_worth(view, me, corner)
    if view.settlements[seat] + view.cities[seat] >= me.aim.most_buildings:
        worth *= OFF_PLAN
    if holder != NOBODY and holder != seat and view.reached[holder, corner] >= 2:
        worth += me.weights.cut
    return worth + if_it_wins(view, me, 1)


@inner
def rivals_near(view: View, corner: int) -> bool:
    """Whether a rival's road has reached this site, or a free one beside it."""
    for rival in range(view.players):
        if rival == view.to_move:
            continue
        if view.reached[rival, corner]:
            return True
        for edge in EDGES_AT[corner]:
            beside = across(edge, corner)
            if view.reached[rival, beside] and not view.crowded[beside]:
                return True
    return False
