import copy

import numpy as np
import pytest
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


def test_simulated_forecasts_agree_with_exact_ones():
    exact, simulated = (
        dice.ahead("balanced", HISTORY),
        dice.far_ahead("balanced", HISTORY, rolls=4, games=20_000),
    )
    errors = simulated.map(lambda estimate: estimate.stderr)
    assert (np.abs(simulated.astype(float) - exact) <= 4 * errors + 1e-9).all(axis=None)


def test_a_long_horizon_is_not_attempted_exactly():
    with pytest.raises(ValueError, match="rolls must be a whole number from 1 to 4"):
        dice.ahead("balanced", [], rolls=9)
