import json

import pytest

from catan_kit import logs
from catan_kit.essay import data_file, verdict
from catan_lib import dice


def test_json_has_null_for_what_is_ruled_out(catan):
    files = [data_file(f"games/{name}-1v1.csv").resolve() for name in ("ranked", "opening")]
    found = json.loads(
        catan("audit", *files, "--json", "--production", "ore 6").stdout, parse_constant=pytest.fail
    )
    assert found["games"][0]["bits"]["deck"] is None
    assert found["games"][0]["ruled_out"] == {"deck": 27}
    assert found["games"][1]["luck"]["cards"] == 4
    assert found["bits"]["balanced"] == pytest.approx(24.4392 + 7.6993, abs=1e-4)


def test_names_cannot_steer_the_terminal_and_warnings_are_shown(catan, tmp_path):
    (tmp_path / "log.csv").write_text("\x1b[2JMon night,Tue\n7,8\n,9\n8,10\n")
    ran = catan("audit", "log.csv", "--as-written")
    assert "\x1b" not in ran.stdout + ran.stderr
    assert "\\x1b[2JMon" in ran.stdout
    assert "Warning: log.csv: line 3" in ran.stderr
    assert "Taken together, the 2 games" in ran.stdout


def test_a_bad_log_is_one_line(catan, tmp_path):
    (tmp_path / "log.txt").write_text("7\n13\n")
    ran = catan("audit", "log.txt")
    assert (ran.returncode, ran.stderr) == (
        1,
        "Error: log.txt: line 2: two dice total 2 to 12, not 13\n",
    )


def test_too_even_means_balanced_and_not_rigged():
    deck = dice.rivals()["deck"].roll(games=1, rolls=72)[0]
    assert "too even for fair dice. That points to balanced" in verdict.against_fair(
        dice.audit(deck)
    )
    assert "a deck of 36 dealt to its end" in verdict.which_dice(dice.audit(deck))
    slipped = logs.read(data_file("games/ranked-1v1.csv")).total.mask(lambda t: t.index == 21, 2)
    assert "no proof of fair dice" in verdict.which_dice(dice.audit(slipped))
    ranked = dice.audit(logs.read(data_file("games/ranked-1v1.csv")))
    assert "If 2 players took turns" in verdict.which_dice(ranked)
    assert "20 to 1 over the next" in verdict.which_dice(ranked)
    assert "cannot yet tell" in verdict.which_dice(dice.audit([6, 8]))


def test_what_was_read_comes_before_the_verdict_and_options_settle_a_doubt(catan, tmp_path):
    (tmp_path / "log.csv").write_text("Who,Mine,Yours,Notes\nAnn,7,4,x\nBob,9,8,\nAnn,6,10,\n")
    assert "--roll-column Mine" in catan("audit", "log.csv").stderr
    said = " ".join(catan("audit", "log.csv", "--roll-column", "C").stdout.split())
    assert said.startswith(
        "Read log.csv as a row for each roll: 3 rolls, 1 game, 2 players (Ann, Bob). The rolls come "
        "from “Yours”. The players come from “Who”. The first rolls are 4 8 10. Left out: the column "
        "'Mine'; the column 'Notes'. == log.csv"
    )
    (read,) = json.loads(catan("audit", "log.csv", "--roll-column", "C", "--json").stdout)["read"]
    assert (read["columns"]["rolls"], read["first_rolls"]) == (["Yours"], [4, 8, 10])


def test_the_flags_that_a_refusal_names_settle_it(catan, tmp_path):
    totals = [str(total) for total in dice.Fair().roll(games=1, rolls=80)[0]]
    (tmp_path / "log.txt").write_text("\n".join([*totals[:40], "", *totals[40:], "5 or 6"]))
    assert "--skip-lines 82" in catan("audit", "log.txt").stderr
    assert "--game-starts 42" in catan("audit", "log.txt", "--skip-lines", "82").stderr
    ran = catan("audit", "log.txt", "--skip-lines", "82", "--game-starts", "42", "--json")
    assert [game["rolls"] for game in json.loads(ran.stdout)["games"]] == [40, 40]


def test_one_game_in_two_files_counts_once():
    games, warnings = verdict.games_in([data_file("games/ranked-1v1.csv")] * 2)
    assert len(games) == 1
    assert "count twice" in warnings[0]


def test_a_log_without_names_is_not_assumed_to_have_two_players():
    totals = dice.Balanced(players=4).roll(games=1, rolls=150)[0]
    assert "balanced" in dice.audit(totals, players=2).ruled_out
    assert "most likely with 4 players" in verdict.which_dice(dice.audit(totals))
