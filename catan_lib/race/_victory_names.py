"""Read the name of a victory, such as "2C 1S 3P LR", as the parts that a racer wants."""

import re
from typing import NamedTuple

from catan_lib.checks import quoted, whole
from catan_lib.race.state import MOST_CITIES, MOST_SETTLEMENTS
from catan_lib.rules import AWARD_POINTS, DECK

_MOST_CARD_POINTS = DECK["victory_point"] + AWARD_POINTS
_NAME = re.compile(r"(?P<cities>\d)C(?P<settlements>\d)S(?:(?P<card_points>\d)P)?(?P<road>LR)?")


class Wants(NamedTuple):
    cities: int
    buildings: int  # cities and settlements together
    card_points: int  # from point cards and Largest Army
    road: bool  # Longest Road


def wants(victory: str) -> Wants:
    """The parts of a victory. With no name, a racer has a use for everything.

    >>> wants("2C 1S 3P")
    Wants(cities=2, buildings=3, card_points=3, road=False)
    """
    if not victory:
        return Wants(MOST_CITIES, MOST_CITIES + MOST_SETTLEMENTS, _MOST_CARD_POINTS, road=True)
    parts = _NAME.fullmatch("".join(victory.upper().split()))
    if not parts:
        raise ValueError(f"a victory is named like '2C 1S 3P LR', not {quoted(victory)}")
    cities = whole("a victory's cities", parts["cities"], 0, MOST_CITIES)
    settlements = whole("a victory's settlements", parts["settlements"], 0, MOST_SETTLEMENTS)
    card_points = whole("a victory's card points", parts["card_points"] or 0, 0, _MOST_CARD_POINTS)
    return Wants(cities, cities + settlements, card_points, road=bool(parts["road"]))
