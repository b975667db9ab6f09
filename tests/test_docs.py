"""The README's numbers are the results', the manual's examples work, and its formats open."""

import re

import pandas as pd
import pytest

from catan_kit import logs, places
from catan_lib import boards, game, robber
from catan_lib.simulation import Estimate

ROOT = places.HOME
SAMPLES = ROOT / "tests/samples"
README = (ROOT / "README.md").read_text("utf-8")
# `gains` and `costs` turn a change in winning chance into wins in 100 games.
FINDINGS = {
    "01": "never comes up in {at_real_lengths:.0%}**. In 934 real games it was {real_missing:.0%}",
    "02": "only {second_eight:.1%} of the time**, not 13.9%. They give away {edge:.3f} bits a roll in "
    "simulated duels, and {real_edge:.3f} in",
    "03": "take {cards:.1f} cards.** After side effects that is {net_cost:.1f} resources if a knight is "
    "worth one card, and {strong_net_cost:.1f} if",
    "04": "{victories:.0f} victories costs {cheapest:.1f} resources**, and the dearest {dearest:.1f}. "
    "Only {real_cheapest_winners:.0f} of",
    "05": "wins {leader_over_hex_standard:.1f} more games in 100 than blocking the richest hex. "
    "A knight is worth {knight_in_cards_standard:.1f} resource",
    "06": "worth {settled_generic_pips:.1f} pips.** With 7 pips or more to feed it, a 2:1 harbor is "
    "worth at most {lumber_7_up_pips:.1f} for lumber, and {ore_7_up_pips:.1f} for ore",
    "07": "{road:.1f} rolls for a road and {city:.1f} for a city",
    "08": "by roll {real_rolls_needed:.0f}.",
    "09": "wins {shortest_wait_wins_standard:.1%} of games, and the one with most pips "
    "{most_pips_wins_standard:.1%}",
    "10": "the cheapest costs {costs[cheapest_victory_gain]:.1f} wins",
    "11": "{gains[ranked_standard_count]:.1f} wins in 100 ranked duels**, and a one-sentence rule for "
    "the robber {gains[ranked_standard_pips_left]:.1f}",
    "12": "Of {claims:.0f} published claims, {corrected:.0f} need",
    "13": "leads bare pips by {score_over_pips_standard:.1f} wins",
    "14": "Never trading costs {costs[never_trading_standard]:.1f} wins",
    "15": "a point {real_point_after_two_turns:.0%} of the time. An ordinary opening that ends its turn "
    "on seven cards still discards {opening_risk_at_limit:.0%}",
    "16": "wins {better_wins:.1%} of games against casual ones, and {better_wins_sites:.1%} against",
    "17": "Of {tried:.0f} rules that we tried, {kept:.0f} gain",
    "18": "log loss of {log_loss:.2f}, against {formula_log_loss:.2f} for",
    "19": "give away {edge:.3f} bits a roll**. No dice as smooth as ours can give away less than {limit:.3f}",
    "20": "typically {shuffled_scatter:.1f} wins in 100 from its equal share on a shuffled board, "
    "{balanced_scatter:.1f} under those rules, and {fair_scatter:.1f} on",
}


@pytest.mark.parametrize("essay", [notebook.stem for notebook in places.notebooks()])
def test_the_readme_repeats_the_results(essay):
    saved = pd.read_csv(ROOT / "data/results" / essay / "headline.csv").iloc[0]
    found = {
        name: Estimate(value, saved[f"{name} stderr"]) if f"{name} stderr" in saved else value
        for name, value in saved.items()
    }
    gains = {name: 100 * value for name, value in found.items()}
    costs = {name: -gain for name, gain in gains.items()}
    (row,) = re.findall(rf"(?m)^\| \[\d+\. .*notebooks/{essay}.*", README)
    assert FINDINGS[essay[:2]].format(**found, gains=gains, costs=costs) in row


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))


def test_the_formats_page_shows_files_that_read(tmp_path):
    *tables, board = blocks("formats.md", "text")
    for text, rolls in zip(tables, (2, 6, 5, 10), strict=True):
        (tmp_path / "log").write_text(text)
        assert len(logs.read(tmp_path / "log")) == rolls
    (tmp_path / "board").write_text(board)
    assert boards.read(tmp_path / "board") == boards.beginner()


def test_a_saved_position_still_opens():
    state = game.read(SAMPLES / "position.txt").end
    assert state.names == ("Red", "Blue", "White", "Orange")
    assert (state.to_move, state.phase) == (0, "after_roll")
    assert state.points_shown.tolist() == [4, 4, 4, 4]
    assert state.hand_sizes.tolist() == [8, 5, 3, 6]


def test_a_saved_game_still_opens():
    record = game.read(SAMPLES / "whole-game.txt")
    assert len(record.moves) == 12
    assert record.end.rolls == (8, 7)


def test_the_methods_page_has_a_row_for_every_essay():
    page = (ROOT / "docs/methods.md").read_text("utf-8")
    linked = re.findall(r"(?m)^\| \[\d+\]\(\.\./notebooks/(\w+)\.ipynb\)", page)
    assert set(linked) == {notebook.stem for notebook in places.notebooks()}


def test_the_writers_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(blocks("rerun.md", "python")[0], {})
    assert "Cards for three points" in (tmp_path / "three_points.svg").read_text()
    assert pd.read_csv(tmp_path / "three_points.csv").chance.sum() == pytest.approx(1)


def test_the_methods_page_quotes_the_robbers_stay():
    stay = robber.simulate(dice_model="balanced", games=500_000)["stay"]
    assert f"{stay:.3f} over 500,000 games" in (ROOT / "docs/methods.md").read_text("utf-8")
