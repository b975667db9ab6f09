"""One call of an experiment: its key, and its result with the record of how that was made."""

import hashlib
import inspect
import json
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import catan_kit
import catan_lib
from catan_kit import digest, places
from catan_kit.experiments.describing import INSTALLED, described
from catan_kit.experiments.storing import Result
from catan_lib import progress

Record = dict[str, Any]

_NO_INPUTS = [*INSTALLED, *map(Path, (*catan_lib.__path__, *catan_kit.__path__))]
_CODE = (".py", ".pyc", ".nbi", ".nbc")
_HOME = "<project>/"  # starts the name of a file of the project's, wherever that is installed
_watchers: list[set[str]] = []  # the files that each running experiment has opened
_is_watching = False


@dataclass(frozen=True)
class Call:
    """An experiment with a value for each of its arguments."""

    function: Callable[..., Any]
    arguments: dict[str, Any]

    @classmethod
    def of(cls, function: Callable[..., Any], *args: Any, **kwargs: Any) -> "Call":
        bound = inspect.signature(function).bind(*args, **kwargs)
        bound.apply_defaults()
        return cls(function, dict(bound.arguments))

    def having(self, changes: dict[str, Any]) -> "Call":
        return replace(self, arguments=self.arguments | changes)

    @cached_property
    def code(self) -> str:
        """A digest of the experiment, of the functions that it calls, and of the whole library."""
        return _digest([digest.library(), described(self.function, notebook=self._notebook)])

    @cached_property
    def key(self) -> str:
        """A digest of the code, the arguments, and the files that they name."""
        return _digest([self.code, described(self.arguments, notebook=self._notebook)])

    @property
    def _notebook(self) -> str:
        return self.function.__module__

    def settings(self) -> dict[str, Any]:
        """The arguments as a record shows them. One that is no number or text shows its kind."""

        def shown(value: Any) -> Any:
            if isinstance(value, list | tuple):
                return [shown(item) for item in value[:20]]
            if isinstance(value, Path):
                return value.name
            is_plain = value is None or isinstance(value, int | float | str)
            return value if is_plain else f"<{type(value).__name__}>"

        return {name: shown(value) for name, value in self.arguments.items()}

    def compute(self) -> tuple[Record, Result]:
        """Run it, counting its whole games and noting the files that it reads."""
        bound = inspect.signature(self.function).bind_partial()
        bound.arguments.update(self.arguments)
        before, opened = progress.games_played, _watch()
        try:
            table = self.function(*bound.args, **bound.kwargs)
        finally:
            _watchers.pop()
        record = {
            "call": self.settings(),
            "games": progress.games_played - before,
            "files": {name: digest.of_path(_found(name)) for name in _inputs_among(opened)},
        }
        return record, Result.of(table)


def files_are_unchanged(record: Record) -> bool:
    """Whether each file that a run read still has the same contents."""
    return all(digest.of_path(_found(name)) == was for name, was in record["files"].items())


def _digest(description: Any) -> str:
    return hashlib.sha256(json.dumps(description).encode()).hexdigest()[:32]


def _watch() -> set[str]:
    """An experiment may work out a file's name, so only Python can say which files it reads."""
    global _is_watching

    def note(event: str, details: tuple[Any, ...]) -> None:
        if _watchers and event == "open" and isinstance(details[0], str | Path):
            is_read = not details[2] & (os.O_WRONLY | os.O_RDWR)
            for opened in _watchers if is_read else ():
                opened.add(str(details[0]))

    if not _is_watching:  # a hook cannot be removed
        sys.addaudithook(note)
        _is_watching = True
    _watchers.append(set())
    return _watchers[-1]


def _inputs_among(opened: set[str]) -> list[str]:
    """Those that are not code or the system's, by names that hold in any copy of the project."""
    names = []
    for file in map(Path, opened):
        whole = file.resolve()
        if whole.is_relative_to(places.HOME / "data"):
            names.append(_HOME + whole.relative_to(places.HOME).as_posix())
        elif file.suffix in _CODE or file.parts[1:2] in (("proc",), ("sys",), ("dev",)):
            continue
        elif file.is_file() and not any(map(whole.is_relative_to, _NO_INPUTS)):
            names.append(str(file))
    return sorted(names)


def _found(name: str) -> Path:
    return places.HOME / name.removeprefix(_HOME) if name.startswith(_HOME) else Path(name)
