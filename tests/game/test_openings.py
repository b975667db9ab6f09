import numpy as np
import pandas as pd
import pytest

from benchmarks import real_openings
from catan_lib import boards, game, income

BOARD = boards.random(seed=4)


def anywhere(openings, rng):
    return rng.random(len(openings))


def test_with_no_pickers_the_games_are_the_usual_ones():
    tried = game.try_openings([None] * 3, games=30, seed=2)
    played = game.play(["standard"] * 3, games=30, seed=2)
    assert tried.points.tolist() == played.points.tolist()
    assert tried.won.tolist() == played.won.tolist()
    assert tried.pips.tolist() == played.opening_pips.tolist()


def test_an_openings_traits_are_those_on_the_board():
    tried = game.try_openings([anywhere] * 4, games=15, board=BOARD)
    edges = {*BOARD.edges(), *((b, a) for a, b in BOARD.edges())}
    site_pips = BOARD.intersections().pips
    assert tried.harbor_pips.any()
    assert tried.generic_harbor.any()
    for _, table in tried.groupby("game"):
        still_open = {
            site for pair in BOARD.pairs(taken=" ".join(table.settlements)) for site in pair
        }
        for row in table.itertuples():
            pips, harbors = BOARD.pips(row.settlements), BOARD.harbors_at(row.settlements)
            special = [harbor for harbor in harbors if harbor != "3:1"]
            words = BOARD.production(row.settlements).replace(";", "").split()
            next_door = {b for a, b in edges if a in row.settlements.split()}
            in_reach = {b for a, b in edges if a in next_door} & still_open
            assert [getattr(row, resource) for resource in pips.index] == pips.tolist()
            assert row.resources == (pips > 0).sum()
            assert row.numbers == len({word for word in words if word.isdigit()})
            assert (row.generic_harbor, row.special_harbors) == ("3:1" in harbors, len(special))
            assert row.harbor_pips == max(pips[special], default=0)
            assert row.room == sum(site_pips[site] >= 5 for site in in_reach)


def test_a_picker_judges_its_second_site_with_its_first():
    def ore(openings, rng):
        return openings.ore

    tried = game.try_openings([ore, lambda openings, rng: -openings.ore], games=1, board=BOARD)
    assert tried.ore[1] == 0
    assert tried.ore[0] > max(BOARD.pips(site).ore for site in BOARD.intersections().index)

    def variety(openings, rng):
        return openings.resources

    assert game.try_openings([variety] * 2, games=20).resources.min() >= 4


@pytest.mark.parametrize(
    ("pickers", "cause"),
    [
        ([anywhere], "2 to 4 players"),
        (["pips", None], "a function or None"),
        ([lambda openings, rng: 1, None], "one finite number"),
        ([lambda openings, rng: openings.pips * np.nan, None], "one finite number"),
    ],
)
def test_bad_pickers_are_refused(pickers, cause):
    with pytest.raises(ValueError, match=cause):
        game.try_openings(pickers, games=2)


@pytest.mark.parametrize("picks", ["D9-D8, E3-E4", "d9 – d8;\ne 3-e 4,", "D-9 - D-8  E3-E4"])
def test_picks_read_as_people_type_them(picks):
    start = state = game.start(BOARD)
    for move in ("settlement D9", "road D9 D8", "settlement E3", "road E3 E4"):
        state = state.after(move)
    assert game.after_picks(start, picks) == state


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ("D9, D8", "pick 2, 'D8'"),
        ("D9-D7", "pick 1, 'D9-D7'"),
        ("G1", "unknown intersection"),
        ("D9-D8-D7", "one road"),
        ("A1 A3 A5 A7 F1", "two picks each"),
    ],
)
def test_an_impossible_pick_is_named(picks, cause):
    with pytest.raises(ValueError, match=cause):
        game.after_picks(game.start(BOARD, players=2), picks)


def test_the_summary_of_real_games_looks_only_within_a_game():
    productions = ["wool 2", "wool 4", "wool 5", "wool 6"]
    rows = [
        (number, 10 * number + income.pips(production).sum(), production, None)
        for number in range(5)
        for production in productions
    ]
    summary = real_openings.summarise(pd.DataFrame(rows, columns=real_openings.COLUMNS))
    assert summary.correlation.tolist() == pytest.approx([1, 1, 0])
    assert summary.games.tolist() == [5] * 3
