"""Replays that we build: of two to four players, from every seat or from one."""

import json
import subprocess
import sys

import pytest
from replays import codes, event, random_game, replay_of
from scenes import BLUE, RED, WHITE, scene

from catan_kit import logs
from catan_lib import boards, game
from catan_lib.game.formats.colonist import Replay

DRAFT = (
    "settlement D9, then road D9 D8, then settlement C4, then road C4 C5, then "
    "settlement E3, then road E3 E2, then settlement E5, then road E5 E6"
)
HAGGLING = ("offer", "accept", "decline")


def read(replay):
    return game.read(json.dumps(replay))


def duel(rules=game.RANKED):
    return game.Record(game.start(boards.beginner(), players=2, rules=rules), [DRAFT, "roll 8"])


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_replay_gives_back_its_game_though_the_discards_come_out_of_order(seed):
    true = random_game(seed)
    record = read(replay_of(true))
    assert record.moves == tuple(move for move in true.moves if move.kind not in HAGGLING)
    assert record.start.board == true.start.board
    assert record.start.colours == ("blue", "mystic blue", "red", "white")[: true.start.players]


def test_those_games_have_discards_to_put_in_order_and_monopolies_to_count():
    moves = [move for seed in (0, 1) for move in random_game(seed).moves]
    assert "discard discard" in " ".join(move.kind for move in moves)
    assert any(move.card == "monopoly" for move in moves)


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_replay_from_one_seat_has_all_that_it_saw_and_no_more(seed):
    true = random_game(seed)
    seat = (true.end.winner + 1) % true.start.players
    record = read(replay_of(true, seat=seat))
    made = [move for move in true.moves if move.kind not in HAGGLING]
    for state, ours, theirs in zip(record.states(), record.moves, made, strict=False):
        assert ours.without_outcome() == theirs.without_outcome()
        if ours.kind in ("buy", "robber"):
            was_seen = seat in (state.to_move, ours.partner)
            assert ours.outcome == (theirs.outcome if was_seen else None)
    end = record.end
    assert end.winner == true.end.winner
    assert record.moves[-1].kind != "resign"
    assert end.hand_sizes.equals(true.end.hand_sizes)
    assert end.hands.loc[seat].tolist() == true.end.hands.loc[seat].tolist()
    assert game.read(game.text(record)) == record


@pytest.mark.parametrize("seed", [0, 1, 2])
@pytest.mark.parametrize("resigns", [False, True])
def test_a_forfeit_goes_to_the_player_whom_the_replay_names(seed, resigns):
    true = random_game(seed)
    part = game.Record(true.start, true.moves[:60])
    for winner, colour in enumerate((2, 11, 1, 9)[: true.start.players]):
        leaving = [event({"type": 112, "playerColor": 2 if winner else 11})] * resigns
        record = read(replay_of(part, *leaving, event({"type": 45, "playerColor": colour})))
        assert (record.end.winner, record.moves[-1].kind) == (winner, "resign")
    assert game.read(game.text(record)) == record
    assert game.read(game.text(record.end)).start == record.end


def test_the_game_goes_on_when_a_bot_plays_for_a_player_who_left():
    passing = event(currentState={"completedTurns": 5})
    record = read(replay_of(duel(), event({"type": 112, "playerColor": 2}), passing))
    assert (record.end.phase, record.end.to_move) == ("before_roll", 1)


@pytest.mark.parametrize("kind", [117, 118])
def test_an_offer_shows_that_trading_was_allowed(kind):
    assert read(replay_of(duel())).start.rules == game.RANKED
    assert read(replay_of(duel(), event({"type": kind}))).start.rules.trading


@pytest.mark.parametrize(
    ("code", "colour"),
    [(5, "black"), (6, "bronze"), (7, "silver"), (8, "gold"), (10, "purple"), (12, "pink")],
)
def test_each_colour_is_kept(code, colour):
    assert read(replay_of(duel(), colours=(code, 4))).start.colours == (colour, "green")


@pytest.mark.parametrize(
    ("user", "name"),
    [
        ({"username": "Ann#1234"}, "Ann#1234"),
        ({"username": "a;b"}, "a b"),
        ({"username": "Tom and Jo"}, "Tom and Jo"),
        ({"username": "123"}, "Player 2"),
        ({"username": "\x1b[2J"}, "Player 2"),
        ({"playerId": "p_17"}, "p_17"),
    ],
)
def test_an_awkward_username_still_gives_a_file_that_reads(user, name):
    replay = replay_of(duel())
    replay["playerUserStates"][1] = {"selectedColor": 11, **user}
    record = read(replay)
    assert record.start.names == ("Ann", name)
    assert game.read(game.text(record)) == record
    assert game.read(game.text(record.start)).start == record.start


