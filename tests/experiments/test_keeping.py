"""A kept result is used again for the same arguments, files and code, and never otherwise."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import invalidate_caches

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from catan_kit import digest, essay
from catan_kit.essay import _experiment
from catan_kit.experiments import storing
from catan_lib import boards, dice, game
from catan_lib.simulation import Estimate

START = """
import numpy as np
import pandas as pd
from catan_kit import essay
from catan_lib import dice
from catan_lib.rules import PIPS

def bonus():
    return 1

@essay.experiment
def trial(thing=None):
    return pd.Series({"answer": bonus() + PIPS[6]})
"""


@pytest.fixture
def notes(monkeypatch, tmp_path):
    """What each experiment says of where its result came from. The cache starts empty."""
    said = []
    monkeypatch.setenv("CATAN_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CATAN_EXPERIMENTS", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(_experiment, "display", lambda forms, **_: said.append(forms["text/plain"]))
    return said


@pytest.fixture
def cell(notes, monkeypatch):
    """Runs a cell as JupyterLab would. Gives its value, and whether it computed anything."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))

    def run(code):
        notes.clear()
        ran = shell.run_cell(code)
        ran.raise_error()
        return ran.result, any("computed" in note for note in notes)

    run.names = shell.user_ns
    run(START)
    return run


def test_a_second_call_is_not_computed_even_after_its_cell_is_run_again(cell):
    assert cell("trial().answer") == (6, True)
    assert cell("trial().answer") == (6, False)
    cell(START)
    assert cell("trial(thing=None).answer") == (6, False)


def test_editing_the_experiment_or_what_it_calls_computes_again(cell):
    cell("trial()")
    cell("def bonus():\n    return 2")
    assert cell("trial().answer") == (7, True)
    cell(START.replace("+ PIPS", "- PIPS"))
    assert cell("trial().answer") == (-4, True)


@pytest.mark.parametrize(
    "defined",
    [
        "def inner():\n    return {}\ndef bonus():\n    return sum(inner() for _ in [0])",
        "def bonus(extra={}):\n    return extra",
        "bonus = lambda: {}",
        "def make(extra):\n    return lambda: extra\nbonus = make({})",
        "import functools\n@functools.cache\ndef bonus():\n    return {}",
        "class Box:\n    extra = {}\ndef bonus():\n    return Box().extra",
        "class Box:\n    @property\n    def extra(self):\n        return {}\nbonus = lambda: Box().extra",
        "from dataclasses import *\n@dataclass\nclass Box:\n    extra: int = {}\nbonus = lambda: Box().extra",
        "import typing\nclass Box(typing.NamedTuple):\n    extra: int = {}\nbonus = lambda: Box().extra",
        "import numba\n@numba.njit\ndef bonus():\n    return {}",
    ],
)
def test_an_edit_is_seen_however_the_code_is_reached(cell, defined):
    for extra in (10, 20):
        cell(defined.format(extra))
        assert cell("trial().answer") == (5 + extra, True)
        assert cell("trial().answer") == (5 + extra, False)


@pytest.mark.parametrize("body", ["extra", "[extra for _ in [0]][0]", "(lambda: extra)()"])
def test_reading_a_variable_of_the_notebook_is_refused(cell, body):
    cell(f"extra = 3\ndef bonus():\n    return {body}")
    with pytest.raises(ValueError, match=r"`bonus` reads `extra`.*pass it as an argument"):
        cell("trial()")


def test_a_variable_with_the_name_of_a_rule_is_refused_too(cell):
    with pytest.raises(ValueError, match="pass it as an argument"):
        cell("PIPS = {6: 9}\ntrial()")


def test_each_different_argument_is_computed_and_an_equal_one_is_not(cell):
    def things():
        sample = game.start(boards.random(seed=1))
        return [
            *(1, 1.0, True, "1", [1], (1,), {1}, {1: 2}, {1: 3}, np.array([1]), np.array([2])),
            *(pd.Series([1]), pd.Series([1], ["a"]), pd.DataFrame({"a": [Estimate(1, 2)]})),
            *(game.Rules(), game.Rules(points=11), game.Player(), game.Player(weights={"pip": 1})),
            *(dice.Fair(), dice.Balanced(), dice.Balanced(penalty=0.3), dice.Loaded(six=0.5)),
            *(boards.random(seed=1), boards.random(seed=2), sample, sample.after("settlement A1")),
        ]

    for is_computed in (True, False):
        for cell.names["thing"] in things():
            assert cell("trial(thing)")[1] == is_computed, cell.names["thing"]


@pytest.mark.parametrize(
    ("opened", "call"),
    [
        ("thing", "'bonus.txt'"),
        ("thing", "pathlib.Path('bonus.txt')"),
        ("'bonus.txt'", ""),
        ("thing + '.txt'", "'bonus'"),
    ],
)
def test_a_changed_input_file_computes_again(cell, tmp_path, opened, call):
    reading = f"int(pathlib.Path({opened}).read_text())"
    cell("import pathlib" + START.replace("bonus() + PIPS[6]", reading))
    for number in (1, 2):
        (tmp_path / "bonus.txt").write_text(str(number))
        assert cell(f"trial({call}).answer") == (number, True)
        assert cell(f"trial({call}).answer") == (number, False)


