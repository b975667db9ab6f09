"""Long runs: when one stands in, how it survives an edit, and whether those that ship are sound."""

import json
import os
from pathlib import Path

import pandas as pd
import pytest
from scipy.stats import norm

from catan_kit import digest, essay, places
from catan_kit.essay import _experiment
from catan_kit.experiments import long_runs, storing
from catan_kit.experiments.long_runs import LONG, SMALL
from catan_kit.run import parameters, runner
from catan_lib.simulation import Estimate

SHIPPED = sorted(long_runs.FOLDER.glob("*/*.json"))
FALSE_ALARMS = 1 / 1000  # for all the shipped runs together
SOURCE = """
@essay.experiment(long={{"games": 1000}}, small={{"games": 2}})
def trial(games, seed, bonus=0):
    print(games)
    return pd.Series({{"total": {total} + bonus, "seed": seed}})
"""


@pytest.fixture
def run(monkeypatch, tmp_path, capsys):
    """Defines the experiment and calls it. Gives its total, and the size of each run it took."""
    monkeypatch.setattr(long_runs, "FOLDER", tmp_path / "experiments")
    monkeypatch.setattr(_experiment, "display", lambda *_, **__: None)
    monkeypatch.setenv("CATAN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CATAN_OUT", str(tmp_path / "out"))

    def run(mode, total="2 * games", games=10, **arguments):
        monkeypatch.setenv("CATAN_EXPERIMENTS", mode)
        _experiment._calls.clear()
        capsys.readouterr()
        names = {"essay": essay, "pd": pd, "__name__": "cell"}
        exec(SOURCE.format(total=total), names)
        table = names["trial"](games, seed=0, **arguments)
        return table.total, list(map(int, capsys.readouterr().out.split()))

    return run


def record():
    (file,) = long_runs.FOLDER.glob("*/*.json")
    return json.loads(file.read_bytes())


def test_only_renewing_writes_a_long_run(run):
    for mode in ("", "publish", "fresh", "check"):
        assert run(mode)[0] == 20
    assert not long_runs.FOLDER.exists()
    assert run("renew") == (2000, [2, 1000])
    assert run("renew") == (2000, [])
    assert record()["long"]["call"] == {"games": 1000, "seed": 100_000, "bonus": 0}


def test_a_long_run_stands_in_only_for_the_default_call(run):
    run("renew")
    assert run("") == (2000, [])
    assert run("", games=11) == (22, [11])
    assert run("", bonus=1) == (21, [10])
    assert run("fresh") == (20, [10])


def test_a_refactoring_is_confirmed_by_the_small_run_alone(run):
    run("renew")
    made_by = record()["made_by_code"]
    assert run("", "games + games") == (20, [10])
    assert run("renew", "games + games") == (2000, [2])
    assert run("", "games + games") == (2000, [])
    assert record()["made_by_code"] == made_by != record()["confirmed_for_code"]


def test_an_edit_of_the_library_puts_it_out_of_date_until_it_is_confirmed(run, monkeypatch):
    run("renew")
    monkeypatch.setattr(digest, "library", lambda: "edited")
    monkeypatch.setattr(_experiment, "_LIBRARY_AS_LOADED", "edited")
    assert run("") == (20, [10])
    assert run("renew") == (2000, [2])


def test_a_changed_result_fails_the_check_and_is_made_again(run):
    run("renew")
    assert run("check") == (2000, [2])
    with pytest.raises(ValueError, match="no longer gives its recorded result"):
        run("check", "3 * games")
    assert run("renew", "3 * games") == (3000, [2, 1000])


def test_a_damaged_long_run_is_not_used(run):
    run("renew")
    (file,) = long_runs.FOLDER.glob("*/trial.csv")
    file.write_text(file.read_text().replace("2000", "2001"))
    assert run("") == (20, [10])


def test_a_size_for_no_argument_is_refused():
    with pytest.raises(ValueError, match="no argument called `gamez`"):
        essay.experiment(long={"gamez": 1})(lambda games: None)


def estimates(result):
    rows = pd.DataFrame(result.table()).iterrows()
    cells = {(row, column): cell for row, cells in rows for column, cell in cells.items()}
    return {place: cell for place, cell in cells.items() if isinstance(cell, Estimate)}


def gaps(record, results):
    """How many standard errors each number of a small run lies from that of its long run.

    A small run's own error can be far too small, as when all its few games agree. The long run
    knows the scatter better, so we take the larger of the two.
    """
    sizes = [record[run]["games"] for run in ("long", "small")]
    if not all(sizes):
        calls = zip(*(record[run]["call"].items() for run in ("long", "small")), strict=True)
        pairs = [
            (a, b) for (name, a), (_, b) in calls if name != "seed" and isinstance(a, int) and b
        ]
        sizes = max(pairs, key=lambda pair: pair[0] / pair[1], default=(1, 1))
    long, small = estimates(results[LONG]), estimates(results[SMALL])
    found = {}
    for place in long.keys() & small.keys():
        error = max(small[place].stderr, long[place].stderr * (sizes[0] / sizes[1]) ** 0.5)
        gap = Estimate(small[place].value, error) - long[place]
        if pd.notna(gap.value):
            found[place] = abs(gap.value) / (gap.stderr + 1e-9)
    return found


def test_a_small_run_far_from_its_long_run_is_noticed():
    def gap(small):
        tables = {LONG: Estimate(0.25, 0.001), SMALL: small}
        results = {name: storing.Result.of(pd.Series([one])) for name, one in tables.items()}
        (found,) = gaps({"long": {"games": 10_000}, "small": {"games": 100}}, results).values()
        return found

    assert gap(Estimate(0.26, 0)) == pytest.approx(1, rel=0.01)
    assert gap(Estimate(0.35, 0.02)) == pytest.approx(5, rel=0.01)


def test_no_small_run_is_further_from_its_long_run_than_luck_allows():
    found = {
        (file.parent.name, file.stem, place): gap
        for file in SHIPPED
        for place, gap in gaps(*storing.load(file)).items()
    }
    limit = norm.isf(FALSE_ALARMS / 2 / len(found))
    assert {where: gap for where, gap in found.items() if gap > limit} == {}


@pytest.mark.parametrize("name", sorted({file.parent.name for file in SHIPPED}))
def test_every_shipped_run_is_used_and_up_to_date(name, tmp_path):
    """`make test` has just run the essays under nbval, which repeated each small run."""
    out = Path(os.environ.get("CATAN_FRESH", tmp_path))
    if out == tmp_path:
        runner.execute(places.notebook(name), {}, out, parameters.Export(), experiments="check")
    keys = {file.stem: file.read_text() for file in out.glob(f"experiments/{name}/*.key")}
    files = (long_runs.FOLDER / name).glob("*.json")
    stale = [file.stem for file in files if storing.load(file)[0]["key"] != keys.get(file.stem)]
    assert stale == [], "run `make experiments`"
