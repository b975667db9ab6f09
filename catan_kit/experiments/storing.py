"""A kept result on disk: a CSV that anyone can open, and a JSON record that says how to read it."""

import csv
import hashlib
import io
import json
import re
import uuid
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from catan_lib.simulation import Estimate

FORMAT = "catan_experiment"  # the key that marks a record, and holds its format's version
_NEEDS_A_QUOTE = re.compile(r"\s*[=+@'-]")  # or a spreadsheet would run it


@dataclass(frozen=True)
class Result:
    """A table as the text of its CSV, with what a CSV cannot hold: its labels and types."""

    text: str
    layout: dict[str, Any]

    @classmethod
    def of(cls, table: Any) -> "Result":
        if not isinstance(table, pd.Series | pd.DataFrame):
            raise ValueError(
                f"an experiment returns a DataFrame or a Series, not a {type(table).__name__}"
            )
        frame = pd.DataFrame(table)
        if isinstance(table, pd.Series):
            frame.columns = _index([(table.name,)], [None])
        levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
        columns: list[Any] = [*levels, *(column for _, column in frame.items())]
        kinds = [_kind_of(column) for column in columns]
        written = []
        for column, kind in zip(columns, kinds, strict=True):
            heading = "" if column.name is None else str(column.name)
            written.append([_as_text(heading), *(_written(cell, kind) for cell in column)])
            if kind == "estimate":
                errors = [
                    _as_json(cell.stderr) if isinstance(cell, Estimate) else "" for cell in column
                ]
                written.append([_as_text(f"{heading} stderr"), *errors])
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(zip(*written, strict=True))
        layout = {
            "series": isinstance(table, pd.Series),
            "index": list(frame.index.names),
            "columns": list(frame.columns),
            "headings": list(frame.columns.names),
            "kinds": kinds,
        }
        return cls(text.getvalue(), json.loads(_as_json(layout)))

    def table(self) -> Any:
        """The DataFrame or Series again, to the last digit."""
        headings, *rows = csv.reader(io.StringIO(self.text))
        written = iter([row[place] for row in rows] for place in range(len(headings)))
        columns = []
        for kind in self.layout["kinds"]:
            cells = [_read(cell, kind) for cell in next(written)]
            if kind == "estimate":
                pairs = zip(cells, next(written), strict=True)
                cells = [
                    Estimate(value, float(error)) if error else value for value, error in pairs
                ]
            columns.append(pd.Series(cells, dtype=object).infer_objects())

        depth = len(self.layout["index"])
        frame = pd.DataFrame(dict(enumerate(columns[depth:])), range(len(rows)))
        frame.index = _index(list(zip(*columns[:depth], strict=True)), self.layout["index"])
        labels = [_with_tuples(label) for label in self.layout["columns"]]
        if self.layout["series"]:
            return frame[0].rename(labels[0])
        headed_by = self.layout["headings"]
        frame.columns = _index(labels if len(headed_by) > 1 else list(zip(labels)), headed_by)
        return frame

    def agrees_with(self, other: "Result") -> bool:
        """To ten digits, since another processor may round the last bits of a sum differently."""

        def rounded(text: str) -> str:
            return re.sub(
                r"-?\d+\.\d+(e[-+]\d+)?", lambda found: f"{round(float(found[0]), 12):z.10g}", text
            )

        return rounded(self.text) == rounded(other.text) and self.layout == other.layout


def _index(labels: list[Any], names: list[Any]) -> Any:
    if len(names) > 1:
        return pd.MultiIndex.from_tuples(labels, names=names)
    return pd.Index([label for (label,) in labels], name=names[0], tupleize_cols=False)


def _kind_of(column: Any) -> str:
    if any(isinstance(cell, Estimate) for cell in column):
        return "estimate"
    return "text" if all(isinstance(cell, str) for cell in column) else "json"


def _written(cell: Any, kind: str) -> str:
    if kind == "text":
        return _as_text(cell)
    return _as_json(cell.value if isinstance(cell, Estimate) else cell)


def _read(cell: str, kind: str) -> Any:
    return cell.removeprefix("'") if kind == "text" else _with_tuples(json.loads(cell))


def _as_text(text: str) -> str:
    return f"'{text}" if _NEEDS_A_QUOTE.match(text) else text


def _as_json(value: Any) -> str:
    def plain(thing: Any) -> Any:
        if isinstance(thing, np.generic):
            return thing.item()
        raise ValueError(
            f"an experiment's table holds numbers, estimates and text, not a {type(thing).__name__}"
        )

    return json.dumps(value, default=plain, ensure_ascii=False)


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def save(file: Path, record: dict[str, Any], results: dict[str, Result]) -> None:
    """Write each result as a CSV with that ending to its name, and then the record."""
    file.parent.mkdir(parents=True, exist_ok=True)
    for ending, result in results.items():
        _replace(file.with_suffix(ending), result.text)
    tables = {ending: result.layout for ending, result in results.items()}
    whole = {FORMAT: 1, **record, "tables": tables, "sha256": _checksum(record, results)}
    _replace(file, json.dumps(whole, indent=1, ensure_ascii=False) + "\n")


def load(file: Path) -> tuple[dict[str, Any], dict[str, Result]] | None:
    """What `save` was given, or None if any of it is missing or damaged."""
    try:
        record = json.loads(file.read_bytes())
        checksum = record.pop("sha256")
        results = {}
        for ending, layout in record.pop("tables").items():
            text = file.with_suffix(ending).read_bytes().decode()
            results[ending] = Result(text, layout)
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return None
    is_whole = record.pop(FORMAT, None) == 1 and checksum == _checksum(record, results)
    return (record, results) if is_whole else None


def _checksum(record: dict[str, Any], results: dict[str, Result]) -> str:
    tables = {ending: [result.text, result.layout] for ending, result in results.items()}
    return hashlib.sha256(json.dumps([record, tables], sort_keys=True).encode()).hexdigest()


def _replace(file: Path, text: str) -> None:
    """In one step, so that another run never reads half of it."""
    scratch = file.with_name(f".{uuid.uuid4().hex}")
    try:
        scratch.write_bytes(text.encode())
        scratch.replace(file)
    finally:
        scratch.unlink(missing_ok=True)
