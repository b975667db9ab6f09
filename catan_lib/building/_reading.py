"""Read a production, a hand and harbors into the arrays that the model takes."""

import numpy as np

from catan_lib import income, trade, typed
from catan_lib.rules import RESOURCES
from catan_lib.simulation import Array


def read_position(
    production: income.Production, hand: typed.Amounts, harbors: trade.Harbors
) -> tuple[Array, Array, Array]:
    """The cards that each total brings, the cards held, and the ratio for each resource."""
    held = np.array(typed.counts("resource", hand, RESOURCES))
    return income.by_total(production), held, trade.ratio_row(harbors)
