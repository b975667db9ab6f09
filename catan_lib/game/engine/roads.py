"""Where a road may go, how long a player's road is, and who holds Longest Road."""

from catan_lib.compiled import inner
from catan_lib.game.engine.island import CORNERS, EDGE_COUNT, EDGES_AT, ENDS, across
from catan_lib.game.engine.table import MOST_ROADS, NOBODY, Table, View
from catan_lib.rules import LONGEST_ROAD


@inner
def has_rival(table: View, seat: int, corner: int) -> bool:
    owner = table.building_owner[corner]
    return bool(owner != NOBODY and owner != seat)


@inner
def can_build_from(table: View, seat: int, corner: int) -> bool:
    """A road starts at one's own building, or at one's own road unless a rival has built there."""
    if table.building_owner[corner] == seat:
        return True
    return bool(table.reached[seat, corner] > 0 and table.building_owner[corner] == NOBODY)


@inner
def is_connected(table: View, seat: int, edge: int) -> bool:
    return can_build_from(table, seat, ENDS[edge, 0]) or can_build_from(table, seat, ENDS[edge, 1])


@inner
def trail_from(table: View, seat: int, start: int, new_roads: int, enough: int) -> int:
    """The most roads that one can walk from a corner, none twice, building up to `new_roads` more.

    It tries each way in turn, and steps back when it is stuck. A trail may end at a rival's
    building, but not pass through it. It stops at the first trail that is long `enough`.
    """
    longest = length = choice = 0
    corner = start
    while longest < enough:
        if choice < EDGE_COUNT[corner]:
            edge = EDGES_AT[corner, choice]
            choice += 1
            owner = table.road_owner[edge]
            if table.walked[edge] or not (owner == seat or (owner == NOBODY and new_roads > 0)):
                continue
            longest = max(longest, length + 1)
            if not has_rival(table, seat, across(edge, corner)):
                table.walk_edge[length], table.walk_choice[length] = edge, choice
                table.walked[edge] = True
                new_roads -= owner == NOBODY
                length, corner, choice = length + 1, across(edge, corner), 0
        elif length > 0:
            length -= 1
            edge, choice = table.walk_edge[length], table.walk_choice[length]
            table.walked[edge] = False
            new_roads += table.road_owner[edge] == NOBODY
            corner = across(edge, corner)
        else:
            break
    for step in range(length):
        table.walked[table.walk_edge[step]] = False
    return longest


@inner
def longest_trail(table: View, seat: int) -> int:
    longest = 0
    for corner in range(CORNERS):
        if table.reached[seat, corner]:
            longest = max(longest, trail_from(table, seat, corner, 0, MOST_ROADS))
    return longest


@inner
def trail_with(table: View, seat: int, edge: int) -> int:
    """The length of the trail that a new road on this empty edge would make.

    The seat's road would then be as long as this or as it is now, whichever is more.
    """
    near, far = ENDS[edge, 0], ENDS[edge, 1]
    if table.reached[seat, far]:
        near, far = far, near
    table.road_owner[edge] = seat
    # A trail through a dead end can start there. One that joins two roads may start at any other
    # end, fork or cut: from the middle of a road it could have started further back.
    length = trail_from(table, seat, far, 0, MOST_ROADS)
    for corner in range(CORNERS if table.reached[seat, far] else 0):
        roads = table.reached[seat, corner] + (corner in (near, far))
        if roads % 2 == 1 or (roads == 2 and has_rival(table, seat, corner)):
            length = max(length, trail_from(table, seat, corner, 0, MOST_ROADS))
    table.road_owner[edge] = NOBODY
    return length


@inner
def road_to_beat(table: View, seat: int) -> int:
    """The length that a seat's road must pass to take Longest Road."""
    to_beat = LONGEST_ROAD - 1
    for rival in range(table.players):
        if rival != seat:
            to_beat = max(to_beat, table.road_length[rival])
    return to_beat


@inner
def award_longest_road(table: Table) -> None:
    """The holder keeps it while level or ahead. Otherwise it goes to a sole leader, or nobody."""
    longest, leader = LONGEST_ROAD - 1, NOBODY
    for seat in range(table.players):
        if table.road_length[seat] > longest:
            longest, leader = table.road_length[seat], seat
        elif table.road_length[seat] == longest:
            leader = NOBODY
    holder = table.longest_road
    if holder == NOBODY or table.road_length[holder] < max(longest, LONGEST_ROAD):
        table.longest_road = leader
