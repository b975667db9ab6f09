import random
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain import CardByCard

from catan_kit.essay import data_file
from catan_lib import dice, simulation
from catan_lib.dice import balanced

HISTORY = [7, 8, 6, 7, 10, 2, 11, 5, 4, 10, 7, 8, 3, 7, 5, 6, 8, 10, 4, 9, 8, 6, 5, 11, 7, 3]
SETTINGS = st.fixed_dictionaries(
    {
        "players": st.integers(2, 6),
        "reshuffle_below": st.integers(13, 36),
        "window": st.integers(0, 5),
        "penalty": st.sampled_from([0, 0.1, 0.3, 0.34]),
        "streak_step": st.sampled_from([0, 0.4, 1]),
        "sevens": st.sampled_from(["controller", "article", "off"]),
    }
)


@pytest.mark.parametrize(
    ("rolled", "millionths"),
    [
        (4, [36939, 73877, 110816, 147754, 97518, 66194, 97518, 147754, 110816, 73877, 36939]),
        (13, [0, 31351, 62702, 142504, 190006, 163025, 94053, 190006, 31351, 47501, 47501]),
        (24, [31646, 63291, 94937, 83544, 104430, 265823, 104430, 83544, 94937, 41772, 31646]),
    ],
)
def test_forecasts_match_an_outside_port_of_the_controller(rolled, millionths):
    assert dice.Balanced().forecast(HISTORY[:rolled]).ps * 1e6 == pytest.approx(
        millionths, abs=0.51
    )


@given(SETTINGS, st.integers(0, 1000))
def test_forecasts_match_the_card_by_card_version(settings, seed):
    plain, rng, expected = CardByCard(**settings), random.Random(seed), []
    for _ in range(80):
        expected.append(plain.forecast())
        plain.roll(rng)
    np.testing.assert_allclose(
        dice.Balanced(**settings).forecasts(plain.history), expected, atol=1e-9
    )


@given(SETTINGS, st.lists(st.integers(2, 12), max_size=40))
def test_any_history_gives_a_distribution_or_names_the_impossible_roll(settings, history):
    model = dice.Balanced(**settings)
    if np.isfinite(model.log2_likelihood(history)):
        forecast = model.forecast(history)
        assert forecast.sum(skipna=False) == pytest.approx(1)
        assert (forecast >= 0).all()
    else:
        assert model.log2_likelihood(history) == -np.inf
        with pytest.raises(ValueError, match=r"cannot produce the \d+ at roll \d+"):
            model.forecast(history)


@given(SETTINGS, st.integers(0, 1000))
def test_the_kernel_weighs_any_history_as_the_plain_statement_does(settings, seed):
    model = dice.Balanced(**settings)
    # Fair games hold impossible rolls too, and 66 of them spill into a second set of lanes.
    games = dice.Fair().roll(games=66, rolls=60, seed=seed)
    kernel_weights = model.all_weights(games)
    for game in (0, 63, 65):
        state = balanced.START
        for total, weights in zip(games[game].tolist(), kernel_weights[game], strict=True):
            assert weights.tolist() == list(balanced.weights_in(state, model).values())
            state = balanced.state_after(state, total, model)


@given(SETTINGS, st.integers(0, 1000))
def test_the_kernel_rolls_what_the_plain_statement_does(settings, seed):
    model = dice.Balanced(**settings)
    history = model.roll(games=1, rolls=9, seed=seed)[0]
    fast = model.draw_after(np.random.default_rng(seed), history, 3, 30)
    plain = dice.Dice.draw_after(model, np.random.default_rng(seed), history, 3, 30)
    assert fast.tolist() == plain.tolist()


def test_forecasts_are_calibrated_against_the_simulator():
    model = dice.Balanced(players=3)
    totals = model.roll(games=5000, seed=1)
    forecasts, came = model.forecasts(totals), totals[..., None] == np.arange(2, 13)
    assert not came[forecasts == 0].any()
    for low in np.arange(0, 0.4, 0.05):
        said = (forecasts > low) & (forecasts <= low + 0.05)
        noise = np.sqrt((forecasts * (1 - forecasts))[said].sum())
        assert abs(came[said].sum() - forecasts[said].sum()) < 4 * noise


@pytest.mark.parametrize(
    ("settings", "bits"),
    [
        ({}, 0.2602),
        ({"reshuffle_below": 14, "sevens": "article"}, 0.2513),
        ({"reshuffle_below": 14}, 0.2531),
        ({"sevens": "off"}, 0.2240),
        ({"players": 4}, 0.2430),
    ],
)
def test_edges_match_independent_simulations(settings, bits):
    found = dice.edge(dice.Balanced(**settings), games=50_000)
    assert found.edge == pytest.approx(bits, abs=4 * np.hypot(found.stderr, 0.0002))
    assert found.edge == pytest.approx(found.informed - found.naive)


