"""What a race is run under: a position, the rules, and each racer's plan."""

import re
from dataclasses import KW_ONLY, dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from catan_lib import rules, trade
from catan_lib._checks import choice, number, quoted, whole
from catan_lib.boards import Board
from catan_lib.boards import _geometry as geometry
from catan_lib.boards._geometry import Spots
from catan_lib.race._state import (
    BYSTANDER,
    MOST_CITIES,
    MOST_SETTLEMENTS,
    NOBODY,
    SEA,
    TABLE,
    Record,
)

# Cards of patience for Longest Road, a settlement, a city and a development card. A racer saves for
# whatever is fewest cards away once these are added.
ORDERS = {
    "nearest first": (0, 0, 0, 0),
    "income first": (1, 0, 0, 2),
    "cities first": (4, 3, 0, 3),
    "settlements first": (2, 0, 3, 3),
    "cards first": (4, 2, 2, 0),
}
_RANGES = {"points": (3, 22), "players": (1, 8), "longest_road": (3, 16), "largest_army": (1, 15)}


def _settle(terms: Any, **checked: Any) -> None:
    for name, value in checked.items():
        object.__setattr__(terms, name, value)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The target, and what stands in for the parts of the game that the race leaves out.

    A lone racer rolls first at a table of `players`. Their own 7 or knight takes `knight_take`
    cards, and a Monopoly `monopoly_take`. Longest Road needs `longest_road` roads in all, free ones
    included, in any shape. Without `robber`, a 7 only forces discards.
    """

    points: int = rules.WINNING_POINTS
    discard_limit: int = rules.DISCARD_LIMIT
    players: int = 4
    longest_road: int = 8
    largest_army: int = rules.LARGEST_ARMY
    knight_take: int = 1
    monopoly_take: int = 4
    robber: bool = True
    opening_cards: bool = True

    def __post_init__(self) -> None:
        names = [field.name for field in fields(self) if field.type is int]
        _settle(self, **{n: whole(n, getattr(self, n), *_RANGES.get(n, (0, 1000))) for n in names})


STANDARD = Rules()
RANKED = Rules(points=rules.RANKED_POINTS, discard_limit=rules.RANKED_DISCARD_LIMIT)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How a racer plays: for points by any means, or for all the parts of one `victory`.

    `order` is one of `ORDERS`. The racer may do without `cards` or `longest_road`. It spends down
    when a 7 would cost more than `caution` cards on average. It plays a knight before the roll if
    that gains more than `waste` × the chance of a 7, and once it has Largest Army keeps knights
    for swings of at least `hold` cards.
    """

    victory: str = ""
    order: str = "income first"
    cards: bool = True
    longest_road: bool = True
    caution: float = 0
    waste: float = 0.5
    hold: float = 0

    def __post_init__(self) -> None:
        order = choice("order", self.order, [name.replace(" ", "_") for name in ORDERS])
        habits = {
            name: number(name, getattr(self, name), -99, 99)
            for name in ("caution", "waste", "hold")
        }
        _settle(self, order=order.replace("_", " "), **habits)
        self._wants()

    def _wants(self) -> tuple[int, int, int, bool]:
        """Cities, buildings, card points and Longest Road."""
        most_points = rules.DECK["victory_point"] + rules.AWARD_POINTS
        if not self.victory:
            return (
                MOST_CITIES,
                MOST_CITIES + MOST_SETTLEMENTS,
                most_points * self.cards,
                self.longest_road,
            )
        parts = re.fullmatch(r"(\d)C(\d)S(?:(\d)P)?(LR)?", "".join(self.victory.upper().split()))
        if not parts:
            raise ValueError(f"a victory is named like '2C 1S 3P LR', not {quoted(self.victory)}")
        cities = whole("a victory's cities", parts[1], 0, MOST_CITIES)
        buildings = cities + whole("a victory's settlements", parts[2], 0, MOST_SETTLEMENTS)
        return (
            cities,
            buildings,
            whole("card points", parts[3] or 0, 0, most_points),
            bool(parts[4]),
        )


@dataclass(frozen=True, eq=False)
class Position:
    """A racer's buildings, a `rival`'s settlements if two race, and those `taken` by bystanders.

    Every building comes with one free road, and the last settlement named gives the opening cards.
    """

    board: Board
    settlements: Spots
    _: KW_ONLY
    cities: Spots = ()
    rival: Spots = ()
    taken: Spots = ()

    def __post_init__(self) -> None:
        small, large, rival, _ = self._spots
        whole("the number of settlements", max(len(small), len(rival)), 0, MOST_SETTLEMENTS)
        whole("the number of cities", len(large), 0, MOST_CITIES)
        whole("the number of buildings", len(small + large), 1)

    @cached_property
    def _spots(self) -> list[list[int]]:
        return geometry.spots(self.settlements, self.cities, self.rival, self.taken)

    @cached_property
    def _table(self) -> Record:
        table, board = np.zeros((), TABLE), self.board
        table["number"][:SEA] = [number or 0 for number in board.numbers]
        table["resource"][:SEA] = [[*rules.RESOURCES, r].index(r) % 5 for r in board.resources]
        table["pips"], table["ratio"], table["owner"] = board._pips, rules.BANK_RATIO, NOBODY
        for at, kind in board._docks.items():
            table["ratio"][at] = _RATIOS[kind]
        for spots, owner, size in zip(self._spots, (0, 0, 1, BYSTANDER), (1, 2, 1, 1), strict=True):
            table["owner"][spots], table["size"][spots] = owner, size
        table["racers"], table["road_holder"], table["army_holder"] = (
            1 + bool(self._spots[2]),
            NOBODY,
            NOBODY,
        )
        table["robber"] = [*board.resources, "desert"].index("desert")
        return table


_RATIOS = {kind: list(trade.ratios(kind).values()) for kind in rules.HARBORS}
