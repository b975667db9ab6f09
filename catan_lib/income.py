"""A production: the cards of each resource that each number brings.

Give one as text ("ore 6 6 9; grain 8", where a repeated number brings two cards), as a mapping
(``{"ore": [6, 6, 9]}`` or ``{"ore": {6: 2, 9: 1}}``), or as a DataFrame of resources × numbers.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from empiricaldist import Pmf
from numpy.typing import ArrayLike

from catan_lib import dice
from catan_lib.checks import choice, quoted, token, whole
from catan_lib.dice.model import as_totals
from catan_lib.rules import NUMBERS, OUTCOMES, PIPS, RESOURCES
from catan_lib.simulation import Array
from catan_lib.typed import items, labelled

__all__ = ["Luck", "collected", "luck", "pips", "rolls_per_card", "table", "text"]

Production = str | Mapping[str, Any] | pd.DataFrame
MOST_CARDS = 100  # of one resource from one number


def table(production: Production) -> pd.DataFrame:
    """The production as a table of resources × numbers.

    >>> int(table("ore 6 6 9").loc["ore", 6])
    2
    """
    rows, columns = pd.Index(RESOURCES, name="resource"), pd.Index(NUMBERS, name="number")
    return pd.DataFrame(by_total(production)[list(NUMBERS)].T, index=rows, columns=columns)


def text(production: Production) -> str:
    """The production as a line that can be read back.

    >>> text({"stone": [9, 6, 6], "wheat": 8})
    'grain 8; ore 6 6 9'
    """
    return as_text(by_total(production))


def as_text(cards: Array) -> str:
    numbers = (" ".join(np.repeat(range(13), row).astype(str)) for row in cards.T)
    return "; ".join(f"{name} {on}" for name, on in zip(RESOURCES, numbers, strict=True) if on)


def pips(production: Production) -> "pd.Series[int]":
    """Pips of each resource: the cards that it brings in 36 rolls.

    >>> int(pips("ore 6 6 9")["ore"])
    14
    """
    return (table(production) * [PIPS[n] for n in NUMBERS]).sum(axis=1).rename("pips")


def rolls_per_card(production: Production) -> "pd.Series[float]":
    """Rolls for each card of each resource in the long run; infinite where there is none.

    >>> float(rolls_per_card("ore 5 5")["ore"])
    4.5
    """
    return (OUTCOMES / pips(production)).rename("rolls per card")


def collected(production: Production, *, rolls: int) -> Pmf:
    """The distribution of all the cards that the production collects in so many fair rolls.

    >>> round(float(collected("ore 6 6", rolls=36).mean()), 6)
    10.0
    """
    cards, rolls = by_total(production).sum(axis=1)[2:], whole("rolls", rolls, 0, 10_000_000)
    one_roll = np.bincount(cards, dice.Fair().forecast().ps)
    size = whole("rolls × the most cards from one roll", rolls * cards.max(), 0, 50_000_000) + 1
    chances = np.fft.irfft(np.fft.rfft(one_roll, 2 * size) ** rolls)[:size].round(15).clip(0)
    return Pmf(chances / chances.sum(), index=pd.RangeIndex(size, name="cards"), name="chance")


@dataclass(frozen=True)
class Luck:
    """Cards collected, cards expected, and the percentile among fair games (ties count half)."""

    cards: int
    expected: float
    percentile: float


def luck(production: Production, totals: ArrayLike) -> Luck:
    """How the production fared on these rolls, with no robber.

    >>> round(luck("ore 6", [6]).percentile)
    93
    """
    counts = dice.tally(as_totals(totals, one_game=True))
    cards = int(counts @ by_total(production).sum(axis=1)[2:])
    fair = collected(production, rolls=counts.sum())
    return Luck(cards, float(fair.mean()), float(100 * (fair.ps[:cards].sum() + fair[cards] / 2)))


def by_total(production: Production) -> Array:
    """Cards as an array whose rows are indexed by the total rolled, and columns by resource."""
    cards = np.zeros((13, len(RESOURCES)), dtype=np.int64)
    for label, number, count in _entries(production):
        resource = choice("resource", label, RESOURCES)
        blank = pd.isna(count) or not str(count).strip()
        if count := 0 if blank else whole(f"cards of {resource} on {number}", count, 0, MOST_CARDS):
            cards[token(number), RESOURCES.index(resource)] += count
    whole("the cards of one resource from one number", cards.max(), 0, MOST_CARDS)
    return cards


def _entries(production: Production) -> Iterator[tuple[object, object, Any]]:
    """(resource, number, cards) for each entry, still unchecked."""
    groups: Any
    if isinstance(production, str):
        groups = labelled("resource", production, RESOURCES)
    elif isinstance(production, pd.DataFrame):
        # Labels may sit in a first column, as after read_csv, and either way round.
        frame = production
        if isinstance(frame.index, pd.RangeIndex) and frame.index.start == 0 and frame.size:
            frame = frame.set_index(frame.columns[0])
        frame = frame.dropna(how="all")
        numbers_across = any(str(label).strip()[:1].isdigit() for label in frame.columns)
        groups = frame.iterrows() if numbers_across else frame.items()
    elif isinstance(production, Mapping):
        groups = production.items()
    else:
        raise ValueError(
            f'a production is text such as "ore 6 9; wool 5", not {quoted(production)}'
        )
    for resource, numbers in groups:
        pairs = numbers.items() if hasattr(numbers, "items") else [(n, 1) for n in items(numbers)]
        for number, count in pairs or [(None, 0)]:
            yield resource, number, count
