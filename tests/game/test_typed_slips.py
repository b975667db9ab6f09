"""No word or mark of a typed position is dropped: it is read rightly, or refused with its line."""

import pytest

from catan_lib import boards, game

BOARD = f"{boards.beginner()}\n"  # six lines
TURN = "to move: Red, after rolling\n"
RED = "Red: settlements D9 F5; cities E5; roads D9-C9-C10 E5-E6-F5; hand wool 1, ore 2\n"
BLUE = (
    "Blue: settlements E7 F1; cities E3; roads E3-E2-F1 E7-E8; hand 5; cards 1; played knight 2\n"
)
POSITION = BOARD + TURN + RED + BLUE


def changed(old, new, text=POSITION):
    assert old in text
    return text.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("wool 1, ore 2", "wool, 2 ore"),
        ("wool 1, ore 2", "sheep + 2 ore"),
        ("wool 1, ore 2", "3 (ore, sheep, ore)"),
        ("wool 1, ore 2", "(3): ore, sheep, ore"),
        ("wool 1, ore 2", "3 - ore, sheep, ore"),
        ("wool 1, ore 2", "wool 1,\n  ore 2"),
        ("wool 1, ore 2", "wool\n2 ore"),
        ("hand wool 1, ore 2", "Hand:\n- wool\n- 2 ore"),
        ("C10 E5", "C10\n E5"),
        ("D9-C9-C10", "D9-\nC9-C10"),
        ("D9-C9-C10 E5-E6-F5", "D9→C9→C10 E5 -> E6 -> F5"),
        ("D9-C9-C10 E5-E6-F5", "D9/C9/C10, E5 E6 F5"),
        ("cities E5", "cities 6-4-3"),
        ("cities E5", "cities 3 / 4 / 6"),
        ("E5-E6", "6/4/3-E6"),
        ("; ", "\n• "),
        ("; ", "\n  - "),
        ("Red:", "* Red:"),
        ("hand 5", "5 cards"),
        ("hand 5", "5 cards in hand"),
        ("; hand 5", "\nHand: 5 cards"),
        ("cards 1", "1 card"),
        ("cards 1", "1 dev card"),
        ("; played knight 2", "; 2 knights played"),
        ("; played knight 2", ", 2 knights played"),
        ("; played knight 2", "\n2 knights played"),
        ("ore 2\n", "ore 2\nPlayed:\n"),
        ("Red, after rolling", "Red, rolled an 8"),
        ("Red, after rolling", "Red rolled a 6"),
        ("Red, after rolling", "Red,\n  after rolling"),
        (TURN, "Red to move, after rolling\n"),
        (TURN, TURN + "players: Red and Blue\n"),
        (TURN, TURN + "players: Red vs Blue\n"),
        ("desert", "(desert)"),
        (BOARD + TURN + RED, changed("Red: ", "Red:\n• ", RED) + BOARD + TURN),
    ],
)
def test_each_way_of_typing_it_gives_the_same_position(old, new):
    assert game.read(changed(old, new)) == game.read(POSITION)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("ore 2\n", "ore 2; cards: 2 knights, played\n", 8, "`played` names nothing"),
        ("hand 5", "hand", 9, "`hand` names nothing"),
        ("wool 1, ore 2", "4 (ore, wool)", 8, "lists 2, and not 4"),
        ("ore 2\n", "ore 2; 3 cards\n", 8, "reads two ways"),
        ("ore 2\n", "ore 2; cards 2 (knight, new monopoly)\n", 8, "reads two ways"),
        ("D9 F5", "D9* F5", 8, r"'\*' is not an intersection"),
        ("D9-C9-C10", "D9-C9-C10?", 8, r"'\?' is not an intersection"),
        ("D9-C9-C10 ", "D9 C9 C10 C11, ", 8, "reads two ways"),
        ("D9 F5", "8-5-3 F5", 8, "fits D9 and E3"),
        ("D9 F5", "8-6-2 F5", 8, "no intersection"),
        ("E5-E6", "6-4-3-E6", 8, "put slashes"),
        ("ore 8", "ore 8*", 3, "`robber: ore 8`"),
        ("ore 8", "[ore 8]", 3, "`robber: ore 8`"),
        ("grain 9 ", "● grain 9 ", 3, "`robber: ore 8`"),
        (TURN, "rolls: 8 6\nto move: Red, rolled a 9\n", 8, "must then end with 9"),
        (BLUE, BLUE + "Ann took the ore\n", 10, "cannot read"),
    ],
)
def test_a_doubt_is_refused_with_its_line(old, new, line, message):
    with pytest.raises(ValueError, match=f"line {line}: .*{message}"):
        game.read(changed(old, new))


