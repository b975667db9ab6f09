"""The cache of compiled kernels, tried on a copy of the library with two small models added."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import catan_lib
from catan_lib.compiled import kernel

TOY = """
from catan_lib.compiled import kernel
from catan_lib.toy_rules import BONUS

@kernel
def plus_bonus(points):
    return points + BONUS
"""
USE = """
from catan_lib.toy import plus_bonus
print(plus_bonus(1), "loaded" if plus_bonus.stats.cache_hits else "compiled")
"""
ON_A_TERMINAL = "import sys; sys.stderr.isatty = lambda: True\n"


@pytest.fixture
def library(tmp_path):
    copy = tmp_path / "catan_lib"
    shutil.copytree(
        Path(catan_lib.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "toy.py").write_text(TOY)
    (copy / "toy_rules.py").write_text("from catan_lib import toy_facts\nBONUS = toy_facts.BONUS")
    (copy / "toy_facts.py").write_text("BONUS = 2")
    return copy


def python(library, code, **environment):
    environment = os.environ | {"NUMBA_CACHE_DIR": ""} | environment
    command = [sys.executable, "-B", "-c", code]
    return subprocess.run(
        command, cwd=library.parent, env=environment, capture_output=True, text=True, check=True
    )


def test_a_kernel_is_compiled_again_only_when_something_that_it_imports_changes(library):
    first = python(library, ON_A_TERMINAL + USE + "plus_bonus(1.5)")
    assert first.stdout == "3 compiled\n"
    assert first.stderr.count("Compiling") == 1

    (library / "robber.py").write_text("# another model")
    second = python(library, ON_A_TERMINAL + USE)
    assert (second.stdout, second.stderr) == ("3 loaded\n", "")

    (library / "toy_facts.py").write_text("BONUS = 5")
    piped = python(library, USE)
    assert (piped.stdout, piped.stderr) == ("6 compiled\n", "")
    assert len(list(library.glob("__pycache__/toy.*"))) == 2  # one index and one kernel


@pytest.mark.parametrize(("suffix", "kept"), [("nbi", 0), ("nbi", 0.5), ("nbc", 0), ("nbc", 0.5)])
def test_a_kernel_whose_file_is_empty_or_cut_is_compiled_again_and_kept(tmp_path, suffix, kept):
    (tmp_path / "toy.py").write_text("def double(points):\n    return 2 * points")

    def was_loaded():
        double = kernel(runpy.run_path(str(tmp_path / "toy.py"), run_name="catan_lib")["double"])
        assert double(4) == 8
        return bool(double.stats.cache_hits), Path(double.stats.cache_path)

    _, folder = was_loaded()
    (file,) = folder.glob(f"toy.*.{suffix}")
    file.write_bytes(file.read_bytes()[: int(kept * file.stat().st_size)])
    assert [was_loaded()[0], was_loaded()[0]] == [False, True]


def test_kernels_run_with_nowhere_to_keep_them(library):
    # Files where the folders would go stop even root, whom permissions do not.
    (library / "__pycache__").touch()
    (home := library.parent / "home").touch()
    assert python(library, USE, HOME=str(home), XDG_CACHE_HOME=str(home)).stdout == "3 compiled\n"