def add_a_hex(replay):
    tiles = replay["eventHistory"]["initialState"]["mapState"]["tileHexStates"]
    tiles["19"] = {"x": 3, "y": 0, "type": 1, "diceNumber": 5}


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda replay: replay["gameSettings"].update(extensionSetting=1), "an expansion"),
        (lambda replay: replay["gameSettings"].update(mapSetting=4), "another map"),
        (add_a_hex, "another map"),
        (lambda replay: replay.update(playOrder=[1, 2, 3, 4, 5]), "5 players"),
        (lambda replay: replay.pop("playOrder"), "'playOrder' is missing"),
        (lambda replay: replay["eventHistory"]["events"].pop(0), "event 1: .*place a settlement"),
        (lambda replay: replay.pop("eventHistory"), "not a replay"),
    ],
)
def test_a_replay_that_cannot_be_followed_says_why(spoil, message):
    replay = replay_of(duel())
    spoil(replay)
    with pytest.raises(ValueError, match=message):
        read(replay)


def test_a_replay_cut_short_is_refused():
    with pytest.raises(ValueError, match="cut short"):
        game.read(json.dumps(replay_of(duel()))[:5000])


def test_the_audit_finds_the_same_rolls_and_loads_none_of_the_games_kernels(tmp_path):
    file = tmp_path / "replay.json"
    file.write_text(json.dumps({"data": replay_of(random_game(2))}))
    assert logs.read(file).total.tolist() == list(random_game(2).end.rolls)
    program = (
        "import sys; from catan_kit import logs; logs.read(sys.argv[1]);"
        "from catan_lib.game.engine import kernels; assert not kernels.apply_rows.signatures"
    )
    subprocess.run([sys.executable, "-c", program, file], check=True, timeout=300)


def followed(state, *events):
    """The moves in these events, from a position. Colonist's colours 1 to 4 are its seats."""
    start = game.start(state.board, players=state.players)
    follower = Replay(replay_of(game.Record(start), *events, colours=(1, 2, 3, 4)))
    follower.state = state
    list(follower.steps())
    return [str(move) for move in follower.moves]


PASSING = event(currentState={"completedTurns": 9})
MONOPOLY = event({"type": 20, "playerColor": 1, "cardEnum": 13})


def test_a_monopoly_that_names_nothing_is_spent():
    state = scene(f"{RED}; cards monopoly", f"{BLUE}; hand 3; seen brick 2")
    assert followed(state, MONOPOLY, PASSING) == ["play monopoly nothing", "end"]


def test_a_monopolys_total_is_enough_only_if_one_hand_is_unknown():
    named = event({"type": 86, "playerColor": 1, "cardEnum": 5, "amountStolen": 3})
    red, blue = f"{RED}; cards monopoly", f"{BLUE}; hand 4"
    moves = followed(scene(red, blue, f"{WHITE}; hand ore 1"), MONOPOLY, named)
    assert moves == ["play monopoly ore takes 2 from 1, 1 from 2"]
    with pytest.raises(ValueError, match="what a Monopoly took"):
        followed(scene(red, blue, f"{WHITE}; hand 2"), MONOPOLY, named)


def test_a_robber_that_takes_nothing_has_named_the_empty_hand():
    moved = event({"type": 11, "playerColor": 1}, mechanicRobberState={"locationTileIndex": "E3"})
    white = "settlements E4 C11; roads E4-E5 C11-D11"
    state = scene(RED, f"{BLUE}; hand 2", white, turn="Red, moving the robber")
    assert followed(state, moved, PASSING) == ["robber E3 from 2", "end"]


@pytest.mark.parametrize(
    ("give", "take", "moves"),
    [
        ({"ore": 4}, {"wool": 1}, ["trade ore 4 for wool 1"]),
        ({"ore": 4}, {"wool": 2}, ["trade ore 2 for wool 1"] * 2),
        (
            {"ore": 2, "grain": 3},
            {"wool": 2},
            ["trade grain 3 for wool 1", "trade ore 2 for wool 1"],
        ),
    ],
)
def test_one_entry_may_hold_several_trades_at_any_ratio_that_is_open(give, take, moves):
    state = scene("settlements A1 B8; roads A1-A2 B8-B7; hand ore 4, grain 3")
    terms = {"type": 116, "givenCardEnums": codes(give), "receivedCardEnums": codes(take)}
    assert followed(state, event(terms)) == moves


def test_a_counter_offer_is_a_deal_by_the_player_whose_turn_it_is():
    deal = {"type": 115, "playerColor": 2, "acceptingPlayerColor": 1}
    deal |= {"givenCardEnums": [3], "receivedCardEnums": [5, 5]}
    state = scene(f"{RED}; hand ore 2", f"{BLUE}; hand 1")
    assert followed(state, event(deal)) == ["trade ore 2 for wool 1 with 1"]


def test_hidden_points_win_unless_the_final_scores_say_that_there_were_none():
    state = scene(f"{RED}; cards 2", settings="rules: 4 points")
    wins = event({"type": 45, "playerColor": 1})
    assert followed(state, wins) == ["show victory_point 2"]
    assert followed(state, event({"type": 112, "playerColor": 2}), wins) == ["resign 1"]

    replay = replay_of(game.Record(game.start(state.board, players=2)), wins, colours=(1, 2))
    replay["eventHistory"]["endGameState"] = {"players": {"1": {"victoryPoints": {"0": 2}}}}
    follower = Replay(replay)
    follower.state = state
    list(follower.steps())
    assert [str(move) for move in follower.moves] == ["resign 1"]
