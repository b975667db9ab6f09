"""`catan advise`: the moment that it picks, the words for each move, and its messages."""

import io
import json
import os
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from click.testing import CliRunner

from catan_kit import cli, places, plots
from catan_kit.essay import advising
from catan_kit.experiments.storing import Result
from catan_lib import boards, game, progress, simulation

EXAMPLE = places.HOME / "data/positions/four-players.txt"
REPLAY = places.HOME / "data/games/ranked-c.txt"
CASES = Path(__file__).parents[1] / "cases/advice"
BOARD = game.text(game.start(boards.beginner())).partition("players:")[0]
RED = "Red: settlements D9 F5; roads D9-C9-C10 E6-F5"
BLUE = "Blue: settlements E3 B7; roads E3-E2 B7-B8"


@pytest.fixture
def position(tmp_path):
    def write(*lines, to_move="Red, after rolling"):
        path = tmp_path / "position.txt"
        lines = [line + "; hand 0" * ("roads" in line and "hand" not in line) for line in lines]
        path.write_text("\n".join([BOARD, f"to move: {to_move}", *lines]), "utf-8")
        return path

    return write


def run(*arguments, games=20):
    return CliRunner().invoke(cli.main, ["advise", "--games", str(games), *map(str, arguments)])


def said(*arguments, **options):
    ran = run(*arguments, **options)
    assert ran.exit_code == 0, ran.output
    return " ".join(ran.output.split())


