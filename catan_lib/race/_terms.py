"""What a race is run under: the rules, and each racer's plan."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from catan_lib import rules
from catan_lib.checks import choice, flag, number, settle, whole
from catan_lib.race._victory_names import wants
from catan_lib.race.forecasts import FAIR_FORECAST, LOWEST_TOTAL
from catan_lib.race.state import RACER


class Patience(NamedTuple):
    """A racer saves for the goal that is fewest cards away, once these many cards are added."""

    longest_road: int
    settlement: int
    city: int
    dev_card: int


PATIENCE = {
    "nearest first": Patience(longest_road=0, settlement=0, city=0, dev_card=0),
    "income first": Patience(longest_road=1, settlement=0, city=0, dev_card=2),
    "cities first": Patience(longest_road=4, settlement=3, city=0, dev_card=3),
    "settlements first": Patience(longest_road=2, settlement=0, city=3, dev_card=3),
    "cards first": Patience(longest_road=4, settlement=2, city=2, dev_card=0),
}
ORDERS = tuple(PATIENCE)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The target, and what stands in for the parts of the game that the race leaves out.

    A lone racer rolls first at a table of `players`. Their own 7 or knight takes `knight_take`
    cards, and a Monopoly `monopoly_take`. Longest Road needs `road_length` roads in any shape, free
    ones included, and Largest Army `army_size` knights. Without `robber`, a 7 only forces discards,
    and a knight only counts toward Largest Army.

    >>> Rules(points=15, discard_limit=9) == RANKED
    True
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
        settle(
            self,
            points=whole("points", self.points, 3, 22),
            discard_limit=whole("discard_limit", self.discard_limit, 0, 1000),
            players=whole("players", self.players, 1, 8),
            road_length=whole("road_length", self.road_length, 3, 16),
            army_size=whole("army_size", self.army_size, 1, 15),
            knight_take=whole("knight_take", self.knight_take, 0, 1000),
            monopoly_take=whole("monopoly_take", self.monopoly_take, 0, 1000),
            robber=flag("robber", self.robber),
            opening_cards=flag("opening_cards", self.opening_cards),
        )


STANDARD = Rules()
RANKED = Rules(points=rules.RANKED_POINTS, discard_limit=rules.RANKED_DISCARD_LIMIT)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """How a racer plays: for points by any means, or for all the parts of one `victory`.

    `order` is one of `ORDERS`. The racer spends down when a 7 in the coming round would cost more
    than `caution` cards on average. It plays a knight before the roll if that gains more than
    `waste` × the chance of a 7, and once it has Largest Army keeps knights for swings of at least
    `hold` cards.

    >>> Plan(victory="4C 0S LR", order="Cities first").order
    'cities first'
    """

    victory: str = ""
    order: str = "income first"
    caution: float = 0
    waste: float = 0.5
    hold: float = 0

    def __post_init__(self) -> None:
        settle(
            self,
            caution=number("caution", self.caution, -99, 99),
            waste=number("waste", self.waste, -99, 99),
            hold=number("hold", self.hold, -99, 99),
            order=choice("order", self.order, ORDERS),
        )
        wants(self.victory)  # refuse a bad name now, and not in the middle of a study

    @cached_property
    def _racer(self) -> bytes:
        """A RACER with this plan, no pieces yet, and fair odds in mind."""
        racer = np.zeros((), RACER)
        wanted = wants(self.victory)
        racer["want_cities"] = wanted.cities
        racer["want_buildings"] = wanted.buildings
        racer["want_card_points"] = wanted.card_points
        racer["want_road"] = wanted.road
        racer["by_parts"] = bool(self.victory)
        racer["patience"] = PATIENCE[self.order]
        racer["caution"] = self.caution
        racer["waste"] = self.waste
        racer["hold"] = self.hold
        racer["forecast"][:, LOWEST_TOTAL:] = FAIR_FORECAST.T
        racer["ratio"] = rules.BANK_RATIO
        return racer.tobytes()
