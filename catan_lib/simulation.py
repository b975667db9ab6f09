"""What all simulations share: seeded blocks of work, and estimates that carry their error."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TextIO, TypeVar

import numba
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from tqdm import tqdm

from catan_lib.checks import whole

__all__ = ["Estimate", "bootstrap", "mean", "ratio", "share"]

Array = NDArray[Any]
Result = TypeVar("Result")
Z95 = 1.959964  # standard errors to each side of a 95% interval
# Where the progress bar goes. None means standard error, if that is a terminal.
screen: Callable[[], TextIO | None] = lambda: None  # noqa: E731


@dataclass(frozen=True)
class Estimate:
    """A simulated number and its standard error. It prints with its 95% interval.

    >>> f"{Estimate(0.4321, 0.005):.1%}"
    '43.2% ± 1.0%'
    """

    value: float
    stderr: float

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        return Z95 * self.stderr

    def covers(self, exact: float) -> bool:
        """Whether the 95% interval holds `exact`."""
        return abs(self.value - exact) <= self.margin + 1e-9

    def __float__(self) -> float:
        return float(self.value)

    def __abs__(self) -> "Estimate":
        return Estimate(abs(self.value), self.stderr)

    def __mul__(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.stderr * abs(factor))

    def __sub__(self, other: "Estimate | float") -> "Estimate":
        return self + other * -1

    def __add__(self, other: "Estimate | float") -> "Estimate":
        """The sum with an exact number or an independent estimate."""
        error = other.stderr if isinstance(other, Estimate) else 0
        return Estimate(self.value + float(other), math.hypot(self.stderr, error))

    def __format__(self, spec: str) -> str:
        spec = spec or ".4f"
        margin = format(self.margin, spec.replace("+", ""))
        if self.margin > 1e-9 and not margin.strip("0.%"):  # never print an error as zero
            margin = "1".join(margin.rsplit("0", 1))
        return f"{self.value:{spec}} ± {margin}"

    def __str__(self) -> str:
        return format(self)


def mean(samples: ArrayLike) -> Estimate:
    """The mean of independent samples.

    >>> print(mean([1, 2, 3]))
    2.0000 ± 1.1316
    """
    return pooled([sums(np.asarray(samples, dtype=float))])[0]


def ratio(amounts: ArrayLike, occasions: ArrayLike) -> Estimate:
    """The amount per occasion, from independent trials that each had some of both.

    >>> ratio([1, 3], [2, 6])
    Estimate(value=0.5, stderr=0.0)
    """
    return pooled([sums(np.asarray(amounts, dtype=float), np.asarray(occasions, dtype=float))])[0]


def share(hits: ArrayLike) -> Estimate:
    """The share of independent trials that hit. Its error stays honest near 0 and 1.

    >>> f"{share([False] * 100):.1%}"
    '0.0% ± 2.6%'
    """
    trials = np.asarray(hits, dtype=bool)
    padded = (trials.sum() + 2) / (trials.size + 4)  # Agresti and Coull's two hits and two misses
    return Estimate(float(trials.mean()), math.sqrt(padded * (1 - padded) / (trials.size + 4)))


def bootstrap(
    statistic: Callable[[Any], float], trials: pd.DataFrame | pd.Series, *, seed: int = 0
) -> Estimate:
    """Any statistic of a table, with its error from resampling the table's rows.

    Rows that share an index label, such as the games on one board, are one trial.

    >>> round(bootstrap(pd.Series.mean, pd.Series(range(100))).stderr)  # about 29 / √100
    3
    """
    labels = trials.index.unique()
    redrawn = np.random.default_rng(whole("seed", seed)).choice(labels, (200, len(labels)))
    spread = np.std([statistic(trials.loc[some]) for some in redrawn])
    return Estimate(float(statistic(trials)), float(spread))


def sums(amounts: Array, occasions: Array | None = None) -> Array:
    """All that `pooled` needs from one block: a row per game, a column per quantity."""
    x = amounts.reshape(len(amounts), -1).astype(float)
    n = np.broadcast_to(1.0 if occasions is None else occasions.reshape(len(x), -1), x.shape)
    return np.array([term.sum(axis=0) for term in (np.ones_like(x), x, n, x * x, x * n, n * n)])


def pooled(block_sums: Iterable[Array]) -> list[Estimate]:
    """Each quantity's amount per occasion. Only whole games are taken to be independent."""
    games, x, n, xx, xn, nn = np.asarray(sum(block_sums))
    with np.errstate(divide="ignore", invalid="ignore"):
        rate = x / n
        spread = np.maximum(xx - 2 * rate * xn + rate**2 * nn, 0)
        stderr = np.where(games > 1, np.sqrt(spread * games / (games - 1)) / n, np.inf)
    return [Estimate(float(v), float(e)) for v, e in zip(rate, stderr, strict=True)]


def threads() -> int:
    return int(numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]


def blocks(
    work: Callable[[np.random.Generator, range], Result], count: int, size: int, seed: int
) -> Iterator[Result]:
    """Do `count` trials in blocks of `size`, in order, each block with a seed of its own.

    The numbers are the same on any number of threads; set that with NUMBA_NUM_THREADS.
    """
    seed = whole("seed", seed)

    def block(index: int) -> Result:
        rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(index,)))
        return work(rng, range(count)[index * size : (index + 1) * size])

    total = -(-count // size)
    if total == 1:
        yield block(0)
        return
    # Few blocks wait at a time, so memory stays flat and Ctrl-C is heard at once.
    waiting: deque[Future[Result]] = deque()
    layout = "simulating {percentage:3.0f}%|{bar:30}| {remaining} left"
    bar = tqdm(range(total), file=screen(), disable=None, delay=1, leave=False, bar_format=layout)
    with ThreadPoolExecutor(threads()) as pool:
        for index in bar:
            waiting.append(pool.submit(block, index))
            if len(waiting) > 2 * threads():
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
