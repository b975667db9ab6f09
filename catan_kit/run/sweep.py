"""`catan sweep`: a notebook's headline numbers over a grid of parameters, here or on a cluster."""

import math
import re
from itertools import product
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import nbformat
import pandas as pd

from catan_kit import plots
from catan_kit.essay import tables
from catan_kit.run import _points, parameters
from catan_kit.run.output import Destination, recorded_files, write_record
from catan_lib.checks import at_most
from catan_lib.simulation import Estimate

MAX_POINTS = 100_000
MOST_PANELS = 12
RESULTS, RECORD = "results.csv", "catan-sweep.json"
MARK = "catan_sweep"  # the key that marks the record, and holds its format's version

Axes = dict[str, list[Any]]  # the values that the grid gives each parameter


def sweep(
    path: Path, grid: Path, out: Path, scheduler: str | None, jobs: int | None
) -> pd.DataFrame:
    """A row for each point, also written to `out`. Points already there are not run again."""
    axes, notebook, code = _axes(path, grid), _up_to_headline(path), _points.code_digest()
    facts = {MARK: 1, "notebook": path.stem, "grid": axes}
    _claim(out, facts)

    known = parameters.declared(path)
    rows = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    point_files: dict[int, Path] = {}  # by row, for those whose parameters are in order
    waiting: dict[Path, _points.Job] = {}
    for index, row in enumerate(rows):
        try:
            row |= parameters.converted(parameters.files_beside(grid, row), known)
        except ValueError as error:
            row["error"] = str(error)
            continue
        inputs = {name: file.read_bytes() for name, file in parameters.files_in(row).items()}
        job = _points.Job(path.name, notebook, dict(row), inputs, code)
        point_files[index] = out / "points" / f"{job.key()}.csv"
        if not point_files[index].exists():
            waiting[point_files[index]] = job

    failures = _points.run(waiting, scheduler, jobs)
    for index, file in point_files.items():
        rows[index] |= {"error": failures[file]} if file in failures else _headline(file, axes)
    results = pd.DataFrame(rows)
    results["error"] = results.pop("error") if "error" in results else None  # as the last column

    with _destination(out).staged() as scratch:
        (scratch / RESULTS).write_text(tables.as_csv(results), encoding="utf-8")
        finished = results[results.error.isna()].drop(columns="error").infer_objects()
        if axes and len(finished):
            _plot(finished, axes, scratch)
        write_record(scratch / RECORD, facts)
    return results


def _axes(path: Path, grid: Path) -> Axes:
    axes = parameters.from_grid(grid, path)
    points = math.prod(len(values) for values in axes.values())
    at_most("the number of points in the grid", points, MAX_POINTS)
    return axes


def _up_to_headline(path: Path) -> str:
    """The notebook's code, as far as its last call of `headline`."""
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    while cells and "headline(" not in cells[-1].source:
        cells.pop()
    if not cells:
        raise ValueError(f"{path.name} never calls headline(), so a sweep has nothing to gather")
    for index, cell in enumerate(cells):
        cell.update(outputs=[], execution_count=None, id=f"cell-{index}")
    return str(nbformat.writes(nbformat.v4.new_notebook(cells=cells)))


def _destination(out: Path) -> Destination:
    earlier = recorded_files(out / RECORD, MARK)
    has_points = any(out.glob("points/" + "[0-9a-f]" * 24 + ".csv"))
    if not earlier and has_points and (out / RESULTS).is_file():
        # A sweep by release 0.1.0 left no record. Its plots are named after its columns.
        columns = pd.read_csv(out / RESULTS, nrows=0).columns
        if columns[-1] == "error":
            earlier = frozenset([out / RESULTS, *(out / _plot_name(name) for name in columns)])
    return Destination(out, "sweep", earlier)


def _claim(out: Path, facts: dict[str, Any]) -> None:
    """Refuse a folder whose results are not a sweep's, before anything runs."""
    destination = _destination(out)
    destination.check([out / RESULTS, out / RECORD])
    if not destination.earlier:
        with destination.staged() as scratch:
            write_record(scratch / RECORD, facts)
    (out / "points").mkdir(exist_ok=True)


def _headline(file: Path, axes: Axes) -> dict[str, Any]:
    """A point's numbers, under names that differ from the parameters'."""
    numbers = pd.read_csv(file).iloc[0]
    return {
        f"{name} (result)" if name in axes else str(name): value for name, value in numbers.items()
    }


def _plot_name(column: str) -> str:
    return re.sub(r"[/\\]", "_", column) + ".png"


def _plot(results: pd.DataFrame, axes: Axes, folder: Path) -> None:
    """Each number against the first parameter, with a line for the second and a panel for the rest."""
    plots.use()
    varied = [name for name in axes if len(axes[name]) > 1] or list(axes)
    across, by_line, by_panel = varied[0], varied[1:2], varied[2:]

    def labels(names: list[str]) -> list[str]:
        return [", ".join(f"{n} {results[n][row]}" for n in names) for row in results.index]

    points = pd.DataFrame(index=results.index)
    points["line"], points["panel"] = labels(by_line), labels(by_panel)
    # A list, which some parameters are, cannot label an axis.
    points["x"] = [str(x) if isinstance(x, list) else x for x in results[across]]

    for name in results.drop(columns=list(axes)).select_dtypes("number").columns:
        if name.endswith(" stderr"):
            continue
        errors = results.get(f"{name} stderr", 0 * results[name]).fillna(0)
        points["value"] = pd.Series(map(Estimate, results[name], errors), results.index)
        panels = {}
        for label, rows in list(points.groupby("panel", sort=False))[:MOST_PANELS]:
            lines = rows.pivot_table("value", index="x", columns="line", aggfunc="first")
            panels[str(label)] = lines.rename_axis(across)
        title = f"{name} over the grid"
        chart = plots.grid(plots.lines, panels, title=title, unit=name, columns=1, share="x")
        plots.save(chart, folder / _plot_name(name))
        plt.close(plots.figure_of(chart))
