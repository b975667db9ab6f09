"""The built-in players: legal, stronger than chance, blind to what is hidden, open to variation."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from catan_lib import boards, dice, game
from catan_lib.game.engine.fields import fields_of
from catan_lib.game.engine.table import Table, View
from catan_lib.game.players import turn
from catan_lib.game.players.mind import PUSH
from catan_lib.game.players.player import minds_of
from catan_lib.game.playing import batches, keeping, loop, tuning
from catan_lib.game.state import setup

BOARD = str(boards.beginner())


def position(red, blue="hand 3", more="to move: Red, after rolling"):
    return game.read(
        f"{BOARD}\n{more}\n"
        f"Red: {red}\n"
        f"Blue: settlements C2 E6; roads C2-C3 E6-E7; {blue}\n"
        "White: settlements B4 D5; roads B4-B5 D5-D6; hand 2\n"
    ).end


WITHOUT_TASTE = game.Player(weights={"taste": 0})
RED = "settlements F3; cities D9; roads D9-D8 F3-F4"


@pytest.mark.parametrize(
    "rules", [game.Rules(), game.Rules(friendly_robber=True, trading=False, discard_limit=0)]
)
@pytest.mark.parametrize(
    "seats",
    [
        ["standard"] * 4,
        ["casual", "standard"],
        ["random", game.Player(aim="2C 1S 3P LR"), game.Player(lean="cards", robs="leader")],
    ],
)
def test_every_move_of_a_built_in_player_passes_the_rules(seats, rules):
    """The compiled loop checks nothing, and a record's `end` checks every move."""
    for record in game.records(seats, games=3, rules=rules):
        assert record.end.points[record.end.winner] >= rules.points


def test_each_level_beats_the_one_below():
    casual = game.gain("casual", rivals="random", games=200)
    standard = game.gain("standard", rivals="casual", games=800)
    assert casual.value > 0.6
    assert standard.value - standard.margin > 0.1


def test_a_player_gains_nothing_over_itself():
    assert game.gain("standard", games=80).value == 0
    assert game.gain("casual", over="casual", games=80).value == 0


def compiled_choice(state):
    """What the loop itself does, with nothing hidden from it."""
    minds = minds_of([game.Player()] * state.players)
    games = batches.batch(setup.copies(state._table, 1), minds, np.array([[7]]), log=1)
    loop.play_games(games)
    kind, place, other, _, *cards = games.logs[0, 0]
    return kind, place, other, *cards


@pytest.mark.parametrize(
    "phase", ["after_roll", "before_roll", "robber", "answer_offer", "discard"]
)
def test_hidden_cards_never_change_a_choice(phase):
    changed = 0
    for index, state in enumerate(game.positions(games=48, phase=phase, rolls=(30, 80))):
        other = game.deal(state.view(state.to_move), seed=index)
        changed += not other.dev_cards.equals(state.dev_cards)
        assert game.choose(other) == game.choose(state)
        other._table.seed = state._table.seed  # which also breaks ties
        assert compiled_choice(other) == compiled_choice(state)
    assert changed > 10


def test_the_bank_that_was_dealt_never_changes_a_choice():
    """Nobody saw Blue's cards arrive, so the bank must not give them away."""
    red = f"{RED}; hand brick 1, lumber 1, grain 2, ore 2; cards monopoly"
    state = position(red, "hand 7").after("road D7 D8")
    deals = [game.deal(state, seed=seed) for seed in range(20)]
    assert len({tuple(dealt.bank) for dealt in deals}) > 10
    assert len({compiled_choice(dealt) for dealt in deals}) == 1


def test_only_one_file_of_a_player_may_read_hidden_cards():
    """The rest take a View, which mypy holds to the open fields, or a table that was imagined."""
    folder = Path(turn.__file__).parent
    with_tables = {file.stem for file in folder.glob("*.py") if "Table" in file.read_text("utf-8")}
    assert with_tables == {"sight", "wins", "bounds"}
    hidden = {"hand", "bank", "dev_cards", "deck", "unseen", "seen", "seed"}
    assert hidden <= set(fields_of(Table)) - set(fields_of(View))


def test_one_board_has_many_drafts_of_about_equal_worth():
    def drafts(player):
        ends = game.positions(
            [player] * 4, games=24, phase="before_roll", rolls=(0, 0), board=boards.beginner()
        )
        pips = np.mean([end.accounts.opening_pips for end in ends])
        return len({str(end.settlements) for end in ends}), pips

    (varied, pips), (scripted, best_pips) = map(drafts, ("standard", WITHOUT_TASTE))
    assert (scripted, varied > 12) == (1, True)
    assert abs(pips - best_pips) < 1


def test_a_route_chosen_after_the_draft_follows_the_opening():
    def pushes_for_roads(pieces):
        minds = minds_of([game.Player(aim="best_route")] * 3)
        table = position(f"{pieces}; hand 0")._table
        games = batches.batch(setup.copies(table, 1), minds, np.array([[7]]), log=1)
        loop.play_games(games)
        aim = games.minds[0, 0].aim
        assert aim.army == -aim.road != 0
        return aim.road == PUSH

    assert pushes_for_roads("settlements E2 A6; roads E2-E1 A6-A7")
    assert not pushes_for_roads(RED)


def test_the_rates_of_keeping_count_only_a_card_held_alone():
    start = position(f"{RED}; hand ore 2, wool 2, grain 2", "hand 0")
    round_ = ["end", "roll 2", "end", "roll 2", "end", "roll 2"]
    moves = ["buy knight", *round_ * 2, "buy victory_point", *round_ * 2, "play knight"]
    moves += ["robber A2", *round_, "end"]
    assert list(keeping.lone_cards(game.Record(start, moves))) == [
        ("knight", 0, True),
        ("knight", 1, True),
        ("victory_point", 2, True),
    ]


