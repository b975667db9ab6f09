"""The table and the racers, as records that compiled code can change in place."""

from typing import Any

import numpy as np

from catan_lib import rules
from catan_lib.boards.geometry import CENTRES, HEXES_AT, NAMES, NEIGHBOURS
from catan_lib.dice.model import FAIR
from catan_lib.simulation import Array

Record = Any

ROAD, SETTLEMENT, CITY, CARD = range(4)  # items, and the four goals that they serve
KNIGHT, POINT, ROAD_BUILDING, PLENTY, MONOPOLY = range(5)
NOBODY, BYSTANDER = -1, 2  # seats 0 and 1 are the racers'
# What a racer expects of each total: rolls before the next 7 (for the robber, and for a knight),
# the chance within two rolls, and the chance on the next roll.
ROBBER_STAY, KNIGHT_STAY, TWO_ROLLS, NEXT_ROLL = range(4)


def sight(chances: Array) -> Array:
    """Those four, on a last axis, for totals that keep these chances while a 7 keeps its fair one."""
    stay = chances / FAIR[7 - 2]
    return np.stack([stay, stay, 1 - (1 - chances) ** 2, chances], axis=-1).astype("f4")


FAIR_SIGHT = sight(FAIR)

SPOTS, SEA = len(NAMES), len(CENTRES)  # the sea is one more hex, with no number
NEAR = np.array([[*near, at][:3] for at, near in enumerate(NEIGHBOURS)])
AROUND = np.array([[*hexes, SEA, SEA][:3] for hexes in HEXES_AT])
DECK = np.repeat(np.arange(len(rules.DECK), dtype=np.int8), list(rules.DECK.values()))
MOST_ROADS, MOST_SETTLEMENTS, MOST_CITIES = rules.PIECES.values()

TALLIES = ("collected", "taken", "spent", "traded", "discarded", "stolen", "blocked", "dumped")
DECISIONS = ("robber_moves", "turns_over_limit", "turns_with_knight")


def _record(whole: str, **others: Any) -> "np.dtype[Any]":
    return np.dtype([*((name, "i4") for name in whole.split()), *others.items()], align=True)


TABLE = _record(
    "racers players points discard_limit road_length army_size knight_take monopoly_take "
    "with_robber opening_cards robber drawn road_holder army_holder",
    last_settlement=("i4", 2),  # by seat; it gives the opening cards
    number=("i4", SEA + 1),
    resource=("i4", SEA + 1),
    pips=("i1", (SPOTS, 5)),
    ratio=("i1", (SPOTS, 5)),
    size=("i1", SPOTS),  # 1 for a settlement, 2 for a city
    owner=("i1", SPOTS),  # whose roads reach it
    deck=("i1", len(DECK)),
    **dict.fromkeys(("queue", "distance", "first_step"), ("i1", SPOTS)),  # for scouting
)
WANTS = ("want_cities", "want_buildings", "want_card_points", "want_road", "by_parts")
HABITS = ("caution", "waste", "hold")
RACER = _record(
    "seat settlements cities roads knights target step distance scouted rolls points "
    + " ".join(WANTS + TALLIES + DECISIONS),
    **dict.fromkeys(("hand", "ratio", "pips", "cards", "fresh"), ("i8", 5)),
    on_hex=("i1", SEA + 1),
    patience=("f8", 4),
    **dict.fromkeys(HABITS, "f8"),
    sight=("f4", (4, 13)),
)
