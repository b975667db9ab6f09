"""Clocks and scales for the benchmarks."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numba


def seconds(
    *works: Callable[[], object], repeats: int = 7, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Each work's best CPU time, after a round to warm up. They take turns, so a busy spell slows all."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(repeats + 1):
        for work, taken in zip(works, times, strict=True):
            start = clock()
            work()
            taken.append(clock() - start)
    return [min(taken[1:]) for taken in times]


@contextmanager
def threads(count: int) -> Iterator[None]:
    settings = vars(numba.config)
    before, settings["NUMBA_NUM_THREADS"] = settings["NUMBA_NUM_THREADS"], count
    try:
        yield
    finally:
        settings["NUMBA_NUM_THREADS"] = before


def alone(work: str, setup: str = "", **environment: str) -> tuple[float, float]:
    """The CPU seconds that `work` takes in a new interpreter, and that process's peak megabytes."""
    # Linux counts the parent's memory in a child's ru_maxrss, so ask /proc where there is one.
    script = f"""{setup}
import os, resource, time
start = time.process_time()
{work}
took = time.process_time() - start
if os.path.exists("/proc/self/status"):
    print(took, int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1024)
else:
    print(took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment)
    took, megabytes = printed.split()[-2:]
    return float(took), float(megabytes)


def ratio(work: str, unit: str, ours: float, peer: str, theirs: float) -> None:
    """Print two rates and their ratio."""
    rates = f"{ours:,.0f} {unit}/s; {peer}: {theirs:,.1f}/s"
    print(f"{work}: {rates}; {ours / theirs:,.2f}×", flush=True)
