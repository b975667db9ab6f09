import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import nbformat
import pandas as pd
import psutil
import pytest

import catan_kit
import catan_lib
from benchmarks import served
from catan_kit.run import _points, sweep
from catan_lib import dice

BIN = Path(sys.executable).parent
CELLS = [
    "import os, pathlib, time\nfrom catan_lib import dice\nfrom catan_kit.essay import begin, headline",
    'penalty = 0.34  # [0 to 1]\nwindow = 5  # [0 to 36]\nnote_file = ""  # any',
    'begin("study", globals())\nnote = pathlib.Path(note_file).read_text()',
    'if penalty == 0.2:\n    pathlib.Path(os.environ["VISITS"] + ".pid").write_text(str(os.getppid()))',
    'with open(os.environ["VISITS"], "a") as visits:\n    print(penalty, window, file=visits)',
    'while penalty == 0.2 and os.path.exists(os.environ["VISITS"] + ".hold"):\n    time.sleep(0.1)',
    "found = dice.edge(dice.Balanced(penalty=penalty, window=window), games=5000)",
    "headline(edge=found.estimates.edge, note=len(note))",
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


def until(condition, running):
    while not condition():
        assert running.poll() is None
        time.sleep(0.1)


def assert_the_librarys_numbers(file):
    results = pd.read_csv(file)
    expected = [
        f"{dice.edge(dice.Balanced(penalty=p), games=5000).edge:.8g}" for p in (0.1, 0.2, 0.3)
    ]
    assert results.edge.tolist() == pytest.approx(list(map(float, expected)), abs=1e-15)
    assert results.note.tolist() == [4] * 3


def test_an_interrupted_serial_sweep_resumes_but_not_after_a_change(catan, visits, tmp_path):
    (tmp_path / "visits.hold").touch()
    with subprocess.Popen([BIN / "catan", *SWEEP, "out", "--jobs=1"], cwd=tmp_path) as running:
        until(lambda: len(visits()) == 2, running)
        running.send_signal(signal.SIGINT)
        assert running.wait() == 1
    (tmp_path / "visits.hold").unlink()

    assert catan(*SWEEP, "out").returncode == 0
    assert sorted(visits()) == ["0.1 5", "0.2 5", "0.2 5", "0.3 5"]
    assert_the_librarys_numbers(tmp_path / "out/results.csv")
    assert (tmp_path / "out/edge.png").exists()

    (tmp_path / "grid.yml").write_text("penalty: 0.1\nnote_file: note.txt")
    catan(*SWEEP, "out")
    assert len(visits()) == 4
    (tmp_path / "note.txt").write_text("other input")
    catan(*SWEEP, "out")
    (tmp_path / "study.ipynb").write_text(
        (tmp_path / "study.ipynb").read_text().replace("5000", "4000")
    )
    catan(*SWEEP, "out")
    assert len(visits()) == 6


def test_a_bad_point_is_reported_and_the_others_finish(catan, visits, tmp_path):
    (tmp_path / "grid.yml").write_text("penalty: [0, 1, 2]\nwindow: 20\nnote_file: note.txt")
    ran = catan(*SWEEP, "out")
    assert ran.returncode == 1
    assert "2 of 3 points failed" in ran.stderr
    results = pd.read_csv(tmp_path / "out/results.csv")
    assert results.edge.notna().tolist() == [True, False, False]
    assert "no total any weight" in results.error[1]
    assert "from 0 to 1" in results.error[2]


def test_a_cluster_gives_the_same_numbers_when_a_worker_is_stopped(visits, tmp_path):
    port = served.free_port()
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def start(*command, cwd):
            cwd.mkdir(exist_ok=True)
            process = stack.enter_context(
                subprocess.Popen(command, cwd=cwd, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        local = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
        served.wait_for(
            port,
            start(BIN / "dask", "scheduler", f"--port={port}", *local, cwd=tmp_path / "scheduler"),
        )
        workers = [
            start(
                BIN / "dask",
                "worker",
                address,
                "--nthreads=1",
                "--no-nanny",
                *local,
                cwd=tmp_path / name,
            )
            for name in ("one", "two")
        ]
        (tmp_path / "visits.hold").touch()
        running = start(BIN / "catan", *SWEEP, "out", "--scheduler", address, cwd=tmp_path)
        until(lambda: "0.2 5" in visits(), running)
        (tmp_path / "note.txt").unlink()  # the workers must not need our disk
        busy = int((tmp_path / "visits.pid").read_text())
        assert busy in [worker.pid for worker in workers]
        os.kill(busy, signal.SIGKILL)
        until(lambda: visits().count("0.2 5") == 2, running)
        (tmp_path / "visits.hold").unlink()
        assert running.wait() == 0
    assert_the_librarys_numbers(tmp_path / "out/results.csv")


def test_a_killed_sweep_takes_its_workers_and_kernels_with_it(visits, tmp_path):
    (tmp_path / "grid.yml").write_text("penalty: 0.2\nnote_file: note.txt")
    (tmp_path / "visits.hold").touch()
    with subprocess.Popen([BIN / "catan", *SWEEP, "out"], cwd=tmp_path) as running:
        until(visits, running)
        started = psutil.Process(running.pid).children(recursive=True)
        assert any("ipykernel_launcher" in process.cmdline() for process in started)
        running.kill()

    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    deadline = time.monotonic() + 30
    while any(map(alive, started)) and time.monotonic() < deadline:
        time.sleep(0.1)
    survivors = list(filter(alive, started))
    for process in survivors:
        process.kill()
    assert not survivors


@pytest.fixture
def quick_sweep(visits, tmp_path, monkeypatch):
    """Sweeps into `out` in this process, with a stand-in for running the notebook."""

    def run(waiting, scheduler, jobs):
        for file, job in waiting.items():
            file.write_text(f"edge\n{job.parameters['penalty']}\n")
        return {}

    monkeypatch.setattr(_points, "run", run)
    (tmp_path / "out").mkdir()
    return lambda: sweep.sweep(
        tmp_path / "study.ipynb", tmp_path / "grid.yml", tmp_path / "out", None, None
    )


@pytest.mark.parametrize("name", ["results.csv", "edge.png", "catan-sweep.json"])
def test_a_sweep_keeps_the_readers_own_file(quick_sweep, tmp_path, name):
    mine = tmp_path / "out" / name
    mine.write_text('{"files": []}')
    for _ in range(2):  # the first attempt must not make the file look like ours
        with pytest.raises(ValueError, match=f"{name} is not from an earlier `catan sweep`"):
            quick_sweep()
    assert mine.read_text() == '{"files": []}'
    mine.unlink()
    assert quick_sweep().edge.tolist() == [0.1, 0.2, 0.3]


@pytest.mark.parametrize("recorded", [True, False])
def test_a_sweep_replaces_its_own_files_even_from_before_records(quick_sweep, tmp_path, recorded):
    quick_sweep()
    if not recorded:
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


@pytest.mark.parametrize("package", [catan_lib, catan_kit])
def test_the_digest_covers_both_packages(package, tmp_path, monkeypatch):
    monkeypatch.setattr(package, "__path__", [str(tmp_path)])
    before = _points.code_digest()
    (tmp_path / "new.py").write_text("changed = True")
    assert _points.code_digest() != before