def data(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def told(path, move):
    """The JSON for one move."""
    return next(one for one in data(path, "--also", move)["moves"] if one["move"] == move)


def test_the_numbers_are_the_librarys_and_follow_the_seed():
    found = data(EXAMPLE, "--seed", 3, games=40)
    rows = game.advise(game.read(EXAMPLE).end, games=40, seed=3)
    assert [move["wins"]["value"] for move in found["moves"]] == list(map(float, rows.wins[:3]))
    assert list(found["chances"]) == ["Red", "Blue", "White", "Orange"]
    assert sum(chance["value"] for chance in found["chances"].values()) == pytest.approx(1)
    assert found["chances"]["Red"] == found["moves"][0]["wins"]
    assert "simulated standard players" in found["assumption"]
    assert found["moves"] != data(EXAMPLE, games=40)["moves"]


def test_advice_can_be_kept_as_a_table_with_its_words_and_every_seats_chance():
    advice = advising.consult(advising.moment_in(game.read(EXAMPLE)), games=20)
    kept = Result.of(advising.as_table(advice)).table()
    assert kept.verdict.tolist() == [advising.verdict(advice), "", ""]
    assert kept.leads_to.tolist() == [option.leads_to for option in advice.options]
    assert kept.filter(like="seat").astype(float).sum(axis=1).tolist() == pytest.approx([1] * 3)


def test_a_building_is_told_with_its_income_its_points_and_the_hand(position):
    city = told(position(f"{RED}; hand ore 3, grain 2, wool", BLUE), "city D9")
    assert "a second lumber on 3, ore on 8 and wool on 5: 11 pips" in city["leads_to"]
    assert (city["points"], city["hand"], city["then"]) == (3, {"wool": 1}, ["end"])


def test_the_same_turn_in_another_order_is_told_once(position):
    path = position(f"{RED}; hand ore 3, grain 2, brick, lumber", BLUE)
    orders = ["city D9, then road F5 F6, then end", "road F5 F6, then city D9, then end"]
    moves = data(path, "--also", orders[0], "--also", orders[1])["moves"]
    _, later = [move for move in moves if move["move"] in orders]
    twin = moves[later["same_as"] - 1]
    assert "a road from F5 to F6" in twin["leads_to"]
    assert "the same as number" in later["leads_to"]


def test_the_risk_of_a_seven_is_that_of_two_rolls_at_a_table_of_two(position):
    end = told(position(f"{RED}; hand wool 3, ore 2, brick 3", BLUE), "end")
    assert end["discard"]["chance"] == pytest.approx(1 - (5 / 6) ** 2)
    assert "31%" in end["leads_to"]


def test_an_award_and_a_win_are_named(position):
    red = "Red: settlements D9 F5; roads D9-C9-C10-C11-D11 E6-F5; hand brick, lumber"
    road = told(position("rules: 4 points", red, BLUE), "road D10 D11")
    assert "Red takes Longest Road and has 4 points. That wins the game." in road["leads_to"]
    assert road["wins"]["value"] == 1


def test_a_certain_win_is_told_with_its_whole_line():
    words = said(CASES / "winning-monopoly.txt")
    line = words.partition("You win now: “")[2].partition("”")[0]
    assert game.read(CASES / "winning-monopoly.txt").end.after(line).winner == 0
    assert "plays Monopoly for" in words
    assert "%" not in words
    found = data(CASES / "winning-monopoly.txt")
    (move,) = found["moves"]
    assert (move["certain"], move["wins"]) == (True, {"value": 1, "margin": 0})
    assert found["threats"] is None


def test_a_block_is_named_with_the_win_that_it_stops():
    words = said(CASES / "must-block.txt", games=100)
    assert "It is a block: Blue's chance of winning on their next turn falls from 100%" in words
    assert "Blue already holds the cards to win by “road D4 E3”" in words
    assert "before that move (if Red ends the turn now) and after it: Blue: 100.0%" in words
    assert data(CASES / "must-block.txt", games=100)["moves"][0]["blocks"] == ["Blue"]


def test_an_offer_that_may_win_the_game_is_warned_of_whatever_the_answer():
    words = said(CASES / "offer-from-nine-points.txt", "--top", 1, games=600)
    assert "Blue is dealt only hands in which it completes a purchase" in words
    assert words.count("Giving 1 ore may win Blue the game") == 1


def test_the_picture_has_the_pieces_the_cards_and_the_advice(tmp_path):
    file = tmp_path / "new/advice.svg"
    found = data(CASES / "must-block.txt", "--picture", file, games=100)
    drawn = file.read_text("utf-8")
    assert f"wins {found['moves'][0]['wins']['value']:.1%}" in drawn
    for words in ("blocks Blue", "Blue holds 1 brick and 1 lumber", "White holds 3 cards"):
        assert words in drawn
    advice = advising.consult(advising.Moment(game.read(CASES / "join-two-roads.txt").end))
    marks = plots.data_behind(advising.picture(advice)).query("label != ''")
    assert list(marks.index) == [move.place for move in advice.options[0].steps]
    assert len(marks) == 4


@pytest.mark.parametrize("name", ["board.png", "board.PDF"])
def test_a_picture_replaces_an_earlier_one_and_no_other_file(tmp_path, name):
    file, won = tmp_path / name, CASES / "join-two-roads.txt"
    file.write_bytes(b"a photograph")
    assert "not from an earlier `catan advise`" in run(won, "--picture", file).output
    assert file.read_bytes() == b"a photograph"
    file.unlink()
    assert [run(won, "--picture", file).exit_code for _ in range(2)] == [0, 0]
    assert list(tmp_path.iterdir()) == [file]


def test_a_card_that_is_not_yet_drawn_is_never_counted(position):
    path = position("rules: 3 points", f"{RED}; hand ore, wool, grain", BLUE)
    state = game.read(path).end
    for seed in range(6):
        advice = advising.consult(advising.Moment(state), games=2, seed=seed)
        (buy,) = [option for option in advice.options if option.move == "buy"]
        assert buy.outlook.points == 2
        assert "wins" not in buy.leads_to


def test_a_robbery_names_the_victim_and_the_pips(position):
    path = position(RED, f"{BLUE}; hand 2", to_move="Red, moving the robber")
    words = told(path, "robber D3 from Blue")["leads_to"]
    assert "from Blue with the robber on the lumber 8 (it blocks 5 pips of Blue's)" in words
    assert "only the stolen card in hand" in words


def test_a_lopsided_deal_helps_one_side_and_hurts_the_other(position):
    path = position(f"{RED}; hand wool", f"{BLUE}; hand ore 9, grain 6")
    deal = "trade wool 1 for grain 4, ore 6 with Blue"
    best = data(path, "--also", deal, games=200)["moves"][0]
    red, blue = best["trade"]["changes"].values()
    assert best["move"] == deal
    assert red["value"] > red["margin"]
    assert blue["value"] == pytest.approx(-red["value"])


def test_an_offer_can_be_answered_or_made_at_any_size(position):
    lines = ("turn: Blue", "offer: ore 2 for wool 1", f"{RED}; hand wool", f"{BLUE}; hand 4")
    words = said(position(*lines, to_move="Red, after rolling"))
    assert "Blue offers 2 ore for 1 wool" in words
    assert "agrees to give 1 wool for 2 ore" in words
    assert "Compared with “decline”" in words
    large = told(position(f"{RED}; hand wool 3", f"{BLUE}; hand 4"), "offer wool 3 for ore 2")
    assert "offers 3 wool for 2 ore" in large["leads_to"]


@pytest.mark.parametrize(
    ("cards", "hidden"),
    [
        ("hand ore 2", ["`seen ore 2`"]),
        ("hand ore 1, unknown 3", ["`seen ore 2`"]),
        ("hand 2; cards knight", ["Blue's development cards"]),
        ("hand ore 2; seen ore 2", []),
        ("hand 2; cards 1", []),
    ],
)
def test_it_says_when_a_rivals_typed_cards_are_not_used(position, cards, hidden):
    notes = data(position(RED, f"{BLUE}; {cards}"))["notes"]
    assert len(notes) == len(hidden)
    assert all(words in note for words, note in zip(hidden, notes, strict=True))


def test_a_replay_is_entered_by_turn_or_by_move_and_its_own_move_is_measured():
    record = game.read(REPLAY)
    found = data(REPLAY, "--turn", 30)
    made = found["moves_made"]
    assert [move.kind for move in record.moves[:made]].count("roll") == 30
    assert record.moves[made - 1].kind == "roll"
    (played,) = [move["move"] for move in found["moves"] if move["played"]]
    assert record.moves[made].text(record.start.names).startswith(played)
    assert data(REPLAY, "--move", made) == found


def test_every_kind_of_moment_and_move_has_words():
    first_of_its_kind = {}
    for record in game.records(games=4):
        for made, (state, move) in enumerate(zip(record.states(), record.moves, strict=False)):
            card = str(move).split()[1] if move.kind == "play" else ""
            first_of_its_kind.setdefault((state.phase, move.kind, card), (record, made))
    assert len({phase for phase, *_ in first_of_its_kind}) == 9
    for record, made in first_of_its_kind.values():
        advice = advising.consult(advising.moment_in(record, move=made), games=2, top=1)
        assert sum(option.played for option in advice.options) == 1
        assert " in the game)" in " ".join(advising.as_text(advice))
        json.dumps(advising.as_data(advice), allow_nan=False)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([REPLAY], "choose an earlier moment with --turn (1 to"),
        ([REPLAY, "--turn", 0], "no turn 0"),
        ([REPLAY, "--move", 99999], "no move 99999"),
        ([REPLAY, "--move", 3, "--turn", 3], "not both"),
        ([EXAMPLE, "--turn", 3], "one position"),
        ([EXAMPLE, "--also", "city A1"], "`city A1` is not allowed"),
        ([EXAMPLE, "--also", "buy victory_point"], "how the luck falls"),
        ([EXAMPLE, "--also", "trade ore 1 for wool 1 with Bob"], "unknown player"),
        ([EXAMPLE, "--skill", "expert"], "casual"),
        ([EXAMPLE, "--games", 0], "games"),
        ([EXAMPLE, "--seed", -1], "seed"),
        ([EXAMPLE, "--picture", "advice.jpg"], "png"),
        (["missing.txt"], "missing.txt"),
    ],
)
def test_bad_input_gets_one_line(arguments, message):
    ran = run(*arguments)
    assert ran.exit_code == 1
    assert message in ran.output
    assert ran.output.count("\n") == 1


