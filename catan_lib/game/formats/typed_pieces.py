"""Put a typed position's pieces on the table, and give out its awards."""

import re

import numpy as np

from catan_lib import rules
from catan_lib.boards import Board, geometry, places
from catan_lib.checks import quoted
from catan_lib.game.engine.island import ENDS
from catan_lib.game.engine.pieces import place_city, place_road, place_settlement
from catan_lib.game.engine.table import KNIGHT, NOBODY, NOTHING, Table
from catan_lib.game.formats.typed_lines import CLAUSE
from catan_lib.game.formats.typed_players import Clause, Clauses
from catan_lib.game.state.names import squeezed
from catan_lib.game.state.notation import edge_text
from catan_lib.game.state.typed_moves import read_hex

_NONE = ("none", "nothing", "no", "0", "-", "–", "—")
_AWARDS = {"longest_road": "Longest Road", "largest_army": "Largest Army"}
_AWARD_WORDS = re.compile(r"longestroad|largestarmy")


def place_pieces(table: Table, clauses: Clauses, names: tuple[str, ...]) -> None:
    buildings = [*clauses["cities"], *clauses["settlements"]]
    for clause in sorted(buildings, key=lambda clause: clause.line.number):
        with clause.line.named_in_errors():
            for corner in corners_of(clause, table):
                _place_building(table, clause, corner, names)
    for clause in clauses["roads"]:
        with clause.line.named_in_errors():
            for edge in _edges_of(clause, table):
                _place_road(table, clause.seat, edge, names)


def corners_of(clause: Clause, table: Table) -> list[int]:
    if clause.text.lower() in _NONE:
        return []
    if run_on := re.search(rf"(?i)\b{CLAUSE}", clause.text):
        raise ValueError(f"{quoted(run_on[0])} is not an intersection; put `;` between clauses")
    return places.corners_in(clause.text, _numbers(table))


def _edges_of(clause: Clause, table: Table) -> list[int]:
    roads = [] if clause.text.lower() in _NONE else places.roads_in(clause.text, _numbers(table))
    return [geometry.EDGES.index(road) for road in roads]


def _numbers(table: Table) -> places.Numbers:
    return tuple(number or None for number in table.hex_number.tolist())


def _place_building(table: Table, clause: Clause, corner: int, names: tuple[str, ...]) -> None:
    name = geometry.NAMES[corner]
    if table.building[corner]:
        raise ValueError(f"{name} already has a building of {names[table.building_owner[corner]]}")
    for neighbour in geometry.NEIGHBOURS[corner]:
        if table.building[neighbour]:
            raise ValueError(
                f"{name} and {geometry.NAMES[neighbour]} are one edge apart, "
                "which breaks the distance rule"
            )
    place_settlement(table, clause.seat, corner)
    if clause.kind == "cities":
        place_city(table, clause.seat, corner)
    limit = rules.PIECES["city" if clause.kind == "cities" else "settlement"]
    if table[clause.kind][clause.seat] > limit:
        raise ValueError(f"a player has only {limit} {clause.kind}")


def _place_road(table: Table, seat: int, edge: int, names: tuple[str, ...]) -> None:
    if table.road_owner[edge] != NOBODY:
        raise ValueError(f"{edge_text(edge)} already has a road of {names[table.road_owner[edge]]}")
    if table.roads[seat] == rules.PIECES["road"]:
        raise ValueError(f"a player has only {rules.PIECES['road']} roads")
    place_road(table, seat, edge)


def check_connected(table: Table, clauses: Clauses, names: tuple[str, ...]) -> None:
    """All of a player's pieces grew from their two opening settlements, each with a road."""
    for clause in [*clauses["settlements"], *clauses["cities"]]:
        with clause.line.named_in_errors():
            for corner in corners_of(clause, table):
                if not table.reached[clause.seat, corner] and corner != table.last_settlement:
                    raise ValueError(
                        f"the building on {geometry.NAMES[corner]} touches none of "
                        f"{names[clause.seat]}'s roads; add its road"
                    )
    for clause in clauses["roads"]:
        networks = _networks(table, clause.seat)
        with clause.line.named_in_errors():
            for edge in _edges_of(clause, table):
                network = next(corners for corners in networks if ENDS[edge, 0] in corners)
                if clause.seat not in table.building_owner[list(network)]:
                    raise ValueError(
                        f"the road {edge_text(edge)} is not connected to a building of "
                        f"{names[clause.seat]}"
                    )
            if len(networks) > rules.OPENING_SETTLEMENTS:
                raise ValueError(
                    f"{names[clause.seat]}'s roads are in {len(networks)} unconnected groups, but "
                    "all roads grow from two opening settlements; add those that are missing"
                )


def _networks(table: Table, seat: int) -> list[set[int]]:
    """The corners of each group of joined roads. A rival may have settled on one since."""
    networks: list[set[int]] = []
    for ends in ENDS[table.road_owner == seat].tolist():
        touched = [network for network in networks if network & set(ends)]
        networks = [network for network in networks if network not in touched]
        networks.append(set(ends).union(*touched))
    return networks


def read_robber(text: str, board: Board) -> int:
    if squeezed(text) == "none" and "desert" not in board.resources:
        return NOTHING
    return read_hex(text, board)


def give_awards(table: Table, clauses: Clauses, names: tuple[str, ...]) -> None:
    """Each award goes to its leader. Only a `holds` clause can settle a tie."""
    claims: dict[str, Clause] = {}
    for clause in clauses["holds"]:
        with clause.line.named_in_errors():
            for award in _awards_in(clause.text):
                if claims.setdefault(award, clause).seat != clause.seat:
                    raise ValueError(f"only one player can hold {_AWARDS[award]}")

    contests = (
        ("longest_road", table.road_length, rules.LONGEST_ROAD, "roads"),
        ("largest_army", table.played[:, KNIGHT], rules.LARGEST_ARMY, "played"),
    )
    for award, scores, least, kind in contests:
        leaders = np.flatnonzero(scores >= max(scores.max(), least)).tolist()
        possible = leaders or [NOBODY]
        if award == "longest_road" and len(leaders) > 1:  # a cut can leave it with nobody
            possible = [*leaders, NOBODY]
        standings = ", ".join(f"{name} {scores[seat]}" for seat, name in enumerate(names))
        if claim := claims.get(award):
            with claim.line.named_in_errors():
                if claim.seat not in possible:
                    raise ValueError(
                        f"{_AWARDS[award]} goes to whoever leads with at least {least}, "
                        f"and the counts are {standings}"
                    )
        elif len(possible) > 1:
            tied = next(clause for clause in clauses[kind] if clause.seat == leaders[-1])
            with tied.line.named_in_errors():
                raise ValueError(
                    f"{_AWARDS[award]} is tied ({standings}); "
                    f"add `holds {_AWARDS[award].lower()}` to the line of the player who has it"
                )
        table[award] = claim.seat if claim else possible[0]


def _awards_in(text: str) -> list[str]:
    letters = re.sub(r"\b(?:and|the)\b|[\W_]", "", text.lower())
    if not letters or _AWARD_WORDS.sub("", letters):
        raise ValueError(f"a player holds `longest road` or `largest army`, not {quoted(text)}")
    return [award for award in _AWARDS if award.replace("_", "") in letters]
