import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pandas as pd
import psutil
import pytest
from waiting import PATIENCE, started, until

from benchmarks import served
from catan_kit import places
from catan_kit.run import _points, sweep
from catan_kit.run.parameters import Export
from catan_lib import dice

BIN = Path(sys.executable).parent
CELLS = [
    "import os, pathlib, time\nfrom catan_lib import dice\nfrom catan_kit.essay import *",
    'penalty = 0.34  # [0 to 1]\nwindow = 5  # [0 to 36]\nnote_file = ""  # any',
    'begin("study", globals())\nnote = pathlib.Path(note_file).read_text()',
    "if penalty == 0.2:\n"
    '    pathlib.Path(os.environ["VISITS"] + ".pid").write_text(f"{os.getppid()} {os.getpid()}")',
    'with open(os.environ["VISITS"], "a") as visits:\n    print(penalty, window, file=visits)',
    'while penalty == 0.2 and os.path.exists(os.environ["VISITS"] + ".hold"):\n    time.sleep(0.1)',
    "found = dice.edge(dice.Balanced(penalty=penalty, window=window), games=5000)",
    'headline(edge=Headline(found.estimates.edge, "The edge", "bits"), note=len(note))',
    "raise RuntimeError('a sweep stops at the headline')",
]
SWEEP = ["sweep", "study.ipynb", "--grid", "grid.yml", "--out"]


@pytest.fixture
def visits(tmp_path, monkeypatch):
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    cells[1].metadata.tags = ["parameters"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "study.ipynb")
    (tmp_path / "grid.yml").write_text("penalty: 0.1, 0.2, 0.3\nnote_file: note.txt")
    (tmp_path / "note.txt").write_text("four")
    (tmp_path / "visits").touch()
    monkeypatch.setenv("VISITS", str(tmp_path / "visits"))
    return lambda: (tmp_path / "visits").read_text().splitlines()


def held(tmp_path):
    """The worker and the kernel of the point that waits while there is a file `visits.hold`."""
    return [psutil.Process(int(pid)) for pid in (tmp_path / "visits.pid").read_text().split()]


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def assert_the_librarys_numbers(file):
    results = pd.read_csv(file)
    expected = [
        f"{dice.edge(dice.Balanced(penalty=p), games=5000).edge:.8g}" for p in (0.1, 0.2, 0.3)
    ]
    assert results.edge.tolist() == pytest.approx(list(map(float, expected)), abs=1e-15)
    assert results.note.tolist() == [4] * 3


def test_an_interrupted_serial_sweep_resumes_but_not_after_a_change(
    catan, visits, tmp_path, ctrl_c
):
    (tmp_path / "visits.hold").touch()
    with started(BIN / "catan", *SWEEP, "out", "--jobs=1", cwd=tmp_path) as running:
        until(lambda: len(visits()) == 2, running)
        running.send_signal(signal.SIGINT)
        assert running.wait(PATIENCE) == 1
    (tmp_path / "visits.hold").unlink()

    assert catan(*SWEEP, "out").returncode == 0
    assert sorted(visits()) == ["0.1 5", "0.2 5", "0.2 5", "0.3 5"]
    assert_the_librarys_numbers(tmp_path / "out/results.csv")
    assert (tmp_path / "out/edge.png").exists()

    look = "--format=svg", "--style=paper", "--colours=fair=grey", "--plot=note:edge"
    assert catan(*SWEEP, "out", *look).returncode == 0
    assert len(visits()) == 4
    assert "The edge (bits)" in (tmp_path / "out/note_and_edge.svg").read_text()


def test_a_bad_point_is_reported_and_the_others_finish(catan, visits, tmp_path):
    (tmp_path / "grid.yml").write_text("penalty: [0, 1, 2]\nwindow: 20\nnote_file: note.txt")
    ran = catan(*SWEEP, "out")
    assert ran.returncode == 1
    assert "2 of 3 points failed" in ran.stderr
    results = pd.read_csv(tmp_path / "out/results.csv")
    assert results.edge.notna().tolist() == [True, False, False]
    assert "no total any weight" in results.error[1]
    assert "from 0 to 1" in results.error[2]


