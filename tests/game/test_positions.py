"""Typed positions: what they mean, how they may be spelt, and which are refused."""

import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from catan_kit.places import HOME
from catan_lib import boards, dice, game

BOARD = (HOME / "data/boards/beginner.txt").read_text().replace("\n\n", "\n").rstrip() + "\n"
RED = "Red: settlements F3; cities D9; roads D9-D8 F3-F4; hand ore 3, grain 2; cards knight, new monopoly"
BLUE = "Blue: settlements C2 E6; roads C2-C3 E6-E7; hand 5; cards 2; played knight 2"
# The board has six lines, so Red is on line 10, Blue on 11 and the move on 13.
EXAMPLE = f"""{BOARD}rules: 10 points
robber: B4
to move: Red, after rolling
{RED}
{BLUE}
moves:
city F3
"""
POSITION = EXAMPLE.partition("moves:")[0]


def changed(old, new, text=EXAMPLE):
    assert old in text
    return text.replace(old, new)


def test_the_example_means_what_it_says():
    record = game.read(EXAMPLE)
    state = record.start
    assert state.board == boards.beginner()
    assert (state.names, state.to_move, state.phase) == (("Red", "Blue"), 0, "after_roll")
    assert (state.settlements, state.cities) == ({0: ["F3"], 1: ["C2", "E6"]}, {0: ["D9"], 1: []})
    assert state.roads == {0: ["D8 D9", "F3 F4"], 1: ["C2 C3", "E6 E7"]}
    assert state.robber == "B4"
    assert state.hands.loc[0].tolist() == [0, 0, 0, 2, 3]
    assert state.hands.loc[1].isna().all()
    assert state.hand_sizes.tolist() == [5, 5]
    assert state.dev_cards_held.tolist() == [2, 2]
    assert [str(move) for move in state.moves() if move.kind == "play"] == ["play knight"]
    assert record.end.points.tolist() == [4, 2]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (EXAMPLE, EXAMPLE.replace("\n", "\r\n\r\n")),
        (EXAMPLE, "format: 1\n" + EXAMPLE.replace(" ", " \t ").replace("\n", "  # so\n")),
        ("to move: Red, after rolling", "TO_MOVE : red after the roll"),
        ("rules: 10 points\n", ""),
        ("10 points", "points = 10; discard limit: 7, no friendly robber, trading yes"),
        ("robber: B4", "Robber: clay 6"),
        ("ore 3, grain 2", "2 Wheat, 3 stone"),
        ("ore 3, grain 2", "ore ore ore grain grain"),
        ("knight, new monopoly", "Monopoly (new), 1 soldier"),
        ("D9-D8 F3-F4", "d8 d9, F4 F3"),
        ("D9-D8 F3-F4", "D9 – D8 and F3 to F4"),
        ("; ", ", "),
        ("; ", "\n    "),
        ("Blue: settlements C2 E6; ", "Blue:\n  Settlements: C2, E6\nblue: "),
        ("cities D9", "city d 9"),
        ("hand 5; cards 2", "hand: 5 cards; dev cards: unknown 2"),
        ("rules:", "players: Red Blue\nrules:"),
        ("rules:", "players: 2\nrules:"),
        ("moves:\ncity F3", "Moves: City f3"),
        ("city F3", "1. Red: city F3"),
    ],
)
def test_spelling_does_not_matter(old, new):
    assert game.read(changed(old, new)) == game.read(EXAMPLE)


