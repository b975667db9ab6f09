"""The rule for every command that writes files.

A command touches only what its own record lists from an earlier time, loses none of that, and
changes nothing until all of its new files are ready.
"""

import filecmp
import json
import os
import shutil
import signal
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

EARLIER = "earlier"  # the folder for runs that were moved aside


@dataclass(frozen=True)
class Destination:
    """The folder that a command writes to, and the files there that it wrote before."""

    folder: Path
    command: str
    earlier: frozenset[Path] = frozenset()

    def check(self, files: Iterable[Path]) -> None:
        """Refuse if writing these files would replace one of the reader's own."""
        for file in files:
            nearest = _nearest_existing(file.parent)
            if not nearest.is_dir():
                raise ValueError(f"{nearest} is a file, where a folder is needed")
            if file.is_dir() or (os.path.lexists(file) and file not in self.earlier):
                raise ValueError(
                    f"{file} is not from an earlier `catan {self.command}`; "
                    "move it, or choose another folder"
                )

    @contextmanager
    def staged(self) -> Iterator[Path]:
        """An empty folder to write in. If all goes well, its files take the earlier ones' place."""
        # Beside the destination, so that moving a file there is a rename.
        nearest = _nearest_existing(self.folder)
        if not nearest.is_dir():
            raise ValueError(f"{nearest} is a file, where a folder is needed")
        with tempfile.TemporaryDirectory(prefix=".catan-", dir=nearest) as temporary:
            scratch = Path(temporary)
            yield scratch
            moves = {scratch / name: self.folder / name for name in _names_in(scratch)}
            self.check(moves.values())
            with uninterrupted():
                for made, target in moves.items():
                    target.parent.mkdir(parents=True, exist_ok=True)
                    made.replace(target)
                for stale in self.earlier - set(moves.values()):
                    stale.unlink(missing_ok=True)

    def finish(self, scratch: Path, record: str, facts: Mapping[str, Any]) -> Path | None:
        """Write the record of what is staged in `scratch`, and keep the earlier run's files.

        They stay beside the new ones if it was the same run, in other formats. Otherwise they move
        to a folder of their own, which is returned.
        """
        names = {os.path.relpath(file, self.folder) for file in self.earlier if file.is_file()}
        results = names - {record}
        if not results:
            write_record(scratch / record, facts)
            return None

        before = _facts_in(self.folder / record)
        remade = [name for name in results if (scratch / name).is_file()]
        alike, *_ = filecmp.cmpfiles(self.folder, scratch, remade, shallow=False)
        if _settings(before) == _settings(facts) and len(alike) == len(remade):
            self._copy(results.difference(remade), scratch)
            formats = [*before["export"]["formats"], *facts["export"]["formats"]]
            export = {**facts["export"], "formats": list(dict.fromkeys(formats))}
            write_record(scratch / record, {**facts, "export": export})
            return None

        write_record(scratch / record, facts)
        folders = (Path(EARLIER, f"{Path(record).stem}-{number}") for number in count(1))
        aside = next(folder for folder in folders if not os.path.lexists(self.folder / folder))
        self._copy(names, scratch / aside)
        return self.folder / aside

    def _copy(self, names: Iterable[str], target: Path) -> None:
        for name in names:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(self.folder / name, target / name)


def _facts_in(record: Path) -> Any:
    """A sweep of the first release left no record."""
    return json.loads(record.read_bytes()) if record.is_file() else {}


def _settings(facts: Mapping[str, Any]) -> Any:
    """What a record says that the reader chose, apart from the formats, as JSON holds it."""
    chosen = {name: fact for name, fact in facts.items() if name not in ("files", "versions")}
    chosen["export"] = {**facts.get("export", {}), "formats": None}
    return json.loads(json.dumps(chosen))


def write_record(record: Path, facts: Mapping[str, Any]) -> None:
    """Write `facts` as JSON, with a list of all the files in and below the record's folder."""
    listed = {**facts, "files": _names_in(record.parent)}
    record.write_text(json.dumps(listed, indent=2) + "\n", encoding="utf-8")


def recorded_files(record: Path, mark: str) -> frozenset[Path]:
    """A record and the files that it lists. None, unless it is JSON that has the key `mark`."""
    try:
        facts = json.loads(record.read_bytes())
        listed = [record.parent / name for name in facts["files"]]
    except (OSError, ValueError, KeyError, TypeError):
        return frozenset()
    if mark not in facts:
        return frozenset()
    home = record.parent.resolve()
    inside = [file for file in listed if file.resolve().is_relative_to(home)]
    return frozenset([record, *inside])


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ignore Ctrl-C for the moment that it takes to move finished files into place."""
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _nearest_existing(path: Path) -> Path:
    return next(folder for folder in (path, *path.absolute().parents) if folder.exists())


def _names_in(folder: Path) -> list[str]:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return [file.relative_to(folder).as_posix() for file in files]
