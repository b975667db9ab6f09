"""Playing out for a review: seeds for its stages, and the test against noise."""

from collections.abc import Callable, Sequence
from statistics import NormalDist

import numpy as np

from catan_lib import game
from catan_lib.simulation import Array, Estimate

FALSE_ALARMS = 0.01  # the share of reviews in which noise may pass for a finding of one kind
REPORTED = 3  # turning points, and mistakes

Advance = Callable[[float], None]  # adds a share to the review's progress bar


def seeds(seed: int, count: int) -> list[int]:
    """So many seeds that share no luck."""
    return list(np.random.SeedSequence(seed).generate_state(count).tolist())


def wins(state: game.State, first: Sequence[game.Move], games: int, seed: int) -> Array:
    """Games × seats: 1 where a seat wins from the state, after any `first` moves, and else 0.

    Calls with one seed meet the same luck, game by game.
    """
    (winners,) = game.play_out([state], first=[first], games=games, seed=seed)
    return np.asarray(winners[:, None] == np.arange(state.players), dtype=np.int8)


def is_clear(gain: Estimate, tested: int) -> bool:
    """Whether a gain is beyond noise, given that so many were tested (Bonferroni's rule)."""
    errors = NormalDist().inv_cdf(1 - FALSE_ALARMS / tested)
    return gain.value > errors * gain.stderr
