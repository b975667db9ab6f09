import numba
import numpy as np
import pandas as pd
import pytest

from catan_lib import building, dice, robber, simulation

REPEATS = 400


def test_threads_do_not_change_the_numbers(monkeypatch):
    results = []
    for threads in (1, 3):
        monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", threads)
        results.append(dice.edge(dice.Balanced(), games=20_000, seed=5))
    assert results[0] == results[1] != dice.edge(dice.Balanced(), games=20_000, seed=6)


def test_blocks_do_not_repeat_each_other():
    totals = dice.Fair().roll(games=10_000)
    assert len(np.unique(totals, axis=0)) == 10_000


def building_mean(seed):
    return simulation.mean(building.simulate("wool 6", runs=200, max_rolls=600, seed=seed).road)


def two_roll_edge(seed):
    return dice.edge(dice.Balanced(), games=300, rolls=2, seed=seed).estimates.edge


def exact_two_roll_edge():
    model = dice.Balanced()
    return sum(p * dice.divergence(model.forecast([t])) for t, p in model.forecast().items()) / 2


@pytest.mark.parametrize(
    ("estimate", "exact"),
    [
        (building_mean, lambda: 8 * 36 / 5),
        (lambda seed: robber.simulate(games=100, seed=seed)[6], lambda: 5 / 6),
        (two_roll_edge, exact_two_roll_edge),
        (lambda seed: simulation.share(dice.Fair().roll(games=10, seed=seed) == 7), lambda: 1 / 6),
    ],
    ids=["mean", "ratio", "edge", "share"],
)
def test_95_percent_intervals_cover_the_truth_about_95_percent_of_the_time(estimate, exact):
    truth = exact()
    covered = np.mean([estimate(seed).covers(truth) for seed in range(REPEATS)])
    assert covered == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / REPEATS))


def test_a_small_error_never_prints_as_zero():
    assert f"{simulation.Estimate(1, 1e-5):.2f}" == "1.00 ± 0.01"
    assert f"{simulation.Estimate(1, 0):.2f}" == "1.00 ± 0.00"


@pytest.mark.parametrize(
    "formula",
    [
        lambda a, b: 100 * a,
        lambda a, b: np.float64(-3) * a,
        lambda a, b: a / -2,
        lambda a, b: -a,
        lambda a, b: 1 - a,
        lambda a, b: 1 / a,
        lambda a, b: a - b,
        lambda a, b: a * b,
        lambda a, b: a / b,
        lambda a, b: sum([a, b, 3]),
    ],
)
def test_arithmetic_on_estimates_has_the_spread_of_the_same_arithmetic_on_samples(formula):
    found = formula(simulation.Estimate(4, 0.04), simulation.Estimate(-2, 0.03))
    rng = np.random.default_rng(0)
    samples = formula(rng.normal(4, 0.04, 50_000), rng.normal(-2, 0.03, 50_000))
    assert found.value == formula(4, -2)
    assert found.stderr == pytest.approx(samples.std(), rel=0.02)


def test_an_estimate_and_a_column_combine_row_by_row():
    one = simulation.Estimate(1, 0.5)
    expected = [simulation.Estimate(2, 1), simulation.Estimate(4, 2)]
    assert list(one * pd.Series([2, 4])) == list(pd.Series([2, 4]) * one) == expected
    with pytest.raises(TypeError):
        one + "2"


def test_the_bootstrap_takes_rows_with_one_label_for_one_trial():
    heights = pd.Series(np.random.default_rng(0).normal(size=400))
    copied = heights.repeat(9)  # nine times the rows, and no more information
    assert simulation.bootstrap(pd.Series.mean, copied).stderr == pytest.approx(
        heights.sem(), rel=0.15
    )


ESTIMATORS = [
    simulation.mean,
    simulation.share,
    lambda values: simulation.ratio(values, [1] * len(values)),
    lambda values: simulation.ratio([1] * len(values), values),
    lambda values: simulation.bootstrap(lambda rows: rows.mean(skipna=False), pd.Series(values)),
]


@pytest.mark.parametrize("estimate", ESTIMATORS)
def test_an_estimate_from_no_values_is_refused(estimate):
    with pytest.raises(ValueError, match="needs at least one"):
        estimate([])


@pytest.mark.parametrize("estimate", ESTIMATORS)
@pytest.mark.parametrize("values", [[1, np.nan], [1, None], pd.array([1, None], "Int64")])
def test_an_estimate_from_missing_values_is_refused(estimate, values):
    with pytest.raises(ValueError, match="missing values"):
        estimate(values)


def test_values_of_the_wrong_shape_or_kind_are_refused():
    with pytest.raises(ValueError, match="one number for each trial"):
        simulation.mean([[1, 2], [3, 4]])
    with pytest.raises(ValueError, match="same trials, not for 2 and 3"):
        simulation.ratio([1, 2], [1, 2, 3])
    with pytest.raises(ValueError, match="hits must be a list of numbers"):
        simulation.share(["yes", "no"])
