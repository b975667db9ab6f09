"""Records, parameter files and grids from the two releases that had the race still run."""

import json

import nbformat
import pytest

from catan_kit import places
from catan_kit.run import parameters
from catan_lib import game

# What a record of each essay held. The first release had no `whole_games`.
RACE = {"boards": 250, "games": 3, "road_length": 8, "army_size": 3}
VICTORY = {
    "players": 3,
    "points": 12,
    "discard_limit": 9,
    "knight_take": 1,
    "monopoly_take": 4,
    "dice_model": "fair",
    "seed": 1,
}
COUNTING = {"history": "7 8 6", "slips": 0.1, "penalty": 0.2, "reshuffle_below": 10, "seed": 1}


@pytest.fixture
def opened(tmp_path, monkeypatch, capsys):
    """Saves values as a kind of file, and returns what a run gets from it and what it is told."""
    monkeypatch.chdir(tmp_path)

    def open_as(kind, essay, values):
        notebook, file = places.notebook(essay), tmp_path / "old.json"
        record = {"catan_record": 1, "notebook": notebook.stem, "parameters": values}
        file.write_text(json.dumps(record if kind == "record" else values))
        if kind == "grid":
            given = {
                name: last for name, (*_, last) in parameters.from_grid(file, notebook).items()
            }
        else:
            given, _ = parameters.from_file(file, notebook)
        return parameters.checked(notebook, given), capsys.readouterr().err

    return open_as


KINDS = pytest.mark.parametrize("kind", ["record", "parameters", "grid"])


@KINDS
@pytest.mark.parametrize("later", [{}, {"whole_games": 1800}])
def test_the_parameters_of_the_race_are_left_out_with_a_note(opened, kind, later):
    values, said = opened(kind, "10", RACE | VICTORY | later)
    assert values == VICTORY | later
    assert [name for name in RACE if f"`{name}` no longer applies" in said] == list(RACE)

    values, said = opened(kind, "11", {"Boards": 500, "games": 16} | COUNTING | later)
    assert values == {"dice_games": 500} | COUNTING | later
    assert "`games` no longer applies" in said
    assert "`boards` is now called `dice_games`" in said


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("record", {"players": 2}, {"dice_players": 2}),
        ("record", {"players": 3, "dice_players": 0}, {"players": 3, "dice_players": 0}),
        ("parameters", {"players": 3}, {"players": 3}),
        ("parameters", {"players": 6}, {"dice_players": 6}),
        ("grid", {"players": "2, 8"}, {"dice_players": 8}),
    ],
)
def test_the_robber_essays_players_keep_their_meaning(opened, kind, old, new):
    values, said = opened(kind, "05", old)
    assert values == new
    assert bool(said) == (old != new)


@KINDS
@pytest.mark.parametrize(
    ("essay", "name", "replay"),
    [
        ("16", "game_file", "replays/ranked-b.json"),
        ("14", "position_file", "/an/old/clone/data/replays/ranked-a.json"),
        ("15", "position", "data/replays/ranked-c.json"),
        ("08", "log_file", "C:\\catan\\data\\replays\\friendly-with-trades.json"),
    ],
)
def test_a_replay_becomes_the_same_game_typed(opened, kind, essay, name, replay):
    values, said = opened(kind, essay, {name: replay})
    typed = places.data_file(values[name])
    assert replay.endswith(f"{typed.stem}.json")
    assert typed.name in said
    assert game.read(typed).moves


def test_a_readers_own_replay_and_own_copy_of_an_essay_are_left_alone(opened, tmp_path):
    (tmp_path / "data/replays").mkdir(parents=True)
    (tmp_path / "data/replays/ranked-b.json").touch()
    values = {"game_file": "replays/ranked-b.json"}
    assert opened("record", "16", values) == (values, "")

    (tmp_path / "notebooks").mkdir()
    cell = nbformat.v4.new_code_cell("boards = 1\ngames = 1", metadata={"tags": ["parameters"]})
    nbformat.write(
        nbformat.v4.new_notebook(cells=[cell]), tmp_path / "notebooks/11_counting_dice.ipynb"
    )
    values = {"boards": 5, "games": 2}
    assert opened("record", "11", values) == (values, "")
