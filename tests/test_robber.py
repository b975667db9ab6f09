import random

import numpy as np
import pytest
from plain import OUTCOMES, CardByCard

from catan_lib import dice, robber
from catan_lib.robber import Hex


@pytest.mark.parametrize("rate", [0, 0.2])
def test_a_knights_value_matches_playing_out_the_stay(rate):
    rng, swings = random.Random(1), []
    for _ in range(40_000):
        swing = 1
        while rng.random() >= rate and (total := rng.choice(OUTCOMES)) != 7:
            swing += (4 - 1) * (total == 9) + (2 - 1) * (total == 6)
        swings.append(swing)
    value = robber.knight_value(
        onto=Hex(9, rivals=4, mine=1), off=Hex(6, rivals=1, mine=2), knight_rate=rate
    )
    assert value == pytest.approx(np.mean(swings), abs=4 * np.std(swings) / 200)


@pytest.mark.parametrize("placed_by", ["seven", "knight"])
@pytest.mark.parametrize("rate", [0, 0.3, 1])
def test_the_simulator_matches_the_formulas(placed_by, rate):
    found = robber.simulate(placed_by=placed_by, knight_rate=rate, games=5000)
    exact = {n: robber.blocked(n, knight_rate=rate) for n in (2, 5, 8)}
    for name, value in (exact | {"stay": robber.stay(knight_rate=rate).mean()}).items():
        assert found[name].value == pytest.approx(value, abs=4 * found[name].stderr)


def test_the_stay_under_balanced_dice_matches_the_card_by_card_version():
    rng, stays, productions = random.Random(2), [], []
    for _ in range(1500):
        plain = CardByCard()
        while plain.roll(rng) != 7 or len(plain.history) <= 70:
            pass
        gaps = np.diff(np.flatnonzero(np.array(plain.history) == 7)) - 1
        stays.append(len(gaps))
        productions.append(gaps.sum())
    mean = sum(productions) / sum(stays)
    error = np.std(np.array(productions) - mean * np.array(stays)) * np.sqrt(1500) / sum(stays)
    assert robber.simulate(dice_model=dice.Balanced())["stay"].value == pytest.approx(
        mean, abs=4 * error
    )


def test_nothing_is_stolen_from_an_empty_hex():
    assert robber.knight_value(onto=Hex(None), off=Hex(8, mine=2)) == pytest.approx(10 / 6)


@pytest.mark.parametrize(
    ("number", "buildings", "names"),
    [
        (7, {}, "number 7"),
        (13, {}, "13"),
        (6, {"mine": -1}, "-1"),
        (6, {"mine": 4, "rivals": 3}, "3 . 4"),
    ],
)
def test_an_impossible_hex_is_named(number, buildings, names):
    with pytest.raises(ValueError, match=names):
        Hex(number, **buildings)
