"""Where a road may go, how long a player's road is, and who holds Longest Road."""

from catan_lib.compiled import inner
from catan_lib.game.engine.island import CORNERS, EDGE_COUNT, EDGES_AT, ENDS, across
from catan_lib.game.engine.table import NOBODY, Table
from catan_lib.rules import LONGEST_ROAD


@inner
def has_rival(table: Table, seat: int, corner: int) -> bool:
    owner = table.building_owner[corner]
    return bool(owner != NOBODY and owner != seat)


@inner
def can_build_from(table: Table, seat: int, corner: int) -> bool:
    """A road starts at one's own building, or at one's own road unless a rival has built there."""
    if table.building_owner[corner] == seat:
        return True
    return bool(table.reached[seat, corner] > 0 and table.building_owner[corner] == NOBODY)


@inner
def is_connected(table: Table, seat: int, edge: int) -> bool:
    return can_build_from(table, seat, ENDS[edge, 0]) or can_build_from(table, seat, ENDS[edge, 1])


@inner
def trail_from(table: Table, seat: int, start: int) -> int:
    """The most roads that one can walk from a corner, using none of them twice.

    It tries each way in turn, and steps back when it is stuck. A trail may end at a rival's
    building, but not pass through it.
    """
    longest = length = 0
    table.walk_corner[0], table.walk_choice[0] = start, 0
    while True:
        corner, choice = table.walk_corner[length], table.walk_choice[length]
        if choice == EDGE_COUNT[corner] or (length > 0 and has_rival(table, seat, corner)):
            if length == 0:
                return longest
            table.walked[table.walk_edge[length]] = False
            length -= 1
            continue
        table.walk_choice[length] += 1
        edge = EDGES_AT[corner, choice]
        if table.road_owner[edge] == seat and not table.walked[edge]:
            length += 1
            longest = max(longest, length)
            table.walked[edge] = True
            table.walk_edge[length] = edge
            table.walk_corner[length], table.walk_choice[length] = across(edge, corner), 0


@inner
def longest_trail(table: Table, seat: int) -> int:
    longest = 0
    for corner in range(CORNERS):
        if table.reached[seat, corner]:
            longest = max(longest, trail_from(table, seat, corner))
    return longest


@inner
def trail_with(table: Table, seat: int, edge: int) -> int:
    """The length of the trail that a new road on this empty edge would make.

    The seat's road would then be as long as this or as it is now, whichever is more.
    """
    near, far = ENDS[edge, 0], ENDS[edge, 1]
    if table.reached[seat, far]:
        near, far = far, near
    table.road_owner[edge] = seat
    # A trail through a dead end can start there. One that joins two roads may start anywhere.
    joins = table.reached[seat, far] > 0
    length = longest_trail(table, seat) if joins else trail_from(table, seat, far)
    table.road_owner[edge] = NOBODY
    return length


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
