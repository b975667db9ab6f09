"""`catan run`: one run's notebook, page, figures, tables and record, in a folder of the reader's."""

import platform
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat

from catan_kit.run import page
from catan_kit.run.output import Destination, recorded_files, write_record
from catan_kit.run.parameters import RECORD, Export, declared
from catan_kit.run.runner import execute

_VERSIONED = ("catan-lib", "numpy", "scipy", "pandas", "numba", "matplotlib", "papermill")


def rerun(path: Path, parameters: Mapping[str, Any], out: Path, export: Export) -> Path:
    """Run the notebook, and return its page. `out` changes only if the whole run succeeds."""
    defaults = {name: parameter.default for name, parameter in declared(path).items()}
    changed = {name: value for name, value in parameters.items() if value != defaults[name]}
    page_name, record_name = f"{path.stem}.html", f"{path.stem}.json"

    # Refuse now what we can foresee, so that the reader does not wait for the run to hear it.
    destination = Destination(out, "run", recorded_files(out / record_name, RECORD))
    destination.check([out / path.name, out / page_name, out / record_name])
    if not destination.earlier:
        destination.check((out / "figures" / path.stem).glob("*"))

    with destination.staged() as scratch:
        notebook = execute(path, changed, scratch, export)
        nbformat.write(notebook, scratch / path.name)
        page.write(notebook, path, changed, scratch)
        write_record(scratch / record_name, _facts(path, defaults | changed, export))
    return out / page_name


def _facts(path: Path, parameters: Mapping[str, Any], export: Export) -> dict[str, Any]:
    """What it takes to repeat a run."""
    libraries = {name: version(name) for name in _VERSIONED}
    return {
        RECORD: 1,
        "notebook": path.stem,
        "parameters": {name: value for name, value in parameters.items() if value is not None},
        "export": asdict(export),
        "versions": {"python": platform.python_version(), **libraries},
    }