def test_a_readers_module_counts_as_it_is_loaded(cell, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "my_rules.py").write_text("EXTRA = 1\ndef extra():\n    return EXTRA")
    invalidate_caches()
    cell("import importlib, my_rules\ndef bonus():\n    return my_rules.extra()")
    assert cell("trial().answer") == (6, True)
    (tmp_path / "my_rules.py").write_text("EXTRA = 1\ndef extra():\n    return 10 * EXTRA")
    assert cell("trial().answer") == (6, False)
    assert cell("importlib.reload(my_rules)\ntrial().answer") == (15, True)
    del sys.modules["my_rules"]


def test_a_readers_dice_count_with_their_code(cell, tmp_path):
    source = "from catan_lib import dice\nclass Mine(dice.Dice):\n"
    source += "    def next_weights(self, history):\n        return [1] * 10 + [{}]"
    for twelve in (1, 2):
        (tmp_path / "my_dice.py").write_text(source.format(twelve))
        assert cell("trial(dice.load('my_dice.py:Mine'))")[1]
        assert not cell("trial(dice.load('my_dice.py:Mine'))")[1]


def test_another_library_computes_again_but_not_in_a_kernel_that_has_the_old_one(cell, monkeypatch):
    cell("trial()")
    monkeypatch.setattr(digest, "library", lambda: "edited")
    with pytest.raises(ValueError, match="restart the kernel"):
        cell("trial()")
    monkeypatch.setattr(_experiment, "_LIBRARY_AS_LOADED", "edited")
    assert cell("trial()")[1]


def test_a_function_that_the_library_made_counts_with_what_it_was_made_from(cell):
    cell("from catan_lib import counting")
    for total in (6, 8):
        cell(f"def rule(history):\n    return {{{total}: 2}}")
        assert cell("trial(counting.by_rule(rule))")[1]
        assert not cell("trial(counting.by_rule(rule))")[1]


def test_a_fresh_run_computes(cell, monkeypatch):
    cell("trial()")
    monkeypatch.setenv("CATAN_EXPERIMENTS", "fresh")
    assert cell("trial()")[1]


@pytest.mark.parametrize("kind", ["*.csv", "*.json"])
@pytest.mark.parametrize(
    "damage",
    [lambda raw: b"", lambda raw: raw[:-9], lambda raw: b"\xff[]", lambda raw: b"[]"],
)
def test_a_damaged_cache_is_computed_again(cell, tmp_path, kind, damage):
    cell("trial()")
    (file,) = (tmp_path / "cache").glob(kind)
    file.write_bytes(damage(file.read_bytes()))
    assert cell("trial().answer") == (6, True)
    assert cell("trial().answer") == (6, False)


def test_a_number_edited_in_the_cache_is_not_believed(cell, tmp_path):
    cell("trial()")
    (file,) = (tmp_path / "cache").glob("*.csv")
    file.write_text(file.read_text().replace("6", "7"))
    assert cell("trial().answer") == (6, True)


def test_an_unwritable_cache_only_costs_time(cell, tmp_path):
    (tmp_path / "cache").write_text("a file is in the way")
    assert cell("trial().answer") == cell("trial().answer") == (6, True)


@essay.experiment
def counting(size):
    return pd.Series(range(size))


def test_runs_at_once_all_get_the_whole_table(notes):
    with ThreadPoolExecutor(4) as pool:
        assert {table.sum() for table in pool.map(counting, [5000] * 12)} == {sum(range(5000))}


@essay.experiment
def gain_of_a_casual_player(games):
    return pd.Series({"gain": game.gain("casual", games=games)})


def test_the_page_is_told_how_many_games_a_kept_result_had(notes):
    assert gain_of_a_casual_player(40).equals(gain_of_a_casual_player(40))
    assert gain_of_a_casual_player(40).attrs == {"games": 40}
    assert notes[0].endswith("computed at the size given, with 40 whole games.")
    assert notes[1].endswith("kept from an earlier run on this computer, with 40 whole games.")


@pytest.mark.parametrize(
    "table",
    [
        pd.Series([0.1 + 0.2, np.nan, np.inf]),
        pd.Series({6: Estimate(1 / 3, np.inf), "stay": 2, "none": None}, name=("a", 1)),
        pd.DataFrame({"=1+1": ["=A1", "'x", "", "007", 'a,\r\n"b"', "é"], 8: [True, False] * 3}),
        pd.DataFrame({"ore": [Estimate(1, 2)], "ore stderr": [3]}, pd.Index(["a"], name="ore")),
        pd.DataFrame({("a", 1): [1, 2]}, pd.MultiIndex.from_tuples([("x", 1), ("y", 2.5)])),
        pd.DataFrame({"pair": [(6, 8), (5, 9)]}).rename_axis("row").rename_axis("what", axis=1),
    ],
)
def test_a_table_comes_back_as_it_was(table, tmp_path):
    storing.save(tmp_path / "t.json", {}, {".csv": storing.Result.of(table)})
    back = storing.load(tmp_path / "t.json")[1][".csv"].table()
    same = pd.testing.assert_series_equal if table.ndim == 1 else pd.testing.assert_frame_equal
    same(back, table, check_exact=True, check_index_type=False)
    assert "\n=" not in (tmp_path / "t.csv").read_text("utf-8")
    assert json.loads((tmp_path / "t.json").read_bytes())[storing.FORMAT] == 1


@pytest.mark.parametrize("result", [3, pd.Series([dice.Fair()])])
def test_what_is_no_table_of_numbers_and_text_is_refused(result):
    with pytest.raises(ValueError, match=r"not a (int|Fair)"):
        storing.Result.of(result)