def test_a_killed_worker_fails_only_its_own_point(visits, tmp_path):
    (tmp_path / "visits.hold").touch()
    with started(BIN / "catan", *SWEEP, "out", "--jobs=1", cwd=tmp_path) as running:
        until(lambda: "0.2 5" in visits(), running)
        worker, kernel = held(tmp_path)
        worker.kill()
        assert running.wait(PATIENCE) == 1
    results = pd.read_csv(tmp_path / "out/results.csv")
    assert results.edge.notna().tolist() == [True, False, True]
    assert "its worker was killed" in results.error[1]
    until(lambda: not alive(kernel))


@pytest.fixture
def cluster(visits, tmp_path):
    """Starts a scheduler, its workers, and a sweep there, and waits for the point that is held."""
    port = served.free_port()
    address = f"tcp://127.0.0.1:{port}"
    local = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
    with ExitStack() as stack:

        def dask(folder, *arguments):
            (tmp_path / folder).mkdir()
            options = {"cwd": tmp_path / folder, "stderr": subprocess.DEVNULL}
            return stack.enter_context(started(BIN / "dask", *arguments, *local, **options))

        def start(workers):
            scheduler = dask("scheduler", "scheduler", f"--port={port}")
            served.wait_for(port, scheduler)
            for number in range(workers):
                dask(f"worker {number}", "worker", address, "--nthreads=1", "--no-nanny")
            (tmp_path / "visits.hold").touch()
            command = BIN / "catan", *SWEEP, "out", "--scheduler", address
            running = stack.enter_context(started(*command, cwd=tmp_path, stderr=subprocess.PIPE))
            until(lambda: "0.2 5" in visits(), running)
            return scheduler, running

        yield start


def test_a_cluster_gives_the_same_numbers_when_a_worker_is_stopped(cluster, visits, tmp_path):
    _, running = cluster(workers=2)
    (tmp_path / "note.txt").unlink()  # the workers must not need our disk
    worker, _ = held(tmp_path)
    assert worker.ppid() == os.getpid()
    worker.kill()
    until(lambda: visits().count("0.2 5") == 2, running)
    (tmp_path / "visits.hold").unlink()
    assert running.wait(PATIENCE) == 0
    assert_the_librarys_numbers(tmp_path / "out/results.csv")


def test_a_lost_scheduler_is_told_in_one_line(cluster, tmp_path):
    (tmp_path / "grid.yml").write_text("penalty: 0.2\nnote_file: note.txt")
    scheduler, running = cluster(workers=1)
    scheduler.kill()
    _, said = running.communicate(timeout=PATIENCE)
    assert said.startswith("Error: lost the Dask scheduler at tcp://127.0.0.1:")
    assert said.count("\n") == running.returncode == 1


def test_a_killed_sweep_takes_its_workers_and_kernels_with_it(visits, tmp_path):
    (tmp_path / "grid.yml").write_text("penalty: 0.2\nnote_file: note.txt")
    (tmp_path / "visits.hold").touch()
    with started(BIN / "catan", *SWEEP, "out", cwd=tmp_path) as running:
        until(visits, running)
        children = psutil.Process(running.pid).children(recursive=True)
        assert set(held(tmp_path)) <= set(children)
    try:
        until(lambda: not any(map(alive, children)))
    finally:
        for survivor in filter(alive, children):
            survivor.kill()


@pytest.fixture
def quick_sweep(visits, tmp_path, monkeypatch):
    """Sweeps into `out` in this process, with a stand-in for running the notebook."""

    def run(waiting, scheduler, jobs):
        for file, job in waiting.items():
            penalty, window = job.parameters.get("penalty", 0), job.parameters.get("window", 5)
            with (tmp_path / "visits").open("a") as visited:
                print(penalty, window, file=visited)
            file.write_text(
                "name,label,unit,percent,value,value stderr\n"
                f"edge,The edge,bits a roll,False,{penalty},0.01\n"
                f"streaks,Games with a streak,share of games,True,{window / 100},\n"
                f"fair,,,False,{window},\nverdict,,,False,odd,\n"
            )
        return {}

    def quick(grid=None, *, plot=(), notebook=tmp_path / "study.ipynb", **look):
        if grid is not None:
            (tmp_path / "grid.yml").write_text(grid)
        folders = tmp_path / "grid.yml", tmp_path / "out"
        return sweep.sweep(notebook, *folders, Export(**look), plot=plot)[0]

    monkeypatch.setattr(_points, "run", run)
    (tmp_path / "out").mkdir()
    return quick