def test_the_edge_is_also_the_mean_divergence_of_the_plain_version():
    rng, games = random.Random(0), []
    for _ in range(400):
        plain, gain = CardByCard(), 0
        fair = plain.forecast()
        for _ in range(70):
            gain += sum(
                q * np.log2(q / p) for q, p in zip(plain.forecast(), fair, strict=True) if q
            )
            plain.roll(rng)
        games.append(gain / 70)
    model = dice.Balanced()
    ours = dice.average(model, lambda t: dice.divergence(model.forecasts(t)).mean(1), games=5000)[0]
    for estimate in (dice.edge(model, games=20_000).estimates.edge, ours):
        gap = estimate - simulation.mean(games)
        assert abs(gap.value) < 4 * gap.stderr


@pytest.mark.parametrize(
    ("game", "settings", "bits"),
    [
        ("ranked", {}, 24.4392),
        ("opening", {}, 7.6993),
        ("ranked", {"reshuffle_below": 14}, 21.6732),
        ("ranked", {"sevens": "off"}, 20.8924),
        ("ranked", {"sevens": "off", "penalty": 0}, 13.6537),
        ("ranked", {"sevens": "off", "penalty": 0, "reshuffle_below": 1}, -np.inf),
    ],
)
def test_real_games_score_as_computed_elsewhere(game, settings, bits):
    totals, model = pd.read_csv(data_file(f"games/{game}-1v1.csv")).total, dice.Balanced(**settings)
    over_fair = model.log2_likelihood(totals) - dice.Fair().log2_likelihood(totals)
    assert over_fair == pytest.approx(bits, abs=5e-5)
    assert dice.evidence(totals, {"model": model})["model"].iloc[-1] == pytest.approx(over_fair)


@pytest.mark.parametrize(("kind", "bits"), [("balanced", 157.4), ("older balanced", 129.4)])
def test_the_eight_later_games_score_as_computed_elsewhere(kind, bits):
    games = pd.read_csv(data_file("games/eight-1v1.csv")).groupby("game").total
    found = sum(dice.bits(dice.rivals()[kind], totals).sum() for _, totals in games)
    assert found == pytest.approx(bits, abs=0.05)


def test_likelihood_intervals_from_ten_games_cover_the_true_constants():
    """Essay 02 leans on the chi-square approximation, though some constants make rolls impossible."""
    sets = 150
    totals = dice.Balanced().roll(games=10 * sets, rolls=68, seed=7)
    penalties, steps = np.arange(22, 50, 2) / 100, np.arange(2, 16) / 20

    def bits_by_set(penalty, step):
        model = dice.Balanced(penalty=penalty, streak_step=step)
        return dice.bits(model, totals).reshape(sets, -1).sum(axis=1)

    bits = np.array([[bits_by_set(penalty, step) for step in steps] for penalty in penalties])
    best = bits.max(axis=(0, 1))
    for at_the_truth in (bits[penalties == 0.34], bits[:, steps == 0.4]):
        covered = best - at_the_truth.max(axis=(0, 1)) <= 2.77
        assert covered.mean() == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / sets))


def test_a_plain_deck_deals_each_outcome_once():
    deck = dice.Balanced(reshuffle_below=1, penalty=0, sevens="off")
    assert (dice.tally(deck.roll(games=50, rolls=36)) == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]).all()


def test_settings_that_leave_no_weight_are_an_error():
    model = dice.Balanced(window=20, penalty=1)
    for call in (model.roll, lambda: dice.edge(model), lambda: model.forecast(range(2, 13))):
        with pytest.raises(ValueError, match="no total any weight at roll 12"):
            call()


@pytest.mark.parametrize(
    "bad",
    [
        {"players": 0},
        {"penalty": -0.1},
        {"penalty": np.nan},
        {"reshuffle_below": 37},
        {"sevens": "on"},
    ],
)
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=str(*bad.values())):
        dice.Balanced(**bad)


@pytest.mark.parametrize(
    ("settings", "advice", "cures"),
    [
        ({"penalty": 0}, 'Use sevens="off", or .* at least 7$', [{"sevens": "off"}, 7]),
        ({"sevens": "off"}, "Use a penalty below 1/5, or .* at least 4$", [{"penalty": 0.19}, 4]),
        ({}, '"off" with a penalty .* at least 9$', [{"sevens": "off", "penalty": 0.19}, 9]),
    ],
)
def test_a_deck_that_would_get_stuck_is_refused_with_settings_that_work(settings, advice, cures):
    stuck = dice.Balanced(reshuffle_below=1, **settings)
    with pytest.raises(ValueError, match=advice):
        stuck.roll(games=1)
    changes, reshuffle_below = cures
    for cured in (replace(stuck, **changes), replace(stuck, reshuffle_below=reshuffle_below)):
        assert cured.roll(games=20_000).shape == (20_000, 70)


def test_smoothness_agrees_with_the_exact_values_for_fair_dice_and_a_whole_deck():
    fair = dice.smoothness("fair", games=20_000)
    exact = {"out_of_place": 10.0944, "three_in_a_row": 0.580353}
    exact["missing_a_total"] = 1 - dice.p_counts_within(1, 70, rolls=70)
    for name, value in exact.items():
        assert fair[name].value == pytest.approx(value, abs=4 * fair[name].stderr)
    deck = dice.smoothness(dice.rivals()["deck"], games=50, rolls=72)
    assert [deck.out_of_place.value, deck.missing_a_total.value] == pytest.approx([0, 0])
