"""`catan summarise --play-outs`, against sums done by hand."""

import shutil
from math import log

import pandas as pd
import pytest
from click.testing import CliRunner

from catan_kit import cli, places, real
from catan_kit.real import _chances
from catan_lib import game

# The real winner's chance and leads: right twice in one duel, and wrong in the other.
MOMENTS = pd.DataFrame(
    [(0, 0, 0.75, 0, 4), (0, 15, 0.95, 2, 4), (1, 0, 0.25, 0, -8)],
    columns=["duel", "rolls", "chance", "points", "pips"],
)


def summarise(*arguments):
    return CliRunner().invoke(cli.main, ["summarise", *map(str, arguments)])


def test_the_loss_is_the_mean_surprise_at_the_winner():
    losses = _chances.losses(MOMENTS)
    assert losses.loss[0] == pytest.approx(-log(0.75 * 0.25) / 2)
    assert losses.loss["all"] == pytest.approx(-log(0.75 * 0.95 * 0.25) / 3)


def test_a_favourite_is_counted_whether_it_won_or_lost():
    bands = _chances.calibration(MOMENTS)
    assert bands[["cases", "given", "won"]].T.to_dict("list") == {
        0.8: [2, 0.75, 0.5],
        1.0: [1, 0.95, 1],
    }
    assert (bands.stderr > 0).all()


def test_a_formula_doubles_the_odds_for_each_lead():
    formula = _chances.formulas(MOMENTS).query("pips_to_double == 4").loc[2]
    by_hand = -log(2 / 3 * 4 / 5 * 1 / 5) / 3  # odds of 2 to 1, 4 to 1 and 1 to 4
    assert formula.loss == pytest.approx(by_hand)
    assert formula.excess == pytest.approx(by_hand + log(0.75 * 0.95 * 0.25) / 3)


def test_the_leads_are_the_winners_and_count_a_city_twice():
    record = game.read(places.HOME / "data/games/ranked-a.txt")
    last = _chances._moments([record], 2).iloc[-1]
    state = next(
        s for s in record.states() if (s.phase, len(s.rolls)) == ("before_roll", last.rolls)
    )
    assert any(state.cities.values())
    pips = state.board.intersections().pips
    held = [pips[state.settlements[seat] + 2 * state.cities[seat]].sum() for seat in (0, 1)]
    sign = 1 if record.end.winner == 0 else -1
    assert last.pips == sign * (held[0] - held[1])
    assert last.points == sign * (state.points[0] - state.points[1])


def test_duels_are_played_out_only_when_asked(tmp_path):
    for name in "ab":
        shutil.copy(places.HOME / f"data/games/ranked-{name}.txt", tmp_path)
    files, out = sorted(tmp_path.glob("*.txt")), tmp_path / "out"
    assert summarise(*files, "--out", out, "--play-outs", 4).exit_code == 0
    assert real.table(str(out), "losses").games["all"] == 2
    assert summarise(*files, "--out", out).exit_code == 0
    assert not real.has(str(out), "losses")


def test_a_tally_cannot_be_played_out(tmp_path):
    sheet = tmp_path / "tallies.csv"
    sheet.write_text("game,2,3,4,5,6,7,8,9,10,11,12\n1,1,2,3,4,5,6,5,4,3,2,1\n")
    refused = summarise(sheet, "--out", tmp_path / "out", "--play-outs", 4)
    assert "needs games of two players with all their moves" in refused.output
