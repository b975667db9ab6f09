"""Everything on the table at one moment of a game, as one numpy record with named fields.

The compiled rules change a table in place. A `State` wraps one, and copies it before each move.
"""

from enum import IntEnum
from typing import Any

import numpy as np

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game._cards import RESOURCES, Cards, cards_in, size
from catan_lib.game._island import CORNERS, EDGES, HEXES

Table = Any  # one record of TABLE

SEATS = rules.MOST_PLAYERS
NOBODY = -1  # in place of a seat
NOTHING = -1  # in place of a resource, a card, a total or a place
SETTLEMENT, CITY = 1, 2  # a building is written as the cards that it collects, and its points
ANY_RESOURCE = RESOURCES  # the kind of a 3:1 harbor

DEV_KINDS = len(rules.DECK)
KNIGHT, POINT_CARD, ROAD_BUILDING, YEAR_OF_PLENTY, MONOPOLY = range(DEV_KINDS)
DECK_SIZE = sum(rules.DECK.values())

MOST_ROADS = rules.PIECES["road"]
MOST_SETTLEMENTS = rules.PIECES["settlement"]
MOST_CITIES = rules.PIECES["city"]


class Phase(IntEnum):
    """What the seat to move has to decide."""

    DRAFT_SETTLEMENT = 0
    DRAFT_ROAD = 1
    BEFORE_ROLL = 2
    DISCARD = 3
    ROBBER = 4
    AFTER_ROLL = 5
    FREE_ROAD = 6
    ANSWER_OFFER = 7
    CHOOSE_PARTNER = 8
    OVER = 9


def _whole(name: str, *shape: int) -> tuple[str, type, tuple[int, ...]]:
    return name, np.int64, shape


_BOARD = [
    _whole("hex_resource", HEXES),  # NOTHING for the desert
    _whole("hex_number", HEXES),  # 0 for the desert
    _whole("harbor", CORNERS),  # a resource, ANY_RESOURCE or NOTHING
    _whole("corner_pips", CORNERS, RESOURCES),
]
_RULES = [
    _whole("players"),
    _whole("target"),
    _whole("discard_limit"),
    _whole("friendly_robber"),
    _whole("offer_limit"),
    _whole("trading"),
]
_PIECES = [
    _whole("building", CORNERS),  # SETTLEMENT, CITY or 0
    _whole("building_owner", CORNERS),
    _whole("road_owner", EDGES),
    _whole("robber"),
    _whole("longest_road"),  # the seat that holds it
    _whole("largest_army"),
    # These follow from the pieces, and are kept up as each is placed.
    _whole("settlements", SEATS),
    _whole("cities", SEATS),
    _whole("roads", SEATS),
    _whole("road_length", SEATS),
    _whole("pips", SEATS, RESOURCES),
    _whole("ratio", SEATS, RESOURCES),  # cards to give the bank for one
    _whole("crowded", CORNERS),  # closed by the distance rule
    _whole("reached", SEATS, CORNERS),  # how many of a seat's roads end here
]
_CARDS = [
    _whole("hand", SEATS, RESOURCES),
    _whole("bank", RESOURCES),
    _whole("dev_cards", SEATS, DEV_KINDS),  # held, and not yet played
    _whole("new_dev_cards", DEV_KINDS),  # those of them bought this turn
    _whole("played", SEATS, DEV_KINDS),
    _whole("deck", DEV_KINDS),
]
_TURN = [
    _whole("phase"),
    _whole("turn"),  # whose turn it is
    _whole("to_move"),  # who must decide now
    _whole("winner"),
    _whole("rolls"),  # in the game so far
    _whole("has_rolled"),
    _whole("has_played_card"),
    _whole("free_roads"),
    _whole("last_settlement"),  # the draft's road must touch it
    _whole("must_discard", SEATS),
    _whole("offers_made"),
    _whole("offers_refused"),  # since the last deal
    _whole("offer_give", RESOURCES),
    _whole("offer_take", RESOURCES),
    _whole("accepted", SEATS),
]
# Cards that a file, or a seat's view, gives only as a count. See _knowledge.py.
_UNKNOWN = [
    _whole("unknown_cards", SEATS),  # not in `hand`; they count as in `bank` unless in `unseen`
    _whole("unseen", RESOURCES),  # cards that are known to be among the unknown ones
    _whole("unknown_dev_cards", SEATS),  # not in `dev_cards`; they count as in `deck`
    _whole("new_unknown_dev_cards"),
    _whole("watched"),  # whether the seats have seen the whole game, and so can count the bank
    _whole("seen", SEATS, SEATS, RESOURCES),  # what the first seat is sure that the second holds
    _whole("idle_turns", SEATS, DECK_SIZE),  # of each held development card, oldest first
]
# Each seat's resource cards, by where they came from and went, and its development cards.
ACCOUNTS = (
    "opening_pips",
    "collected",
    "blocked",
    "stole",
    "robbed",
    "monopolised",
    "lost_to_monopoly",
    "from_plenty",
    "discarded",
    "from_players",
    "to_players",
    "from_bank",
    "to_bank",
    "spent",
    "cards_bought",
)
# Room to work in, for a roll and for the search along a road. It says nothing about the game.
_SCRATCH = [
    _whole("owed", RESOURCES, SEATS),
    _whole("walk_corner", MOST_ROADS + 1),
    _whole("walk_choice", MOST_ROADS + 1),
    _whole("walk_edge", MOST_ROADS + 1),
    _whole("walked", EDGES),
]

_LUCK = [_whole("seed"), _whole("moves")]  # the moves so far number a player's coin tosses
_ACCOUNTS = [_whole(name, SEATS) for name in ACCOUNTS]
_GAME = _BOARD + _RULES + _PIECES + _CARDS + _TURN + _UNKNOWN
GAME_FIELDS = [name for name, _, _ in _GAME]
TABLE = np.dtype((np.record, _GAME + _LUCK + _ACCOUNTS + _SCRATCH), align=True)


@inner
def hand_of(table: Table, seat: int) -> Cards:
    return cards_in(table.hand[seat])


@inner
def hand_size(table: Table, seat: int) -> int:
    return int(size(hand_of(table, seat)) + table.unknown_cards[seat])


@inner
def dev_cards_held(table: Table, seat: int) -> int:
    return int(size(cards_in(table.dev_cards[seat])) + table.unknown_dev_cards[seat])


@inner
def deck_size(table: Table) -> int:
    left = size(cards_in(table.deck))
    for seat in range(table.players):
        left -= table.unknown_dev_cards[seat]
    return left


@inner
def points_shown(table: Table, seat: int) -> int:
    """The points that everyone can see: buildings and awards."""
    awards = int(table.longest_road == seat) + int(table.largest_army == seat)
    buildings = SETTLEMENT * table.settlements[seat] + CITY * table.cities[seat]
    return int(buildings + rules.AWARD_POINTS * awards)


@inner
def points(table: Table, seat: int) -> int:
    return int(points_shown(table, seat) + table.dev_cards[seat, POINT_CARD])


@inner
def next_seat(table: Table, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0