def test_a_title_is_left_out_with_a_warning():
    with pytest.warns(UserWarning, match="line 1: left out"):
        assert game.read("Game night: the final\n" + EXAMPLE) == game.read(EXAMPLE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_in_any_usual_encoding(tmp_path, encoding):
    (tmp_path / "game.txt").write_text(changed("Blue", "Zoë"), encoding)
    assert game.read(tmp_path / "game.txt").start.names == ("Red", "Zoë")


LONG_RED = "roads D9-D8-D7-D6-D5-D4 F3-F4"
LONG_BLUE = "roads C2-C3-C4-C5-C6-C7 E6-E7"


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("C2 E6", "C2 E6 D8", 11, "D8 and D9 .* distance rule"),
        ("C2 E6", "C2 E6 F3", 11, "F3 already has a building of Red"),
        ("C2 E6", "C2 E6 G1", 11, "unknown intersection"),
        ("C2 E6", "C2 E6 A1 A3 A5 A7", 11, "only 5 settlements"),
        ("cities D9", "cities D9 A1 A3 A5 A7", 10, "only 4 cities"),
        ("C2 E6", "C2 E6 A1", 11, "A1 touches none of Blue's roads"),
        ("C2 E6; roads", "C2 E6 A1; roads A1-A2", 11, "3 unconnected groups"),
        ("C2 E6;", "C2 E6", 11, "put `;` between clauses"),
        ("C2 E6", "C2", 9, "Blue has fewer"),
        ("E6-E7", "E6-E7 A1-A2", 11, "A1 A2 is not connected"),
        ("E6-E7", "E6-E7 F3-F4", 11, "already has a road of Red"),
        ("E6-E7", "E6-E8", 11, "not the two ends of one edge"),
        ("E6-E7", "E6-E7 E8", 11, "both its ends"),
        ("C2-C3", "C2-C3-C4-C5-C6-C7-C8-C9-C10-B9-B8-B7-B6-B5-B4-B3", 11, "only 15 roads"),
        ("hand 5", "hand ore 17", 11, "20 ore"),
        ("hand 5", "hand 91", 11, "only 95"),
        ("hand 5", "hand -1", 11, "cannot tell"),
        ("hand 5", "hand 5, ore", 11, "reads two ways"),
        ("hand 5", "hand 5; hand 4", 11, "given twice"),
        ("hand 5", "hand 1; seen ore 2", 11, "must be among"),
        ("hand 5", "hnad 5", 11, "cannot read 'hnad 5'"),
        ("Blue: settlements", "Blue: setlements", 11, "cannot read"),
        ("Blue: settlements", "Blue settlements", 11, "cannot read"),
        ("cards 2", "cards 22", 11, "only 25"),
        ("cards 2", "cards monopoly 2", 11, "3 monopoly cards"),
        ("cards 2", "cards new knight", 11, "whose turn it is"),
        ("knight, new monopoly", "2, 1 new", 10, "reads two ways"),
        ("knight, new monopoly", "knight new monopoly", 10, "reads two ways"),
        ("cards 2", "cards 2; idle 1 2 3", 11, "there are 2"),
        ("played knight 2", "played 2", 11, "face up"),
        ("played knight 2", "played victory point", 11, "never played"),
        ("played knight 2", "played knight 2; holds largest army", 11, "at least 3"),
        ("hand 5", "holds longest road", 11, "at least 5"),
        ("hand 5", "accepts", 11, "has answered"),
        ("rules: 10 points", "rulez: 10 points", 7, "cannot read"),
        ("10 points", "100 points", 7, "at most 22"),
        ("10 points", "seafarers", 7, "unknown rule"),
        ("rules: 10 points", "format: 2", 7, "later release"),
        ("rules: 10 points", "dice: crooked", 7, "unknown dice"),
        ("rules: 10 points", "rolls: 7 13", 7, "from 2 to 12"),
        ("rules: 10 points", "robber: A2", 8, "already given on line 7"),
        ("rules: 10 points", "players: Red, Green", 11, "unknown player 'Blue'"),
        ("rules: 10 points", "players: Red, Blue, Ann (blue)", 7, "two players go by 'blue'"),
        ("rules: 10 points", "turn: Blue", 7, "out of turn"),
        ("rules: 10 points", "watched: yes", 7, "`unseen` line"),
        ("rules: 10 points", "unseen: ore 6", 7, "more cards are `unseen`"),
        ("rules: 10 points", "offer: wool 1 for ore 1", 7, "does not have wool 1"),
        ("rules: 10 points", "game over: no winner", 7, "resigns"),
        ("robber: B4", "robber: B5", 8, "top of none"),
        ("robber: B4", "robber: ore", 8, "fits A2 or C10 or D5"),
        ("Red, after", "Green, after", 9, "unknown player"),
        ("after rolling", "discarding", 9, "more than 7 cards"),
        ("after rolling", "free roads 2", 9, "played road_building"),
        ("after rolling", "thinking", 9, "cannot read 'thinking'"),
        ("city F3", "city C2", 13, "one of its owner's settlements"),
        ("city F3", "play monopoly ore", 13, "turn that it was bought"),
        ("city F3", "Blue: end", 13, "Red's move"),
        ("city F3", "end\nroll", 14, "each roll's total"),
    ],
)
def test_what_is_impossible_is_refused_with_its_line(old, new, line, message):
    with pytest.raises(ValueError, match=f"^the game, line {line}: .*{message}"):
        game.read(changed(old, new))


