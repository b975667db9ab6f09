"""Board Game Analysis's article on the ways to win, with its table of victories."""

import math
from itertools import permutations

import numpy as np
from empiricaldist import Pmf

from catan_kit.ledger._values import Assumed, Either, Values
from catan_lib import dev_cards, robber, rules, victories
from catan_lib.robber import Hex

EXTRA_POINT = 4  # what the article takes an unplanned point to be worth, in resources
TARGETS = range(1, 8)  # points from development cards


def computed() -> Values:
    return _draws() | _side_effects() | _points() | _victories() | _table_rows()


def _draws() -> Values:
    deck = dev_cards.remaining()
    army = dev_cards.draws_for(knight=3)
    army_and_point = dev_cards.draws_for(knight=3, victory_point=1)
    after_three_knights = dev_cards.remaining(hand="knight 3")
    after_two_knights = dev_cards.remaining(hand="knight 2, monopoly 1")
    cards = [kind for kind, count in deck.items() for _ in range(count)]
    return {
        "deck": deck.sum(),
        "deck_kinds": tuple(deck),
        "first_knight": dev_cards.draws_for(knight=1)[1],
        "knight_sets": (math.comb(deck["knight"], 3), math.comb(deck.sum(), 3)),
        "three_straight": army[3],
        "four_straight": army_and_point[4],
        "toy_mean": Pmf({1: 0.25, 2: 0.5, 3: 0.25}).mean(),
        "third_on_fourth": army[4],
        "knights_left": (after_two_knights["knight"], after_two_knights.sum()),
        "fifth_by_knight": _four_cards_then("knight", knights=2, points=1),
        "fifth_by_point": _four_cards_then("victory_point", knights=3, points=0),
        "on_fifth": army_and_point[5],
        "tree": tuple(len(set(permutations(cards, drawn))) for drawn in (1, 2)),
        "army_draws": army.mean(),
        "fourth_knight": after_three_knights["knight"] / after_three_knights.sum(),
    }


def _four_cards_then(fifth: str, *, knights: int, points: int) -> float:
    """The chance of these knights and points, one card of another kind, and then `fifth`."""
    deck = dev_cards.remaining()
    others = deck.drop(["knight", "victory_point"]).sum()
    hands = math.comb(deck["knight"], knights) * math.comb(deck["victory_point"], points) * others
    left = dev_cards.remaining(hand={"knight": knights, "victory_point": points, "monopoly": 1})
    return float(hands / math.comb(deck.sum(), 4) * left[fifth] / left.sum())


def _side_effects() -> Values:
    worth = dev_cards.VALUES  # the article's own guesses
    kinds = ("knight", "road_building", "year_of_plenty", "monopoly")
    return {
        "card_price": rules.PRICES["dev_card"],
        "side_effects": Assumed((worth["road_building"], worth["year_of_plenty"])),
        "knight_worth": Either(
            robber.knight_value(onto=Hex(6, rivals=1)),
            assumed=robber.knight_value(onto=Hex(None, rivals=1)),
        ),
        "deck_price": dev_cards.net_cost(rules.DECK, values=dict.fromkeys(kinds, 0)),
        "deck_returns": Assumed(tuple(rules.DECK[kind] * worth[kind] for kind in kinds)),
        "deck_net": Assumed(dev_cards.net_cost(rules.DECK, road_cards=2)),
    }


def _overshoot(points: int) -> float:
    """The chance of ending on one point more than was wanted."""
    return float(dev_cards.outcomes(points).query("extra_points > 0").chance.sum())


def _points() -> Values:
    draws = {points: dev_cards.draws_for_points(points) for points in TARGETS}
    net = {points: dev_cards.net_cost(points) for points in TARGETS}
    cheapest_first = sorted(TARGETS, key=lambda points: net[points] / points)
    within_the_mean = [pmf[pmf.qs <= pmf.mean()].sum() for pmf in draws.values()]
    values: Values = {
        "no_road_cost": dev_cards.net_cost(1, road_cards=0),
        "best_targets": tuple(sorted(cheapest_first[:2])),
        "half_the_time": np.mean(within_the_mean),
        "three_on_fourth": draws[3][4],
        "three_on_fifth": draws[3][5],
    }
    for points in TARGETS:
        values[f"draws_{points}"] = draws[points].mean()
        values[f"price_{points}"] = rules.PRICES["dev_card"] * draws[points].mean()
        values[f"net_{points}"] = net[points]
        values[f"per_point_{points}"] = net[points] / points
        values[f"overshoot_{points}"] = _overshoot(points)
    return values


def _victories() -> Values:
    ways = victories.table()  # cheapest first
    cost = ways.expected_cost
    traded = victories.table(multiplier=1.5).expected_cost
    luckiest = str(ways.minimum_cost.idxmin())
    parts = ways[["cities", "settlements", "card_points"]]
    eleven_without_road = ways.query("points == 11 and not longest_road")
    return {
        "least_cost": ways.minimum_cost.min(),
        "least_parts": (ways.settlements[luckiest], ways.card_points[luckiest]),
        "least_cards": dev_cards.draws_for_points(ways.card_points[luckiest]).qs.min(),
        "extra_saving": (victories.table(extra_point=0).expected_cost - cost).max(),
        "eleven": Assumed((eleven_without_road.card_points >= 2).all()),
        "luckiest_rank": (cost <= cost[luckiest]).sum(),
        "with_road": ways.longest_road.tolist().index(False),
        "first_without_cards": ways.card_points.tolist().index(0) + 1,
        "cheapest": cost.min(),
        "cheapest_parts": tuple(parts.iloc[0]),
        "dearest": cost.max(),
        "dearest_parts": tuple(parts.iloc[-1]),
        "victories": len(ways),
        "cheapest_again": cost.min(),
        "cheapest_traded": traded.min(),
        "dearest_traded": traded.max(),
        "gap": cost.max() - cost.min(),
        "gap_traded": traded.max() - traded.min(),
        "same_order": traded.index.equals(cost.index),
    }


def _table_rows() -> Values:
    """Each row's four numbers. The article's count of cards is net of the extra point's worth."""
    extra_in_cards = EXTRA_POINT / rules.PRICES["dev_card"]
    credit = {points: extra_in_cards * _overshoot(points) for points in (0, *TARGETS)}
    rows = {}
    for name, way in victories.table().iterrows():
        twelve, least = int(way.points == 12), round(way.minimum_cost)
        net_cards = way.expected_cards - credit[way.card_points]
        rows[str(name)] = Either(
            (twelve, least, way.expected_cards, way.expected_cost),
            assumed=(twelve, least, net_cards, way.expected_cost),
        )
    return rows
