"""Run the points of a sweep, in processes on this machine or on a Dask cluster."""

import hashlib
import json
import multiprocessing
import os
import tempfile
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import psutil
from tqdm import tqdm

import catan_kit
import catan_lib
from catan_kit import places
from catan_kit.run.parameters import Export, dice_file, with_file
from catan_kit.run.runner import execute


@dataclass(frozen=True)
class Job:
    """All that a worker needs for one point, since it may not share our disk."""

    name: str  # of the notebook's file
    notebook: str  # its content
    parameters: dict[str, Any]
    files: dict[str, bytes]  # the content of each parameter that names a file
    code: str  # our `code_digest`

    def key(self) -> str:
        """A name for the point's result, which changes with anything that could change that."""
        files = {name: hashlib.sha256(content).hexdigest() for name, content in self.files.items()}
        facts = json.dumps([self.notebook, self.parameters, files, self.code], sort_keys=True)
        return hashlib.sha256(facts.encode()).hexdigest()[:24]


def code_digest() -> str:
    """Changes with either package, with their input data, and with numpy's random numbers."""
    files = []
    for package in (catan_lib, catan_kit):
        files += sorted(Path(package.__path__[0]).rglob("*.py"))
    for folder in sorted((places.HOME / "data").iterdir()):
        if folder.name not in ("results", "sweeps"):
            files += sorted(file for file in folder.rglob("[!.]*") if file.is_file())
    digest = hashlib.sha256(version("numpy").encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()


def work(job: Job) -> str:
    """One point's headline, as CSV."""
    if job.code != code_digest():
        raise ValueError("this worker has another version of catan_lib or of numpy")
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
        for headline in folder.glob("tables/*/headline.csv"):
            return headline.read_text(encoding="utf-8")
    raise ValueError("the notebook stopped before its headline")


def run(waiting: dict[Path, Job], scheduler: str | None, jobs: int | None) -> dict[Path, str]:
    """Save each point to its file as it finishes, and return the reason for each that failed."""
    failures = {}
    with _cluster(scheduler) if scheduler else _processes(jobs) as executor:
        files = {executor.submit(work, job): file for file, job in waiting.items()}
        for future in tqdm(as_completed(files), "points", len(files), disable=None, leave=False):
            file = files[future]
            if problem := future.exception():
                failures[file] = str(problem) or type(problem).__name__
            else:
                partial = file.with_suffix(".part")
                partial.write_text(future.result(), encoding="utf-8")
                partial.replace(file)
    return failures


@contextmanager
def _cluster(scheduler: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise ValueError('--scheduler needs Dask: in a clone, pip install ".[cluster]"') from None
    with Client(scheduler, timeout=10) as client:
        yield client.get_executor(pure=False)


@contextmanager
def _processes(jobs: int | None) -> Iterator[Executor]:
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _end_with_the_sweep)
    try:
        yield pool
    except BaseException:
        for worker in multiprocessing.active_children():
            _kill(worker.pid)  # so that Ctrl-C does not wait for points under way
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_the_sweep() -> None:
    """In a worker: a sweep that is killed has no chance to stop us, so watch for its end."""
    sweep = multiprocessing.parent_process()

    def watch() -> None:
        if sweep:
            sweep.join()
            _kill(os.getpid())

    threading.Thread(target=watch, daemon=True).start()


def _kill(worker_id: int | None) -> None:
    """End a worker, and the notebook's kernel that it started."""
    with suppress(psutil.NoSuchProcess):
        worker = psutil.Process(worker_id)
        for kernel in worker.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                kernel.kill()
        worker.kill()
