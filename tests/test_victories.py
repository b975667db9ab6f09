import pandas as pd
import pytest
from plain import card_points, card_tree

from catan_kit.essay import data_file
from catan_lib import victories

KEY = ["longest_road", "cities", "settlements", "card_points"]


def test_the_rules_give_the_98_published_victories_and_costs():
    published = pd.read_csv(data_file("published/victories.csv")).set_index(KEY).sort_index()
    ours = victories.table().set_index(KEY).sort_index()
    assert ours.index.equals(published.index)
    assert ours.minimum_cost.tolist() == published.minimum_cost.tolist()
    assert ours.expected_cost.tolist() == pytest.approx(
        published.expected_cost.tolist(), abs=0.0051
    )
    assert (ours.points == 12).tolist() == published.twelve_points.tolist()


def test_expected_cards_are_the_cards_really_drawn():
    for points, cards in victories.table().groupby("card_points").expected_cards.first().items():
        assert cards == pytest.approx(card_tree(lambda held, n=points: card_points(held) >= n, sum))


def test_the_parts_add_up_and_a_multiplier_keeps_the_order():
    plain, traded = victories.table(), victories.table(multiplier=1.5)
    parts = traded[["city_cost", "settlement_cost", "road_cost", "card_cost"]].sum(axis=1)
    assert parts.tolist() == pytest.approx((1.5 * plain.expected_cost).tolist())
    assert traded.index.equals(plain.index)


def test_the_eight_routes():
    routes = victories.routes()
    assert routes.total.tolist() == [44, 47, 44, 43, 42, 45, 46, 47]
    # Four upgrades, four settlements and four roads, added up by hand.
    assert routes.loc["4C 2S", "brick":"ore"].tolist() == [8, 8, 4, 12, 12]
