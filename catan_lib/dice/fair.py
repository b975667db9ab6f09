"""Dice with no memory: two fair ones, or one fair and one loaded."""

from dataclasses import dataclass

import numpy as np

from catan_lib.checks import number, settle
from catan_lib.dice.model import FAIR, LOWEST, WAYS, Dice
from catan_lib.rules import OUTCOMES, TOTALS
from catan_lib.simulation import Array

FACES = 6


@dataclass(frozen=True)
class Fair(Dice):
    """Two ordinary dice, with no memory.

    >>> float(Fair().forecast([7, 7, 7])[7]) == 6 / 36
    True
    """

    def next_weights(self, history: tuple[int, ...]) -> Array:
        return WAYS.copy()

    def all_weights(self, totals: Array) -> Array:
        return np.tile(WAYS, (*totals.shape, 1))

    def draw(self, rng: np.random.Generator, games: int, rolls: int) -> Array:
        outcomes = rng.integers(0, OUTCOMES, (games, rolls), np.int16)
        first_die = outcomes // FACES  # both count from 0
        second_die = outcomes - FACES * first_die
        return np.asarray(first_die + second_die + LOWEST)

    def draw_after(self, rng: np.random.Generator, history: Array, games: int, rolls: int) -> Array:
        return _joined(history, self.draw(rng, games, rolls))

    def _chances(self, totals: Array) -> Array:
        return np.asarray(FAIR.take(totals - LOWEST))


@dataclass(frozen=True, kw_only=True)
class Loaded(Dice):
    """One ordinary die, and one that shows six with chance `six` and its other faces evenly.

    >>> round(float(Loaded(six=0.25).forecast()[12]), 4)
    0.0417
    """

    six: float = 0.25

    def __post_init__(self) -> None:
        settle(self, six=number("six", self.six, 0, 1))

    @property
    def _chance_by_total(self) -> Array:
        ordinary_die = [1 / FACES] * FACES
        loaded_die = [(1 - self.six) / (FACES - 1)] * (FACES - 1) + [self.six]
        return np.convolve(ordinary_die, loaded_die)

    def next_weights(self, history: tuple[int, ...]) -> Array:
        return OUTCOMES * self._chance_by_total

    def all_weights(self, totals: Array) -> Array:
        return np.tile(self.next_weights(()), (*totals.shape, 1))

    def draw(self, rng: np.random.Generator, games: int, rolls: int) -> Array:
        return rng.choice(np.array(TOTALS, dtype=np.int16), (games, rolls), p=self._chance_by_total)

    def draw_after(self, rng: np.random.Generator, history: Array, games: int, rolls: int) -> Array:
        return _joined(history, self.draw(rng, games, rolls))

    def _chances(self, totals: Array) -> Array:
        return np.asarray(self._chance_by_total.take(totals - LOWEST))


def _joined(history: Array, games: Array) -> Array:
    """Each of the games, with the history in front of it."""
    return np.hstack([np.tile(history, (len(games), 1)), games])
