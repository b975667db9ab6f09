import numpy as np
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
    assert (
        trade.shortfall(
            np.array(hand), trade.cost_of(item), np.array([*trade.ratios(harbors).values()])
        )
        <= 0
    ) == can_pay(hand, COSTS[item], ratios)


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
    ("typed", "names"), [("gold", "'gold'"), ("2:1", "which resource"), ("5:1", "5:1")]
)
def test_an_unknown_harbor_is_named(typed, names):
    with pytest.raises(ValueError, match=names):
        trade.ratios(typed)


def test_the_bank_is_not_a_harbor():
    with pytest.raises(ValueError, match=r"ratio .* not 4"):
        trade.break_even(ratio=4, extra_pips=1)
