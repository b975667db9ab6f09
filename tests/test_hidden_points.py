from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import hypergeom

from catan_lib import dev_cards


def test_new_cards_are_a_plain_draw_from_the_unseen_ones():
    found = dev_cards.hidden_points([0, 0, 0], gone="knight 4, victory_point 1")
    assert np.allclose(found.ps, hypergeom(20, 4, 3).pmf(range(4)))


@given(
    st.lists(st.integers(0, 6), max_size=3),
    st.lists(st.integers(0, 6), max_size=2),
    st.floats(0.05, 1),
    st.integers(1, 4),
)
def test_it_agrees_with_every_deal_of_a_small_deck(theirs, others, kept, at_most):
    is_point, ages = [True] * 3 + [False] * 4, theirs + others
    weights = np.zeros(len(theirs) + 1)
    for deal in permutations(is_point, len(ages)):
        held = sum(deal[: len(theirs)])
        if held <= at_most:
            unplayed = [kept**age for age, point in zip(ages, deal, strict=True) if not point]
            weights[held] += np.prod(unplayed)
    gone = "knight 12, victory_point 2, monopoly 2, road_building 2"
    found = dev_cards.hidden_points(theirs, elsewhere=others, gone=gone, kept=kept, at_most=at_most)
    assert np.allclose(found.ps, weights / weights.sum())


def test_impossible_cards_are_refused():
    with pytest.raises(ValueError, match="no such cards"):
        dev_cards.hidden_points([3], gone="victory_point 5", kept=0)
    with pytest.raises(ValueError, match="26 face-down"):
        dev_cards.hidden_points([0] * 26)