def test_an_award_goes_to_the_leader_and_a_tie_needs_a_holder():
    ahead = changed("roads D9-D8 F3-F4", LONG_RED, POSITION)
    assert game.read(ahead).start.points.tolist() == [5, 2]
    with pytest.raises(ValueError, match=r"line 12: .* Red 5, Blue 1"):
        game.read(ahead + "Blue holds longest road")

    tied = changed("roads C2-C3 E6-E7", LONG_BLUE, ahead)
    with pytest.raises(ValueError, match="line 11: Longest Road is tied"):
        game.read(tied)
    for holder, seat in (("Red", 0), ("Blue", 1), ("nobody", None)):
        state = game.read(f"{tied}{holder} holds Longest Road").start
        assert state.longest_road == seat
        assert game.read(game.text(state)).start == state
    assert game.read(changed("knight 2", "knight 3")).start.largest_army == 1


def test_a_rivals_building_cuts_a_typed_road():
    text = changed("roads D9-D8 F3-F4", LONG_RED, POSITION)
    text = changed("C2 E6; roads", "C2 E6 D6; roads D6-E5-E6", text)
    assert game.read(text).start.road_lengths[0] == 3


def test_a_position_that_is_already_won_is_over():
    state = game.read(changed("10 points", "3 points", POSITION)).start
    assert (state.phase, state.winner) == ("over", 0)


def test_a_board_and_players_alone_start_the_draft():
    assert game.read(BOARD + "players: 3\nmoves:").end == game.start(boards.beginner(), players=3)


def test_the_pieces_show_how_far_the_draft_has_come():
    text = BOARD + "Red: settlements D3; roads D3-D4\nBlue: settlements C9 E5; roads C9-C8"
    state = game.read(text).start
    assert (state.to_move, state.phase) == (1, "draft_road")
    assert [str(move) for move in state.moves()] == ["road D6 E5", "road E4 E5", "road E5 E6"]
    assert state.hands.loc[1].tolist() == [0, 0, 0, 2, 1]
    with pytest.raises(ValueError, match="no moment of the draft"):
        game.read(changed("D3;", "D3 A1;", text))


def test_a_rivals_typed_hand_is_hidden_unless_it_was_seen():
    hidden = game.read(changed("hand 5", "hand ore 2")).start
    assert hidden.hands.ore[1] == 2
    assert hidden.view("Red").hands.ore[1] is pd.NA
    for typed in ("seen ore 2", "hand 2; seen ore 2", "hand ore 2; seen by Red: ore 2"):
        assert game.read(changed("hand 5", typed)).start.view("Red").hands.ore[1] == 2
    assert game.read(changed("hand 5", "hand 5; seen ore 2")).start.hand_sizes[1] == 5


def test_the_dice_and_their_rolls_are_kept():
    lines = "dice: Balanced, window 3, sevens off\nrolls: 8, 6 7\nrobber:"
    state = game.read(changed("robber:", lines)).start
    assert state.dice_model == dice.Balanced(window=3, sevens="off")
    assert state.rolls == (8, 6, 7)
    assert game.read(game.text(state)).start == state


def test_players_go_by_name_or_colour():
    text = changed("Blue:", "Ann Lee (green):", changed("city F3", ""))
    for called in ("green", "annlee", "1"):
        end = game.read(f"{text}trade ore 1 for wool 1 with {called}").end
        assert end.hands.wool[0] == 1
    assert (end.names, end.colours) == (("Red", "Ann Lee"), ("red", "green"))


