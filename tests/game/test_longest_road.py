"""Longest Road, worked by hand and by brute force."""

import random
from collections import Counter
from itertools import combinations

import pytest
from scenes import BLUE, listed, scene

from benchmarks.referees.in_step import longest_by_brute_force, rivals_corners
from catan_lib import boards, game
from catan_lib.boards import geometry
from catan_lib.game.engine.pieces import place_road, place_settlement

LOOP = "C5-C6-C7-D7-D6-D5-C5"
TWO_LOOPS = f"{LOOP} C7-C8-C9-D9-D8-D7"
FIVE = "C3-C4-C5-C6-C7-C8"


def row(letter, roads):
    return "-".join(f"{letter}{place}" for place in range(1, roads + 2))


@pytest.mark.parametrize(
    ("roads", "blue", "length"),
    [
        pytest.param("C3-C4-C5-C6-C7", BLUE, 4, id="four are too few"),
        pytest.param(FIVE, BLUE, 5, id="through one's own settlement"),
        pytest.param("C3-C4-C5-C6-C7 C5-D5-D4", BLUE, 4, id="a fork counts two arms"),
        pytest.param("C4-C5-C6-C7 C5-D5-D4-E3", BLUE, 5, id="the two longer arms"),
        pytest.param(LOOP, BLUE, 6, id="a loop"),
        pytest.param(f"{LOOP} C5-C4-C3", BLUE, 8, id="a loop with a tail"),
        pytest.param(f"{LOOP} C5-C4-C3 D7-D8", BLUE, 8, id="opposite tails"),
        pytest.param(f"{LOOP} C5-C4-C3 D5-D4-E3", BLUE, 9, id="neighbouring tails"),
        pytest.param(TWO_LOOPS, BLUE, 11, id="two hexes"),
        pytest.param(FIVE, "settlements F1 C8; roads F1-F2 C8-B7", 5, id="ends at a rival"),
        pytest.param(FIVE, "settlements C3 C8; roads C3-D3 C8-B7", 5, id="between two rivals"),
        pytest.param(FIVE, "settlements F1 C7; roads F1-F2 C7-D7", 4, id="not through a rival"),
        pytest.param(FIVE, "settlements F1; cities C7; roads F1-F2 C7-D7", 4, id="nor their city"),
        pytest.param(LOOP, "settlements F1 D7; roads F1-F2 D7-D8", 6, id="a rival on a loop"),
        pytest.param(LOOP, "settlements C7 D6; roads C7-C8 D6-E5", 4, id="two rivals on a loop"),
    ],
)
def test_the_length_of_a_road(roads, blue, length):
    state = scene(f"settlements A1 C5; roads A1-A2 {roads}", blue)
    assert state.road_lengths[0] == length == longest_by_brute_force(state, 0)
    assert state.longest_road == (0 if length >= 5 else None)
    assert state.points[0] == (4 if length >= 5 else 2)


def test_three_hexes_leave_one_of_fifteen_roads_out():
    state = scene(f"settlements C5 C9; roads {TWO_LOOPS} C6-B5-B6-B7-C8")
    assert state.road_lengths[0] == 14


def test_one_road_joins_two_into_one():
    state = scene("settlements C1 C7; roads C1-C2-C3-C4 C5-C6-C7; hand brick 1, lumber 1")
    assert (state.road_lengths[0], state.longest_road) == (3, None)
    state = state.after("road C4 C5")
    assert (state.road_lengths[0], state.longest_road) == (6, 0)


def test_a_challenger_must_pass_the_holder():
    state = scene(
        f"settlements C1 A1; roads A1-A2 {row('C', 4)}; hand brick 2, lumber 2",
        f"settlements F1 A7; roads A7-A6 {row('F', 5)}",
    )
    level = state.after("road C5 C6")
    assert (level.longest_road, level.points.tolist()) == (1, [2, 4])
    ahead = level.after("road C6 C7")
    assert (ahead.longest_road, ahead.points.tolist()) == (0, [4, 2])


def test_no_road_leads_on_from_a_rivals_building():
    state = scene(
        "settlements A1 C3; roads A1-A2 C3-C4-C5; hand brick 1, lumber 1",
        "settlements F1 C5; roads F1-F2 C5-D5",
    )
    ends = ("A1 B2", "A2 A3", "C2 C3", "C3 D3", "B3 C4")
    assert listed(state, "road") == {f"road {edge}" for edge in ends}


