"""The least that smooth dice can give away. Essay 19 derives it in sight, so its cell is tested."""

from itertools import product
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from scipy import optimize, special

from catan_kit import places
from catan_lib import dice
from catan_lib.rules import PIPS, TOTALS


@pytest.fixture(scope="module")
def essay():
    cells = nbformat.read(places.notebook("19"), 4).cells
    (source,) = (cell.source for cell in cells if "def limit(" in cell.source)
    names = {"np": np, "optimize": optimize, "special": special, "PIPS": PIPS, "TOTALS": TOTALS}
    exec(source, names)
    return SimpleNamespace(**names)


@pytest.fixture(scope="module")
def short_games():
    """Every game of four rolls, with its fair chance and its rolls out of place."""
    games = np.array(list(product(TOTALS, repeat=4)))
    out_of_place = np.abs(dice.tally(games) - 4 * dice.Fair().forecast().ps).sum(axis=1) / 2
    return games, dice.Fair().chances(games).prod(axis=1), out_of_place


@pytest.mark.parametrize(
    ("out_of_place", "bits"),
    [(8, 0.0082), (7, 0.0189), (6, 0.0353), (5.68, 0.0420), (5, 0.0590), (4, 0.0924)],
)
def test_the_limit_matches_values_computed_outside_the_project(essay, out_of_place, bits):
    assert essay.limit(out_of_place, 70) == pytest.approx(bits, abs=0.00006)


def test_with_no_tilt_the_dice_are_fair(essay):
    assert essay.tilted(0, 70, essay.FAIR) == pytest.approx((10.0944, 0), abs=0.00006)
    assert essay.limit(11, 70) == 0


@pytest.mark.parametrize("strength", [0.3, 2, 15])
def test_the_poisson_sum_matches_a_sum_over_every_short_game(essay, short_games, strength):
    _, fair, out_of_place = short_games
    chance = fair * np.exp(-strength * out_of_place)
    chance /= chance.sum()
    expected = chance @ out_of_place, chance @ np.log2(chance / fair) / 4
    assert essay.tilted(strength, 4, essay.FAIR) == pytest.approx(expected)


@pytest.mark.parametrize("model", [dice.Smooth(), dice.Smooth(shrink=0.1), dice.Balanced()])
def test_no_dice_of_ours_beat_the_limit_in_short_games(essay, short_games, model):
    games, fair, out_of_place = short_games
    chance = model.chances(games).prod(axis=1)
    bits = special.rel_entr(chance, fair).sum() / np.log(2) / 4
    assert 0 < essay.limit(chance @ out_of_place, 4) < bits


def test_one_whole_deck_stands_exactly_on_the_limit(essay):
    deck = dice.Balanced(reshuffle_below=1, penalty=0, sevens="off")
    assert essay.limit(0, 36) == pytest.approx(dice.edge(deck, games=10, rolls=36).edge)
