"""`catan sweep`: a notebook's headline numbers over a grid of parameters, here or on a cluster."""

import hashlib
import json
import math
import multiprocessing
import tempfile
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

import nbformat
import pandas as pd
from tqdm import tqdm

from catan_kit import places, plots
from catan_kit.essay import tables
from catan_kit.run.parameters import Export, checked, declared, files_beside, files_in, read_mapping
from catan_kit.run.runner import execute
from catan_lib.checks import whole
from catan_lib.simulation import Estimate
from catan_lib.typed import items

MAX_POINTS = 100_000


@dataclass(frozen=True)
class Job:
    """All that a worker needs, since it may not share our disk."""

    name: str
    notebook: str
    parameters: dict[str, Any]
    files: dict[str, bytes]
    code: str

    def key(self) -> str:
        files = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        facts = json.dumps([self.notebook, self.parameters, files, self.code], sort_keys=True)
        return hashlib.sha256(facts.encode()).hexdigest()[:24]


def code_digest() -> str:
    """Changes with the library, its input data, or numpy's random numbers."""
    data = [p for p in places.HOME.glob("data/*/*") if p.parent.name not in ("results", "sweeps")]
    files = sorted(Path(__file__).parents[1].rglob("*.py")) + sorted(filter(Path.is_file, data))
    everything = b"".join(map(Path.read_bytes, files)) + version("numpy").encode()
    return hashlib.sha256(everything).hexdigest()


def work(job: Job) -> str:
    """One point's headline, as CSV."""
    if job.code != code_digest():
        raise ValueError("this worker has another version of catan_lib or of numpy")
    with tempfile.TemporaryDirectory() as temporary:
        folder, parameters = Path(temporary), dict(job.parameters)
        (folder / job.name).write_text(job.notebook, encoding="utf-8")
        for name, content in job.files.items():
            (copy := folder / name / Path(parameters[name]).name).parent.mkdir()
            copy.write_bytes(content)
            parameters[name] = str(copy)
        execute(folder / job.name, parameters, folder, Export(), progress=False)
        for headline in folder.glob("tables/*/headline.csv"):
            return headline.read_text(encoding="utf-8")
    raise ValueError("the notebook stopped before its headline")


def _up_to_headline(path: Path) -> str:
    """The notebook's code, as far as its last call of `headline`."""
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    while cells and "headline(" not in cells[-1].source:
        cells.pop()
    if not cells:
        raise ValueError(f"{path.name} never calls headline(), so a sweep has nothing to gather")
    for n, cell in enumerate(cells):
        cell.update(outputs=[], execution_count=None, id=f"cell-{n}")
    return str(nbformat.writes(nbformat.v4.new_notebook(cells=cells)))


def _axes(path: Path, grid: Path) -> dict[str, list[Any]]:
    known, axes = declared(path), {}
    for name, values in read_mapping(grid).items():
        if name not in known:
            raise places.unknown("parameter", name, known)
        is_text = isinstance(known[name].default, str | list) and not isinstance(values, list)
        axes[name] = [values] if is_text else items(values)
    whole("the number of points in the grid", math.prod(map(len, axes.values())), 1, MAX_POINTS)
    return axes


@contextmanager
def _executor(scheduler: str | None, jobs: int | None) -> Iterator[Executor]:
    if scheduler:
        try:
            from distributed import Client
        except ImportError:
            raise ValueError(
                '--scheduler needs Dask: in a clone, pip install ".[cluster]"'
            ) from None
        with Client(scheduler, timeout=10) as client:
            yield client.get_executor(pure=False)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield pool
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.kill()  # so that Ctrl-C does not wait for points under way
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def sweep(
    path: Path, grid: Path, out: Path, scheduler: str | None, jobs: int | None
) -> pd.DataFrame:
    """A row for each point, also written to `out`. Points already there are not run again."""
    axes, notebook, code = _axes(path, grid), _up_to_headline(path), code_digest()
    rows = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    saved: list[Path | str] = []  # each point's file, or else what is wrong with its parameters
    waiting: dict[Path, Job] = {}
    for row in rows:
        try:
            row |= checked(path, files_beside(grid, row))
        except ValueError as error:
            saved.append(str(error))
            continue
        files = {name: file.read_bytes() for name, file in files_in(row).items()}
        job = Job(path.name, notebook, dict(row), files, code)
        saved.append(file := out / "points" / f"{job.key()}.csv")
        if not file.exists():
            waiting[file] = job
    (out / "points").mkdir(parents=True, exist_ok=True)

    failures = _run(waiting, scheduler, jobs)
    for row, point in zip(rows, saved, strict=True):
        if isinstance(point, str) or point in failures:
            row["error"] = point if isinstance(point, str) else failures[point]
        else:
            numbers = pd.read_csv(point).rename(columns={name: f"{name} (result)" for name in axes})
            row |= {str(name): number for name, number in numbers.iloc[0].items()}
    results = pd.DataFrame(rows)
    results["error"] = results.pop("error") if "error" in results else None
    _replace(out / "results.csv", tables.as_csv(results))
    if axes and results.error.isna().any():
        _plot(results[results.error.isna()].drop(columns="error").infer_objects(), axes, out)
    return results


def _run(waiting: dict[Path, Job], scheduler: str | None, jobs: int | None) -> dict[Path, str]:
    """Save each point as it finishes, and return the reason for each that failed."""
    failures = {}
    with _executor(scheduler, jobs) as executor:
        files = {executor.submit(work, job): file for file, job in waiting.items()}
        for future in tqdm(as_completed(files), "points", len(files), disable=None, leave=False):
            if problem := future.exception():
                failures[files[future]] = str(problem) or type(problem).__name__
            else:
                _replace(files[future], future.result())
    return failures


def _replace(file: Path, text: str) -> None:
    file.with_suffix(".part").write_text(text, encoding="utf-8")
    file.with_suffix(".part").replace(file)


def _plot(results: pd.DataFrame, axes: dict[str, list[Any]], out: Path) -> None:
    """Each number against the first parameter, with a line for the second and a panel for the rest."""
    plots.use()
    x, *others = [name for name in axes if len(axes[name]) > 1] or axes
    line, panel = (
        [", ".join(f"{name} {results[name][row]}" for name in names) for row in results.index]
        for names in (others[:1], others[1:])
    )
    for name in (
        results.drop(columns=list(axes)).select_dtypes("number").filter(regex="(?<! stderr)$")
    ):
        errors = results.get(f"{name} stderr", 0 * results[name]).fillna(0)
        values = list(map(Estimate, results[name], errors))
        points = pd.DataFrame({x: results[x], "value": values, "line": line})
        groups = list(points.groupby(pd.Series(panel, points.index), sort=False))[:12]
        panels = {str(at): rows.pivot_table("value", x, "line", "first") for at, rows in groups}
        look: Any = {"title": f"{name} over the grid", "unit": name, "columns": 1, "share": "x"}
        plots.save(plots.grid(plots.lines, panels, **look), out / f"{name}.png")
