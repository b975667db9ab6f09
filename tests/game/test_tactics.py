"""A certain win is found exactly when a plain search finds one, and the standard player takes it."""

import pandas as pd
import pytest

from benchmarks.plain_wins import checked, finished_by, late_positions, wins_by
from catan_lib import boards, game

RIVALS = """
Blue: cities D3 E3 B3; settlements C1; roads C1-C2-C3-D3-D4-E3-E2-F1 B3-B4; {blue}
White: settlements E7 B5; roads E7-E8 B5-C6; hand 3
"""


def position(red, blue="hand 7", points=10, when="after rolling"):
    return game.read(
        f"{boards.beginner()}\nrules: {points} points\nto move: Red, {when}\n"
        f"Red: {red}{RIVALS.format(blue=blue)}"
    ).end


TWO_ROADS = "cities D9 E5 F3; settlements B7; roads B7-C8-C9-D9 E5-E4-F3; cards victory point"
SCENES = {
    "joining two roads": (position(f"{TWO_ROADS}; hand brick 4, lumber 4"), 4),
    "plenty, trades and roads": (
        position(
            "cities D9 E5 F3; settlements B7; roads B7-C8-C9-D9-D8 E5-E4-F3; "
            "hand wool 4, ore 4, grain 4, brick 1; cards year of plenty, victory point"
        ),
        7,
    ),
    "road building before the roll": (
        position(
            "cities D9 E5 F3; settlements B7; roads B7-C8-C9-D9-D8-D7 E5-E4-F3; hand 0; "
            "cards road building, victory point",
            when="before rolling",
        ),
        3,
    ),
    "a knight and a city": (
        position(
            "cities D9 E5 F3; settlements B7; roads B7-C8-C9-D9 E5-E4-F3; "
            "hand ore 3, grain 2; cards knight; played knight 2"
        ),
        3,
    ),
    "a monopoly on cards that were seen": (
        position(
            "cities D9; settlements F3; roads D9-D8 F3-F4; hand grain 2; cards monopoly",
            blue="seen ore 3",
            points=4,
        ),
        2,
    ),
    "a new harbor first": (
        position(
            "cities D9; settlements F3; roads D9-D8 F3-F4-F5; "
            "hand brick 1, lumber 1, wool 7, grain 1, ore 3",
            points=5,
        ),
        4,
    ),
}


@pytest.mark.parametrize(("state", "length"), SCENES.values(), ids=SCENES)
def test_a_win_worked_by_hand_is_found_and_taken(state, length):
    line = game.winning_line(state)
    assert len(line) == length
    assert wins_by(state, line)
    assert finished_by("standard", state).winner == 0


def test_one_card_short_is_no_win():
    assert game.winning_line(position(f"{TWO_ROADS}; hand brick 4, lumber 3")) is None


def test_a_win_that_needs_unseen_cards_is_not_certain():
    red = "cities D9; settlements F3; roads D9-D8 F3-F4; hand grain 2; cards monopoly"
    assert game.winning_line(position(red, blue="hand ore 3", points=4)) is None


def test_a_plain_search_agrees_on_late_positions():
    found = pd.DataFrame(map(checked, late_positions(games=8, seed=0))).sum()
    assert found["line"] >= 10
    assert found.drop("line").to_dict() == {"differs": 0, "line fails": 0, "standard misses": 0}
