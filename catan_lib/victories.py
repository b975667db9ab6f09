"""Every way to win, and what each costs in resource cards.

A victory is labelled by what stands at the end: "2C 1S 3P LR" is two cities, one settlement, three
points from development cards (Largest Army is two of them), and Longest Road.
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import product

import pandas as pd

from catan_lib import checks, decks, dev_cards
from catan_lib.decks import Deck
from catan_lib.rules import (
    AWARD_POINTS,
    COSTS,
    FREE_ROADS,
    LARGEST_ARMY,
    LARGEST_DECK,
    OPENING_SETTLEMENTS,
    PIECES,
    PRICES,
    RESOURCES,
    WINNING_POINTS,
)
from catan_lib.typed import Amounts

__all__ = ["name", "parts", "routes", "table"]

# Roads to pay for, by buildings, in the tightest layouts: an empty corner serves three buildings at
# most, and Longest Road takes only the five roads that the rules ask for. Up to seven buildings,
# these reproduce Board Game Analysis's table.
_ROADS = {2: 0, 3: 1, 4: 2, 5: 3, 6: 4, 7: 6, 8: 7, 9: 9}
_ROADS_WITH_LONGEST = {2: 3, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7, 8: 8, 9: 9}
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

    def biggest_last_step(self, deck: Deck) -> int:
        """The most points that the winning move can have brought."""
        if self.longest_road and self.settlements > 0:
            return 1 + AWARD_POINTS  # a settlement cuts a rival's road, and wins the award too
        if self.longest_road or (self.card_points >= AWARD_POINTS and decks.has_army(deck)):
            return AWARD_POINTS
        return 1

    def is_victory(self, target: int, deck: Deck) -> bool:
        """Whether a game can end so: with enough points now, and too few a move ago."""
        points_before = self.points - self.biggest_last_step(deck)
        has_just_won = points_before < target <= self.points
        return has_just_won and self.buildings >= OPENING_SETTLEMENTS


def _every_victory(target: int, deck: Deck) -> list[_Holdings]:
    mixes = product(
        (False, True),
        range(PIECES["city"] + 1),
        range(PIECES["settlement"] + 1),
        decks.card_points(deck),
    )
    candidates = (
        _Holdings(longest_road=road, cities=cities, settlements=settlements, card_points=points)
        for road, cities, settlements, points in mixes
    )
    return [holdings for holdings in candidates if holdings.is_victory(target, deck)]


def table(
    *,
    points: int = WINNING_POINTS,
    deck: Amounts = None,
    extra_point: float = 4,
    values: Amounts = None,
    multiplier: float = 1,
) -> pd.DataFrame:
    """A row for each victory with its costs in resource cards, cheapest expected cost first.

    A game goes to `points`, and `deck` changes the development cards, as in `dev_cards`.
    `card_points` come from development cards, Largest Army included, and take `expected_cards`
    draws on average. `minimum_cost` supposes perfect draws. `expected_cost` is the sum of
    `city_cost`, `settlement_cost`, `road_cost` and `card_cost`, the last net of side effects as in
    `dev_cards.net_cost`. Every cost is scaled by `multiplier`, the cards spent in trade for each
    card needed.

    >>> len(table())
    98
    >>> round(float(table().expected_cost["2C 1S 3P LR"]), 2)
    30.24
    >>> table(points=22).index[0]
    '4C 5S 7P LR'
    """
    cards = decks.read(deck)
    target = decks.target(points, cards)
    multiplier = checks.number("multiplier", multiplier, 0.01, 100)
    mean_draws = {
        n: dev_cards.draws_for_points(n, deck=cards).mean() for n in decks.card_points(cards)
    }

    @cache
    def net_cost(card_points: int, road_cards: int) -> float:
        return dev_cards.net_cost(
            card_points, road_cards=road_cards, extra_point=extra_point, values=values, deck=cards
        )

    rows = {}
    for victory in _every_victory(target, cards):
        useful_road_cards = min(cards["road_building"], victory.paid_roads // FREE_ROADS)
        city_cost = PRICES["city"] * victory.cities
        settlement_cost = PRICES["settlement"] * victory.paid_settlements
        road_cost = PRICES["road"] * victory.paid_roads
        card_cost = net_cost(victory.card_points, useful_road_cards)
        # With perfect draws a point costs one card. So do the two of Largest Army, whose three
        # knights steal back the price of the third.
        lucky_roads = _least_road_cost(victory.paid_roads, cards["road_building"])
        lucky_cost = PRICES["dev_card"] * victory.card_points + lucky_roads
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


def _least_road_cost(roads: int, road_cards: int) -> int:
    """The cost of so many roads, for a player who can draw Road Building cards at will."""
    costs = []
    for cards in range(road_cards + 1):
        still_to_build = max(0, roads - FREE_ROADS * cards)
        costs.append(PRICES["dev_card"] * cards + PRICES["road"] * still_to_build)
    return min(costs)


def routes(
    *,
    points: int = WINNING_POINTS,
    deck: Amounts = None,
    road_length: int = 10,
    army_cards: int = 6,
) -> pd.DataFrame:
    """wanshunwong's eight routes to ten points, with their cost in cards of each resource.

    A row also has the `roads` and development `cards` paid for, and the `total` of its resources.
    Longest Road is taken to need `road_length` roads, the two free ones included, and `army_cards`
    development cards to bring Largest Army and one point card. Side effects of cards are ignored.
    With other `points` or another `deck`, it lists the routes of the same three kinds, if any.

    >>> int(routes().total.min())
    42
    """
    road_length = checks.whole("road_length", road_length, 5, PIECES["road"])
    full_deck = decks.read(deck)
    plain_routes = _plain_routes(decks.target(points, full_deck), full_deck)
    buys_cards = any(route.card_points for route in plain_routes)
    most_cards = sum(full_deck.values()) if buys_cards else LARGEST_DECK
    army_cards = checks.whole("army_cards", army_cards, LARGEST_ARMY + 1, most_cards)

    rows = {}
    for route in plain_routes:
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
        rows[route.label] = [roads, cards, *cost.values(), sum(cost.values())]
    columns = ["roads", "cards", *RESOURCES, "total"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("victory")


def _plain_routes(target: int, deck: Deck) -> list[_Holdings]:
    """Exactly the target: by buildings alone, with Longest Road, or with the army and a point."""
    most_cities_first = sorted(_every_victory(target, deck), key=lambda victory: -victory.cities)
    exact = [victory for victory in most_cities_first if victory.points == target]
    alone = [v for v in exact if not v.longest_road and v.card_points == 0]
    with_road = [v for v in exact if v.longest_road and v.card_points == 0]
    with_army = [v for v in exact if not v.longest_road and v.card_points == AWARD_POINTS + 1]
    return alone + with_road + (with_army if decks.has_army(deck) else [])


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
