"""One point of a sweep: all that it depends on, and the file that keeps its headlines."""

import hashlib
import json
import tempfile
from contextlib import closing
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from catan_kit import digest
from catan_kit.essay import Headline
from catan_kit.run._workers import here, on_cluster
from catan_kit.run.parameters import Export, dice_file, with_file
from catan_kit.run.runner import execute
from catan_lib.simulation import Estimate


@dataclass(frozen=True)
class Job:
    """All that a worker needs for one point, since it may not share our disk."""

    name: str  # of the notebook's file
    notebook: str  # its content
    parameters: dict[str, Any]
    files: dict[str, bytes]  # the content of each parameter that names a file
    folders: dict[str, str]  # the digest of each folder that a parameter names; these are not sent
    code: str  # our `code_digest`

    def key(self) -> str:
        """A name for the point's result, which changes with anything that could change that."""
        files = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        settings = {name: repr(value) for name, value in self.parameters.items()}
        facts = json.dumps(
            [self.notebook, settings, files, self.folders, self.code], sort_keys=True
        )
        return hashlib.sha256(facts.encode()).hexdigest()[:24]


def code_digest() -> str:
    """Changes with either package, with their input data, and with numpy's random numbers."""
    return f"{digest.project()} {version('numpy')}"


def work(job: Job) -> str:
    """One point's headlines with their labels, as CSV."""
    if job.code != code_digest():
        raise ValueError("this worker has another version of catan_lib or of numpy")
    for path, expected in job.folders.items():
        if digest.of_path(Path(path)) != expected:
            raise ValueError(f"the folder {path} has changed, or this worker does not have it")
    with tempfile.TemporaryDirectory() as temporary:
        folder, parameters = Path(temporary), dict(job.parameters)
        (folder / job.name).write_text(job.notebook, encoding="utf-8")
        for name, content in job.files.items():
            copy = (
                folder / name / (dice_file(name, parameters[name]) or Path(parameters[name])).name
            )
            copy.parent.mkdir()
            copy.write_bytes(content)
            parameters[name] = with_file(name, parameters[name], copy)
        execute(folder / job.name, parameters, folder, Export(), progress=False)
        for headline in folder.glob("tables/*/headline_labelled.csv"):
            return headline.read_text(encoding="utf-8")
    raise ValueError("the notebook stopped before its headline")


def run(waiting: dict[Path, Job], scheduler: str | None, jobs: int | None) -> dict[Path, str]:
    """Save each point to its file as it finishes, and return the reason for each that failed."""
    if not waiting:
        return {}
    failures = {}
    ended = on_cluster(work, waiting, scheduler) if scheduler else here(work, waiting, jobs)
    with closing(ended):
        for file, outcome in tqdm(ended, "points", len(waiting), disable=None, leave=False):
            if isinstance(outcome, BaseException):
                failures[file] = str(outcome) or type(outcome).__name__
            else:
                partial = file.with_suffix(".part")
                partial.write_text(outcome, encoding="utf-8")
                partial.replace(file)
    return failures


def headlines_in(file: Path) -> dict[str, Headline]:
    """What a finished point found, by name."""
    found = {}
    for row in pd.read_csv(file, dtype=str, keep_default_na=False).to_dict("records"):
        try:
            value: Any = pd.to_numeric(row["value"])
        except ValueError:  # a headline may be a word
            value = row["value"]
        if stderr := row.get("value stderr"):
            value = Estimate(float(value), float(stderr))
        percent = row["percent"] == "True"
        found[row["name"]] = Headline(value, row["label"], row["unit"], percent=percent)
    return found
