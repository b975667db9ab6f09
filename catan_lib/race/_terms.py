"""What a race is run under: the rules, and each racer's plan."""

import re
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from catan_lib import rules
from catan_lib.checks import choice, number, quoted, settle, whole
from catan_lib.race._state import FAIR_SIGHT, HABITS, MOST_CITIES, MOST_SETTLEMENTS, RACER, WANTS

# Cards of patience for Longest Road, a settlement, a city and a development card. A racer saves for
# whatever is fewest cards away once these are added.
PATIENCE = {
    "nearest first": (0, 0, 0, 0),
    "income first": (1, 0, 0, 2),
    "cities first": (4, 3, 0, 3),
    "settlements first": (2, 0, 3, 3),
    "cards first": (4, 2, 2, 0),
}
ORDERS = tuple(PATIENCE)
_RANGES = {"points": (3, 22), "players": (1, 8), "road_length": (3, 16), "army_size": (1, 15)}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The target, and what stands in for the parts of the game that the race leaves out.

    A lone racer rolls first at a table of `players`. Their own 7 or knight takes `knight_take`
    cards, and a Monopoly `monopoly_take`. Longest Road needs `road_length` roads in any shape, free
    ones included, and Largest Army `army_size` knights. Without `robber`, a 7 only forces discards.
    """

    points: int = rules.WINNING_POINTS
    discard_limit: int = rules.DISCARD_LIMIT
    players: int = 4
    road_length: int = 8
    army_size: int = rules.LARGEST_ARMY
    knight_take: int = 1
    monopoly_take: int = 4
    robber: bool = True
    opening_cards: bool = True

    def __post_init__(self) -> None:
        names = [field.name for field in fields(self) if field.type is int]
        settle(self, **{n: whole(n, getattr(self, n), *_RANGES.get(n, (0, 1000))) for n in names})


STANDARD = Rules()
RANKED = Rules(points=rules.RANKED_POINTS, discard_limit=rules.RANKED_DISCARD_LIMIT)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How a racer plays: for points by any means, or for all the parts of one `victory`.

    `order` is one of `ORDERS`. The racer spends down when a 7 would cost more than `caution` cards
    on average. It plays a knight before the roll if that gains more than `waste` × the chance of a
    7, and once it has Largest Army keeps knights for swings of at least `hold` cards.
    """

    victory: str = ""
    order: str = "income first"
    caution: float = 0
    waste: float = 0.5
    hold: float = 0

    def __post_init__(self) -> None:
        habits = {name: number(name, getattr(self, name), -99, 99) for name in HABITS}
        settle(self, order=choice("order", self.order, ORDERS), **habits)
        self._wants()

    def _wants(self) -> tuple[int, int, int, bool]:
        """Cities, buildings, card points and Longest Road."""
        most_points = rules.DECK["victory_point"] + rules.AWARD_POINTS
        if not self.victory:
            return MOST_CITIES, MOST_CITIES + MOST_SETTLEMENTS, most_points, True
        parts = re.fullmatch(r"(\d)C(\d)S(?:(\d)P)?(LR)?", "".join(self.victory.upper().split()))
        if not parts:
            raise ValueError(f"a victory is named like '2C 1S 3P LR', not {quoted(self.victory)}")
        cities = whole("a victory's cities", parts[1], 0, MOST_CITIES)
        settlements = whole("a victory's settlements", parts[2], 0, MOST_SETTLEMENTS)
        card_points = whole("a victory's card points", parts[3] or 0, 0, most_points)
        return cities, cities + settlements, card_points, bool(parts[4])

    @cached_property
    def _racer(self) -> bytes:
        """A RACER with this plan, no pieces yet, and fair odds in mind."""
        racer = np.zeros((), RACER)
        racer[list(WANTS)] = *self._wants(), bool(self.victory)
        racer[list(HABITS)] = self.caution, self.waste, self.hold
        racer["patience"], racer["ratio"] = PATIENCE[self.order], rules.BANK_RATIO
        racer["sight"][:, 2:] = FAIR_SIGHT.T
        return racer.tobytes()
