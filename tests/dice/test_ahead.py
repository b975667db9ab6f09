import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plain import CardByCard

from catan_lib import dice

HISTORY = [7, 8, 6, 7, 10, 2, 11, 5, 4, 10, 7, 8, 3, 7, 5, 6, 8, 10, 4, 9, 8, 6]


def paths(plain, rolls):
    if not rolls:
        yield (), 1
        return
    for total, chance in enumerate(plain.forecast(), 2):
        if chance:
            (after := copy.deepcopy(plain)).see(total)
            yield from (((total, *rest), chance * p) for rest, p in paths(after, rolls - 1))


def test_forecasts_across_a_reshuffle_match_the_card_by_card_tree():
    plain = CardByCard(players=3)
    for total in HISTORY:
        plain.see(total)
    tree, model = list(paths(plain, 3)), dice.Balanced(players=3)
    third = [sum(p for path, p in tree if path[2] == total) for total in range(2, 13)]
    assert dice.ahead(model, HISTORY, rolls=3).loc[3].tolist() == pytest.approx(third)
    assert dice.p_seven(model, HISTORY, rolls=3) == pytest.approx(
        sum(p for path, p in tree if 7 in path)
    )


def test_the_simulated_fifth_roll_agrees_with_an_exact_four_after_each_first():
    first = dice.Balanced().forecast(HISTORY).loc[lambda chance: chance > 0]
    exact = sum(p * dice.ahead("balanced", [*HISTORY, total]).loc[4] for total, p in first.items())
    simulated = dice.ahead("balanced", HISTORY, rolls=5, games=20_000).loc[5]
    errors = simulated.map(lambda estimate: estimate.stderr)
    assert (np.abs(simulated.astype(float) - exact) <= 4 * errors + 1e-9).all()


def test_a_long_horizon_is_not_attempted_exactly():
    with pytest.raises(ValueError, match="rolls must be a whole number from 1 to 4"):
        dice.p_seven("balanced", [], rolls=9)


@given(st.lists(st.integers(2, 12), max_size=60), st.integers(1, 30))
def test_recent_and_dealt_match_plain_counting(totals, span):
    for roll, (recent, dealt) in enumerate(
        zip(dice.recent(totals, span), dice.dealt(totals, span), strict=True)
    ):
        assert recent.tolist() == [totals[:roll][-span:].count(total) for total in range(2, 13)]
        assert dealt.tolist() == [totals[roll // span * span : roll].count(t) for t in range(2, 13)]


def test_recent_counts_stay_right_in_a_very_long_game():
    assert dice.recent([8] * 70_000, 5)[5:, 8 - 2].tolist() == [5] * 69_995
