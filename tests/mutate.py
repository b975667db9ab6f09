"""Prove that nbval bites: in a scratch copy, change one rule at a time and run nbval alone."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
# What is changed, in which file, from what, to what, and the notebook that must notice.
CHANGES = [
    ("a city's cost", "rules.py", '"grain": 2, "ore": 3', '"grain": 2, "ore": 2', "07"),
    ("a card count", "rules.py", '"knight": 14', '"knight": 13', "03"),
    (
        "the recency penalty",
        "dice/balanced.py",
        "penalty: float = 0.34",
        "penalty: float = 0.33",
        "02",
    ),
    ("the reshuffle point", "dice/balanced.py", "below: int = 13", "below: int = 14", "02"),
    (
        "a harbor's ratio",
        "rules.py",
        "RESOURCE_HARBOR_RATIO = 2",
        "RESOURCE_HARBOR_RATIO = 3",
        "06",
    ),
]


def nbval_passes(number, file="rules.py", old="", new=""):
    with tempfile.TemporaryDirectory() as scratch:
        for folder in ("catan_lib", "catan_kit", "notebooks", "data"):
            shutil.copytree(ROOT / folder, Path(scratch, folder))
        source = Path(scratch, "catan_lib", file)
        assert old in source.read_text(), f"{old!r} is no longer in {file}"
        source.write_text(source.read_text().replace(old, new))
        notebook = next(Path(scratch, "notebooks").glob(f"{number}_*.ipynb"))
        command = [
            sys.executable,
            "-m",
            "pytest",
            "-xq",
            "--nbval",
            "--nbval-current-env",
            notebook,
        ]
        # Any edit puts the long runs out of date. Checked, they still stand unless it changes them.
        environment = os.environ | {"PYTHONPATH": scratch, "CATAN_EXPERIMENTS": "check"}
        run = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, text=True)
        assert run.returncode in (0, 1), run.stdout
        return run.returncode == 0


if __name__ == "__main__":
    for number in sorted({change[-1] for change in CHANGES}):
        assert nbval_passes(number), f"notebook {number} fails with nothing changed"
    print("with nothing changed, nbval passes", flush=True)
    missed = 0
    for name, *edit, number in CHANGES:
        missed += (passes := nbval_passes(number, *edit))
        print(f"{name}: {'MISSED' if passes else 'caught'} by notebook {number}", flush=True)
    sys.exit(missed)
