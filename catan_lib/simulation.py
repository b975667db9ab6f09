"""What all simulations share: seeded blocks of work, and estimates that carry their error."""

import math
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from numbers import Real
from typing import Any, TextIO, TypeVar

import numba
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from tqdm import tqdm

from catan_lib.checks import quoted, whole

__all__ = ["Estimate", "bootstrap", "mean", "ratio", "share"]

Array = NDArray[Any]
Result = TypeVar("Result")
Z95 = 1.959964  # standard errors to each side of a 95% interval
NEGLIGIBLE = 1e-9  # a difference this small is the computer's rounding
RESAMPLES = 200  # in a bootstrap
# Where the progress bar goes. None means standard error, if that is a terminal.
screen: Callable[[], TextIO | None] = lambda: None  # noqa: E731


@dataclass(frozen=True)
class Estimate:
    """A simulated number and its standard error. It prints with its 95% interval.

    Arithmetic carries the error along. Two estimates are taken to be independent, and the error of
    a product or a quotient holds while it is small beside the values.

    >>> f"{Estimate(0.4321, 0.005):.1%}"
    '43.2% ± 1.0%'
    >>> f"{100 * (1 - Estimate(0.4321, 0.005)):.1f}"
    '56.8 ± 1.0'
    """

    value: float
    stderr: float

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval, in the value's unit.

        >>> round(Estimate(10, 0.5).margin, 2)
        0.98
        """
        return Z95 * self.stderr

    def covers(self, exact: float) -> bool:
        """Whether the 95% interval holds `exact`.

        >>> Estimate(10, 0.5).covers(11)
        False
        """
        return abs(self.value - exact) <= self.margin + NEGLIGIBLE

    def __float__(self) -> float:
        return float(self.value)

    def __abs__(self) -> "Estimate":
        return Estimate(abs(self.value), self.stderr)

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, self.stderr)

    def __pos__(self) -> "Estimate":
        return self

    def __add__(self, other: "Estimate | float") -> "Estimate":
        if (term := _as_estimate(other)) is None:
            return NotImplemented
        return Estimate(self.value + term.value, math.hypot(self.stderr, term.stderr))

    def __sub__(self, other: "Estimate | float") -> "Estimate":
        return self + other * -1

    def __rsub__(self, other: float) -> "Estimate":
        return -self + other

    def __mul__(self, other: "Estimate | float") -> "Estimate":
        if (factor := _as_estimate(other)) is None:
            return NotImplemented
        stderr = math.hypot(self.stderr * factor.value, self.value * factor.stderr)
        return Estimate(self.value * factor.value, stderr)

    def __truediv__(self, other: "Estimate | float") -> "Estimate":
        if (divisor := _as_estimate(other)) is None:
            return NotImplemented
        value = self.value / divisor.value
        return Estimate(value, math.hypot(self.stderr, value * divisor.stderr) / abs(divisor.value))

    def __rtruediv__(self, other: float) -> "Estimate":
        return Estimate(1, 0) / self * other

    __radd__ = __add__
    __rmul__ = __mul__

    def __format__(self, spec: str) -> str:
        spec = spec or ".4f"
        margin = self.margin
        if margin > NEGLIGIBLE:
            margin = max(margin, _last_digit(spec))  # an error must never be rounded to zero
        without_sign = spec.replace("+", "")
        return f"{self.value:{spec}} ± {margin:{without_sign}}"

    def __str__(self) -> str:
        return format(self)


def _as_estimate(number: object) -> Estimate | None:
    """An exact number has no error. None for a table or an array, which does its own arithmetic."""
    if isinstance(number, Real):
        return Estimate(float(number), 0.0)
    return number if isinstance(number, Estimate) else None


def _last_digit(spec: str) -> float:
    """What the last digit is worth in a format: 0.01 in ".2f", and 0.001 in ".1%".

    It is 0 in formats such as ".2g", which show digits however small the number is.
    """
    fixed = re.search(r"\.(?P<decimals>\d+)(?P<kind>[f%])$", spec)
    if fixed is None:
        return 0.0
    worth = 10.0 ** -int(fixed["decimals"])
    return worth / 100 if fixed["kind"] == "%" else worth


def mean(samples: ArrayLike) -> Estimate:
    """The mean of independent samples, in their unit. One sample alone has an infinite error.

    >>> print(mean([1, 2, 3]))
    2.0000 ± 1.1316
    """
    (estimate,) = pooled([sums(_one_per_trial("samples", samples))])
    return estimate


def ratio(amounts: ArrayLike, occasions: ArrayLike) -> Estimate:
    """The amount per occasion, from independent trials that each had some of both.

    It is NaN if no trial had any of either.

    >>> ratio([1, 3], [2, 6])
    Estimate(value=0.5, stderr=0.0)
    """
    amounts = _one_per_trial("amounts", amounts)
    occasions = _one_per_trial("occasions", occasions)
    if len(amounts) != len(occasions):
        raise ValueError(
            f"give amounts and occasions for the same trials, not for {len(amounts):,} "
            f"and {len(occasions):,}"
        )
    (estimate,) = pooled([sums(amounts, occasions)])
    return estimate


def share(hits: ArrayLike) -> Estimate:
    """The share of independent trials that hit, from 0 to 1. Its error stays honest near both.

    >>> f"{share([False] * 100):.1%}"
    '0.0% ± 2.6%'
    """
    trials = _numbers("hits", hits) != 0
    # Agresti and Coull's error imagines two more hits and two more misses.
    padded_trials = trials.size + 4
    padded_share = (trials.sum() + 2) / padded_trials
    stderr = math.sqrt(padded_share * (1 - padded_share) / padded_trials)
    return Estimate(float(trials.mean()), stderr)


def bootstrap(
    statistic: Callable[[Any], float], trials: pd.DataFrame | pd.Series, *, seed: int = 0
) -> Estimate:
    """Any statistic of a table, with its error from resampling the table's rows.

    Rows that share an index label, such as the games on one board, are one trial.

    >>> round(bootstrap(pd.Series.mean, pd.Series(range(100))).stderr)  # about 29 / √100
    3
    """
    if len(trials) == 0:
        raise ValueError("there are no trials; an estimate needs at least one")
    value = statistic(trials)
    if pd.isna(value) and trials.isna().to_numpy().any():
        raise ValueError("some trials have missing values; drop them or fill them in first")
    labels = trials.index.unique()
    resamples = np.random.default_rng(whole("seed", seed)).choice(labels, (RESAMPLES, len(labels)))
    spread = np.std([statistic(trials.loc[resample]) for resample in resamples])
    return Estimate(float(value), float(spread))


def _numbers(name: str, values: ArrayLike) -> Array:
    """The values as floats, provided that there are some and that none is missing."""
    given = np.atleast_1d(np.asarray(values))
    if given.size == 0:
        raise ValueError(f"there are no {name}; an estimate needs at least one")
    if missing := int(pd.isna(given).sum()):
        raise ValueError(
            f"{name} has missing values ({missing:,} of {given.size:,}); "
            "drop them or fill them in first"
        )
    try:
        return given.astype(float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be a list of numbers, not {quoted(values)}") from None


def _one_per_trial(name: str, values: ArrayLike) -> Array:
    numbers = _numbers(name, values)
    if numbers.size != len(numbers):
        raise ValueError(f"{name} must be one number for each trial, not of shape {numbers.shape}")
    return numbers


def sums(amounts: Array, occasions: Array | None = None) -> Array:
    """All that `pooled` needs from one block, which has a row per game and a column per quantity.

    Without `occasions`, each game is one occasion. The sums of several blocks simply add up.
    """
    amounts = amounts.reshape(len(amounts), -1).astype(float)
    if occasions is None:
        occasions = np.ones((len(amounts), 1))
    occasions = np.broadcast_to(occasions.reshape(len(amounts), -1), amounts.shape)
    games = np.ones_like(amounts)
    terms = games, amounts, occasions, amounts**2, amounts * occasions, occasions**2
    return np.array([term.sum(axis=0) for term in terms])


def pooled(block_sums: Iterable[Array]) -> list[Estimate]:
    """Each quantity's amount per occasion. Only whole games are taken to be independent.

    >>> print(*pooled([sums(np.array([1, 2])), sums(np.array([3]))]))
    2.0000 ± 1.1316
    """
    games, amounts, occasions, amounts_squared, products, occasions_squared = np.asarray(
        sum(block_sums)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        rate = amounts / occasions
        # The sum over games of (amount − rate × occasions)², multiplied out.
        scatter = np.maximum(amounts_squared - 2 * rate * products + rate**2 * occasions_squared, 0)
        stderr = np.where(games > 1, np.sqrt(scatter * games / (games - 1)) / occasions, np.inf)
    return [Estimate(float(value), float(error)) for value, error in zip(rate, stderr, strict=True)]


def threads() -> int:
    """How many threads a simulation uses: every core, unless NUMBA_NUM_THREADS says otherwise."""
    return int(numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]


def blocks(
    work: Callable[[np.random.Generator, range], Result], count: int, size: int, seed: int
) -> Iterator[Result]:
    """Do `count` trials in blocks of `size`, in order, each block with a seed of its own.

    `work` gets a block's random generator and the numbers of its trials. The results are the same
    on any number of threads; set that with NUMBA_NUM_THREADS.

    >>> list(blocks(lambda rng, trials: len(trials), count=5, size=2, seed=0))
    [2, 2, 1]
    """
    seed = whole("seed", seed)

    def block(index: int) -> Result:
        rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(index,)))
        return work(rng, range(count)[index * size : (index + 1) * size])

    block_count = math.ceil(count / size)
    if block_count == 1:
        yield block(0)
        return
    # Few blocks wait at a time, so memory stays flat and Ctrl-C is heard at once.
    waiting: deque[Future[Result]] = deque()
    layout = "simulating {percentage:3.0f}%|{bar:30}| {remaining} left"
    bar = tqdm(
        range(block_count), file=screen(), disable=None, delay=1, leave=False, bar_format=layout
    )
    with ThreadPoolExecutor(threads()) as pool:
        for index in bar:
            waiting.append(pool.submit(block, index))
            if len(waiting) > 2 * threads():
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