def test_a_point_is_run_again_after_a_change_of_input_notebook_or_code(
    quick_sweep, visits, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/kept.txt").write_text("in a working copy")
    monkeypatch.setattr(sweep._figures, "draw", lambda *_: None)
    grid, notebook = "note_file: [note.txt, kept.txt]", tmp_path / "study.ipynb"
    changes = [
        (lambda: None, 2),
        (lambda: None, 0),
        (lambda: (tmp_path / "note.txt").write_text("other"), 1),
        (lambda: (tmp_path / "data/kept.txt").write_text("other"), 1),
        (lambda: notebook.write_text(notebook.read_text().replace("5000", "4000")), 2),
        (lambda: monkeypatch.setattr(_points.digest, "library", lambda: "other weights"), 2),
    ]
    for change, points in changes:
        before = len(visits())
        change()
        quick_sweep(grid)
        assert len(visits()) - before == points


def test_a_point_is_run_again_after_a_change_in_a_folder_that_it_names(
    quick_sweep, visits, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sweep._figures, "draw", lambda *_: None)
    notebook = tmp_path / "study.ipynb"
    text = notebook.read_text().replace("note_file", "real_games")
    notebook.write_text(text.replace("# any", "# a folder"))
    (tmp_path / "ours").mkdir()
    for games, points in [("3", 1), ("3", 1), ("4", 2)]:
        (tmp_path / "ours/lengths.csv").write_text(games)
        quick_sweep("real_games: ours")
        assert len(visits()) == points


def test_a_value_that_happens_to_name_the_sweeps_own_folder_is_no_input(
    quick_sweep, visits, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sweep._figures, "draw", lambda *_: None)
    quick_sweep("note_file: out")
    quick_sweep("note_file: out")
    assert len(visits()) == 1


def words_in(svg):
    return " ".join(" ".join(ElementTree.parse(svg).getroot().itertext()).split())


def test_a_figure_has_its_label_unit_fixed_settings_and_data(quick_sweep, tmp_path):
    out = tmp_path / "out"
    quick_sweep("penalty: 0.3, 0.1\nwindow: 2, 8\nnote_file: note.txt", formats="svg")
    words = words_in(out / "streaks.svg")
    for wanted in ("Games with a streak", "share of games", "8%", "window 8", "note file note.txt"):
        assert wanted in words
    assert tmp_path.name not in words
    assert (out / "edge.csv").read_text().splitlines()[:3] == [
        "penalty,window,edge,edge stderr",
        "0.3,2,0.3,0.01",
        "0.3,8,0.3,0.01",
    ]
    assert {file.stem for file in out.glob("*.svg")} == {"edge", "streaks", "fair"}


def test_a_figure_takes_the_look_that_was_asked_for(quick_sweep, tmp_path):
    quick_sweep(formats="svg", style="paper", titles=False, colours="fair=#123456")
    assert "The edge" not in words_in(tmp_path / "out/edge.svg")
    assert "window 5" not in words_in(tmp_path / "out/edge.svg")
    assert "Serif" in (tmp_path / "out/edge.svg").read_text()
    assert "#123456" in (tmp_path / "out/fair.svg").read_text()


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ("penalty: 0.1, 0.3, 7\nwindow: 2, 3, 99", "window 2"),  # points out of range
        ("pips: [[1, 2], [3, 4]]\nfast: yes, no", "pips 3 4"),
        ("cards: [{6: 1}, {8: 2}]", "cards {8: 2}"),
        ("penalty: 0.1, 0.1\nfast: yes, no\nwindow: 2, 3", "fast no"),
    ],
)
def test_any_kind_of_parameter_can_be_swept_and_drawn(quick_sweep, tmp_path, grid, words):
    notebook = nbformat.read(tmp_path / "study.ipynb", 4)
    notebook.cells[1].source += "\npips = [5]\nfast = True\ncards = {6: 2}"
    nbformat.write(notebook, tmp_path / "study.ipynb")
    quick_sweep(grid, formats="svg", plot=["edge:streaks"])
    assert words in words_in(tmp_path / "out/edge.svg")