def test_a_line_that_is_wholly_a_setting_needs_no_label():
    state = game.read(
        "12 points to win\nBlue to move\nrules: no trading\n" + BOARD + RED + BLUE
    ).end
    assert (state.rules, state.to_move) == (game.Rules(points=12, trading=False), 1)


@pytest.mark.parametrize(
    ("title", "hint"),
    [
        ("Our final, first to twelve", "rules: 12 points"),
        ("Win at 12", "rules: 12 points"),
        ("A 4-point game", "rules: 4 points"),
        ("Blue goes first", "to move: Blue"),
        ("Blue offers ore for wool", "offer: "),
        ("A 12-point game", "rules: 12 points"),
        ("rulez: 12 VP", "rules: 12 points"),
        ("With the friendly robber", "rules: friendly robber"),
        ("Ranked game against Tom", "rules: ranked"),
        ("Blue's turn", "to move: Blue"),
        ("Blue to move", "to move: Blue"),
        ("robber B4", "robber: "),
        ("The robber is on the ore 8", "robber: "),
        ("We use balanced dice", "dice: balanced"),
        ("playres: Blue, Red", "players: "),
        ("A game of 4 players", "a line for each player"),
        ("White settlements A1 A3", "a player's line"),
        ("Blue has the longest road", "a player's line"),
    ],
)
def test_a_title_may_not_say_what_the_position_does_not(title, hint):
    with pytest.raises(ValueError, match=f"line 1: .*{hint}"):
        game.read(f"{title}\n{POSITION}")


@pytest.mark.parametrize(
    "title",
    [
        *("Game night: the final", "Red vs Blue, 12 March 2024", "Turn 14", "Red to move and win"),
        *("Level on 4 points", "A game to 10", "The race for the longest road", "A balanced board"),
        *("Where should the robber go?", "Game one: a city or a card?", "2024-03-12"),
        *("Red needs 6 points to win", "Should Red build a city on D9?", "Puzzle 3: city or card?"),
        "Sheep port game",
    ],
)
def test_a_real_title_is_accepted(title):
    with pytest.warns(UserWarning, match="line 1: left out"):
        assert game.read(f"{title}\n{POSITION}") == game.read(POSITION)


def test_a_title_that_names_the_right_player_needs_no_line_to_move():
    with pytest.warns(UserWarning, match="line 1: left out"):
        assert game.read("Red to move, what now?\n" + BOARD + RED + BLUE).end.to_move == 0


def test_a_wrapped_line_of_rolls_is_read_whole():
    assert game.read("rolls: 8 6 7\n5 9\n" + POSITION).start.rolls == (8, 6, 7, 5, 9)


def test_a_7_that_was_rolled_calls_for_discards_or_the_robber():
    seven = changed("after rolling", "rolled a 7")
    assert game.read(seven).start.phase == "robber"
    assert game.read(changed("ore 2", "ore 7", seven)).start.phase == "discard"
    with pytest.raises(ValueError, match="line 7: after a 7, Blue must discard"):
        game.read(changed("hand 5", "hand 8", seven))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("trade wool, 2 ore for grain with Blue", "trade wool 1, ore 2 for grain 1 with Blue"),
        ("trade wool,\n2 ore for grain with Blue", "trade wool 1, ore 2 for grain 1 with Blue"),
        ("- end\n- Blue rolled a 7\n- robber 6/4/3 from Red", "end; roll 7; robber E5 from Red"),
        ("end, then rolled a 7, then robber ore 8 from Red", "end; roll 7; robber C10 from Red"),
        ("Blue: roll 2; road 6/5/3 E3", "end; roll 2; road E3 E4"),
    ],
)
def test_each_way_of_typing_moves_gives_the_same_game(typed, meant):
    assert game.read(f"{POSITION}moves:\n{typed}") == game.read(f"{POSITION}moves:\n{meant}")


def test_three_players_may_be_listed_with_an_and():
    for listed in ("Red, Blue and White", "Red, Blue, and White", "Red & Blue & White"):
        assert game.read(f"{BOARD}players: {listed}").start.names == ("Red", "Blue", "White")


def test_a_record_knows_whose_hand_was_left_out():
    assert game.read(POSITION).hands_left_out == ()
    assert game.read(changed("hand 5", "hand 0")).hands_left_out == ()
    assert game.read(changed("hand 5; ", "")).hands_left_out == (1,)
    assert game.read(changed("hand wool 1, ore 2", "hand:")).hands_left_out == (0,)


def test_numbers_name_a_corner_wherever_its_name_does():
    board = boards.beginner()
    state = game.start(board).after("settlement 6-4-3, then road 6/4/3 E6")
    assert state == game.start(board).after("settlement E5, then road E5 E6")
    assert board.production("6-4-3 10/9/4") == board.production("E5 B7")
    assert boards.names(["desert/11/3", "10-2"], board=board) == ["D5", "A3"]
