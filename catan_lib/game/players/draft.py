"""The opening: two settlements, chosen as a pair, and roads toward what will still be free."""

import math

from catan_lib.compiled import inner
from catan_lib.game.engine.cards import BRICK, LUMBER, cards_in, plus, size
from catan_lib.game.engine.island import CORNERS, EDGE_COUNT, EDGES_AT, across
from catan_lib.game.engine.luck import Occasion
from catan_lib.game.engine.table import NOBODY, NOTHING, View
from catan_lib.game.players.mind import Mind
from catan_lib.game.players.sight import whim
from catan_lib.game.players.sites import income_worth, pips_gained, set_prices
from catan_lib.rules import OPENING_SETTLEMENTS

_CLOSE_ENOUGH = 0.8  # only a site with this share of the best one's worth is thought through


@inner
def opening_settlement(view: View, me: Mind) -> int:
    """Players differ, as people do: each picks by its taste among the sites that are about as good."""
    weights, notes = me.weights, me.notes
    is_second = view.settlements[view.to_move] > 0
    _survey(view, me)
    _expect_picks(view, me, NOTHING, _picks_to_come(view) - 1)
    best_alone = 0.0
    for corner in range(CORNERS):
        notes.site_worth[corner] = -1.0
        if not view.crowded[corner]:
            worth = pips_gained(view, me, corner) + weights.room * _room(view, me, corner)
            if is_second:
                pips = view.corner_pips[corner]
                worth += weights.opening_road * (int(pips[BRICK] > 0) + int(pips[LUMBER] > 0))
            notes.site_worth[corner] = worth
            best_alone = max(best_alone, worth)

    best, chosen = -math.inf, NOTHING
    for corner in range(CORNERS):
        worth = notes.site_worth[corner]
        if worth >= _CLOSE_ENOUGH * best_alone:
            if not is_second:
                worth += weights.second_pick * _best_partner(view, me, corner)
            worth += weights.taste * best_alone * _liking(view, corner)
            if worth > best:
                best, chosen = worth, corner
    return chosen


@inner
def _liking(view: View, corner: int) -> float:
    """Gumbel's noise. With it, a site that is worth one unit more is picked e times as often."""
    return -math.log(-math.log(max(whim(view, Occasion.TASTE, corner), 1e-12)))


@inner
def opening_road(view: View, me: Mind) -> int:
    _survey(view, me)
    _expect_picks(view, me, NOTHING, _picks_to_come(view))
    home, weights = view.last_settlement, me.weights
    best, chosen = -math.inf, NOTHING
    for edge in EDGES_AT[home]:
        if view.road_owner[edge] != NOBODY:
            continue
        fork, first, second = across(edge, home), 0.0, 0.0
        for way in range(EDGE_COUNT[fork]):
            onward = EDGES_AT[fork, way]
            site = across(onward, fork)
            if view.road_owner[onward] == NOBODY and not view.crowded[site]:
                worth = pips_gained(view, me, site)
                if me.notes.pips_left[site] == NOTHING:
                    worth *= weights.spare_site * weights.contested
                first, second = max(first, worth), max(second, min(first, worth))
        if first + weights.spare_site * second > best:
            best, chosen = first + weights.spare_site * second, edge
    return chosen


@inner
def _survey(view: View, me: Mind) -> None:
    set_prices(view, me)
    for corner in range(CORNERS):
        pips = size(cards_in(view.corner_pips[corner]))
        me.notes.open_pips[corner] = NOTHING if view.crowded[corner] else pips


@inner
def _picks_to_come(view: View) -> int:
    picks = OPENING_SETTLEMENTS * view.players
    for seat in range(view.players):
        picks -= view.settlements[seat]
    return int(picks)


@inner
def _expect_picks(view: View, me: Mind, mine: int, picks: int) -> None:
    """See what would be left if I took `mine`, and others then took the richest sites."""
    left = me.notes.pips_left
    for corner in range(CORNERS):
        left[corner] = me.notes.open_pips[corner]
    if mine != NOTHING:
        _close(me, mine)
    for _ in range(picks):
        most, richest = NOTHING, 0
        for corner in range(CORNERS):
            if left[corner] > most:
                most, richest = left[corner], corner
        _close(me, richest)


@inner
def _close(me: Mind, corner: int) -> None:
    me.notes.pips_left[corner] = NOTHING
    for edge in EDGES_AT[corner]:
        me.notes.pips_left[across(edge, corner)] = NOTHING


@inner
def _room(view: View, me: Mind, corner: int) -> int:
    """The pips of the best site two roads away that should outlast the draft."""
    most = 0
    for edge in EDGES_AT[corner]:
        fork = across(edge, corner)
        for onward in EDGES_AT[fork]:
            site = across(onward, fork)
            if site != corner and view.road_owner[onward] == NOBODY:
                most = max(most, me.notes.pips_left[site])
    return most


@inner
def _best_partner(view: View, me: Mind, first: int) -> float:
    """What the best second settlement would add, of those that should be left by then."""
    _expect_picks(view, me, first, 2 * (view.players - 1 - view.to_move))
    pips = cards_in(view.corner_pips[first])
    best = alone = income_worth(view, me, pips, NOTHING)
    for corner in range(CORNERS):
        if me.notes.pips_left[corner] != NOTHING:
            together = plus(pips, cards_in(view.corner_pips[corner]))
            best = max(best, income_worth(view, me, together, view.harbor[corner]))
    return best - alone
