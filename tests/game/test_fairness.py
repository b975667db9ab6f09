import numpy as np
import pytest

from catan_lib import boards, game


def test_wins_by_seat_are_those_of_playing_each_board_alone():
    some = [boards.beginner(), boards.random(seed=4)]
    together = game.wins_by_seat(some, games=700, players=3)  # so that one block has both boards
    assert together.sum(axis=1).to_numpy() == pytest.approx(1)
    for board, shares in zip(some, together.to_numpy(), strict=True):
        alone = game.summary(["standard"] * 3, games=700, board=board, seed=1).won
        for share, other in zip(shares, alone, strict=True):
            assert share == pytest.approx(other.value, abs=3.5 * 2**0.5 * other.stderr)


def test_a_fair_board_is_more_even_on_fresh_games_than_most_boards():
    fair = game.fair_board(2, games=6000)
    assert boards.flaws(fair) == []
    others = [boards.random(spiral=True, seed=seed) for seed in range(8)]
    gaps = (game.wins_by_seat([fair, *others], players=2, games=400, seed=1)[0] - 0.5).abs()
    assert gaps[0] < np.sqrt((gaps[1:] ** 2).mean())


def test_a_seed_gives_one_board():
    assert (
        game.fair_board(games=10) == game.fair_board(games=10) != game.fair_board(games=10, seed=1)
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: game.fair_board(5), "players"),
        (lambda: game.wins_by_seat([]), "one board or more"),
        (lambda: game.wins_by_seat(["beginner"]), "must be a Board"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
