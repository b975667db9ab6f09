"""Whole games as text: written and read back, and typed from one seat's point of view."""

from dataclasses import replace

import pandas as pd
import pytest
from replays import random_game

from catan_lib import boards, dice, game

SEEDS = range(6)


def reads_back(state):
    return game.read(game.text(state)).start == state


def a_few_of_each_phase(record):
    by_phase = {}
    for state in record.states():
        by_phase.setdefault((state.phase, int(state._table.has_rolled)), []).append(state)
    return [state for states in by_phase.values() for state in states[:: -(len(states) // 4 + 1)]]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_whole_game_reads_back_equal(seed):
    record = random_game(seed)
    again = game.read(game.text(record))
    assert again == record
    assert again.end == record.end


def test_a_state_of_any_phase_reads_back_equal_and_so_does_a_view_or_a_resignation():
    phases = set()
    for seed in SEEDS:
        for state in a_few_of_each_phase(random_game(seed)):
            phases.add(state.phase)
            assert reads_back(state)
            assert reads_back(state.view(seed % state.players))
            assert state.phase == "over" or reads_back(state.after("resign 1"))
    assert len(phases) == 10


def as_seen_by(record, seat):
    """The game as one player could type it: without the others' draws, or their steals."""
    names, moves = record.start.names, []
    for state, move in zip(record.states(), record.moves, strict=False):
        typed, is_mine = move.text(names), state.to_move == seat
        if move.kind == "buy" and not is_mine:
            typed = "buy"
        elif move.kind == "robber" and not is_mine and move.partner != seat:
            typed = move.without_outcome().text(names)
        elif move.card == "monopoly":
            (resource,) = move.take
            held = state.hands[resource].drop(state.to_move)
            typed += " takes " + ", ".join(f"{n} from {names[rival]}" for rival, n in held.items())
        moves.append(typed)
    winner = record.end.winner
    if winner != seat and record.end.points_shown[winner] < record.end.rules.points:
        moves.append(f"show victory_point {record.end.dev_cards.victory_point[winner]}")
    return game.read("\n".join([game.text(record.start), "moves:", *moves]))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_typed_from_one_seat_follows_the_true_game(seed):
    true, seat = random_game(seed), seed % 2
    typed = as_seen_by(true, seat)
    for known, state in zip(typed.states(), true.states(), strict=False):
        ours, truth = known._table, state._table
        assert (ours.hand[seat] == truth.hand[seat]).all()
        assert (ours.hand <= truth.hand).all()
        assert (ours.dev_cards <= truth.dev_cards).all()
        assert (ours.hand.sum(axis=1) + ours.unknown_cards == truth.hand.sum(axis=1)).all()
        assert (ours.bank == truth.bank).all()
        assert (ours.idle_turns == truth.idle_turns).all()
    assert typed.end.winner == true.end.winner is not None
    assert game.read(game.text(typed)) == typed
    assert all(map(reads_back, a_few_of_each_phase(typed)))


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("city d3", {"kind": "city", "place": "D3"}),
        ("road D4-D3", {"kind": "road", "place": "D3 D4"}),
        ("roll", {"kind": "roll"}),
        ("roll 8", {"kind": "roll", "outcome": 8}),
        ("discard 2 wheat, ore", {"kind": "discard", "give": {"grain": 2, "ore": 1}}),
        ("robber D3", {"kind": "robber", "place": "D3"}),
        (
            "robber D3 from Red takes brick",
            {"kind": "robber", "place": "D3", "partner": 0, "outcome": "brick"},
        ),
        ("buy knight", {"kind": "buy", "outcome": "knight"}),
        ("play knight", {"kind": "play", "card": "knight"}),
        (
            "play year of plenty ore ore",
            {"kind": "play", "card": "year_of_plenty", "take": {"ore": 2}},
        ),
        (
            "play monopoly ore takes 3 from Blue",
            {"kind": "play", "card": "monopoly", "take": {"ore": 1}, "outcome": {1: 3}},
        ),
        ("trade ore 4 for wool", {"kind": "trade", "give": {"ore": 4}, "take": {"wool": 1}}),
        (
            "trade ore for wool with Blue",
            {"kind": "trade", "give": {"ore": 1}, "take": {"wool": 1}, "partner": 1},
        ),
        ("show victory_point 2", {"kind": "show", "outcome": 2}),
        ("resign Blue", {"kind": "resign", "partner": 1}),
        ("end", {"kind": "end"}),
    ],
)
def test_a_move_tells_its_parts_and_has_none_where_one_does_not_apply(typed, parts):
    (move,) = game.Record(game.start(boards.beginner()), [typed]).moves
    for name in ("kind", "card", "place", "partner", "give", "take", "outcome"):
        assert getattr(move, name) == parts.get(name)
    assert move.without_outcome().outcome == (2 if move.kind == "show" else None)


def position(moves="", blue="hand 3; cards 2"):
    return game.read(f"""{game.text(game.start(boards.beginner(), players=3)).split("players:")[0]}
        rules: 5 points
        to move: Red, after rolling
        Red: settlements F3 D9; roads D9-D8 F3-F4; hand ore 1; cards monopoly, knight
        Blue: settlements C2; cities E6; roads C2-C3 E6-E7; {blue}
        White: settlements B4 B7; roads B4-B5 B7-B8; hand wool 2
        moves: {moves}""")


def test_a_monopoly_says_what_it_took_from_unknown_hands():
    end = position("play monopoly wool takes 1 from Blue, 2 from White").end
    assert end.hand_sizes.tolist() == [4, 2, 0]
    for moves, message in [
        ("play monopoly wool", "add what it took"),
        ("play monopoly wool takes 1 from Blue", "exactly what each rival holds"),
        ("play monopoly wool takes 4 from Blue, 2 from White", "exactly what each rival holds"),
    ]:
        with pytest.raises(ValueError, match=message):
            position(moves)


def test_a_steal_that_is_not_named_stays_unknown():
    end = position("play knight; robber A2 from White").end
    assert end.hand_sizes.tolist() == [2, 3, 1]
    assert end.hands.wool[0] is pd.NA


def test_an_unknown_hand_pays_only_as_far_as_its_count_goes():
    assert position("end; roll 2; buy").end.hand_sizes[1] == 0
    with pytest.raises(ValueError, match="it costs"):
        position("end; roll 2; city C2")


def test_hidden_points_win_when_they_are_shown():
    assert position("end; show victory_point 1").end.winner is None
    assert position("end; show victory_point 2").end.winner == 1
    with pytest.raises(ValueError, match="that many point cards"):
        position("end; show victory_point 3")


def test_a_card_just_bought_cannot_be_played_even_if_it_is_unknown():
    with pytest.raises(ValueError, match="turn that it was bought"):
        position("end; roll 2; buy; play knight", blue="hand 3")


def test_a_player_may_resign_out_of_turn():
    end = position("resign White").end
    assert (end.phase, end.winner) == ("over", None)


def test_the_seed_settles_the_luck_from_a_position_on():
    text = game.text(position("end"))
    rolls = [game.read(text, seed=seed).end.after("roll").rolls for seed in (*range(8), 0)]
    assert rolls[0] == rolls[-1]
    assert len(set(rolls)) > 1


def test_writing_replaces_a_file_whole_or_leaves_it_alone(tmp_path):
    path, record = tmp_path / "game.txt", position("end")
    game.write(record.start, path)
    assert game.read(game.write(record, path)) == record
    with pytest.raises(ValueError, match="not allowed"):
        game.write(game.Record(record.start, ["end", "end"]), path)
    assert game.read(path) == record
    assert list(tmp_path.iterdir()) == [path]
    for place in (tmp_path, tmp_path / "missing/game.txt"):
        with pytest.raises(ValueError, match="cannot write"):
            game.write(record, place)


def test_dice_that_no_file_can_name_are_refused():
    class Mine(dice.Fair): ...

    with pytest.raises(ValueError, match="fair, balanced, smooth or loaded"):
        game.text(replace(position().start, dice_model=Mine()))
