"""A reader's dice: loaded from a file, given as a parameter, and rolled in whole games."""

import pandas as pd
import pytest

from catan_kit import essay, places
from catan_kit.run import parameters
from catan_lib import boards, dice, game

FILE = """
from __future__ import annotations

from dataclasses import dataclass

from catan_lib import dice


class Eights(dice.Dice):
    def next_weights(self, history):
        return {8: 1}


@dataclass(frozen=True)
class Always(dice.Dice):
    total: int

    def next_weights(self, history):
        return {self.total: 1}


sixes = Always(6)
number = 6
"""
ESSAY = places.notebook("07")
DECK = dice.Balanced(reshuffle_below=1, penalty=0, sevens="off")


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "my dice.py"
    file.write_text(FILE)
    return file


@pytest.mark.parametrize(("name", "total"), [("Eights", 8), ("sixes", 6)])
def test_a_class_or_an_instance_is_loaded_and_goes_by_its_name(file, name, total):
    model = dice.load(f"{file}:{name}")
    assert (model.roll(games=2, rolls=3) == total).all()
    assert f"{model} dice" == f"{name} dice"
    assert list(file.parent.iterdir()) == [file]


def test_an_edit_is_seen_at_once(file):
    dice.load(f"{file}:sixes")
    file.write_text(FILE.replace("Always(6)", "Always(5)"))
    assert dice.load(f"{file}:sixes").total == 5


@pytest.mark.parametrize(
    ("added", "name", "message"),
    [
        ("", "", "name a file and its dice"),
        ("", ":Nudge", "named Nudge; use one of Eights, Always, sixes"),
        ("", ":number", "no dice.Dice, or subclass of it, named number"),
        ("", ":Always", r"cannot make Always\(\).*total"),
        ("def f(:", ":Eights", "my dice.py, line 24: "),
        ("1 / 0", ":Eights", "my dice.py, line 24: ZeroDivisionError"),
    ],
)
def test_a_fault_in_the_file_or_its_name_is_named(file, added, name, message):
    file.write_text(FILE + added)
    with pytest.raises(ValueError, match=message):
        dice.load(f"{file}{name}")


def test_an_essay_gets_the_dice_that_its_parameter_names(file, monkeypatch):
    monkeypatch.chdir(file.parent)
    namespace = {"dice_model": "my dice.py:sixes"}
    for _ in range(2):  # as when a cell is run again
        essay.begin(ESSAY.stem, namespace)
        assert namespace["dice_model"].total == 6


def test_the_file_is_an_input_that_may_lie_beside_the_parameters(file):
    given = parameters.files_beside(file.parent / "grid.yml", {"dice_model": "my dice.py : Eights"})
    checked = parameters.checked(ESSAY, given)
    assert checked == {"dice_model": f"{file}:Eights"}
    assert parameters.files_in(checked) == {"dice_model": file}
    with pytest.raises(ValueError, match=r"absent\.py, which does not exist"):
        parameters.checked(ESSAY, {"dice_model": "absent.py:Eights"})


def test_dice_named_in_a_position_or_as_a_models_name_are_never_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(f"open('ran', 'w').close()\n{FILE}")
    position = game.text(game.start(boards.beginner())).replace("fair", "mine.py:Eights")
    for attempt in (lambda: game.read(position), lambda: dice.edge("mine.py:Eights")):
        with pytest.raises(ValueError, match="unknown dice model"):
            attempt()
    assert not (tmp_path / "ran").exists()


class SlowDeck(dice.Balanced):
    """The plain deck, rolled in Python. It counts the rolls that it is asked for."""

    asked = 0

    def next_weights(self, history):
        SlowDeck.asked += 1
        dealt = history[len(history) // 36 * 36 :]
        return {total: 6 - abs(total - 7) - dealt.count(total) for total in range(2, 13)}


def first_move(view, moves, rng):
    return moves[0]


def winners_from_mid_game(model):
    (state,) = game.positions(games=1, rolls=(10, 20), dice_model=model)
    return game.play_out([state], first=[game.choose(state)], games=12).tolist()


@pytest.mark.parametrize(
    "study",
    [
        lambda model: game.play(games=30, dice_model=model),
        lambda model: game.play(games=8, dice_model=model, max_rolls=30),
        lambda model: game.play(["random"] * 3, games=4, dice_model=model),
        lambda model: game.play([game.Player(forecast=DECK), "random"], games=8, dice_model=model),
        lambda model: game.play([first_move, "standard"], games=2, dice_model=model),
        lambda model: [record.moves for record in game.records(games=3, dice_model=model)],
        winners_from_mid_game,
    ],
)
def test_rolls_drawn_as_games_need_them_give_the_games_of_rolls_drawn_at_once(study):
    as_needed, at_once = study(SlowDeck(sevens="off")), study(DECK)
    assert as_needed.equals(at_once) if isinstance(at_once, pd.DataFrame) else as_needed == at_once


def test_few_more_rolls_are_drawn_than_the_games_use():
    SlowDeck.asked = 0
    used = game.play(games=30, dice_model=SlowDeck(sevens="off")).query("seat == 0").rolls.sum()
    assert used <= SlowDeck.asked < 1.3 * used


@pytest.mark.parametrize("players", [2, 3, 4])
def test_dice_that_ignore_the_players_fit_any_table_and_are_written_back(players):
    (record,) = game.records(["standard"] * players, dice_model=DECK)
    assert game.read(game.text(record)).end.dice_model == record.end.dice_model
    assert dice.tally(record.end.rolls[:36]).max() <= 6


def test_dice_that_share_sevens_among_other_players_are_refused():
    with pytest.raises(ValueError, match="make them with players=4"):
        game.play(games=1, dice_model=dice.Balanced())
