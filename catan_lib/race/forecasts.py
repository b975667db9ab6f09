"""What a racer expects of the dice. It is all that `counting` changes about a racer."""

import numpy as np

from catan_lib.dice.model import FAIR
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array

SEVEN = 7
LOWEST_TOTAL = TOTALS[0]

# A forecast gives each total one number for each of these horizons.
ROBBER_STAY = 0  # how often it will come before the next 7, when the robber is moved by a 7
KNIGHT_STAY = 1  # the same, when it is moved by a knight: a racer may count for only one of them
TWO_ROLLS = 2  # its chance of coming within two rolls
NEXT_ROLL = 3  # its chance on the next roll
HORIZONS = 4


def steady_forecast(chances: Array) -> Array:
    """The horizons, on a new last axis, of totals that keep these chances while the 7 stays fair.

    >>> steady_forecast(np.array(0.5)).tolist()
    [3.0, 3.0, 0.75, 0.5]
    """
    forecast = np.empty((*chances.shape, HORIZONS), np.float32)
    forecast[..., ROBBER_STAY] = forecast[..., KNIGHT_STAY] = chances / FAIR[TOTALS.index(SEVEN)]
    forecast[..., TWO_ROLLS] = 1 - (1 - chances) ** 2
    forecast[..., NEXT_ROLL] = chances
    return forecast


FAIR_FORECAST = steady_forecast(FAIR)  # total × horizon
