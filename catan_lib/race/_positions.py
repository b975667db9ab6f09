"""Where a race starts from."""

import re
from collections.abc import Collection, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from catan_lib.boards import Board, arrays, draft, geometry, random
from catan_lib.boards.geometry import Spots
from catan_lib.checks import whole
from catan_lib.race.state import (
    BYSTANDER,
    CITY_SIZE,
    MOST_CITIES,
    MOST_SETTLEMENTS,
    NOBODY,
    NOWHERE,
    SEA,
    SETTLEMENT_SIZE,
    TABLE,
)
from catan_lib.rules import RESOURCES

_ONE_RIVAL = (
    f"a race has at most one rival, with up to {MOST_SETTLEMENTS} settlements; "
    "give the other players' settlements as `taken`"
)


class _Buildings(NamedTuple):
    """A position's intersections, by number."""

    settlements: list[int]
    cities: list[int]
    rivals: list[int]
    taken: list[int]


@dataclass(frozen=True, eq=False)
class Position:
    """A racer's buildings, the settlements of `rivals` if two race, and those `taken` by others.

    Every building comes with one free road, and the last settlement named gives the opening cards.

    >>> from catan_lib.boards import beginner
    >>> Position(beginner(), "C9 E4", rivals="B3 D5").rivals
    'B3 D5'
    """

    board: Board
    settlements: Spots
    _: KW_ONLY
    cities: Spots = ()
    rivals: Spots = ()
    taken: Spots = ()

    def __post_init__(self) -> None:
        if isinstance(self.rivals, Collection) and any(map(_is_a_group, self.rivals)):
            raise ValueError(f"`rivals` has several groups of settlements, but {_ONE_RIVAL}")
        settlements, cities, rivals, _ = self._buildings
        if len(rivals) > MOST_SETTLEMENTS:
            raise ValueError(f"`rivals` has {len(rivals)} settlements, but {_ONE_RIVAL}")
        if len(settlements) > MOST_SETTLEMENTS:
            raise ValueError(f"a player has {MOST_SETTLEMENTS} settlements, not {len(settlements)}")
        if len(cities) > MOST_CITIES:
            raise ValueError(f"a player has {MOST_CITIES} cities, not {len(cities)}")
        if not settlements and not cities:
            raise ValueError("a racer needs at least one settlement or city")

    @cached_property
    def _buildings(self) -> _Buildings:
        return _Buildings(*geometry.spots(self.settlements, self.cities, self.rivals, self.taken))

    @property
    def _racers(self) -> int:
        return 2 if self._buildings.rivals else 1

    @cached_property
    def _table(self) -> bytes:
        """A TABLE with this board and these buildings."""
        board, buildings = self.board, self._buildings
        table = np.zeros((), TABLE)
        for place, number in enumerate(board.numbers):
            if number:
                table["number"][place] = number
                table["resource"][place] = RESOURCES.index(board.resources[place])
        table["pips"] = arrays.pips(board)
        table["ratio"] = arrays.ratios(board)
        table["robber"] = board.resources.index("desert") if "desert" in board.resources else SEA
        table["racers"] = self._racers
        table["owner"] = table["road_holder"] = table["army_holder"] = NOBODY
        for spots, owner, size in (
            (buildings.settlements, 0, SETTLEMENT_SIZE),
            (buildings.cities, 0, CITY_SIZE),
            (buildings.rivals, 1, SETTLEMENT_SIZE),
            (buildings.taken, BYSTANDER, SETTLEMENT_SIZE),
        ):
            table["owner"][spots] = owner
            table["size"][spots] = size
        for seat, spots in enumerate((buildings.settlements, buildings.rivals)):
            table["last_settlement"][seat] = spots[-1] if spots else NOWHERE
        return table.tobytes()


def _is_a_group(spots: object) -> bool:
    """Whether this is several intersections, such as ("B3", "D5") or "B3 D5", and not one."""
    return len(re.findall(r"\d+", str(spots))) > 1


def starts(*, boards: int = 100, players: int = 4, seed: int = 0) -> list[Position]:
    """Each seat's drafted opening on so many random boards, with the other seats' as `taken`.

    >>> len(starts(boards=3, players=2))
    6
    """
    return [
        Position(board, mine, taken=[spot for pair in picks if pair != mine for spot in pair])
        for board, picks in _drafts(boards, players, seed)
        for mine in picks
    ]


def duels(*, boards: int = 100, seed: int = 0) -> list[Position]:
    """Two drafted openings against each other on each of so many random boards.

    >>> len(duels(boards=3))
    3
    """
    return [
        Position(board, first, rivals=second) for board, (first, second) in _drafts(boards, 2, seed)
    ]


def _drafts(boards: int, players: int, seed: int) -> Iterator[tuple[Board, list[tuple[str, str]]]]:
    rng = np.random.default_rng(whole("seed", seed))
    for own_seed in rng.integers(2**62, size=whole("boards", boards, 1, 100_000)):
        board = random(seed=own_seed)
        yield board, draft(board, players=players)
