"""Every way to win, and what each costs in resource cards."""

from functools import cache
from itertools import product

import pandas as pd

from catan_lib import dev_cards, rules
from catan_lib.checks import number, whole
from catan_lib.rules import AWARD_POINTS, DECK, OPENING_SETTLEMENTS, PIECES, PRICES
from catan_lib.typed import Amounts

__all__ = ["routes", "table"]

# Roads to pay for, by buildings, in the tightest layouts. These reproduce Board Game Analysis's
# table, where Longest Road takes only the five roads that the rules ask for.
_ROADS = {2: 0, 3: 1, 4: 2, 5: 3, 6: 4, 7: 6}
_ROADS_WITH_LONGEST = {2: 3, 3: 3, 4: 4, 5: 5, 6: 6, 7: 7}
_MOST_CARD_POINTS = DECK["victory_point"] + AWARD_POINTS


def table(*, extra_point: float = 4, values: Amounts = None, multiplier: float = 1) -> pd.DataFrame:
    """All the victories, cheapest expected cost first.

    `card_points` come from development cards, Largest Army included. `minimum_cost` supposes
    perfect draws. `expected_cost` is the sum of `city_cost`, `settlement_cost`, `road_cost` and
    `card_cost`, the last net of side effects as in `dev_cards.net_cost`. Every cost is scaled by
    `multiplier`, the cards spent in trade for each card needed.

    >>> len(table()), round(float(table().expected_cost.min()), 2)
    (98, 30.24)
    """
    multiplier = number("multiplier", multiplier, 0.01, 100)

    @cache
    def card_cost(points: int, roads: int) -> float:
        useful = min(DECK["road_building"], roads // rules.FREE_ROADS)
        return dev_cards.net_cost(points, road_cards=useful, extra_point=extra_point, values=values)

    draws = [dev_cards.draws_for_points(points).mean() for points in range(_MOST_CARD_POINTS + 1)]
    rows = {}
    for longest_road, cities, settlements, card_points in product(
        (False, True),
        range(PIECES["city"] + 1),
        range(PIECES["settlement"] + 1),
        range(_MOST_CARD_POINTS + 1),
    ):
        buildings = cities + settlements
        points = AWARD_POINTS * longest_road + 2 * cities + settlements + card_points
        # The last step can overshoot: either award by one point, and a settlement that cuts a
        # rival's road and so wins Longest Road too, by two.
        last_step = 2 if longest_road or card_points >= AWARD_POINTS else 1
        last_step += longest_road and settlements > 0
        if buildings < OPENING_SETTLEMENTS or not 0 <= points - rules.WINNING_POINTS < last_step:
            continue
        roads = (_ROADS_WITH_LONGEST if longest_road else _ROADS)[buildings]
        parts = {
            "city_cost": PRICES["city"] * cities,
            "settlement_cost": PRICES["settlement"] * (buildings - OPENING_SETTLEMENTS),
            "road_cost": PRICES["road"] * roads,
            "card_cost": card_cost(card_points, roads),
        }
        least = PRICES["dev_card"] * card_points + _least_road_cost(roads)
        rows[name(cities, settlements, card_points, longest_road)] = {
            "longest_road": longest_road,
            "cities": cities,
            "settlements": settlements,
            "card_points": card_points,
            "points": points,
            "roads": roads,
            "minimum_cost": multiplier * (parts["city_cost"] + parts["settlement_cost"] + least),
            "expected_cards": draws[card_points],
            "expected_cost": multiplier * sum(parts.values()),
            **{part: multiplier * cost for part, cost in parts.items()},
        }
    victories = pd.DataFrame.from_dict(rows, orient="index").rename_axis("victory")
    # Rounding keeps ties in one order on every processor.
    return victories.sort_values("expected_cost", key=lambda cost: cost.round(9), kind="stable")


def routes(*, road_length: int = 10, army_cards: int = 6) -> pd.DataFrame:
    """wanshunwong's eight routes to ten points, with their cost in each resource.

    Longest Road is taken to need `road_length` roads, the two free ones included, and `army_cards`
    development cards to bring Largest Army and one point card. Side effects of cards are ignored.

    >>> int(routes().total.min())
    42
    """
    paid_roads = whole("road_length", road_length, 5, PIECES["road"]) - OPENING_SETTLEMENTS
    army_cards = whole("army_cards", army_cards, 4, sum(DECK.values()))
    awards = (False, 0), (True, 0), (False, AWARD_POINTS + 1)
    rows = {}
    for (longest_road, card_points), cities in product(awards, range(PIECES["city"], -1, -1)):
        settlements = rules.WINNING_POINTS - AWARD_POINTS * longest_road - card_points - 2 * cities
        if 0 <= settlements <= PIECES["settlement"]:
            buildings = cities + settlements
            roads = (_ROADS_WITH_LONGEST if longest_road else _ROADS)[buildings]
            rows[name(cities, settlements, card_points, longest_road)] = {
                "road": max(roads, paid_roads * longest_road),
                "settlement": buildings - OPENING_SETTLEMENTS,
                "city": cities,
                "dev_card": army_cards if card_points else 0,
            }
    bought = pd.DataFrame(rows).T.rename_axis("victory")
    cost = bought @ pd.DataFrame(rules.COSTS, rules.RESOURCES).T.fillna(0).astype(int)
    counted = pd.DataFrame({"roads": bought.road, "cards": bought.dev_card})
    return counted.join(cost).assign(total=cost.sum(axis=1))


def _least_road_cost(roads: int) -> int:
    return min(
        PRICES["dev_card"] * cards + PRICES["road"] * max(0, roads - rules.FREE_ROADS * cards)
        for cards in range(DECK["road_building"] + 1)
    )


def name(cities: int, settlements: int, card_points: int, longest_road: bool) -> str:
    return f"{cities}C {settlements}S {card_points}P".removesuffix(" 0P") + " LR" * longest_road
