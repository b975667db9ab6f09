"""Playing out for a review: seeds for its stages, one progress bar, and the test against noise."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import NormalDist
from typing import Any

import numpy as np
from tqdm import tqdm

from catan_lib import game, simulation
from catan_lib.simulation import Array, Estimate

FALSE_ALARMS = 0.01  # the share of reviews in which noise may pass for a finding of one kind
REPORTED = 3  # turning points, and mistakes
_LAYOUT = "reviewing {percentage:3.0f}%|{bar:30}| {elapsed}"


class Progress:
    """The review's bar. Each stage has a share of it, which its tasks divide equally."""

    def __init__(self, bar: Any = None) -> None:
        self.bar = bar

    def advance(self, share: float) -> None:
        if self.bar is not None:
            self.bar.update(min(share, 1 - self.bar.n))


@contextmanager
def one_bar() -> Iterator[Progress]:
    """Show one bar, and keep the many simulations inside from each showing their own."""
    screen = simulation.screen
    options: Any = {"disable": None, "delay": 1, "leave": False, "miniters": 0}
    with tqdm(total=1, file=screen(), bar_format=_LAYOUT, **options) as bar:
        simulation.screen = io.StringIO
        try:
            yield Progress(bar)
        finally:
            simulation.screen = screen


def seeds(seed: int, count: int) -> list[int]:
    """So many seeds that share no luck."""
    return list(np.random.SeedSequence(seed).generate_state(count).tolist())


def wins(state: game.State, first: str, games: int, seed: int) -> Array:
    """Games × seats: 1 where a seat wins from the state, after any `first` moves, and else 0.

    Calls with one seed meet the same luck, game by game.
    """
    (winners,) = game.play_out([state], first=[first or ()], games=games, seed=seed)
    return np.asarray(winners[:, None] == np.arange(state.players), dtype=np.int8)


def is_clear(gain: Estimate, tested: int) -> bool:
    """Whether a gain is beyond noise, given that so many were tested (Bonferroni's rule)."""
    errors = NormalDist().inv_cdf(1 - FALSE_ALARMS / tested)
    return gain.value > errors * gain.stderr
