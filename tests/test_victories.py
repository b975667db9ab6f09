import pandas as pd
import pytest
from plain import CARDS, card_points, card_tree

from catan_kit.essay import data_file
from catan_kit.places import HOME
from catan_lib import game, victories

DUELS = HOME.parent / "shared/people/duels"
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


def endings(played):
    return {
        victories.name(
            won.cities, won.settlements, won.point_cards + 2 * won.largest_army, won.longest_road
        )
        for won in played.query("won").itertuples()
    }


@pytest.mark.parametrize(
    ("points", "deck"), [(8, ""), (12, ""), (15, ""), (12, "knight 2, victory_point 9")]
)
def test_simulated_games_end_in_listed_victories(points, deck):
    rules = game.Rules(points=points, deck=deck)
    seen = endings(game.play(["standard"] * 2, games=240, rules=rules))
    assert seen <= set(victories.table(points=points, deck=deck).index)
    assert len(seen) > 20
    assert not seen <= set(victories.table(points=points + 1, deck=deck).index)


@pytest.mark.skipif(not DUELS.is_dir(), reason="the real duels are not part of the project")
def test_real_duels_end_in_listed_victories():
    listed, checked = victories.table(points=15), 0
    for file in sorted(DUELS.glob("*.txt")):
        end = game.read(file).end
        seat = end.winner
        if seat is None or end.points[seat] < 15:  # the loser resigned
            continue
        cards = end.dev_cards.victory_point[seat] + 2 * (end.largest_army == seat)
        built = len(end.cities[seat]), len(end.settlements[seat])
        way = listed.loc[victories.name(*built, cards, end.longest_road == seat)]
        assert way.points == end.points[seat]
        assert way.roads <= len(end.roads[seat]) - 2
        checked += 1
    assert checked > 50


def test_the_roads_are_the_fewest_that_the_buildings_allow():
    # Two trees of roads have two roads fewer than corners. Every road has an empty corner at one
    # end at least, which has room for three, and five roads in a row take three empty corners.
    for way in victories.table(points=15).itertuples():
        buildings = way.cities + way.settlements
        least_empty = 3 + 1 if way.longest_road else 2  # the other tree has one too
        empty = next(n for n in range(least_empty, 9) if buildings + n - 2 <= 3 * n)
        assert way.roads + 2 == buildings + empty - 2


def test_a_deck_decides_which_card_points_there_are_and_how_a_game_can_overshoot():
    assert set(victories.table(deck="victory_point 0").card_points) == {0, 2}
    no_army = victories.table(deck="knight 2").query("not longest_road")
    assert set(no_army.points) == {10}
    assert no_army.card_points.max() == 5
    assert not victories.routes(deck="knight 2").cards.any()


def test_a_victory_is_priced_with_its_deck():
    counts = (5, 3, 0, 1, 1)
    ways = victories.table(points=12, deck=dict(zip(CARDS, counts, strict=True)), extra_point=0)
    net = card_tree(
        lambda held: card_points(held) >= 4,
        lambda held: 3 * sum(held) - held[0] - 2 * held[3] - 4 * held[4],
        deck=counts,
    )
    # Three upgrades, one settlement and three roads, with no Road Building card to draw.
    assert ways.expected_cost["3C 0S 4P LR"] == pytest.approx(15 + 4 + 6 + net)
    assert ways.minimum_cost["3C 0S 4P LR"] == 15 + 4 + 6 + 12


@pytest.mark.parametrize("make", [victories.table, victories.routes, game.Rules])
@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"points": 2}, "at least 3, not 2"),
        ({"points": 23}, "at most 22, not 23"),
        ({"points": 21, "deck": "knight 2"}, "at most 20, .* this deck gives 5"),
    ],
)
def test_an_impossible_target_is_named(make, terms, message):
    with pytest.raises(ValueError, match=message):
        make(**terms)
