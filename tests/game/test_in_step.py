"""A few random games in step with each outside engine. docs/methods.md has the full runs."""

import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import pandas as pd
import pytest

from benchmarks import bridge
from benchmarks.referees.catanatron import Catanatron
from benchmarks.referees.fastcatan import Fastcatan
from benchmarks.referees.in_step import Disagreement, Tally, play_in_step
from catan_lib.game.state.setup import copy_of

needs_catanatron = pytest.mark.skipif(
    not find_spec("catanatron"), reason="catanatron is not installed"
)
needs_checkout = pytest.mark.skipif(not bridge.checkout(), reason=bridge.NO_CHECKOUT)
USUAL_KINDS = {"settlement", "city", "road", "discard", "robber", "buy", "bank trade"}
CARDS = {"knight", "road_building", "year_of_plenty", "monopoly"}


def run(module, *arguments):
    """In another process, since the checkout and the release share the name `catanatron`."""
    command = [sys.executable, "-m", f"benchmarks.{module}", *map(str, arguments)]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@needs_catanatron
def test_in_step_with_catanatron():
    tally = Tally()
    for seed in range(18):
        play_in_step(Catanatron(2 + seed % 3, seed), seed, tally)
    assert tally.finished >= 12
    assert tally.moves.keys() >= USUAL_KINDS | CARDS


@needs_catanatron
@pytest.mark.parametrize(
    ("field", "wrong"), [("discard_limit", 6), ("ratio", 3), ("bank", 18), ("target", 9)]
)
def test_a_wrong_rule_of_ours_would_be_noticed(field, wrong):
    referee = Catanatron(3, seed=1)
    table = copy_of(referee.start._table)
    table[field] = wrong
    referee.start = replace(referee.start, _table=table)
    with pytest.raises(Disagreement):
        play_in_step(referee, 1, Tally())


@pytest.mark.skipif(not find_spec("fastcatan"), reason="fastcatan needs Python 3.12 or newer")
def test_in_step_with_fastcatan():
    tally = Tally()
    for seed in range(6):
        play_in_step(Fastcatan(seed), seed, tally)
    assert tally.moves.keys() >= USUAL_KINDS | CARDS | {"offer", "deal"}


@needs_checkout
def test_in_step_with_catanatrons_trades():
    printed = run("referees", "catanatron-checkout", "--games", 6)
    assert printed.startswith("6 games")
    assert "deal" in printed


@needs_checkout
def test_the_match_against_outside_bots_goes_on_where_it_stopped(tmp_path):
    def match(games, file):
        run("strength", "--against", "weighted-duel", "--games", games, "--results", file)
        return pd.read_csv(file)

    match(2, tmp_path / "resumed.csv")
    rows = match(4, tmp_path / "resumed.csv")
    assert rows.equals(match(4, tmp_path / "whole.csv"))
    assert rows.seat.tolist() == [0, 1, 0, 1]
    assert rows.won.all()
