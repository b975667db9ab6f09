"""`catan run`: one run's notebook, page, figures, tables and record, in a folder of the reader's."""

import json
import platform
import tempfile
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat

from catan_kit.run import page
from catan_kit.run.parameters import RECORD, Export, declared
from catan_kit.run.runner import execute, uninterrupted

_VERSIONED = ("catan-lib", "numpy", "scipy", "pandas", "numba", "matplotlib", "papermill")


def rerun(path: Path, parameters: Mapping[str, Any], out: Path, export: Export) -> Path:
    """Run the notebook, and return its page. `out` changes only if the whole run succeeds."""
    defaults = {name: p.default for name, p in declared(path).items()}
    changed = {name: value for name, value in parameters.items() if value != defaults[name]}
    record, earlier = out / f"{path.stem}.json", _earlier_files(out / f"{path.stem}.json")
    taken = [out / f"{path.stem}{suffix}" for suffix in (".ipynb", ".html", ".json")]
    if not earlier:
        taken += out.glob(f"figures/{path.stem}/*")
    _refuse_to_overwrite(taken, earlier)

    # Beside its destination, so that moving a file there is a rename.
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    if not nearest.is_dir():
        raise ValueError(f"{nearest} is a file; --out needs a folder")
    with tempfile.TemporaryDirectory(prefix=".catan-", dir=nearest) as temporary:
        scratch = Path(temporary)
        notebook = execute(path, changed, scratch, export)
        nbformat.write(notebook, scratch / path.name)
        (scratch / f"{path.stem}.html").write_text(
            page.html(notebook, path, changed), encoding="utf-8"
        )
        files = sorted(file.relative_to(scratch) for file in scratch.rglob("*") if file.is_file())
        facts = {
            RECORD: 1,
            "notebook": path.stem,
            "parameters": {name: v for name, v in (defaults | changed).items() if v is not None},
            "export": asdict(export),
            "versions": {"python": platform.python_version()} | {p: version(p) for p in _VERSIONED},
            "files": [file.as_posix() for file in files],
        }
        (scratch / record.name).write_text(json.dumps(facts, indent=2) + "\n", encoding="utf-8")
        _refuse_to_overwrite([out / file for file in files], earlier)
        with uninterrupted():
            for file in (*files, Path(record.name)):
                (out / file).parent.mkdir(parents=True, exist_ok=True)
                (scratch / file).replace(out / file)
            for stale in earlier - {record, *(out / file for file in files)}:
                stale.unlink(missing_ok=True)
    return out / f"{path.stem}.html"


def _earlier_files(record: Path) -> set[Path]:
    """What the last run in this folder wrote, which is all that the next may replace."""
    try:
        listed = {record.parent / name for name in json.loads(record.read_bytes())["files"]}
    except (OSError, ValueError, KeyError, TypeError):
        return set()
    home = record.parent.resolve()
    return {record, *(file for file in listed if file.resolve().is_relative_to(home))}


def _refuse_to_overwrite(files: list[Path], earlier: set[Path]) -> None:
    for file in files:
        if file.exists() and file not in earlier:
            raise ValueError(f"{file} is not from an earlier `catan run`; choose another --out")
