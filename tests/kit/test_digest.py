"""The digest that tells `make` and sweeps when their results are out of date."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from waiting import PATIENCE

import catan_kit
import catan_lib
from catan_kit import digest, places

WEIGHTS = next((places.HOME / "catan_lib").rglob("weights.csv")).relative_to(places.HOME)


@pytest.fixture
def clone(tmp_path):
    for part in ("catan_lib", "catan_kit", "data/boards"):
        shutil.copytree(
            places.HOME / part, tmp_path / part, ignore=shutil.ignore_patterns("__pycache__")
        )
    (tmp_path / "data/results").mkdir()
    return tmp_path


@pytest.mark.parametrize(
    ("file", "library", "project"),
    [
        (WEIGHTS, True, True),
        ("catan_lib/rules.py", True, True),
        ("catan_kit/cli.py", False, True),
        ("data/boards/beginner.txt", False, True),
        ("data/results/headline.csv", False, False),
        ("data/boards/.DS_Store", False, False),
    ],
)
def test_a_digest_changes_with_what_results_come_from(clone, monkeypatch, file, library, project):
    before = digest.library(), digest.project()
    for package in (catan_lib, catan_kit):
        monkeypatch.setattr(package, "__path__", [str(clone / package.__name__)])
    monkeypatch.setattr(places, "HOME", clone)
    for other in (WEIGHTS, "catan_lib/rules.py"):  # as git checks them out on Windows
        (clone / other).write_bytes((clone / other).read_bytes().replace(b"\n", b"\r\n"))
    assert digest.library() == before[0]

    before = digest.library(), digest.project()
    with (clone / file).open("a") as opened:
        opened.write("0")
    assert (digest.library() != before[0], digest.project() != before[1]) == (library, project)


@pytest.mark.skipif(not shutil.which("make"), reason="there is no make")
def test_make_executes_an_essay_again_after_a_change_of_weights_and_only_then(clone):
    shutil.copy(places.HOME / "Makefile", clone)
    (clone / "catan_kit/run/publish.py").write_text("")  # a stand-in for running the essay
    (clone / "notebooks").mkdir()
    for name in ("notebooks/01_essay.ipynb", "uv.lock"):
        (clone / name).touch()

    def executes():
        command = ["make", f"BIN={Path(sys.executable).parent}", "READY="]
        environment = os.environ | {"MAKEFLAGS": "", "PYTHONPATH": str(clone)}
        said = subprocess.check_output(command, cwd=clone, env=environment, timeout=PATIENCE)
        return b"executing" in said

    assert [executes(), executes()] == [True, False]
    (clone / WEIGHTS).write_text("other weights")
    assert [executes(), executes()] == [True, False]
