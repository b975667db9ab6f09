from itertools import groupby, product
from math import prod

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain import OUTCOMES

from catan_lib import dice


def by_enumeration(event, rolls):
    games = product(range(2, 13), repeat=rolls)
    return sum(prod(OUTCOMES.count(t) for t in game) for game in games if event(game)) / 36**rolls


@pytest.mark.parametrize(
    ("totals", "chance"),
    [
        ([2, 12], 0.431610),
        ([3, 11], 0.112007),
        ([5, 9], 0.005535),
        ("6, 8", 0.001132),
        (3, 0.057388),
        ([3, 3], 0.057388),
        (range(2, 13), 0.516815),
        ([], 0),
    ],
)
def test_missing_numbers_in_fifty_rolls(totals, chance):
    assert dice.p_missing(totals, rolls=50) == pytest.approx(chance, abs=5e-7)


@given(st.sets(st.integers(2, 12), max_size=4), st.integers(0, 3))
def test_missing_numbers_match_enumeration(watched, rolls):
    expected = by_enumeration(lambda game: not watched <= set(game), rolls)
    assert dice.p_missing(watched, rolls=rolls) == pytest.approx(expected, abs=1e-12)


def test_missing_numbers_match_icepool():
    seen = icepool.map(
        lambda seen, total: (seen[0] or total == 4, seen[1] or total == 9, seen[2] or total == 12),
        (False, False, False),
        2 @ icepool.d6,
        repeat=40,
        star=False,
    )
    expected = 1 - seen.probability((True, True, True))
    assert dice.p_missing([4, 9, 12], rolls=40) == pytest.approx(float(expected), abs=1e-13)


@pytest.mark.parametrize(("length", "rolls"), list(product((1, 2, 3, 4), (0, 1, 3, 4))))
def test_streaks_match_enumeration(length, rolls):
    expected = by_enumeration(
        lambda g: any(len(list(run)) >= length for _, run in groupby(g)), rolls
    )
    assert dice.p_streak(length, rolls=rolls) == pytest.approx(expected, abs=1e-13)


@pytest.mark.parametrize(("length", "rolls"), [(3, 50), (4, 70)])
def test_streaks_match_icepool(length, rolls):
    def step(state, total):
        last, run = state
        run = run if run == length else run + 1 if total == last else 1
        return (0 if run == length else total), run

    states = icepool.map(step, (0, 0), 2 @ icepool.d6, repeat=rolls, star=False)
    assert dice.p_streak(length, rolls=rolls) == pytest.approx(
        float(states.probability((0, length)))
    )


def test_counts_within_bounds_match_enumeration():
    low, high = [0] * 5 + [1] + [0] * 5, [0, 1, 1, 2, 2, 2, 1, 1, 4, 4, 4]
    expected = by_enumeration(
        lambda g: all(low[t - 2] <= g.count(t) <= high[t - 2] for t in range(2, 13)), 4
    )
    assert dice.p_counts_within(low, high, rolls=4) == pytest.approx(expected)


def test_the_band_holds_each_count_in_at_least_95_percent_of_games():
    band, counts = dice.count_band(rolls=60), dice.tally(dice.Fair().roll(games=50_000, rolls=60))
    inside = (counts >= band.low.to_numpy()) & (counts <= band.high.to_numpy())
    assert ((inside.mean(axis=0) > 0.947) & (inside.mean(axis=0) < 0.999)).all()
    together = dice.p_counts_within(band.low, band.high, rolls=60)
    assert inside.all(axis=1).mean() == pytest.approx(together, abs=4 * 0.002)


@given(st.lists(st.integers(2, 12), max_size=30))
def test_tally_and_longest_streak_match_counting(totals):
    assert dice.tally(totals).tolist() == [totals.count(t) for t in range(2, 13)]
    assert dice.longest_streak(totals) == max((len(list(r)) for _, r in groupby(totals)), default=0)


@pytest.mark.parametrize(
    ("call", "names"),
    [
        (lambda: dice.p_missing([13], rolls=5), "2 to 12, not 13"),
        (lambda: dice.p_missing([3], rolls=-1), "rolls .* not -1"),
        (lambda: dice.p_streak(2.5, rolls=5), "not 2.5"),
        (lambda: dice.Fair().forecast([7, 13]), "roll 2 .* not 13"),
        (lambda: dice.Fair().forecast(np.array([7, np.nan])), "roll 2 .* not nan"),
        (lambda: dice.Fair().roll(games=10**9, rolls=70), "games × rolls"),
        (lambda: dice.Fair().roll(seed=-1), "seed"),
        (lambda: dice.edge("loaded"), "'loaded'; use one of fair, balanced"),
    ],
)
def test_bad_input_is_named(call, names):
    with pytest.raises(ValueError, match=names):
        call()
