from itertools import islice

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import COSTS, RESOURCES, building_chances, can_pay, collect

from catan_lib import building, dice, income, trade
from catan_lib.building import _model

OPENING = "brick 6; lumber 9 3; wool 10; grain 5; ore 8"
NUMBERS = st.sampled_from([2, 3, 4, 5, 6, 8, 9, 10, 11, 12])
RESOURCE = st.sampled_from(RESOURCES)
PRODUCTIONS = st.dictionaries(RESOURCE, st.lists(NUMBERS, min_size=1, max_size=3), min_size=1)
HARBORS = st.sets(st.sampled_from(["3:1", *RESOURCES]), max_size=2)
HANDS = st.tuples(*[st.integers(0, 2)] * 5)


def ratios(harbors):
    return tuple(2 if r in harbors else 3 if "3:1" in harbors else 4 for r in RESOURCES)


def as_arrays(production, hand, item, harbors):
    """The arguments that the library's plain model takes."""
    cards = income.by_total(production)
    return cards, np.array(hand), trade.cost_of(item), trade.ratio_row(harbors)


@pytest.mark.parametrize(
    ("production", "harbors", "means"),
    [
        (OPENING, [], [8.727568, 14.143867, 19.328039, 12.778253]),
        (OPENING, ["3:1"], [7.658982, 12.188308, 16.605971, 10.737276]),
        ("ore 6 6 9; grain 8 4; wool 11", [], [15.883542, 19.639533, 11.198692, 9.741890]),
        ("ore 6 6 9; grain 8 4; wool 11", ["ore"], [9.767166, 12.738960, 10.414990, 7.556166]),
        ("wool 2", [], [288, 468, 720, 324]),
    ],
)
def test_means_match_those_computed_elsewhere(production, harbors, means):
    assert building.expected(production, harbors=harbors).tolist() == pytest.approx(means, abs=5e-7)
    for item, mean in zip(COSTS, means, strict=True):
        exact = building.exact(production, item, harbors=harbors)
        assert exact.mean() == pytest.approx(mean, abs=5e-7)
        assert exact.sum() == pytest.approx(1, abs=1e-12)


@settings(max_examples=25)
@given(PRODUCTIONS, st.sampled_from(list(COSTS)), HARBORS, HANDS)
def test_the_model_and_its_fast_twin_match_a_search_over_trades(production, item, harbors, hand):
    exact = building.exact(
        production, item, harbors=harbors, hand=dict(zip(RESOURCES, hand, strict=True))
    )
    expected = building_chances(production, item, ratios(harbors), hand, 7)
    assert exact.reindex(range(7), fill_value=0).tolist() == pytest.approx(expected, abs=1e-12)
    stated = _model.chances_to_afford(*as_arrays(production, hand, item, harbors))
    assert list(islice(stated, 7)) == pytest.approx(expected, abs=1e-12)


@given(PRODUCTIONS, HARBORS, HANDS, st.lists(st.integers(2, 12), max_size=20))
def test_a_replay_matches_collecting_by_hand(production, harbors, hand, totals):
    hands = [hand]
    for total in totals:
        hands.append(collect(hands[-1], production, total))
    held = dict(zip(RESOURCES, hand, strict=True))
    times = building.simulate(production, harbors=harbors, hand=held, totals=totals)
    for item, cost in COSTS.items():
        paid = (n for n, cards in enumerate(hands) if can_pay(cards, cost, ratios(harbors)))
        by_hand = next(paid, None)
        assert (
            _model.rolls_to_afford(totals, *as_arrays(production, hand, item, harbors)) == by_hand
        )
        assert times[item].to_numpy(object, na_value=None).tolist() == [by_hand]


def test_simulated_times_follow_the_exact_distribution():
    times = building.simulate(OPENING, runs=40_000, harbors="ore")
    for item in COSTS:
        exact = building.exact(OPENING, item, harbors="ore").cumsum()
        seen = times[item].value_counts(normalize=True).reindex(exact.index, fill_value=0).cumsum()
        assert (seen - exact).abs().max() < 1.95 / np.sqrt(40_000)  # Kolmogorov's 0.1% point


@given(PRODUCTIONS, HARBORS, RESOURCE, NUMBERS, st.sampled_from(["3:1", *RESOURCES]))
def test_more_production_or_another_harbor_never_slows_a_purchase(
    production, harbors, resource, number, harbor
):
    before = building.expected(production, harbors=harbors) + 1e-9
    richer = production | {resource: [*production.get(resource, []), number]}
    assert (building.expected(richer, harbors=harbors) <= before).all()
    assert (building.expected(production, harbors=harbors | {harbor}) <= before).all()


@given(PRODUCTIONS, HARBORS)
def test_brick_and_lumber_play_the_same_part(production, harbors):
    swap = {"brick": "lumber", "lumber": "brick"}
    swapped = {swap.get(r, r): numbers for r, numbers in production.items()}
    mirrored = building.expected(swapped, harbors=[swap.get(h, h) for h in harbors])
    assert mirrored.tolist() == pytest.approx(
        building.expected(production, harbors=harbors).tolist()
    )


def test_runs_past_the_cap_are_reported_and_never_averaged():
    times = building.simulate("wool 2", max_rolls=288, dice_model=dice.Fair())
    summary = building.summary(times)
    assert 300 < summary.loc["road", "unfinished runs"] < 600
    assert summary.loc["road", "mean rolls"] is pd.NA


def test_nothing_comes_of_no_production():
    with pytest.raises(ValueError, match="city can never be bought"):
        building.exact("", "city")
    assert building.expected("", hand="brick, wood").tolist() == [0, np.inf, np.inf, np.inf]
    assert building.simulate("", runs=3).isna().all(axis=None)


def test_a_harbor_that_is_not_owned_does_not_shorten_the_wait():
    assert building.expected("wool 2", harbors={"wool": False})["road"] == pytest.approx(8 * 36)


def test_an_unknown_item_is_named():
    with pytest.raises(ValueError, match="'castle'; use one of road"):
        building.exact(OPENING, "castle")
