"""The reader's own results, kept on their computer. Trouble here only costs the time to compute."""

import os
from contextlib import suppress
from pathlib import Path

import platformdirs

from catan_kit.experiments import storing
from catan_kit.experiments.calls import Call, Record, files_are_unchanged
from catan_kit.experiments.storing import Result


def folder() -> Path:
    return Path(os.environ.get("CATAN_CACHE") or platformdirs.user_cache_dir("catan", False))


def find(call: Call) -> tuple[Record, Result] | None:
    if found := storing.load(_file(call)):
        record, results = found
        if record["key"] == call.key and files_are_unchanged(record):
            return record, results[".csv"]
    return None


def keep(call: Call, record: Record, result: Result) -> None:
    with suppress(OSError):
        storing.save(_file(call), {"key": call.key, **record}, {".csv": result})


def _file(call: Call) -> Path:
    return folder() / f"{call.function.__name__}-{call.key}.json"
