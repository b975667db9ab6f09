from itertools import combinations

import pytest

from catan_lib import boards

TOKEN_PIPS = [1, 1] + [2, 3, 4, 5] * 4


def test_the_beginners_board():
    assert boards.beginner().pips().to_dict() == {
        "brick": 12,
        "lumber": 13,
        "wool": 10,
        "grain": 13,
        "ore": 10,
    }


@pytest.mark.parametrize(("resource", "hexes"), [("ore", 3), ("wool", 4)])
def test_pip_odds_match_every_handful_of_tokens(resource, hexes):
    handfuls = [sum(tokens) for tokens in combinations(TOKEN_PIPS, hexes)]
    for pips, chance in boards.pip_odds().groupby(resource).chance.sum().items():
        assert chance == pytest.approx(handfuls.count(pips) / len(handfuls))


def test_a_random_board_uses_the_pieces_in_the_box():
    board, beginner = boards.random(seed=3), boards.beginner()
    assert sorted(board.resources) == sorted(beginner.resources)
    assert sorted(filter(None, board.numbers)) == sorted(filter(None, beginner.numbers))
    assert board.numbers[board.resources.index("desert")] is None
