"""Execute a notebook with papermill, and return it in a form that repeats byte for byte."""

import json
import logging
import os
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from tqdm import tqdm

from catan_kit.run.parameters import Export

Notebook = Any
_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def execute(
    path: Path,
    parameters: Mapping[str, Any],
    folder: Path,
    export: Export,
    *,
    progress: bool = True,
    experiments: str = "",
) -> Notebook:
    """Run the notebook, which writes its `figures` and `tables` under `folder`.

    `experiments` says what becomes of its kept results; `essay.experiment`'s module lists the ways.
    A failure is a ValueError whose one line says in which cell, and why.
    """
    notebook = _prepared(path, parameters)
    watched = progress and sys.stderr.isatty()
    environment = {
        **os.environ,
        "CATAN_NOTEBOOK": str(path),
        "CATAN_OUT": str(folder.resolve()),
        "CATAN_FORMAT": ",".join(export.formats),
        "CATAN_STYLE": export.style,
        "CATAN_COLOURS": json.dumps(export.colours),
        "CATAN_TITLES": "on" if export.titles else "off",
        "CATAN_EXPERIMENTS": experiments,
        "CATAN_TERMINAL": os.ttyname(2) if watched and os.name == "posix" else "",
    }
    bar = tqdm(
        desc=path.stem,
        total=sum(cell.cell_type == "code" for cell in notebook.cells) - bool(parameters),
        disable=not watched,
        leave=False,
        bar_format="{desc} {percentage:3.0f}%|{bar:30}| cell {n} of {total}",
    )
    place = "at its start"

    def starting(cell: Any, cell_index: int) -> None:
        nonlocal place
        if "injected-parameters" not in cell.metadata.tags:
            bar.n += 1
            bar.refresh()
            first_line = cell.source.strip().splitlines()[0]
            place = f"in code cell {bar.n} (`{first_line[:50]}`)"

    # A failure is told in one line below. After Ctrl-C these would also log the kernel's end.
    for logger in ("papermill", "traitlets", "asyncio"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        with bar:
            executed = papermill.execute_notebook(
                notebook,
                output_path=None,
                progress_bar=False,
                coalesce_streams=True,  # or timing would decide where printed text is split
                kernel_manager_class=_own_kernel(environment),
                on_cell_execute=starting,
            )
    except papermill.PapermillExecutionError as error:
        kind = "" if error.ename == "ValueError" else f"{error.ename}: "
        why = " ".join(error.evalue.split())
        raise ValueError(f"{path.stem} failed {place}: {kind}{why}") from None
    except RuntimeError as error:
        if not isinstance(error, DeadKernelError) and "Kernel died" not in str(error):
            raise
        why = "its kernel crashed or was killed, as happens when memory runs out"
        raise ValueError(f"{path.stem} failed {place}: {why}") from None
    except KeyboardInterrupt:
        raise ValueError(f"{path.stem} was interrupted {place}") from None
    return _tidy(executed)


def _prepared(path: Path, parameters: Mapping[str, Any]) -> Notebook:
    """The notebook as papermill expects it, with these parameters and none of an earlier run."""
    notebook = nbformat.read(path, as_version=4)
    cells = [c for c in notebook.cells if "injected-parameters" not in c.metadata.get("tags", ())]
    if parameters:
        # papermill would write this cell too, but it makes text of a tuple and of a dict's keys.
        lines = ["# Parameters", *(f"{name} = {value!r}" for name, value in parameters.items())]
        injected = nbformat.v4.new_code_cell("\n".join(lines))
        injected.metadata.tags = ["injected-parameters"]
        is_tagged = ["parameters" in cell.metadata.get("tags", ()) for cell in cells]
        cells.insert(is_tagged.index(True) + 1, injected)
    for cell in cells:
        cell.metadata.update(tags=cell.metadata.get("tags", []), papermill={})
    metadata = nbformat.from_dict({"kernelspec": _KERNEL, "papermill": {}})
    notebook.update(cells=cells, metadata=metadata, nbformat_minor=nbformat.v4.nbformat_minor)
    return notebook


def _own_kernel(environment: Mapping[str, str]) -> type[AsyncKernelManager]:
    """Starts this interpreter in `environment`, whatever kernels the user has registered."""

    class OwnKernel(AsyncKernelManager):
        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            self.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
            # Standard error carries only the kernel's own log; cells' output is in the notebook.
            with tempfile.TemporaryFile() as log:
                await super().start_kernel(**options, env=environment, stderr=log)

    return OwnKernel


def _tidy(notebook: Notebook) -> Notebook:
    """Drop times and versions, fold the code that is tagged so, and end where it stopped."""
    notebook.metadata = nbformat.from_dict(
        {"kernelspec": _KERNEL, "language_info": {"name": "python", "pygments_lexer": "ipython3"}}
    )
    for index, cell in enumerate(notebook.cells):
        tags = cell.metadata.get("tags", [])
        # nbval sees only the placeholder there. It compares the copy that `essay.answer` leaves.
        kinds = [out.get("metadata", {}).get("answer") for out in cell.get("outputs", ())]
        if "reserved" in kinds and "nbval-ignore-output" not in tags:
            tags.append("nbval-ignore-output")
        cell.metadata = {"tags": tags} if tags else {}
        if {"hide-input", "remove-input"} & set(tags):  # so that JupyterLab folds it too
            cell.metadata["jupyter"] = {"source_hidden": True}
        cell.id = f"cell-{index}"
        for output in cell.get("outputs", ()):
            if output.output_type == "error":  # essay.stop
                cell.outputs.remove(output)
                del notebook.cells[index + 1 :]
    return notebook
