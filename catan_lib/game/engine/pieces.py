"""Put a piece on the board, and keep up all that follows from it. Nothing is checked or paid."""

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.cards import RESOURCES
from catan_lib.game.engine.island import EDGES_AT, ENDS, across
from catan_lib.game.engine.roads import award_longest_road, longest_trail, trail_with
from catan_lib.game.engine.table import ANY_RESOURCE, CITY, NOTHING, SETTLEMENT, Table, View


@inner
def place_road(table: Table, seat: int, edge: int) -> None:
    table.road_length[seat] = max(table.road_length[seat], trail_with(table, seat, edge))
    table.road_owner[edge] = seat
    table.roads[seat] += 1
    for corner in ENDS[edge]:
        table.reached[seat, corner] += 1
    award_longest_road(table)


@inner
def place_settlement(table: Table, seat: int, corner: int) -> None:
    table.building[corner] = SETTLEMENT
    table.building_owner[corner] = seat
    table.settlements[seat] += 1
    table.crowded[corner] = True
    for edge in EDGES_AT[corner]:
        table.crowded[across(edge, corner)] = True
    _add_pips(table, seat, corner)
    give_harbor(table, seat, table.harbor[corner])
    for rival in range(table.players):
        if rival != seat and table.reached[rival, corner] >= 2:  # it cuts their road
            table.road_length[rival] = longest_trail(table, rival)
            award_longest_road(table)


@inner
def place_city(table: Table, seat: int, corner: int) -> None:
    table.building[corner] = CITY
    table.settlements[seat] -= 1
    table.cities[seat] += 1
    _add_pips(table, seat, corner)


@inner
def _add_pips(table: Table, seat: int, corner: int) -> None:
    for resource in range(RESOURCES):
        table.pips[seat, resource] += table.corner_pips[corner, resource]


@inner
def ratio_with(table: View, seat: int, resource: int, harbor: int) -> int:
    """The cards of a resource that a seat would give for one, if it had this harbor too."""
    ratio: int = table.ratio[seat, resource]
    if harbor == resource:
        return rules.RESOURCE_HARBOR_RATIO
    return min(ratio, rules.GENERIC_HARBOR_RATIO) if harbor == ANY_RESOURCE else ratio


@inner
def give_harbor(table: Table, seat: int, harbor: int) -> None:
    if harbor != NOTHING:
        for resource in range(RESOURCES):
            table.ratio[seat, resource] = ratio_with(table, seat, resource, harbor)
