"""The README's numbers are the results', the manual's examples work, and its formats open."""

import re

import pandas as pd
import pytest

from catan_kit import logs, places
from catan_lib import boards, game, robber

ROOT = places.HOME
SAMPLES = ROOT / "tests/samples"
README = (ROOT / "README.md").read_text("utf-8")
FINDINGS = {
    "01": "never comes up in {some_total_missing:.0%}",
    "02": "only {second_eight:.1%} of the time**, not 13.9%. With two players they give away {edge:.3f} bits",
    "03": "take {cards:.1f} cards**, or {net_cost:.1f} resources",
    "04": "{victories:.0f} victories costs {cheapest:.1f} resources**, and the dearest {dearest:.1f}",
    "05": "adds {rob_leader_casual:.1f} ± {rob_leader_casual_margin:.1f} points of winning chance. "
    "A knight adds {knight_points_standard:.1f} ± {knight_points_standard_margin:.1f}",
    "06": "{generic_pips_standard:.1f} ± {generic_pips_standard_margin:.1f} pips for a 3:1 harbor**, "
    "and {special_7_up_pips_standard:.1f} ± {special_7_up_pips_standard_margin:.1f} for",
    "07": "{road:.1f} rolls for a road and {city:.1f} for a city",
    "08": "gives {balanced_bits:.0f} bits",
    "09": "waits {best_wait:.1f} rolls for a purchase. At a simulated table of four, the quickest "
    "opening wins {shortest_wait_wins_standard:.0%} of games. Early on, a city adds "
    "{city_per_card_standard:.1f} points of winning chance per card spent, and a road with a "
    "settlement {settlement_per_card_standard:.1f}",
    "13": "wins {score_over_pips_standard:.0f} ± {score_over_pips_standard_margin:.0f} more simulated "
    "games in 100 than counting pips, but did no better than pips in 50 real games. The first of four "
    "standard players wins {first_seat:.0%} ± {first_seat_margin:.0%}",
    "10": "{winners_with_award:.0%} of winners hold an award",
    "15": "still discards {risk_at_limit:.0%} of the time",
    "16": "decides {luck_share:.0%} of the result (± {luck_share_points:.0f}). A good player among "
    "casual ones needs about {games_to_show:.0f} games",
    "12": "Of {claims:.0f} published claims, {corrected:.0f} need",
}


@pytest.mark.parametrize("number", FINDINGS)
def test_the_readme_repeats_the_results(number):
    found = pd.read_csv(next(ROOT.glob(f"data/results/{number}_*/headline.csv"))).iloc[0].to_dict()
    for name, error in [
        (n.removesuffix(" stderr"), e) for n, e in found.items() if n.endswith("stderr")
    ]:
        found |= {f"{name}_margin": 1.96 * error, f"{name}_points": 196 * error}
    (row,) = re.findall(rf"(?m)^\| \[\d+\. .*notebooks/{number}_.*", README)
    assert FINDINGS[number].format(**found) in row


def test_the_readme_repeats_what_a_fixed_victory_costs():
    found = pd.read_csv(ROOT / "data/results/10_fastest_victory/headline.csv").iloc[0]
    cost, margin = -100 * found["best_victory_gain"], 196 * found["best_victory_gain stderr"]
    assert f"costs {cost:.1f} ± {margin:.1f} percentage points" in README


@pytest.mark.parametrize(
    ("column", "equal_share", "words"),
    [
        ("ranked_standard_count", 0.5, "a full count wins"),
        ("ranked_standard_pips_left", 0.5, "rule for the robber wins"),
        ("table_standard_count", 0.25, "the counter wins"),
    ],
)
def test_the_readme_repeats_what_counting_wins(column, equal_share, words):
    found = pd.read_csv(ROOT / "data/results/11_counting_dice/headline.csv").iloc[0]
    wins, margin = equal_share + found[column], 1.96 * found[f"{column} stderr"]
    assert f"{words} {wins:.1%} ± {margin:.1%}" in README


def test_the_readme_repeats_what_never_trading_costs():
    found = pd.read_csv(ROOT / "data/results/14_this_turn/headline.csv").iloc[0]
    wins, error = 0.25 + found.never_trading_standard, found["never_trading_standard stderr"]
    assert f"from 25% to {wins:.1%}** (± {196 * error:.1f})" in README
    assert max(found.monopoly_up_to_4_standard, found.monopoly_up_to_4_casual) < 0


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
