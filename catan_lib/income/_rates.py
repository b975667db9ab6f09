"""What a production brings in the long run."""

import pandas as pd

from catan_lib.income._reading import Production, by_total
from catan_lib.rules import NUMBERS, OUTCOMES, PIPS, RESOURCES


def table(production: Production) -> pd.DataFrame:
    """The cards that one roll brings, with a row for each resource and a column for each number.

    >>> int(table("ore 6 6 9").loc["ore", 6])
    2
    """
    cards = by_total(production)[list(NUMBERS)]
    return pd.DataFrame(
        cards.T,
        index=pd.Index(RESOURCES, name="resource"),
        columns=pd.Index(NUMBERS, name="number"),
    )


def pips(production: Production) -> "pd.Series[int]":
    """Pips of each resource: the cards of it that 36 rolls bring on average.

    >>> int(pips("ore 6 6 9")["ore"])  # 5 + 5 + 4
    14
    """
    pips_of_number = [PIPS[number] for number in NUMBERS]
    return (table(production) * pips_of_number).sum(axis=1).rename("pips")


def rolls_per_card(production: Production) -> "pd.Series[float]":
    """Rolls for each card of each resource in the long run; infinite where there is none.

    >>> float(rolls_per_card("ore 5 5")["ore"])
    4.5
    """
    return (OUTCOMES / pips(production)).rename("rolls per card")
