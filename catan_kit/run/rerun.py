"""`catan run`: one run's notebook, page, figures, tables and record, in a folder of the reader's."""

import platform
from collections.abc import Mapping
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat

from catan_kit.run import page
from catan_kit.run.output import Destination, recorded_files
from catan_kit.run.parameters import RECORD, Export, declared
from catan_kit.run.runner import execute

_VERSIONED = ("catan-lib", "numpy", "scipy", "pandas", "numba", "matplotlib", "papermill")


def rerun(
    path: Path, parameters: Mapping[str, Any], out: Path, export: Export, *, fresh: bool = False
) -> tuple[Path, Path | None]:
    """Run the notebook. Return its page, and where an earlier run was moved to, if one was.

    `out` changes only if the whole run succeeds. With `fresh`, no kept result is used.
    """
    defaults = {name: parameter.default for name, parameter in declared(path).items()}
    changed = {name: value for name, value in parameters.items() if value != defaults[name]}
    page_name, record_name = f"{path.stem}.html", f"{path.stem}.json"

    # Refuse now what we can foresee, so that the reader does not wait for the run to hear it.
    destination = Destination(out, "run", recorded_files(out / record_name, RECORD))
    destination.check([out / path.name, out / page_name, out / record_name])
    if not destination.earlier:
        destination.check((out / "figures" / path.stem).glob("*"))

    with destination.staged() as scratch:
        notebook = execute(path, changed, scratch, export, experiments="fresh" if fresh else "")
        nbformat.write(notebook, scratch / path.name)
        page.write(notebook, path, changed, scratch)
        aside = destination.finish(scratch, record_name, _facts(path, defaults | changed, export))
    return out / page_name, aside


def _facts(path: Path, parameters: Mapping[str, Any], export: Export) -> dict[str, Any]:
    """What it takes to repeat a run."""
    libraries = {name: version(name) for name in _VERSIONED}
    known = declared(path)
    written = {
        name: repr(value) if known[name].is_structured and not isinstance(value, str) else value
        for name, value in parameters.items()
        if value is not None
    }
    return {
        RECORD: 1,
        "notebook": path.stem,
        "parameters": written,
        "export": asdict(export),
        "versions": {"python": platform.python_version(), **libraries},
    }
