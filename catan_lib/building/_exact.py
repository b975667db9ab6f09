"""Exact waits, with fair dice."""

import numpy as np
import pandas as pd
from empiricaldist import Pmf

from catan_lib import checks, trade
from catan_lib.building import _fast_chain
from catan_lib.building._reading import read_position
from catan_lib.income import Production
from catan_lib.rules import COSTS
from catan_lib.simulation import Array
from catan_lib.trade import Harbors
from catan_lib.typed import Amounts

_ITEMS = pd.Index(COSTS, name="item")


def exact(production: Production, item: str, *, harbors: Harbors = (), hand: Amounts = None) -> Pmf:
    """The distribution of the number of rolls until the item is affordable, with fair dice.

    It ends where all longer waits together have a chance below 1e-13.

    >>> round(float(exact("wool 2", "road").mean()), 6)  # eight wool, at 36 rolls each
    288.0
    """
    cards, held, ratios = read_position(production, hand, harbors)
    item = checks.choice("item", item, COSTS)
    cost = trade.cost_of(item)
    if not cards.any() and not trade.can_pay(held, cost, ratios):
        raise ValueError(
            f"a {item} can never be bought: the production is empty and the hand cannot pay for it"
        )
    chances = _fast_chain.chances_to_afford(cards, held, cost, ratios)
    soonest = np.flatnonzero(chances)[0]
    rolls = pd.Index(np.arange(soonest, len(chances)), name="rolls")
    return Pmf(chances[soonest:], index=rolls, name="chance")


def expected(
    production: Production, *, harbors: Harbors = (), hand: Amounts = None
) -> "pd.Series[float]":
    """Exact mean rolls for each item, with fair dice; infinite if it can never be bought.

    >>> round(float(expected("wool 2")["city"]))
    720
    """
    cards, held, ratios = read_position(production, hand, harbors)
    return pd.Series(mean_rolls(cards, held, ratios), index=_ITEMS, name="mean rolls")


def mean_rolls(cards: Array, held: Array, ratios: Array) -> list[float]:
    """As `expected`, for callers that have checked arrays and many of them."""
    return [_fast_chain.mean_rolls(cards, held, cost, ratios) for cost in trade.COST_TABLE]
