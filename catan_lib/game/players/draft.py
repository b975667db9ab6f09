"""The opening: two settlements, chosen as a pair, and roads toward what will still be free."""

from catan_lib.compiled import inner
from catan_lib.game.engine.cards import BRICK, LUMBER, cards_in, plus, size
from catan_lib.game.engine.island import CORNERS, EDGE_COUNT, EDGES_AT, across
from catan_lib.game.engine.table import NOBODY, NOTHING, Table
from catan_lib.game.players.mind import Mind
from catan_lib.game.players.sites import income_worth, pips_gained, price_pips
from catan_lib.rules import OPENING_SETTLEMENTS

_CLOSE_ENOUGH = 0.8  # only a site with this share of the best one's worth is thought through


@inner
def opening_settlement(table: Table, seat: int, me: Mind) -> int:
    price_pips(table, seat, me)
    is_second = table.settlements[seat] > 0
    _expect_picks(table, me, NOTHING, _picks_to_come(table) - 1)
    best_alone = 0.0
    for corner in range(CORNERS):
        me.site_worth[corner] = -1.0
        if not table.crowded[corner]:
            worth = pips_gained(table, seat, me, corner) + me.room * _room(table, me, corner)
            if is_second:
                pips = table.corner_pips[corner]
                worth += me.opening_road * (int(pips[BRICK] > 0) + int(pips[LUMBER] > 0))
            me.site_worth[corner] = worth
            best_alone = max(best_alone, worth)

    best, chosen = -1.0, NOTHING
    for corner in range(CORNERS):
        worth = me.site_worth[corner]
        if worth >= _CLOSE_ENOUGH * best_alone:
            if not is_second:
                worth += me.second_pick * _best_partner(table, seat, me, corner)
            if worth > best:
                best, chosen = worth, corner
    return chosen


@inner
def opening_road(table: Table, seat: int, me: Mind) -> int:
    price_pips(table, seat, me)
    _expect_picks(table, me, NOTHING, _picks_to_come(table))
    home = table.last_settlement
    best, chosen = -1.0, NOTHING
    for edge in EDGES_AT[home]:
        if table.road_owner[edge] != NOBODY:
            continue
        fork, first, second = across(edge, home), 0.0, 0.0
        for way in range(EDGE_COUNT[fork]):
            onward = EDGES_AT[fork, way]
            site = across(onward, fork)
            if table.road_owner[onward] == NOBODY and not table.crowded[site]:
                worth = pips_gained(table, seat, me, site)
                if me.gone[site]:
                    worth *= me.spare_site * me.contested
                first, second = max(first, worth), max(second, min(first, worth))
        if first + me.spare_site * second > best:
            best, chosen = first + me.spare_site * second, edge
    return chosen


@inner
def _picks_to_come(table: Table) -> int:
    picks = OPENING_SETTLEMENTS * table.players
    for seat in range(table.players):
        picks -= table.settlements[seat]
    return int(picks)


@inner
def _pips(table: Table, corner: int) -> int:
    return size(cards_in(table.corner_pips[corner]))


@inner
def _expect_picks(table: Table, me: Mind, mine: int, picks: int) -> None:
    """Mark as gone what would close if I took `mine`, and others then took the richest sites."""
    for corner in range(CORNERS):
        me.gone[corner] = table.crowded[corner]
    if mine != NOTHING:
        _close(me, mine)
    for _ in range(picks):
        most, richest = -1, 0
        for corner in range(CORNERS):
            if not me.gone[corner] and _pips(table, corner) > most:
                most, richest = _pips(table, corner), corner
        _close(me, richest)


@inner
def _close(me: Mind, corner: int) -> None:
    me.gone[corner] = True
    for edge in EDGES_AT[corner]:
        me.gone[across(edge, corner)] = True


@inner
def _room(table: Table, me: Mind, corner: int) -> int:
    """The pips of the best site two roads away that should outlast the draft."""
    most = 0
    for edge in EDGES_AT[corner]:
        fork = across(edge, corner)
        for onward in EDGES_AT[fork]:
            site = across(onward, fork)
            if site != corner and not me.gone[site] and table.road_owner[onward] == NOBODY:
                most = max(most, _pips(table, site))
    return most


@inner
def _best_partner(table: Table, seat: int, me: Mind, first: int) -> float:
    """What the best second settlement would add, of those that should be left by then."""
    _expect_picks(table, me, first, 2 * (table.players - 1 - seat))
    pips = cards_in(table.corner_pips[first])
    alone = income_worth(table, seat, me, pips, NOTHING)
    best = alone
    for corner in range(CORNERS):
        if not me.gone[corner]:
            together = plus(pips, cards_in(table.corner_pips[corner]))
            best = max(best, income_worth(table, seat, me, together, table.harbor[corner]))
    return best - alone
