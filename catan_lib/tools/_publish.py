"""What `make` runs: execute a notebook of the clone, and replace its committed outputs.

Usage: python -m catan_lib.tools._publish NOTEBOOK [FORMATS]
"""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat

from catan_lib._checks import items
from catan_lib.tools._runner import Export, RunError, execute, uninterrupted


def publish(path: Path, formats: tuple[str, ...] = ()) -> None:
    """Nothing is replaced unless the whole notebook runs."""
    root = path.parents[1]
    (root / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root / "build") as temporary:
        scratch = Path(temporary)
        notebook = execute(path, {}, scratch, Export(formats=tuple({"png", *formats})))
        nbformat.write(notebook, scratch / path.name)
        for table in scratch.glob("tables/*/*"):
            if table.suffix != ".csv":
                table.unlink()
        with uninterrupted():
            for kind, home in (("figures", root / "figures"), ("tables", root / "data/results")):
                for old in (home / path.stem).glob("*"):
                    if old.suffix in (".png", ".csv"):
                        old.unlink()
                if (made := scratch / kind / path.stem).is_dir():
                    shutil.copytree(made, home / path.stem, dirs_exist_ok=True)
            (scratch / path.name).replace(path)


if __name__ == "__main__":
    try:
        publish(Path(sys.argv[1]).resolve(), tuple(items(" ".join(sys.argv[2:]).lower())))
    except RunError as error:
        sys.exit(str(error))
