"""Read a production from text, a mapping or a table, and write one as text."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from catan_lib import checks, trade, typed
from catan_lib.rules import RESOURCES, TOTALS
from catan_lib.simulation import Array

Production = str | Mapping[str, Any] | pd.DataFrame
MOST_CARDS = 100  # of one resource from one number

# A label that is left empty on purpose, as in "wool: , ore: 8" or "{'wool': [], 'ore': [8]}".
_EMPTY_LABEL = re.compile(r"""\b[^\W\d_]+['"]? *[:=](?=\W*(?:[^\W\d]|$))""")


def by_total(production: Production) -> Array:
    """The production as the models take it: ``cards[total, resource]``. Rows 0 and 1 are empty.

    >>> by_total("ore 6 6; brick 6")[6].tolist()
    [1, 0, 0, 0, 2]
    """
    cards = np.zeros((max(TOTALS) + 1, len(RESOURCES)), dtype=np.int64)
    for label, numbers in _numbers_by_resource(production):
        resource = checks.choice("resource", label, RESOURCES)
        for number, cell in _cards_by_number(numbers):
            if _is_blank(cell):
                continue
            count = checks.whole(f"cards of {resource} on {number}", cell, 0, MOST_CARDS)
            if count > 0:  # a table may have a column for 7, if it is empty
                cards[checks.token(number), RESOURCES.index(resource)] += count
    checks.at_most("the cards of one resource from one number", cards.max(), MOST_CARDS)
    return cards


def text(production: Production) -> str:
    """The production as a line of text that can be read back.

    >>> text({"stone": [9, 6, 6], "wheat": 8})
    'grain 8; ore 6 6 9'
    """
    return as_text(by_total(production))


def with_harbors(production: Production, harbors: trade.Harbors = ()) -> tuple[str, list[str]]:
    """A production that may also name harbors, as its `text` and a list of those and `harbors`.

    >>> with_harbors("ore 6 6 9, grain 8, a 3:1 harbor", "ore")
    ('grain 8; ore 6 6 9', ['3:1', 'ore'])
    """
    owned = trade.owned_harbors(harbors)
    if isinstance(production, str):
        production, named = trade.harbors_apart(production)
        owned |= named
    return text(production), [kind for kind in (trade.GENERIC, *RESOURCES) if kind in owned]


def as_text(cards: Array) -> str:
    """As `text`, for an array like that of `by_total`."""
    parts = []
    for resource, cards_on_total in zip(RESOURCES, cards.T, strict=True):
        numbers = np.repeat(np.arange(len(cards)), cards_on_total)
        if numbers.size:
            parts.append(f"{resource} {' '.join(map(str, numbers))}")
    return "; ".join(parts)


def _numbers_by_resource(production: Production) -> Iterable[tuple[object, Any]]:
    """Each resource as it was written, with its numbers. Neither is checked yet."""
    if isinstance(production, str):
        return _read_text(production)
    if isinstance(production, pd.DataFrame):
        return _with_resources_down(production).iterrows()
    if isinstance(production, Mapping):
        return production.items()
    raise ValueError(
        f'a production is text such as "ore 6 9; wool 5", not {checks.quoted(production)}'
    )


def _read_text(production: str) -> typed.Labelled:
    """Refuses "ore grain 8", where the ore may share the 8 or have lost its own number."""
    groups = typed.labelled("resource", production, RESOURCES)
    for phrase in re.split(r"[;\n|]", production):
        together = typed.labelled("resource", _EMPTY_LABEL.sub("", phrase), RESOURCES)
        bare = [resource for resource, numbers in together if not numbers]
        if bare and len(together) > 1:
            raise ValueError(
                f"{bare[0]} has no number in {checks.quoted(phrase.strip())}; "
                "give each resource its own numbers, as in “ore 8; grain 8”"
            )
    return groups


def _with_resources_down(table: pd.DataFrame) -> pd.DataFrame:
    """The table with a row for each resource, whichever way round it was given."""
    # After read_csv, the rows are merely counted and their labels sit in the first column.
    if isinstance(table.index, pd.RangeIndex) and table.index.start == 0 and table.size:
        table = table.set_index(table.columns[0])
    table = table.dropna(how="all")
    numbers_across = any(str(label).strip()[:1].isdigit() for label in table.columns)
    return table if numbers_across else table.astype(object).T


def _cards_by_number(numbers: Any) -> Iterable[tuple[object, Any]]:
    """Pairs of a number and its cards. In a plain list, each mention is one card."""
    if hasattr(numbers, "items"):
        return list(numbers.items())
    return [(number, 1) for number in typed.items(numbers)]


def _is_blank(cell: Any) -> bool:
    return bool(pd.isna(cell)) or not str(cell).strip()