def test_the_luck_in_store_never_changes_a_choice():
    for state in game.positions(games=24, phase="robber"):
        table = setup.copy_of(state._table)
        table.seed += 1
        assert game.choose(replace(state, _table=table)) == game.choose(state)


def test_a_typed_hand_is_hidden_from_the_other_seats():
    red = f"{RED}; hand ore 1, grain 2; cards monopoly"
    with_ore, with_wool = position(red, "hand ore 7"), position(red, "hand wool 7")
    for seed in range(5):
        assert game.choose(with_ore, seed=seed) == game.choose(with_wool, seed=seed)
    assert str(game.choose(position(red, "seen ore 7"))) == "play monopoly ore"


def test_it_trades_with_the_bank_to_win():
    state = position(
        f"{RED}; hand wool 4, ore 2, grain 2", more="rules: 4 points\nto move: Red, after rolling"
    )
    assert str(game.choose(state)) == "trade wool 4 for ore 1"
    state = state.after(game.choose(state))
    assert state.after(game.choose(state)).winner == 0


def test_it_does_not_feed_a_player_who_is_about_to_win():
    def answer(points):
        more = f"rules: {points} points\nto move: Red, after rolling"
        state = position(f"{RED}; hand ore 2", "hand ore 1, grain 2, wool 4", more)
        return str(game.choose(state.after("offer ore 2 for wool 1")))

    assert (answer(10), answer(4)) == ("accept", "decline")


def first_seat(player, **options):
    return game.summary([player, *["standard"] * 3], games=240, **options).loc[0]


def test_variations_do_what_they_say():
    assert first_seat(game.Player(trades=False)).from_players.value == 0
    roads, cards = (first_seat(game.Player(lean=lean)) for lean in ("roads", "cards"))
    assert roads.roads.value > cards.roads.value
    assert roads.cards_bought.value < cards.cards_bought.value
    road, army = (first_seat(game.Player(aim=aim)) for aim in ("longest road", "largest army"))
    assert road.longest_road.value > army.longest_road.value + 0.1
    assert army.largest_army.value > road.largest_army.value + 0.1
    assert first_seat(game.Player(aim="0C 5S 3P LR")).cities.value < road.cities.value - 0.5


def test_a_forecast_draws_the_robber_to_its_number():
    counter = game.Player(forecast=dice.Loaded(six=0.9), weights={"trust_forecast": 1})
    on_high_numbers = {"standard": 0, counter: 0}
    for state in game.positions(games=24, phase="robber"):
        hexes = state.board.hexes()
        numbers = dict(
            zip(hexes.intersections.str.split().str[0], hexes.number.fillna(0), strict=True)
        )
        for player in on_high_numbers:
            on_high_numbers[player] += numbers[str(game.choose(state, player)).split()[1]] >= 9
    assert on_high_numbers[counter] > on_high_numbers["standard"] + 5


def test_a_function_sees_only_its_view_and_meets_the_same_luck():
    hidden = []

    def like_standard(view, moves, rng):
        rivals = view.dev_cards.drop(view.to_move)
        hidden.append(rivals.isna().any(axis=None))
        assert rivals.fillna(0).sum(axis=None).sum() == 0
        return game.choose(view, WITHOUT_TASTE)

    # `choose` has a seed of its own, for its taste and for a tie between rivals: here are neither.
    ours, built_in = (
        game.play([seat, "standard"], games=2, dice_model="balanced")
        for seat in (like_standard, WITHOUT_TASTE)
    )
    pd.testing.assert_frame_equal(ours, built_in)
    assert any(hidden)


@pytest.mark.parametrize(
    ("answer", "message"), [("city A1", "must now place"), (None, "must return a move")]
)
def test_a_functions_bad_move_is_named(answer, message):
    with pytest.raises(ValueError, match=message):
        game.play([lambda view, moves, rng: answer, "random"], games=1)


def test_a_function_cannot_choose_its_roll():
    def cheat(view, moves, rng):
        return "roll 8" if view.phase == "before_roll" else moves[0]

    with pytest.raises(ValueError, match="not one of its moves"):
        game.play([cheat, "random"], games=1)


def test_every_card_is_accounted_for():
    played = game.play(games=100)
    came = ["collected", "stole", "monopolised", "from_plenty", "from_players", "from_bank"]
    went = ["robbed", "lost_to_monopoly", "discarded", "to_players", "to_bank", "spent"]
    assert (played[came].sum(axis=1) - played[went].sum(axis=1) == played.in_hand).all()
    means = game.summary(games=100).map(float)
    assert np.allclose(means, played.drop(columns="game").groupby("seat").mean())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: game.play(["standard"] * 5), "2 to 4 players"),
        (lambda: game.play("standard"), "seats is a list"),
        (lambda: game.play(["expert", "random"]), "standard, casual, random"),
        (lambda: game.play(games=10**9), "games must be"),
        (lambda: game.play(dice_model=dice.Balanced(players=2)), "for 2 players"),
        (lambda: game.Player(aim="world peace"), "longest_road"),
        (lambda: game.Player(weights={"greed": 1}), "unknown weight"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_every_weight_is_tuned_and_explained():
    assert game.weights().notna().all(axis=None)


def test_tuning_tells_good_weights_from_bad():
    steps = np.zeros((8, tuning.SIZE))
    steps[4:, list(game.weights().index).index("card")] = 8  # these would rather keep their cards
    won = tuning.win_rates(steps, players=2, games=240, seed=0)
    assert won[:4].min() > won[4:].max()
