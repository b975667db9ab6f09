"""The section of `make bench` on re-running an essay, beside the lightest one."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil

_CATAN = Path(sys.executable).with_name("catan")


def reruns() -> None:
    """CPU time, the kernel's included. Each case starts with an empty cache of experiments."""
    cases = {
        "dice_variance": {},
        "robber -p onto_rivals=4": {"new_machine": True},
        "harbors -p extra_pips=3": {"new_machine": True},
        "counting_dice --style paper": {},
        "this_turn --style paper": {},
        "robber -p rule_games=400": {},
    }
    times = {command: _second_run(command, **how) for command, how in cases.items()}
    for command, took in times.items():
        print(f"catan run {command}: {took:.1f} s; {took / times['dice_variance']:.2f}×")


def _second_run(command: str, new_machine: bool = False) -> float:
    """On a `new_machine` it is the first run, with nothing compiled."""
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"CATAN_CACHE": f"{folder}/cache"}
        if new_machine:
            environment["NUMBA_CACHE_DIR"] = f"{folder}/compiled"
        for _ in range(1 if new_machine else 2):
            before = _children_seconds()
            arguments = [str(_CATAN), "run", *command.split()]
            subprocess.run(arguments, cwd=folder, env=environment, check=True, capture_output=True)
        return _children_seconds() - before


def _children_seconds() -> float:
    times = psutil.Process().cpu_times()
    return times.children_user + times.children_system
