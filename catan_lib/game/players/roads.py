"""Where a player would put its next road: toward a site, or for Longest Road."""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.island import CORNERS, EDGE_COUNT, EDGES, EDGES_AT, across
from catan_lib.game.engine.roads import can_build_from, has_rival, road_to_beat, trail_with
from catan_lib.game.engine.table import MOST_ROADS, NOBODY, NOTHING, View, points_shown
from catan_lib.game.players.buildings import consider, if_it_wins, rivals_near, site_worth
from catan_lib.game.players.mind import DASH, ROAD, Mind

_LONGEST_DASH = 4  # roads that a player will save for, to take Longest Road in one turn


@inner
def plan_roads(view: View, me: Mind, sites_in_reach: int) -> None:
    """A road is worth the site that it leads to, and what it does for Longest Road."""
    seat = view.to_move
    if view.roads[seat] == MOST_ROADS:
        return
    _forget(view, me)
    length, to_beat = view.road_length[seat], road_to_beat(view, seat)
    for_a_site = me.weights.road * me.weights.spare_site**sites_in_reach
    can_win_award = length + 2 * (MOST_ROADS - view.roads[seat]) > to_beat

    for corner in range(CORNERS):
        if not can_build_from(view, seat, corner):
            continue
        for way in range(EDGE_COUNT[corner]):
            edge = EDGES_AT[corner, way]
            if view.road_owner[edge] != NOBODY:
                continue
            end = across(edge, corner)
            worth = for_a_site * _prospect(view, me, edge, end)
            longer = _trail_with(view, me, edge) if can_win_award else 0
            if longer > length and _leads_on(view, edge, end):
                worth += _award_worth(view, me, longer, to_beat)
                _consider_dash(view, me, edge, to_beat + 2 - longer)
            elif longer > max(length, to_beat):  # a dead end is good only if it is the last step
                worth += me.weights.road_ahead * _award_worth(view, me, longer, to_beat)
            consider(me, ROAD, edge, worth)


@inner
def _forget(view: View, me: Mind) -> None:
    """Any piece changes the sites. Only my roads, and a new settlement, change my trails."""
    stamp = 1 + view.roads[view.to_move]
    for seat in range(view.players):
        stamp += view.settlements[seat] + view.cities[seat]
    if me.notes.walked_at != stamp:
        me.notes.walked_at = stamp
        for edge in range(EDGES):
            me.notes.trail_with[edge] = NOTHING
    for corner in range(CORNERS):
        me.notes.site_worth[corner] = 0.0 if view.crowded[corner] else -1.0


@inner
def _trail_with(view: View, me: Mind, edge: int) -> int:
    if me.notes.trail_with[edge] == NOTHING:
        me.notes.trail_with[edge] = trail_with(view, view.to_move, edge)
    return int(me.notes.trail_with[edge])


# Toward a site


@inner
def _prospect(view: View, me: Mind, edge: int, end: int) -> float:
    """The best site at the end of this road or up to two roads beyond, less for each road."""
    if view.reached[view.to_move, end] or view.building[end]:
        return 0.0
    best, fade = _prospect_at(view, me, end), me.weights.far_site
    for second in EDGES_AT[end]:
        next_end = across(second, end)
        if second == edge or not _is_open_way(view, second, next_end):
            continue
        best = max(best, fade * _prospect_at(view, me, next_end))
        for third in EDGES_AT[next_end]:
            last_end = across(third, next_end)
            if third != second and _is_open_way(view, third, last_end):
                best = max(best, fade * fade * _prospect_at(view, me, last_end))
    return best


@inner
def _is_open_way(view: View, edge: int, end: int) -> bool:
    is_free = view.road_owner[edge] == NOBODY and not view.building[end]
    return bool(is_free and not view.reached[view.to_move, end])


@inner
def _prospect_at(view: View, me: Mind, corner: int) -> float:
    if me.notes.site_worth[corner] < 0:
        share = me.weights.contested if rivals_near(view, corner) else 1.0
        me.notes.site_worth[corner] = share * site_worth(view, me, corner)
    return float(me.notes.site_worth[corner])


# For Longest Road


@inner
def _leads_on(view: View, edge: int, end: int) -> bool:
    if not has_rival(view, view.to_move, end):
        for onward in EDGES_AT[end]:
            if onward != edge and view.road_owner[onward] == NOBODY:
                return True
    return False


@inner
def _award_worth(view: View, me: Mind, longer: int, to_beat: int) -> float:
    """What it is worth to make the road this long. The step that takes the award counts most."""
    weights, holder, worth = me.weights, view.longest_road, 0.0
    for length in range(view.road_length[view.to_move], longer):
        worth += race_worth(length - to_beat, weights.road_behind, weights.road_ahead)
    worth *= weights.longest_road * _zeal(me)
    if holder != view.to_move:
        if holder != NOBODY:
            worth *= 1 + weights.take_award * points_shown(view, holder) / view.target
        if longer > to_beat:
            worth += if_it_wins(view, me, rules.AWARD_POINTS)
    return float(worth)


@inner
def _consider_dash(view: View, me: Mind, edge: int, roads: int) -> None:
    """Keep the fewest roads in a row that would take the award, if one alone does not."""
    notes, seat = me.notes, view.to_move
    most = min(_LONGEST_DASH, MOST_ROADS - view.roads[seat])
    if notes.place[DASH] != NOTHING:
        most = notes.dash_roads - 1
    if view.longest_road != seat and 2 <= roads <= most:
        notes.place[DASH], notes.dash_roads = edge, roads
        notes.worth[DASH] = me.weights.road_dash * _zeal(me)
        notes.worth[DASH] += if_it_wins(view, me, rules.AWARD_POINTS)


@inner
def _zeal(me: Mind) -> float:
    """How much Longest Road matters to this player, at this stage of the game."""
    return (1 + me.aim.road) * (1 - (1 - me.weights.road_early) * min(me.notes.future, 1.0))


@inner
def race_worth(lead: float, behind: float, ahead: float) -> float:
    """The share of an award that one more step is worth: all when level, less either way."""
    return float(behind**-lead if lead < 0 else ahead**lead)
