"""What `catan advise` and `catan review` make of a file, before they simulate anything."""

import json

import pytest
from click.testing import CliRunner

from catan_kit.cli import main
from catan_lib import boards

POSITION = f"""{boards.beginner()}
rules: 4 points
to move: Red, after rolling
Red: settlements D9 F5; roads D9-C9 E6-F5; hand ore 3, grain 2
Blue: settlements E7 F1; roads E2-F1 E7-E8; hand 5
White: settlements B4 C6; roads C5-C6 B4-A3; hand 0
"""


@pytest.fixture
def run(tmp_path):
    def run(command, text, *options):
        (tmp_path / "game.txt").write_text(text)
        arguments = [command, str(tmp_path / "game.txt"), "--games", "20", *options]
        return CliRunner().invoke(main, arguments)

    return run


@pytest.mark.parametrize("hands", [["hand ore 3, grain 2"], ["hand 5", "hand 0"]])
def test_advice_needs_the_movers_hand_and_a_rivals(run, hands):
    text = POSITION
    for hand in hands:
        text = text.replace(f"; {hand}", "")
    refused = run("advise", text)
    assert refused.exit_code == 1
    assert "`hand 0`" in refused.output


@pytest.mark.parametrize("command", ["advise", "review"])
def test_a_note_reaches_the_terminal_in_plain_words_and_the_json_too(run, command):
    text = "Game night\n" + POSITION.replace("; hand 0", "") + "moves: city D9"
    shown = run(command, text).output
    assert "Note: game.txt, line 1: left out 'Game night'" in shown
    assert "Warning" not in shown
    title, hand, *_ = json.loads(run(command, text, "--json").stdout)["notes"]
    assert "Game night" in title
    assert "No hand is given for White" in hand
