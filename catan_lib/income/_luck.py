"""How far the cards collected in one game can stray from their average."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib import checks, dice
from catan_lib.dice.model import as_totals
from catan_lib.income._reading import Production, by_total
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array

if TYPE_CHECKING:
    from empiricaldist import Pmf

MAX_ROLLS = 10_000_000
MAX_COLLECTED = 50_000_000  # the most cards for which we list a chance


def collected(production: Production, *, rolls: int) -> "Pmf":
    """The distribution of the number of cards, of all resources, that so many fair rolls bring.

    >>> round(float(collected("ore 6 6", rolls=36).mean()), 6)
    10.0
    """
    from empiricaldist import Pmf  # slow to import, since it loads matplotlib

    payouts = _payouts(production)
    rolls = checks.whole("rolls", rolls, 0, MAX_ROLLS)
    most_cards = rolls * int(payouts.max())
    checks.at_most("rolls × the most cards from one roll", most_cards, MAX_COLLECTED)

    one_roll = np.bincount(payouts, weights=dice.Fair().forecast().ps)
    chances = _sum_of_copies(one_roll, rolls)
    return Pmf(chances, index=pd.RangeIndex(most_cards + 1, name="cards"), name="chance")


@dataclass(frozen=True)
class Luck:
    """Cards collected, cards expected, and the percentile among fair games (ties count half).

    >>> round(luck("ore 6", [6] + [7] * 35).expected, 6)
    5.0
    """

    cards: int
    expected: float
    percentile: float


def luck(production: Production, totals: ArrayLike) -> Luck:
    """The cards that these totals brought with no robber, and their percentile, from 0 to 100.

    >>> found = luck("ore 6", [6])
    >>> found.cards, round(found.percentile)
    (1, 93)
    """
    times_rolled = dice.tally(as_totals(totals, one_game=True))
    cards = int(times_rolled @ _payouts(production))
    fair = collected(production, rolls=times_rolled.sum())
    fewer, as_many = fair.ps[:cards].sum(), fair[cards]
    return Luck(cards, expected=float(fair.mean()), percentile=float(100 * (fewer + as_many / 2)))


def _payouts(production: Production) -> Array:
    """The number of cards that each total from 2 to 12 brings."""
    return np.asarray(by_total(production)[list(TOTALS)].sum(axis=1))


def _sum_of_copies(chances: Array, copies: int) -> Array:
    """The chances of 0, 1, 2, ... for a sum of independent amounts that each have these chances.

    Adding one more amount is a convolution, which a Fourier transform turns into a product.
    """
    possible_sums = copies * (len(chances) - 1) + 1
    transform = np.fft.rfft(chances, 2 * possible_sums)
    summed = np.fft.irfft(transform**copies)[:possible_sums]
    summed = summed.round(15).clip(min=0)  # the transform leaves specks where there should be 0
    return np.asarray(summed / summed.sum())
