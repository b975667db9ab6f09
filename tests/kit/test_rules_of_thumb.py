"""The test that essays 14 and 17 share."""

import math

import numpy as np
import pytest

from catan_kit import essay
from catan_lib.simulation import Estimate


def rule_for(standard, casual):
    rules = essay.rules_from([essay.Choice("", "save", "buy", standard, casual)])
    return rules.index[0], *rules.iloc[0]


def test_a_rule_is_worded_for_the_side_that_did_better():
    turned = "Buy rather than save.", Estimate(2, 1), Estimate(3, 1), True
    assert rule_for(Estimate(-2, 1), Estimate(-3, 1)) == turned


@pytest.mark.parametrize("casual", [Estimate(1.9, 1), Estimate(-5, 1), math.nan])
def test_a_large_gain_at_one_table_is_not_enough(casual):
    words, *_, holds = rule_for(Estimate(20, 1), casual)
    assert (words, holds) == ("Save rather than buy.", False)


def test_a_choice_that_makes_no_difference_passes_as_seldom_as_the_essays_say():
    noise = np.random.default_rng(0).normal(size=(40_000, 2))
    choices = [essay.Choice("", "a", "b", Estimate(a, 1), Estimate(b, 1)) for a, b in noise]
    assert "once in 800" in essay.RULE_TEST
    assert essay.rules_from(choices).holds.sum() == pytest.approx(40_000 / 800, abs=21)