def test_a_colour_for_the_sweeps_dice_is_that_of_its_marks(quick_sweep, tmp_path):
    essay, look = places.notebook("02"), {"formats": "svg", "colours": "balanced=#123456"}
    quick_sweep("penalty: 0.1, 0.3", notebook=essay, plot=["edge:streaks"], **look)
    for name in ("edge", "edge_and_streaks"):
        assert "#123456" in (tmp_path / f"out/{name}.svg").read_text()


def test_one_headline_is_drawn_against_another_with_its_points_labelled(quick_sweep, tmp_path):
    quick_sweep("penalty: 0.1, 0.3\nwindow: 2, 8", formats="svg", plot=["Edge:streaks"])
    words = words_in(tmp_path / "out/edge_and_streaks.svg")
    assert words.count("penalty 0.1") == words.count("penalty 0.3") == 2
    assert "window 8" in words
    assert "Games with a streak (share of games, %)" in words
    assert pd.read_csv(tmp_path / "out/edge_and_streaks.csv").streaks.tolist() == [0.02, 0.08] * 2


@pytest.mark.parametrize(
    ("typed", "message"),
    [("edge", "takes two headlines"), ("edge:edge", "takes two"), ("edge:streak", "`streaks`")],
)
def test_a_bad_pair_to_plot_says_why(quick_sweep, typed, message):
    with pytest.raises(ValueError, match=message):
        quick_sweep(plot=[typed])


def test_a_released_sweeps_folder_is_resumed_and_its_results_are_kept(quick_sweep, tmp_path):
    """The sample is a sweep of essay 02 over two penalties, without its plots."""
    sample, out = places.HOME / "tests/samples/sweep", tmp_path / "out"
    shutil.copytree(sample, out, dirs_exist_ok=True)
    grid = json.dumps(json.loads((sample / "catan-sweep.json").read_text())["grid"])
    assert quick_sweep(grid, notebook=places.notebook("02")).penalty.tolist() == [0, 0.34]
    for name in ("results.csv", "catan-sweep.json"):
        assert (out / "earlier/catan-sweep-1" / name).read_bytes() == (sample / name).read_bytes()
    assert len(list(out.glob("points/*.csv"))) == 4


@pytest.mark.parametrize("name", ["results.csv", "edge.png", "catan-sweep.json"])
def test_a_sweep_keeps_the_readers_own_file(quick_sweep, tmp_path, name):
    mine = tmp_path / "out" / name
    mine.write_text('{"files": []}')
    for _ in range(2):  # the first attempt must not make the file look like ours
        with pytest.raises(ValueError, match=f"{name} is not from an earlier `catan sweep`"):
            quick_sweep()
    assert mine.read_text() == '{"files": []}'
    mine.unlink()
    assert quick_sweep().edge.map(float).tolist() == [0.1, 0.2, 0.3]


@pytest.mark.parametrize("recorded", [True, False])
def test_a_sweep_replaces_its_own_files_even_from_before_records(quick_sweep, tmp_path, recorded):
    quick_sweep()
    if not recorded:  # nor had figures their data then
        for name in ("edge", "streaks", "fair"):
            (tmp_path / f"out/{name}.csv").unlink()
        (tmp_path / "out/catan-sweep.json").unlink()
    (tmp_path / "out/photo.png").write_text("mine")
    (tmp_path / "grid.yml").write_text("Penalty: 0,4; 0,5")
    quick_sweep()
    assert pd.read_csv(tmp_path / "out/results.csv").edge.tolist() == [0.4, 0.5]
    assert (tmp_path / "out/photo.png").read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("window: [1,000, 2,000]", "not 20,000"),
        ("window: 10 000", "not 20,000"),
        ("penalty: 0,34", "reads two ways"),
        ("penalty:", "no value for penalty"),
        ("penalti: 0", "did you mean `penalty`"),
    ],
)
def test_a_doubtful_grid_is_refused(quick_sweep, tmp_path, text, message):
    (tmp_path / "grid.yml").write_text(text)
    with pytest.raises(ValueError, match=message):
        quick_sweep()
    assert not list((tmp_path / "out").iterdir())
