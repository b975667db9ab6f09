import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain import COSTS, RESOURCES, can_pay

from catan_lib import trade


@settings(max_examples=400)
@given(
    st.tuples(*[st.integers(0, 6)] * 5),
    st.sampled_from(list(COSTS)),
    st.sets(st.sampled_from(["3:1", *RESOURCES])),
)
def test_affordability_matches_a_search_over_all_trades(hand, item, harbors):
    ratios = tuple(2 if r in harbors else 3 if "3:1" in harbors else 4 for r in RESOURCES)
    position = np.array(hand), trade.cost_of(item), trade.ratio_row(harbors)
    searched = can_pay(hand, COSTS[item], ratios)
    assert trade.can_pay(*position) == searched
    assert (trade.shortfall(*position) <= 0) == searched


@pytest.mark.parametrize(("ratio", "extra", "pips"), [(2, 2, 8), (2, 3, 12), (3, 1, 12)])
def test_at_break_even_both_spots_collect_the_same_in_simulation(ratio, extra, pips):
    assert trade.break_even(ratio=ratio, extra_pips=extra) == pips
    outcomes = np.random.default_rng(0).integers(36, size=2_000_000)
    spare, inland = (outcomes < pips).sum(), (outcomes >= 36 - extra).sum()
    assert spare // ratio == pytest.approx(spare // 4 + inland, rel=0.01)
    assert trade.effective_pips(pips, ratio=ratio) == pytest.approx(
        spare // ratio * 36 / 2e6, rel=0.01
    )


@pytest.mark.parametrize(
    "typed", ["3:1, ore", "Ore 3:1", ["3-1", "Stone"], "2:1 ore harbor; 3 to 1 port"]
)
def test_harbors_may_be_typed(typed):
    assert trade.ratios(typed) == {"brick": 3, "lumber": 3, "wool": 3, "grain": 3, "ore": 2}


@pytest.mark.parametrize(
    "answers",
    [
        {"wool": True, "ore": False, "3:1": False},
        {"sheep": "yes", "ore": "no"},
        {"wool": 1, "ore": 0},
        {"wool": "2:1", "ore": "4:1"},
        pd.Series({"wool": True, "ore": False}),
    ],
)
def test_a_harbor_that_is_answered_no_is_not_owned(answers):
    assert trade.ratios(answers) == {"brick": 4, "lumber": 4, "wool": 2, "grain": 4, "ore": 4}


@given(st.sets(st.sampled_from(["3:1", *RESOURCES])))
def test_ratios_can_be_given_back_as_harbors(harbors):
    assert trade.ratios(trade.ratios(harbors)) == trade.ratios(harbors)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("gold", "'gold'"),
        ("2:1", "which resource"),
        ("5:1", "5:1"),
        ("no ore", "'no'"),
        ({"gold": False}, "'gold'"),
        ({"ore": "maybe"}, "ore harbor must be yes or no"),
    ],
)
def test_an_unknown_harbor_is_named(typed, names):
    with pytest.raises(ValueError, match=names):
        trade.ratios(typed)


def test_the_bank_is_not_a_harbor():
    with pytest.raises(ValueError, match=r"ratio .* not 4"):
        trade.break_even(ratio=4, extra_pips=1)
