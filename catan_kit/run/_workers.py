"""Do a sweep's jobs in processes on this machine, or on a Dask cluster.

Both ways yield each job's key as it ends, with its result or with the error that stopped it.
"""

import logging
import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

import psutil

Key = TypeVar("Key")
Work = Callable[[Any], str]
_KILLED = "its worker was killed, as happens when memory runs out"


def here(
    work: Work, jobs: Mapping[Key, Any], at_once: int | None
) -> Generator[tuple[Key, str | BaseException], None, None]:
    """Each worker is a pool of its own, since one death breaks a whole pool for good."""
    waiting = deque(jobs)
    running: dict[Future[str], tuple[Key, ProcessPoolExecutor]] = {}

    def start_next(worker: ProcessPoolExecutor) -> None:
        if not waiting:
            worker.shutdown()
            return
        try:
            future = worker.submit(work, jobs[waiting[0]])
        except BrokenProcessPool:
            start_next(_new_worker())
        else:
            running[future] = waiting.popleft(), worker

    try:
        for _ in range(min(at_once or os.cpu_count() or 1, len(jobs))):
            start_next(_new_worker())
        while running:
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                key, worker = running.pop(future)
                problem = future.exception()
                if isinstance(problem, BrokenProcessPool):
                    problem = ValueError(_KILLED)
                yield key, problem or future.result()
                start_next(worker)
    except BaseException:
        for process in multiprocessing.active_children():
            _kill(process.pid)  # so that Ctrl-C does not wait for points under way
        raise


def on_cluster(
    work: Work, jobs: Mapping[Key, Any], scheduler: str
) -> Generator[tuple[Key, str | BaseException], None, None]:
    """Dask itself gives a dead worker's job to another, until it has killed several."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise ValueError('--scheduler needs Dask: in a clone, pip install ".[cluster]"') from None
    for logger in ("distributed", "distributed.client"):  # trouble is told in one line below
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = Client(scheduler, timeout=10)
    except OSError:
        raise ValueError(f"no Dask scheduler answers at {scheduler}") from None
    with client:
        futures = client.map(work, list(jobs.values()), pure=False)
        keys = dict(zip(futures, jobs, strict=True))
        for future in as_completed(futures):
            try:
                yield keys[future], future.result()
            except KilledWorker:
                yield keys[future], ValueError(_KILLED)
            except Exception as problem:
                if isinstance(problem, CancelledError) or client.status != "running":
                    raise ValueError(
                        f"lost the Dask scheduler at {scheduler}. Finished points are kept, "
                        "and the same command resumes"
                    ) from None
                yield keys[future], problem


def _new_worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_the_sweep)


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