def test_a_position_that_is_over_or_hides_the_movers_cards_says_so(position):
    assert "Red is to move, so name their cards" in run(position(f"{RED}; hand 3", BLUE)).output
    won = position("rules: 3 points", f"{RED}; cards victory_point", BLUE)
    assert "the game is over and Red has won" in run(won).output


def test_names_stay_text(position):
    name = "<b>{0}*%s 龍"
    path = position(f"{RED}; hand wool", BLUE.replace("Blue", f"{name} (blue)") + "; hand 3")
    words = said(path, "--also", "trade wool for ore with blue")
    assert f"trade wool 1 for ore 1 with {name}" in words


def test_the_whole_advice_has_one_bar_which_fills(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    terminal, real = Terminal(), progress.tqdm

    def at_once(*arguments, **options):
        return real(*arguments, **options | {"delay": 0, "mininterval": 0})

    monkeypatch.setattr(simulation, "screen", screen := lambda: terminal)
    monkeypatch.setattr(progress, "tqdm", at_once)
    monkeypatch.setattr(simulation, "tqdm", at_once)
    game.advise(game.read(EXAMPLE).end, games=200)
    shown = [line.split() for line in terminal.getvalue().split("\r") if line.strip()]
    shares = [int(words[1].partition("%")[0]) for words in shown]
    assert {words[0] for words in shown} == {"advising"}
    assert shares == sorted(shares)
    assert shares[-1] >= 95
    assert simulation.screen is screen


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_ctrl_c_stops_it_cleanly():
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    command = [Path(sys.executable).with_name("catan"), "advise", EXAMPLE, "--games", "1000000"]
    listen = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, preexec_fn=listen) as running:
        os.close(theirs)
        try:
            shown = b""
            while b"advising" not in shown:
                shown += os.read(ours, 4096)
            running.send_signal(signal.SIGINT)
            while b"Aborted!" not in shown:
                shown += os.read(ours, 4096)
            assert running.wait(60) == 1
        finally:
            running.kill()
            os.close(ours)
    assert b"Traceback" not in shown
