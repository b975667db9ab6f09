"""Where a race starts from."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

import numpy as np

from catan_lib import rules, trade
from catan_lib.boards import Board, draft, random
from catan_lib.boards.geometry import Spots, spots
from catan_lib.checks import whole
from catan_lib.race._state import BYSTANDER, MOST_CITIES, MOST_SETTLEMENTS, NOBODY, SEA, TABLE

_RATIOS = {kind: trade.ratio_row(kind) for kind in rules.HARBORS}


@dataclass(frozen=True, eq=False)
class Position:
    """A racer's buildings, the settlements of `rivals` if two race, and those `taken` by others.

    Every building comes with one free road, and the last settlement named gives the opening cards.
    """

    board: Board
    settlements: Spots
    _: KW_ONLY
    cities: Spots = ()
    rivals: Spots = ()
    taken: Spots = ()

    def __post_init__(self) -> None:
        small, large, theirs, _ = self._spots
        whole("the number of settlements", max(len(small), len(theirs)), 0, MOST_SETTLEMENTS)
        whole("the number of cities", len(large), 0, MOST_CITIES)
        whole("the number of buildings", len(small + large), 1)

    @cached_property
    def _spots(self) -> list[list[int]]:
        return spots(self.settlements, self.cities, self.rivals, self.taken)

    @property
    def _racers(self) -> int:
        return 2 if self._spots[2] else 1

    @cached_property
    def _table(self) -> bytes:
        """A TABLE with this board and these buildings."""
        table, board = np.zeros((), TABLE), self.board
        table["number"][:SEA] = [number or 0 for number in board.numbers]
        table["resource"][:SEA] = [[*rules.RESOURCES, r].index(r) % 5 for r in board.resources]
        table["robber"] = [*board.resources, "desert"].index("desert")
        table["racers"], table["pips"], table["ratio"] = self._racers, board._pips, rules.BANK_RATIO
        table["owner"] = table["road_holder"] = table["army_holder"] = NOBODY
        for at, kind in board._docks.items():
            table["ratio"][at] = _RATIOS[kind]
        for held, owner, size in zip(self._spots, (0, 0, 1, BYSTANDER), (1, 2, 1, 1), strict=True):
            table["owner"][held], table["size"][held] = owner, size
        table["last_settlement"] = [[NOBODY, *held][-1] for held in self._spots[::2]]
        return table.tobytes()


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
    return [Position(board, a, rivals=b) for board, (a, b) in _drafts(boards, 2, seed)]


def _drafts(boards: int, players: int, seed: int) -> Iterator[tuple[Board, list[tuple[str, str]]]]:
    rng = np.random.default_rng(whole("seed", seed))
    for own_seed in rng.integers(2**62, size=whole("boards", boards, 1, 100_000)):
        board = random(seed=own_seed)
        yield board, draft(board, players=players)
