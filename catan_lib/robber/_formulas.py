"""The robber with fair dice.

It stays on a hex until a 7 is rolled or a knight is played. A *paying roll* is any roll but a 7.
Each has the same chance of being the stay's last, so the length of a stay is geometric.
"""

from dataclasses import KW_ONLY, dataclass

import pandas as pd
from empiricaldist import Pmf

from catan_lib import checks
from catan_lib.rules import OUTCOMES, PIPS

MOST_BUILDINGS = 6  # three cities
LONGEST_STAY = 200  # rolls; with fair dice, one stay in 10^15 is longer


@dataclass(frozen=True)
class Hex:
    """A hex's number (None for the desert), and the buildings on it.

    >>> Hex(6, rivals=3)  # a rival's city and a rival's settlement
    Hex(number=6, rivals=3, mine=0)
    """

    number: int | None
    _: KW_ONLY
    rivals: int = 0
    mine: int = 0

    def __post_init__(self) -> None:
        checks.settle(
            self,
            number=None if self.number is None else checks.token(self.number),
            rivals=checks.whole("rivals", self.rivals, 0, MOST_BUILDINGS),
            mine=checks.whole("mine", self.mine, 0, MOST_BUILDINGS),
        )
        if self.rivals + self.mine > MOST_BUILDINGS:
            raise ValueError(
                f"a hex has room for three cities, so rivals + mine is at most {MOST_BUILDINGS}, "
                f"not {self.rivals} + {self.mine}"
            )


def stay(*, knight_rate: float = 0) -> Pmf:
    """The distribution of the number of paying rolls that the robber sits through, with fair dice.

    `knight_rate` is the chance that someone plays a knight before any one roll.

    >>> round(float(stay().mean()), 6)
    5.0
    """
    p_stay = _p_one_more_roll(knight_rate)
    lengths = pd.RangeIndex(LONGEST_STAY, name="paying rolls")
    chances = (1 - p_stay) * p_stay ** lengths.to_numpy()
    return Pmf(chances, index=lengths, name="chance")


def blocked(number: int | None, *, buildings: int = 1, knight_rate: float = 0) -> float:
    """Expected cards that one stay on this number denies its buildings, with fair dice.

    >>> round(blocked(6, buildings=3), 6)
    2.5
    """
    robbed = Hex(number, rivals=buildings)
    p_stay = _p_one_more_roll(knight_rate)
    if robbed.number is None:
        return 0.0
    share_of_paying_rolls = PIPS[robbed.number] / (OUTCOMES - PIPS[7])
    # A stay lasts p_stay / (1 - p_stay) paying rolls on average.
    return robbed.rivals * share_of_paying_rolls * p_stay / (1 - p_stay)


def knight_value(*, onto: Hex, off: Hex | None = None, knight_rate: float = 0) -> float:
    """The expected swing, in cards, from moving the robber: those blocked, freed and stolen.

    A card that a rival loses counts the same as one that you gain.

    >>> round(knight_value(onto=Hex(6, rivals=3), off=Hex(8, rivals=2, mine=1)), 3)
    2.667
    """
    gain_there = _gain_from_robber_on(onto, knight_rate)
    gain_given_up = 0 if off is None else _gain_from_robber_on(off, knight_rate)
    stolen = 1 if onto.rivals > 0 else 0
    return gain_there - gain_given_up + stolen


def _p_one_more_roll(knight_rate: float) -> float:
    """The chance that the robber sits through the next roll: no knight before it, and no 7."""
    p_knight = checks.number("knight_rate", knight_rate, 0, 1)
    p_seven = PIPS[7] / OUTCOMES
    return (1 - p_knight) * (1 - p_seven)


def _gain_from_robber_on(place: Hex, knight_rate: float) -> float:
    """The cards that one stay denies your rivals, less those that it denies you."""
    if not isinstance(place, Hex):
        raise ValueError(f"onto and off must each be a robber.Hex, not {checks.quoted(place)}")
    return (place.rivals - place.mine) * blocked(place.number, knight_rate=knight_rate)