def with_name(name):
    moves = f"trade ore 1 for wool 1 with {name}\nplay knight\nrobber C2 from {name} takes ore\n"
    moves += f"end\n{name}: roll 2\n{name}: resign"
    return changed("city F3", moves, changed("Blue:", f"{name}:"))


@pytest.mark.parametrize(
    "name",
    [
        *(
            "from",
            "Tom from Leeds",
            "with",
            "for",
            "R2 D2",
            "Ann#1234",
            "O'Neil",
            "李",
            "$x$",
            "=1+1",
        ),
        *("Ore", "Roll", "Hand", "City Slicker", "end", "Desert Fox", "1. Ann", "-", "by", "Port"),
    ],
)
def test_an_awkward_name_is_kept(name):
    record = game.read(with_name(name))
    assert record.start.names == ("Red", name)
    assert record.end.winner == 0
    assert game.read(game.text(record)) == record
    assert game.read(game.text(record.end)).start == record.end


@pytest.mark.parametrize("name", ["2", "a;b", "a,b", "a\x1b[2J", "Ann takes", "bank", "x" * 41])
def test_a_name_that_would_read_two_ways_is_refused(name):
    with pytest.raises(ValueError, match=r"line 11: .*(name|seat's number)"):
        game.read(with_name(name))


@pytest.mark.parametrize(
    "text", ["7 8 6\n5 9", "game,roll\n1,7\n1,8", "Red rolled 8\nRed got: wool\n", "[7, 8, 6]"]
)
def test_a_file_of_rolls_points_to_the_audit(text):
    with pytest.raises(ValueError, match="catan audit"):
        game.read(text)


def test_a_board_alone_asks_for_players():
    with pytest.raises(ValueError, match="no players are named"):
        game.read(HOME / "data/boards/beginner.txt")


@pytest.mark.parametrize(
    "extra", ["end\n" * 100_001, "# remark\n" * 400_000], ids=["moves", "characters"]
)
def test_a_file_past_a_limit_is_refused(extra):
    with pytest.raises(ValueError, match="the limit is"):
        game.read(EXAMPLE + extra)


PIECES = re.findall(r"\w+|\W", EXAMPLE.removeprefix(BOARD))


@pytest.mark.filterwarnings("ignore:.*(left out|unusual)")
@given(st.data())
def test_a_mangled_file_is_refused_or_reads_back_equal(data):
    pieces = list(PIECES)
    pieces[data.draw(st.integers(0, len(pieces) - 1))] = data.draw(
        st.sampled_from(PIECES) | st.text(max_size=3)
    )
    try:
        record = game.read(BOARD + "".join(pieces))
    except ValueError:
        return
    assert game.read(game.text(record)) == record


@pytest.mark.parametrize("name", ["four-players", "ranked-duel"])
def test_each_sample_leaves_a_choice_between_a_city_and_a_card(name):
    state = game.read(HOME / f"data/positions/{name}.txt").end
    assert {"city", "buy"} <= {move.kind for move in state.moves()}


def test_the_ranked_sample_is_a_moment_of_its_replay():
    state = list(game.read(HOME / "data/games/ranked-c.txt").states())[195]
    assert game.read(HOME / "data/positions/ranked-duel.txt").start == state.view(state.to_move)


def test_a_file_saved_in_the_first_format_still_opens():
    record = game.read(HOME / "tests/samples/game.txt")
    assert record.start.names == ("Ann", "Bob", "White")
    assert (record.start.phase, record.start.to_move) == ("answer_offer", 2)
    assert record.end.points.tolist() == [4, 4, 2]
    assert record.end.hand_sizes.tolist() == [2, 2, 3]


def test_the_manuals_examples_work(tmp_path, monkeypatch):
    page = (HOME / "docs/positions.md").read_text("utf-8")
    (code,) = re.findall(r"(?ms)^```python\n(.*?)^```", page)
    monkeypatch.chdir(tmp_path)
    exec(code.replace("data/", f"{HOME.as_posix()}/data/"), {})
    assert game.read("position.txt").end.names == ("Bob", "Ann")
    position, whole_game = re.findall(r"(?ms)^```text\n(.*?)^```", page)
    assert game.read(position).end.points.tolist() == [4, 2]
    assert game.read(BOARD + whole_game).end.rolls == (8, 7)
