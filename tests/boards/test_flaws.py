"""The exact odds of each flaw, against boards that are really shuffled."""

import pandas as pd
import pytest

from catan_lib import boards, simulation


def seen(count, **kind):
    found = [boards.flaws(boards.random(seed=seed, **kind)) for seed in range(count)]
    return {flaw: simulation.share([flaw in own for own in found]) for flaw in ODDS.index}


ODDS = boards.flaw_odds()


@pytest.mark.parametrize(
    ("tokens", "kind"), [("shuffled", {"reds_apart": False}), ("spiral", {"spiral": True})]
)
def test_the_exact_odds_are_those_of_dealt_boards(tokens, kind):
    for flaw, share in seen(4000, **kind).items():
        assert share.value == pytest.approx(ODDS[tokens][flaw], abs=3.5 * share.stderr), flaw


def test_flaws_are_those_that_the_corners_show():
    """Two hexes touch if they share a corner, and a clump is a walk through three of a kind."""
    for seed in range(60):
        board = boards.random(seed=seed, reds_apart=False)
        hexes = board.hexes().fillna({"number": 0})
        hexes["corner"] = hexes.intersections.str.split()
        corners = hexes.reset_index().explode("corner")
        pairs = pd.merge(corners, corners, on="corner").query("hex_x != hex_y")
        alike = pairs.query("resource_x == resource_y").groupby("hex_x").hex_y.nunique()
        per_hex = hexes.query("resource != 'desert'").groupby("resource").pips.mean()
        shown = [
            ((pairs.pips_x == 5) & (pairs.pips_y == 5)).any(),
            (pairs.number_x == pairs.number_y).any(),
            (alike >= 2).any(),
            (per_hex <= 2).any(),
        ]
        assert boards.flaws(board) == list(ODDS.index[shown])
