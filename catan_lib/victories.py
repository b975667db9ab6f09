"""Every way to win, and what each costs in resource cards.

A victory is labelled by what stands at the end: "2C 1S 3P LR" is two cities, one settlement, three
points from development cards (Largest Army is two of them), and Longest Road.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import product

import pandas as pd

from catan_lib import checks, dev_cards
from catan_lib.rules import (
    AWARD_POINTS,
    COSTS,
    DECK,
    FREE_ROADS,
    OPENING_SETTLEMENTS,
    PIECES,
    PRICES,
    RESOURCES,
    WINNING_POINTS,
)
from catan_lib.typed import Amounts

__all__ = ["routes", "table"]

# Roads to pay for, by buildings, in the tightest layouts. These reproduce Board Game Analysis's
# table, where Longest Road takes only the five roads that the rules ask for.
_ROADS = {2: 0, 3: 1, 4: 2, 5: 3, 6: 4, 7: 6}
_ROADS_WITH_LONGEST = {2: 3, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7}
_MOST_CARD_POINTS = DECK["victory_point"] + AWARD_POINTS
_OPENING_ROADS = OPENING_SETTLEMENTS  # one comes free with each


@dataclass(frozen=True, kw_only=True)
class _Holdings:
    """What a player has at the end of a game."""

    longest_road: bool
    cities: int
    settlements: int
    card_points: int

    @property
    def label(self) -> str:
        return name(self.cities, self.settlements, self.card_points, self.longest_road)

    @property
    def buildings(self) -> int:
        return self.cities + self.settlements

    @property
    def points(self) -> int:
        road_points = AWARD_POINTS if self.longest_road else 0
        return 2 * self.cities + self.settlements + self.card_points + road_points

    @property
    def paid_settlements(self) -> int:
        """Every city was a settlement first, and the opening ones are free."""
        return self.buildings - OPENING_SETTLEMENTS

    @property
    def paid_roads(self) -> int:
        return (_ROADS_WITH_LONGEST if self.longest_road else _ROADS)[self.buildings]

    @property
    def biggest_last_step(self) -> int:
        """The most points that the winning move can have brought."""
        if self.longest_road and self.settlements > 0:
            return 1 + AWARD_POINTS  # a settlement cuts a rival's road, and wins the award too
        if self.longest_road or self.card_points >= AWARD_POINTS:
            return AWARD_POINTS
        return 1

    @property
    def is_victory(self) -> bool:
        """Whether a game can end so: with enough points now, and too few a move ago."""
        points_before = self.points - self.biggest_last_step
        has_just_won = points_before < WINNING_POINTS <= self.points
        return has_just_won and self.buildings >= OPENING_SETTLEMENTS


def _every_victory() -> list[_Holdings]:
    mixes = product(
        (False, True),
        range(PIECES["city"] + 1),
        range(PIECES["settlement"] + 1),
        range(_MOST_CARD_POINTS + 1),
    )
    candidates = (
        _Holdings(longest_road=road, cities=cities, settlements=settlements, card_points=points)
        for road, cities, settlements, points in mixes
    )
    return [holdings for holdings in candidates if holdings.is_victory]


def table(*, extra_point: float = 4, values: Amounts = None, multiplier: float = 1) -> pd.DataFrame:
    """A row for each victory with its costs in resource cards, cheapest expected cost first.

    `card_points` come from development cards, Largest Army included, and take `expected_cards`
    draws on average. `minimum_cost` supposes perfect draws. `expected_cost` is the sum of
    `city_cost`, `settlement_cost`, `road_cost` and `card_cost`, the last net of side effects as in
    `dev_cards.net_cost`. Every cost is scaled by `multiplier`, the cards spent in trade for each
    card needed.

    >>> len(table())
    98
    >>> round(float(table().expected_cost["2C 1S 3P LR"]), 2)
    30.24
    """
    multiplier = checks.number("multiplier", multiplier, 0.01, 100)
    mean_draws = [dev_cards.draws_for_points(n).mean() for n in range(_MOST_CARD_POINTS + 1)]

    @cache
    def net_cost(points: int, road_cards: int) -> float:
        return dev_cards.net_cost(
            points, road_cards=road_cards, extra_point=extra_point, values=values
        )

    rows = {}
    for victory in _every_victory():
        useful_road_cards = min(DECK["road_building"], victory.paid_roads // FREE_ROADS)
        city_cost = PRICES["city"] * victory.cities
        settlement_cost = PRICES["settlement"] * victory.paid_settlements
        road_cost = PRICES["road"] * victory.paid_roads
        card_cost = net_cost(victory.card_points, useful_road_cards)
        # With perfect draws a point costs one card. So do the two of Largest Army, whose three
        # knights steal back the price of the third.
        lucky_cost = PRICES["dev_card"] * victory.card_points + _least_road_cost(victory.paid_roads)
        rows[victory.label] = {
            "longest_road": victory.longest_road,
            "cities": victory.cities,
            "settlements": victory.settlements,
            "card_points": victory.card_points,
            "points": victory.points,
            "roads": victory.paid_roads,
            "minimum_cost": multiplier * (city_cost + settlement_cost + lucky_cost),
            "expected_cards": mean_draws[victory.card_points],
            "expected_cost": multiplier * (city_cost + settlement_cost + road_cost + card_cost),
            "city_cost": multiplier * city_cost,
            "settlement_cost": multiplier * settlement_cost,
            "road_cost": multiplier * road_cost,
            "card_cost": multiplier * card_cost,
        }
    victories = pd.DataFrame.from_dict(rows, orient="index").rename_axis("victory")
    # Rounding keeps ties in one order on every processor.
    return victories.sort_values("expected_cost", key=lambda cost: cost.round(9), kind="stable")


def _least_road_cost(roads: int) -> int:
    """The cost of so many roads, for a player who can draw Road Building cards at will."""
    costs = []
    for cards in range(DECK["road_building"] + 1):
        still_to_build = max(0, roads - FREE_ROADS * cards)
        costs.append(PRICES["dev_card"] * cards + PRICES["road"] * still_to_build)
    return min(costs)


def routes(*, road_length: int = 10, army_cards: int = 6) -> pd.DataFrame:
    """wanshunwong's eight routes to ten points, with their cost in cards of each resource.

    A row also has the `roads` and development `cards` paid for, and the `total` of its resources.
    Longest Road is taken to need `road_length` roads, the two free ones included, and `army_cards`
    development cards to bring Largest Army and one point card. Side effects of cards are ignored.

    >>> int(routes().total.min())
    42
    """
    road_length = checks.whole("road_length", road_length, 5, PIECES["road"])
    army_cards = checks.whole("army_cards", army_cards, 4, sum(DECK.values()))

    rows = {}
    for route in _eight_routes():
        roads = route.paid_roads
        if route.longest_road:
            roads = max(roads, road_length - _OPENING_ROADS)
        cards = army_cards if route.card_points else 0
        bought = {
            "road": roads,
            "settlement": route.paid_settlements,
            "city": route.cities,
            "dev_card": cards,
        }
        cost = {
            resource: sum(count * COSTS[item].get(resource, 0) for item, count in bought.items())
            for resource in RESOURCES
        }
        rows[route.label] = {"roads": roads, "cards": cards, **cost, "total": sum(cost.values())}
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("victory")


def _eight_routes() -> list[_Holdings]:
    """Exactly ten points: by buildings alone, with Longest Road, or with the army and a point."""
    most_cities_first = sorted(_every_victory(), key=lambda victory: -victory.cities)
    exact = [victory for victory in most_cities_first if victory.points == WINNING_POINTS]
    alone = [v for v in exact if not v.longest_road and v.card_points == 0]
    with_road = [v for v in exact if v.longest_road and v.card_points == 0]
    with_army = [v for v in exact if not v.longest_road and v.card_points == AWARD_POINTS + 1]
    return alone + with_road + with_army


def name(cities: int, settlements: int, card_points: int, longest_road: bool) -> str:
    """A victory's label in the tables.

    >>> name(cities=3, settlements=2, card_points=0, longest_road=True)
    '3C 2S LR'
    """
    parts = [f"{cities}C", f"{settlements}S"]
    if card_points:
        parts.append(f"{card_points}P")
    if longest_road:
        parts.append("LR")
    return " ".join(parts)


def parts(label: str) -> tuple[int, int, int, bool] | None:
    """The arguments of `name` that give a label, or None if the text is not one.

    >>> parts("3c 2s lr")
    (3, 2, 0, True)
    """
    found = re.fullmatch(r"(\d)C(\d)S(?:(\d\d?)P)?(LR)?", "".join(label.upper().split()))
    if found is None:
        return None
    cities, settlements, card_points, longest_road = found.groups()
    return int(cities), int(settlements), int(card_points or 0), bool(longest_road)
