"""`catan sweep`: a notebook's headline numbers over a grid of parameters, here or on a cluster."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict
from itertools import product
from numbers import Real
from pathlib import Path
from typing import Any

import nbformat
import pandas as pd

from catan_kit import digest, places
from catan_kit.essay import Headline, tables
from catan_kit.run import _figures, _points, parameters
from catan_kit.run.output import Destination, recorded_files, write_record
from catan_kit.run.parameters import Export, Parameter
from catan_lib.checks import at_most, quoted
from catan_lib.simulation import Estimate

MAX_POINTS = 100_000
RESULTS, RECORD = "results.csv", "catan-sweep.json"
MARK = "catan_sweep"  # the key that marks the record, and holds its format's version

Axes = dict[str, list[Any]]  # the values that the grid gives each parameter


def sweep(
    path: Path,
    grid: Path,
    out: Path,
    export: Export,
    *,
    plot: Iterable[str] = (),
    scheduler: str | None = None,
    jobs: int | None = None,
) -> tuple[pd.DataFrame, Path | None]:
    """Write a row for each point to `out`, and the figures. Points already there are not run again.

    Returns the rows, and where an earlier sweep's results were moved to, if they were.
    """
    axes, notebook, code = _axes(path, grid), _up_to_headline(path), _points.code_digest()
    pairs = [_pair(typed) for typed in plot]
    facts = {MARK: 1, "notebook": path.stem, "grid": axes, "export": asdict(export)}
    _claim(out, facts)

    known = parameters.declared(path)
    rows = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    errors: dict[int, str] = {}  # by row, as are the next
    point_files: dict[int, Path] = {}
    waiting: dict[Path, _points.Job] = {}
    for index, row in enumerate(rows):
        try:
            row |= parameters.converted(parameters.files_beside(grid, row), known)
        except ValueError as error:
            errors[index] = str(error)
            continue
        job = _job(path.name, notebook, row, known, code)
        point_files[index] = out / "points" / f"{job.key()}.csv"
        if not point_files[index].exists():
            waiting[point_files[index]] = job

    failures = _points.run(waiting, scheduler, jobs)
    errors |= {index: failures[file] for index, file in point_files.items() if file in failures}
    found = {
        index: _headlines(file, axes) for index, file in point_files.items() if index not in errors
    }
    results = pd.DataFrame(
        row | {name: headline.value for name, headline in found.get(index, {}).items()}
        for index, row in enumerate(rows)
    )
    results["error"] = pd.Series(errors, dtype=object)

    destination = _destination(out)
    with destination.staged() as scratch:
        (scratch / RESULTS).write_text(tables.as_csv(results), encoding="utf-8")
        if found:
            _figures.draw(_findings(rows, found, axes, known), pairs, export, scratch)
        aside = destination.finish(scratch, RECORD, facts)
    return results, aside


def _pair(typed: str) -> tuple[str, str]:
    names = [name.strip() for name in typed.split(":")]
    if len(names) != 2 or not all(names) or names[0].lower() == names[1].lower():
        raise ValueError(
            f"--plot takes two headlines, as in edge:out_of_place, not {quoted(typed)}"
        )
    return names[0], names[1]


def _job(
    name: str, notebook: str, row: dict[str, Any], known: Mapping[str, Parameter], code: str
) -> _points.Job:
    """A point's inputs include the files that it takes from a working copy's data folder."""
    values = {parameter.name: parameter.default for parameter in known.values()} | row
    files = parameters.files_in(values)
    for parameter, value in values.items():
        if parameter not in files and isinstance(value, str) and Path(value).suffix:
            with suppress(ValueError, OSError):  # it names no file
                file = places.data_file(value)
                if not file.resolve().is_relative_to(places.HOME / "data"):  # or `code` covers it
                    files[parameter] = file
    settings = row | {parameter: values[parameter] for parameter in files}
    contents = {parameter: file.read_bytes() for parameter, file in files.items()}
    return _points.Job(name, notebook, settings, contents, _folders_in(values, known), code)


def _folders_in(values: Mapping[str, Any], known: Mapping[str, Parameter]) -> dict[str, str]:
    """The digests of the reader's folders, for the parameters that are described as a folder."""
    found = {}
    for name, parameter in known.items():
        if "folder" in parameter.meaning and values[name]:
            with suppress(OSError, RuntimeError):  # the text cannot be a path
                for path in places.candidates(str(values[name])):
                    # `code` covers the project's own data, which a worker has in its own place.
                    if path.is_dir() and not path.resolve().is_relative_to(places.HOME / "data"):
                        found[str(path)] = digest.of_path(path)
    return found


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
        # A sweep by the first release left no record. Its plots are named after its columns.
        columns = pd.read_csv(out / RESULTS, nrows=0).columns
        if columns[-1] == "error":
            plots = (out / f"{_figures.file_stem(name)}.png" for name in columns)
            earlier = frozenset([out / RESULTS, *plots])
    return Destination(out, "sweep", earlier)


def _claim(out: Path, facts: dict[str, Any]) -> None:
    """Refuse a folder whose results are not a sweep's, before anything runs."""
    destination = _destination(out)
    destination.check([out / RESULTS, out / RECORD])
    if not destination.earlier:
        with destination.staged() as scratch:
            write_record(scratch / RECORD, facts)
    (out / "points").mkdir(exist_ok=True)


def _headlines(file: Path, axes: Axes) -> dict[str, Headline]:
    """A point's headlines, under names that differ from the other columns'."""
    return {
        f"{name} (result)" if name in (*axes, "error") else name: headline
        for name, headline in _points.headlines_in(file).items()
    }


def _findings(
    rows: list[dict[str, Any]],
    found: Mapping[int, Mapping[str, Headline]],
    axes: Axes,
    known: Mapping[str, Parameter],
) -> _figures.Findings:
    """The finished points, with those of their headlines that are numbers."""
    varied = [name for name in axes if len(axes[name]) > 1]
    points = pd.DataFrame([rows[index] for index in found], list(found), varied)
    fixed = {name: value for name, value in rows[min(found)].items() if name not in varied}

    by_name: dict[str, dict[int, Headline]] = {}
    for index, headlines in found.items():
        for name, headline in headlines.items():
            if isinstance(headline.value, Real | Estimate) and math.isfinite(headline.value):
                by_name.setdefault(name, {})[index] = headline
    columns = {}
    for name, by_row in by_name.items():
        values = pd.Series({index: headline.value for index, headline in by_row.items()})
        first = by_row[min(by_row)]
        # A label that changes from point to point would be untrue of the whole figure.
        is_steady = all(headline.label == first.label for headline in by_row.values())
        label = first.label if first.label and is_steady else name.replace("_", " ").capitalize()
        columns[name] = Headline(values, label, first.unit, percent=first.percent)
    return _figures.Findings(points, fixed, known, columns)
