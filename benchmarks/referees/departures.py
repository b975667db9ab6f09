"""Departures from the rule book that every one of the peers makes.

Each is recognised narrowly, so that it cannot hide a fault of ours.
"""

import numpy as np

from benchmarks.referees.in_step import Facts, facts_of, longest_by_brute_force, rivals_corners
from catan_lib.boards import geometry
from catan_lib.game import Move, State
from catan_lib.rules import RESOURCES

SHORT_BANK = "a short bank pays nothing, even when only one player is owed"
ROAD_ENDS = "a road that ends at a rival's building is not counted"


def excuse_move(state: State, move: Move, *, is_ours: bool) -> str | None:
    if is_ours and move.card == "road_building" and state.after(move).phase != "free_road":
        return "Road Building may not be played with no road to place"
    if not is_ours and move.kind == "road":
        reached = set(str(move.place).split()) & set(" ".join(state.roads[state.to_move]).split())
        if reached and reached <= rivals_corners(state, state.to_move):
            return "a road may be built onward through a rival's building"
    return None


class CommonDepartures:
    """Explains the facts that differ in one game."""

    def __init__(self) -> None:
        self.award_excuse: str | None = None  # once Longest Road has gone astray, it may stay so
        self.checked_lengths: tuple[object, ...] = ()

    def excuse(self, state: State, move: Move, fact: str, theirs: Facts) -> str | None:
        if fact in ("hands", "bank") and move.kind == "roll":
            _take_back_lone_claims(state, state.rolls[-1], theirs)
            return SHORT_BANK if facts_of(state)[fact] == theirs[fact] else None
        if fact == "road lengths" and self._differ_only_at_rivals(state, theirs[fact]):
            self.award_excuse = "Longest Road has the wrong holder, through that miscount"
            return ROAD_ENDS
        if fact == "Longest Road":
            cuts = move.kind == "settlement" and _cuts_a_road(state, str(move.place))
            if cuts and not self.award_excuse:
                self.award_excuse = "Longest Road has the wrong holder after a cut"
            return self.award_excuse
        if fact == "winner":
            if theirs["Longest Road"] != state.longest_road:
                return "the game ends at another time, through Longest Road"
            winner = theirs[fact]
            if winner not in (None, state.turn) and state.points[winner] >= state.rules.points:
                return "a player wins out of turn"
        return None

    def _differ_only_at_rivals(self, state: State, theirs: list[int]) -> bool:
        """Brute force must find our length, and theirs may lack only the roads at the two ends."""
        ours = facts_of(state)["road lengths"]
        if self.checked_lengths == (ours, theirs):
            return True
        self.checked_lengths = ours, theirs
        return all(
            rivals_corners(state, seat) & set(" ".join(state.roads[seat]).split())
            and ours[seat] == longest_by_brute_force(state, seat)
            and abs(ours[seat] - theirs[seat]) <= 2
            for seat in range(state.players)
            if ours[seat] != theirs[seat]
        )


def _take_back_lone_claims(state: State, total: int, theirs: Facts) -> None:
    """Return the bank's last cards from a player who alone was owed, to keep the games in step."""
    table = state._table
    extra = table.hand[: state.players] - theirs["hands"]
    for seat, resource in np.argwhere(extra > 0):
        hexes = zip(geometry.CORNERS, state.board.resources, state.board.numbers, strict=True)
        owed = {
            table.building_owner[corner]
            for corners, name, number in hexes
            if (name, number) == (RESOURCES[resource], total)
            and geometry.NAMES[corners[0]] != state.robber
            for corner in corners
            if table.building[corner]
        }
        if owed == {seat} and table.bank[resource] == 0:
            table.hand[seat, resource] -= extra[seat, resource]
            table.bank[resource] += extra[seat, resource]


def _cuts_a_road(state: State, corner: str) -> bool:
    return any(
        sum(corner in road.split() for road in roads) == 2
        for seat, roads in state.roads.items()
        if seat != state.turn
    )
