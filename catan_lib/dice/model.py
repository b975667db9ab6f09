"""What every dice model can do. A model supplies its weights, and draws by them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from empiricaldist import Pmf
from numpy.typing import ArrayLike

from catan_lib import simulation
from catan_lib.checks import whole
from catan_lib.rules import OUTCOMES, PIPS, TOTALS
from catan_lib.simulation import Array, Result
from catan_lib.typed import items

WAYS = np.array([PIPS[total] for total in TOTALS], dtype=float)
FAIR = WAYS / OUTCOMES
BY_TOTAL = pd.Index(TOTALS, name="total")

MAX_ROLLS = 10_000_000  # in one game
MAX_KEPT = 1_000_000_000  # rolls returned as an array
MAX_SIMULATED = 100_000_000_000  # rolls summarised as they go by
BLOCK_ROLLS = 2**17


def as_totals(totals: ArrayLike, *, one_game: bool = False) -> Array:
    """Checked totals: one game's, or an array of games × rolls."""
    given = totals if isinstance(totals, np.ndarray) else np.array(items(totals), dtype=object)
    if given.ndim not in ((1,) if one_game else (1, 2)):
        wanted = "one game's list" if one_game else "one game's list or an array of games × rolls"
        raise ValueError(f"totals must be {wanted}, not an array of shape {given.shape}")
    if given.dtype.kind not in "iu" or (given.size and (given.min() < 2 or given.max() > 12)):
        rolls = given.shape[-1]
        checked = [whole(f"roll {i % rolls + 1}", x, 2, 12) for i, x in enumerate(given.flat)]
        given = np.reshape(checked, given.shape)
    return np.ascontiguousarray(given, dtype=np.int16)


class Dice(ABC):
    """A way of producing totals. Players roll in turn, from the first roll of the game."""

    @abstractmethod
    def all_weights(self, totals: Array) -> Array:
        """The weight of every total before each roll, games × rolls × 11."""

    def draw(self, rng: np.random.Generator, games: int, rolls: int) -> Array:
        """Totals, games × rolls."""
        raise ValueError(f"a {type(self).__name__} forecasts rolls, and cannot make them")

    def _chances(self, totals: Array) -> Array:
        """The chance that each roll had, games × rolls. A model may know a quicker way."""
        weights = self.all_weights(totals)
        had = np.take_along_axis(weights, totals[..., None] - 2, axis=-1)[..., 0]
        return np.asarray(had / weights.sum(axis=-1))

    def draw_after(self, rng: np.random.Generator, history: Array, games: int, rolls: int) -> Array:
        """Games that begin with `history`. Dice with a memory must override this."""
        return np.hstack([np.tile(history, (games, 1)), self.draw(rng, games, rolls)])

    def blocks(
        self, use: Callable[[Array], Result], games: int, rolls: int, seed: int
    ) -> Iterator[Result]:
        games, rolls = whole("games", games, 1), whole("rolls", rolls, 1, MAX_ROLLS)
        whole("games × rolls", games * rolls, 1, MAX_SIMULATED)
        size = min(2048, max(1, BLOCK_ROLLS // rolls))
        return simulation.blocks(
            lambda rng, part: use(self.draw(rng, len(part), rolls)), games, size, seed
        )

    def roll(self, *, games: int = 1000, rolls: int = 70, seed: int = 0) -> Array:
        """Simulated totals, as an integer array of games × rolls."""
        shape = whole("games", games, 1), whole("rolls", rolls, 0, MAX_ROLLS)
        whole("games × rolls", shape[0] * shape[1], 0, MAX_KEPT)
        totals, filled = np.empty(shape, dtype=np.int16), 0
        for block in self.blocks(lambda block: block, *shape, seed) if totals.size else ():
            totals[filled : filled + len(block)] = block
            filled += len(block)
        return totals

    def weights(self, totals: ArrayLike = ()) -> "pd.Series[float]":
        """Each total's weight for the next roll, before the weights are scaled to sum to 1."""
        history = as_totals(totals, one_game=True)
        weights = self._possible(np.append(history, np.int16(7))[None], len(history))[0, -1]
        return pd.Series(weights, index=BY_TOTAL, name="weight")

    def forecast(self, totals: ArrayLike = ()) -> Pmf:
        """The distribution of the next roll after these totals."""
        weights = self.weights(totals)
        return Pmf(weights / weights.sum(), name="chance")

    def forecasts(self, totals: ArrayLike) -> Array:
        """The forecast before each roll: the shape of `totals`, and a last axis for 2..12."""
        history = as_totals(totals)
        weights = self._possible(np.atleast_2d(history), history.shape[-1])
        forecasts: Array = weights / weights.sum(axis=-1, keepdims=True)
        return forecasts.reshape(*history.shape, len(TOTALS))

    def chances(self, totals: ArrayLike) -> Array:
        """The chance that each roll had, given those before it; 0 for an impossible one."""
        history = as_totals(totals)
        return self._chances(np.atleast_2d(history)).reshape(history.shape)

    def log2_likelihood(self, totals: ArrayLike) -> float:
        """log2 of the chance of exactly these totals; -inf if the model cannot produce them."""
        with np.errstate(divide="ignore"):
            return float(np.log2(self.chances(as_totals(totals, one_game=True))).sum())

    def _possible(self, totals: Array, rolled: int) -> Array:
        """Weights before each roll, provided that the first `rolled` could have happened."""
        weights = self.all_weights(totals)
        had = np.take_along_axis(weights[:, :rolled], totals[:, :rolled, None] - 2, axis=-1)
        for game, roll, _ in np.argwhere(had == 0)[:1]:
            raise ValueError(f"{self} cannot produce the {totals[game, roll]} at roll {roll + 1}")
        for _, roll in np.argwhere(weights.sum(axis=-1) == 0)[:1]:
            raise self._stuck(roll)
        return weights

    def _stuck(self, roll: int) -> ValueError:
        return ValueError(
            f"{self} leaves no total any weight at roll {roll + 1}; "
            "lower the penalty or the window, or raise reshuffle_below"
        )


DiceModel = str | Dice  # a model, or the name "fair" or "balanced"
