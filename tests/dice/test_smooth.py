from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catan_lib import boards, dice, game

WAYS = np.array([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
SETTINGS = st.fixed_dictionaries({"shrink": st.floats(0.1, 1), "streak": st.floats(0.01, 1)})


def by_running_weights(history, shrink, streak):
    """The forecast before each roll, from dice that keep no counts and only mark weights down."""
    weights = WAYS * shrink ** (0.25 / WAYS)
    forecasts = []
    for roll, total in enumerate(history):
        now = weights.copy()
        if roll >= 2 and history[roll - 1] == history[roll - 2]:
            now[history[roll - 1] - 2] *= streak
        forecasts.append(now / now.sum())
        weights[total - 2] *= shrink ** (1 / WAYS[total - 2])
    return forecasts


class InPython(dice.Smooth):
    """The same dice without the fast twin, which a subclass with its own weights does not get."""

    def next_weights(self, history):
        return super().next_weights(history)


@given(SETTINGS, st.lists(st.integers(2, 12), min_size=1, max_size=90))
def test_forecasts_match_dice_that_keep_running_weights(settings, history):
    expected = np.array(by_running_weights(history, **settings))
    came = expected[np.arange(len(history)), np.array(history) - 2]
    for model in (dice.Smooth(**settings), InPython(**settings)):
        np.testing.assert_allclose(model.forecasts(history), expected, rtol=1e-9)
        np.testing.assert_allclose(model.chances(history), came, rtol=1e-9)


@pytest.mark.parametrize("history", [[], [8, 8], [6, 2, 7] * 13])
def test_the_fast_twin_rolls_what_the_plain_rule_rolls(history):
    fast, plain = (
        model.draw_after(np.random.default_rng(1), np.array(history, np.int16), 30, 120)
        for model in (dice.Smooth(), InPython())
    )
    np.testing.assert_array_equal(fast, plain)


def test_simulated_games_agree_with_a_sum_over_every_short_game():
    model = dice.Smooth(shrink=0.2)
    games = np.array(list(product(range(2, 13), repeat=3)))
    chance = model.chances(games).prod(axis=1)
    exact = chance @ np.log2(chance / (WAYS[games - 2] / 36).prod(axis=1)) / 3
    found = dice.edge(model, games=50_000, rolls=3)
    assert chance.sum() == pytest.approx(1)
    assert found.edge == pytest.approx(exact, abs=4 * found.stderr)


@pytest.mark.parametrize("total", [2, 7])
def test_no_history_makes_a_total_impossible(total):
    history = (total,) * 40_000
    harshest = dice.Smooth(shrink=0.1, streak=0.01)
    assert (harshest.forecast(history) > 0).all()
    assert np.isfinite(harshest.log2_likelihood(history))
    plain = list(harshest.next_weights(history).values())
    np.testing.assert_allclose(harshest.weights(history), plain, rtol=1e-9)


def test_the_histogram_stays_near_the_pyramid_however_long_the_game():
    counts = dice.tally(dice.Smooth().roll(games=1, rolls=360_000)[0])
    assert np.abs(counts - 10_000 * WAYS).max() < 10  # fair dice stray by about 200


def test_with_both_constants_at_one_the_dice_are_fair():
    forecasts = dice.Smooth(shrink=1, streak=1).forecasts([8, 8, 8, 2] * 20)
    np.testing.assert_allclose(forecasts, np.tile(WAYS / 36, (80, 1)))


def test_they_are_no_rougher_than_colonists_dice_and_give_far_less_away():
    smooth, colonists = (dice.smoothness(name, games=30_000) for name in ("smooth", "balanced"))
    assert all(ours.value < theirs.value for ours, theirs in zip(smooth, colonists, strict=True))
    assert dice.edge("smooth", games=5000).edge < 0.07


@pytest.mark.parametrize("rolls", [50, 70, 100])
def test_each_total_keeps_its_share(rolls):
    counts = dice.tally(dice.Smooth().roll(games=20_000, rolls=rolls)).mean(axis=0)
    np.testing.assert_allclose(counts, rolls * WAYS / 36, rtol=0.03)


@pytest.mark.parametrize("model", ["smooth", dice.Smooth(shrink=0.6, streak=1)])
def test_a_saved_game_keeps_its_smooth_dice(model, tmp_path):
    state = game.start(boards.beginner(), dice_model=model)
    (tmp_path / "game.txt").write_text(game.text(state), encoding="utf-8")
    assert isinstance(state.dice_model, dice.Smooth)
    assert game.read(tmp_path / "game.txt").start.dice_model == state.dice_model


@pytest.mark.parametrize("settings", [{"shrink": 0}, {"shrink": 1.5}, {"streak": 0}])
def test_a_constant_out_of_range_is_refused_by_name(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        dice.Smooth(**settings)
