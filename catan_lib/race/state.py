"""The table and the racers, as records that compiled code can change in place."""

from typing import Any

import numpy as np

from catan_lib import rules
from catan_lib.boards.geometry import CENTRES, HEXES_AT, NAMES, NEIGHBOURS
from catan_lib.race.forecasts import HORIZONS

Record = Any  # a TABLE or a RACER

# The items, in the order of rules.COSTS. Each also names a goal: ROAD stands for Longest Road.
ROAD, SETTLEMENT, CITY, CARD = range(len(rules.COSTS))
KNIGHT, POINT, ROAD_BUILDING, PLENTY, MONOPOLY = range(len(rules.DECK))
NOBODY = NOTHING = NOWHERE = -1  # in place of a seat; of an item, card or resource; of a spot
BYSTANDER = 2  # the owner of what is taken by others; seats 0 and 1 are the racers'
SETTLEMENT_SIZE, CITY_SIZE = 1, 2  # the cards that each collects
AFTER_SEVEN, AFTER_KNIGHT = range(2)  # each roll comes with a random draw for either theft

RESOURCE_COUNT = len(rules.RESOURCES)
CARD_KINDS = len(rules.DECK)
SPOTS = len(NAMES)
SEA = len(CENTRES)  # the sea is one more hex, with no number
# Each spot's three neighbours and three hexes. On the coast, itself and the sea fill the gaps.
NEAR = np.array([[*near, at][:3] for at, near in enumerate(NEIGHBOURS)])
AROUND = np.array([[*hexes, SEA, SEA][:3] for hexes in HEXES_AT])
DECK = np.repeat(np.arange(CARD_KINDS, dtype=np.int8), list(rules.DECK.values()))
MOST_ROADS = rules.PIECES["road"]
MOST_SETTLEMENTS = rules.PIECES["settlement"]
MOST_CITIES = rules.PIECES["city"]

TABLE = np.dtype(
    [
        # The fields of `Rules`.
        ("players", "i4"),
        ("points", "i4"),
        ("discard_limit", "i4"),
        ("road_length", "i4"),
        ("army_size", "i4"),
        ("knight_take", "i4"),
        ("monopoly_take", "i4"),
        ("with_robber", "i4"),
        ("opening_cards", "i4"),
        # The board and the start.
        ("racers", "i4"),  # one or two
        ("last_settlement", "i4", 2),  # by seat; it gives the opening cards
        ("number", "i4", SEA + 1),  # by hex, and 0 for none
        ("resource", "i4", SEA + 1),
        ("pips", "i1", (SPOTS, RESOURCE_COUNT)),
        ("ratio", "i1", (SPOTS, RESOURCE_COUNT)),  # at which a building here can trade
        ("deck", "i1", len(DECK)),
        # What changes in play.
        ("robber", "i4"),  # its hex
        ("drawn", "i4"),  # cards gone from the deck
        ("road_holder", "i4"),
        ("army_holder", "i4"),
        ("size", "i1", SPOTS),  # of the building there, or 0
        ("owner", "i1", SPOTS),  # whose roads reach it
        # Room for `scout` to work in, so that it allocates nothing.
        ("queue", "i1", SPOTS),
        ("distance", "i1", SPOTS),
        ("first_step", "i1", SPOTS),
    ],
    align=True,
)

# Counts of cards, which `play` reports.
TALLIES = ("collected", "taken", "spent", "traded", "discarded", "stolen", "blocked", "dumped")
# Counts of the occasions on which a forecast could matter, which `counting.duel` reports.
DECISIONS = ("robber_moves", "turns_over_limit", "turns_with_knight")

RACER = np.dtype(
    [
        ("seat", "i4"),
        # The `Plan`.
        ("want_cities", "i4"),
        ("want_buildings", "i4"),
        ("want_card_points", "i4"),
        ("want_road", "i4"),
        ("by_parts", "i4"),  # whether winning takes all that is wanted, or just the points
        ("patience", "f8", len(rules.COSTS)),  # by goal
        ("caution", "f8"),
        ("waste", "f8"),
        ("hold", "f8"),
        ("forecast", "f4", (HORIZONS, max(rules.TOTALS) + 1)),  # by horizon and the total itself
        # Pieces, and what they give.
        ("settlements", "i4"),
        ("cities", "i4"),
        ("roads", "i4"),
        ("on_hex", "i1", SEA + 1),  # the cards that each hex pays
        ("pips", "i8", RESOURCE_COUNT),
        ("ratio", "i8", RESOURCE_COUNT),
        # Cards.
        ("hand", "i8", RESOURCE_COUNT),
        ("cards", "i8", CARD_KINDS),  # development cards in hand
        ("fresh", "i8", CARD_KINDS),  # those of them that were bought this turn
        ("knights", "i4"),  # played
        # The way to the next settlement.
        ("scouted", "i4"),  # whether the next three are up to date
        ("target", "i4"),
        ("distance", "i4"),  # in roads
        ("step", "i4"),  # the spot that the next road leads to
        # The result.
        ("rolls", "i4"),  # that it took to win, or 0
        ("points", "i4"),
        *((name, "i4") for name in TALLIES + DECISIONS),
    ],
    align=True,
)