def before_a_cut(red, white, orange, *, whites_cards="none", settings=""):
    """Blue can settle on C5, which leaves four of Red's roads on one side."""
    return scene(
        f"settlements C1 A1; roads A1-A2 {row('C', red)}",
        "settlements D6 D11; roads D6-D5-C5 D11-D10; hand brick 1, lumber 1, wool 1, grain 1",
        f"settlements F1 A7; roads A7-A6 {row('F', white)}; cards {whites_cards}",
        f"settlements E1 A4; roads A4-A5 {row('E', orange)}; hand brick 1, lumber 1",
        turn="Blue, after rolling",
        settings=settings,
    )


@pytest.mark.parametrize(
    ("lengths", "left", "holder"),
    [
        pytest.param((6, 1, 1), 4, None, id="nobody has five"),
        pytest.param((6, 4, 1), 4, None, id="level on four"),
        pytest.param((6, 5, 1), 4, 2, id="one rival has five"),
        pytest.param((6, 5, 5), 4, None, id="two rivals tie"),
        pytest.param((9, 5, 1), 5, 0, id="the holder is level"),
        pytest.param((9, 5, 5), 5, 0, id="the holder is level with two"),
        pytest.param((10, 5, 5), 6, 0, id="the holder is still ahead"),
        pytest.param((9, 5, 6), 5, 3, id="one rival is ahead"),
        pytest.param((9, 6, 6), 5, None, id="two rivals tie ahead of the holder"),
    ],
)
def test_who_holds_the_award_after_a_cut(lengths, left, holder):
    state = before_a_cut(*lengths)
    assert state.longest_road == 0
    state = state.after("settlement C5")
    assert (state.road_lengths[0], state.longest_road) == (left, holder)
    assert state.points.sum() == (9 if holder is None else 11)


def test_an_award_that_was_set_aside_goes_to_whoever_breaks_the_tie():
    state = before_a_cut(6, 5, 5).after("settlement C5, then end, then roll 2, then end")
    assert state.longest_road is None
    assert state.after("roll 2, then road E6 E7").longest_road == 3


def test_points_gained_on_a_rivals_turn_win_only_when_ones_own_begins():
    state = before_a_cut(6, 5, 1, whites_cards="victory_point 2", settings="rules: 6 points")
    state = state.after("settlement C5")
    assert (state.points[2], state.winner, state.phase) == (6, None, "after_roll")
    state = state.after("end")
    assert (state.winner, state.phase, state.rolls) == (2, "over", ())


def is_one_trail(roads, blocked):
    """Euler's test, with each road that meets a rival's building given an end of its own there."""
    roads = [{(end, road) if end in blocked else end for end in road.split()} for road in roads]
    degrees = Counter(end for road in roads for end in road)
    joined = set(roads[0])
    for _ in roads:
        joined = joined.union(*(road for road in roads if road & joined))
    return joined == degrees.keys() and sum(degree % 2 for degree in degrees.values()) <= 2


def longest_by_subsets(state, seat):
    roads, blocked = state.roads[seat], rivals_corners(state, seat)
    for length in range(len(roads), 0, -1):
        if any(is_one_trail(subset, blocked) for subset in combinations(roads, length)):
            return length
    return 0


@pytest.mark.parametrize("seed", range(40))
def test_tangles_laid_in_any_order_agree_with_two_brute_forces(seed):
    """Roads are scattered around three hexes, and rivals settle among them meanwhile."""
    rng, state = random.Random(seed), game.start(boards.beginner(), players=2)
    corners = sorted({corner for place in (5, 9, 10) for corner in geometry.CORNERS[place]})
    near = [edge for edge, ends in enumerate(geometry.EDGES) if set(ends) & set(corners)]
    for edge in rng.sample(near, 15):
        place_road(state._table, 0, edge)
        corner = rng.choice(corners)
        if rng.random() < 0.15 and not state._table.crowded[corner]:
            place_settlement(state._table, rng.choice([0, 1, 1]), corner)
        assert state.road_lengths[0] == longest_by_brute_force(state, 0)
        if len(state.roads[0]) == 10:
            assert state.road_lengths[0] == longest_by_subsets(state, 0)
