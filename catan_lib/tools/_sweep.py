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

from catan_lib import plots
from catan_lib._checks import items, whole
from catan_lib.simulation import Estimate
from catan_lib.tools import _parameters, _places, _tables
from catan_lib.tools._runner import execute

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
    data = (
        path
        for path in _places.HOME.glob("data/*/*")
        if path.parent.name not in ("results", "sweeps")
    )
    files = sorted(Path(__file__).parents[1].rglob("*.py")) + sorted(filter(Path.is_file, data))
    return hashlib.sha256(
        b"".join(map(Path.read_bytes, files)) + version("numpy").encode()
    ).hexdigest()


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
        execute(folder / job.name, parameters, folder, _parameters.Export(), progress=False)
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
    declared, axes = _parameters.declared(path), {}
    for name, values in _parameters.read_mapping(grid).items():
        if name not in declared:
            raise _places.unknown("parameter", name, declared)
        is_text = isinstance(declared[name].default, str | list) and not isinstance(values, list)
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
                '--scheduler needs Dask: pip install ".[cluster]" in a clone'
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
    saved: dict[int, Path] = {}
    errors: dict[int, str] = {}
    waiting: dict[Path, Job] = {}
    for n, row in enumerate(rows):
        try:
            row |= _parameters.checked(path, _parameters.files_beside(grid, row))
        except ValueError as error:
            errors[n] = str(error)
            continue
        files = {
            k: Path(v).read_bytes()
            for k, v in row.items()
            if k.endswith("_file") and Path(v).is_file()
        }
        job = Job(path.name, notebook, dict(row), files, code)
        saved[n] = out / "points" / f"{job.key()}.csv"
        if not saved[n].exists():
            waiting[saved[n]] = job
    (out / "points").mkdir(parents=True, exist_ok=True)

    failures = {}
    with _executor(scheduler, jobs) as executor:
        futures = {executor.submit(work, job): file for file, job in waiting.items()}
        for future in tqdm(
            as_completed(futures), "points", len(futures), disable=None, leave=False
        ):
            if problem := future.exception():
                failures[futures[future]] = str(problem) or type(problem).__name__
            else:
                _replace(futures[future], future.result())

    for n, row in enumerate(rows):
        if n in errors or saved[n] in failures:
            row["error"] = errors.get(n) or failures[saved[n]]
        else:
            numbers = pd.read_csv(saved[n]).iloc[0]
            row |= {
                f"{name} (result)" if name in axes else str(name): x for name, x in numbers.items()
            }
    results = pd.DataFrame(rows)
    results = results.reindex(columns=[*results.columns.drop("error", errors="ignore"), "error"])
    _replace(out / "results.csv", _tables.as_csv(results))
    _plot(
        results[results.error.isna()],
        [name for name in axes if len(axes[name]) > 1] or list(axes),
        list(axes),
        out,
    )
    return results


def _replace(file: Path, text: str) -> None:
    file.with_suffix(".part").write_text(text, encoding="utf-8")
    file.with_suffix(".part").replace(file)


def _plot(results: pd.DataFrame, varied: list[str], given: list[str], out: Path) -> None:
    """Each number against the first parameter, with a line for the second and a panel for the rest."""
    plots.use()
    results = results.infer_objects()
    numbers = [
        c
        for c in results.select_dtypes("number")
        if c not in (*given, "error") and not str(c).endswith(" stderr")
    ]

    def labels(names: list[str]) -> "pd.Series[str]":
        return results.astype(object).apply(
            lambda row: ", ".join(f"{name} {row[name]}" for name in names), axis=1
        )

    for number in numbers if len(results) and varied else ():
        errors = results.get(f"{number} stderr", results[number] * 0).fillna(0)
        values = pd.Series(list(map(Estimate, results[number], errors)), results.index)
        points = results.assign(value=values, line=labels(varied[1:2]))
        panels = {
            str(name): rows.pivot_table("value", varied[0], "line", "first")
            for name, rows in list(points.groupby(labels(varied[2:]), sort=False))[:12]
        }
        drawn = plots.grid(
            plots.lines,
            panels,
            columns=1,
            share="x",
            title=f"{number} over the grid",
            unit=str(number),
        )
        plots.save(drawn, out / f"{number}.png")
