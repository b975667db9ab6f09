import pytest
from scenes import scene

from catan_lib import boards, game

THREE = "settlements A1 A3 A7; roads A1-A2 A2-A3 A7-A6"


def test_a_given_building_plays_as_one_that_was_paid_for():
    red = "settlements A1 A7; roads A1-A2 A2-A3 A7-A6"
    rich = scene(f"{red}; hand brick, lumber, wool, grain 3, ore 3")
    bought = rich.after("settlement A3, then city A1")
    gifted = game.given(scene(red), "Red", settlement="a 3", city="A1")
    assert game.text(gifted) == game.text(bought)
    assert (game.play_out([gifted], games=20) == game.play_out([bought], games=20)).all()


def test_a_given_city_needs_no_settlement_or_road_and_collects_double():
    state = game.given(scene(turn="Red, before rolling"), "Blue", city="D9")
    assert state.points.tolist() == [2, 4]
    assert state.after("roll 5").hands.wool.tolist() == [0, 2]
    with pytest.raises(ValueError, match="without a road, which no file can hold"):
        game.text(state)


def test_a_given_settlement_cuts_a_road_and_can_win():
    blue = "settlements F1 F7; roads F1-F2 F2-F3 F3-F4 F4-F5 F5-F6 F6-F7"
    state = scene(blue=blue, settings="rules: 5 points")
    assert game.given(state, "Red", settlement="F4").points.tolist() == [3, 2]
    assert state.points.tolist() == [2, 4]
    assert game.given(state, "Red", city="A1 A7", settlement="D9").winner == 0


def test_a_given_city_frees_a_settlement():
    state = game.given(scene(THREE), "Red", settlement="A5 C1")
    assert game.given(state, "Red", settlement="D9", city="A1").points[0] == 7
    assert game.given(state, "Red", city="D9").points[0] == 7


@pytest.mark.parametrize(
    ("gift", "error"),
    [
        ({"settlement": "A1"}, "A1 is already occupied"),
        ({"city": "F1"}, "F1 is already occupied"),
        ({"city": "C5"}, "C5 is already occupied"),
        ({"settlement": "F2"}, "F2 is one road from a building"),
        ({"city": "F2"}, "F2 is one road from a building"),
        ({"settlement": "E4", "city": "E5"}, "one road apart"),
        ({"settlement": "Z9"}, "unknown intersection"),
        ({"settlement": "E5"}, "Red has no settlement left"),
        ({"city": "A1"}, "Red has no city left"),
    ],
)
def test_a_building_that_breaks_a_rule_is_refused(gift, error):
    state = scene(THREE, settings="rules: 15 points")
    no_pieces_left = game.given(state, "Red", settlement="A5 C1", city="C5 C7 C9 C11")
    with pytest.raises(ValueError, match=error):
        game.given(no_pieces_left, "Red", **gift)


def test_no_building_is_given_in_the_draft():
    with pytest.raises(ValueError, match="after the draft"):
        game.given(game.start(boards.beginner()), 0, settlement="D9")
