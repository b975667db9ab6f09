"""Everything on the table at one moment of a game, as one numpy record with named fields.

The compiled rules change a table in place. A `State` wraps one, and copies it before each move.
"""

from enum import IntEnum
from typing import Annotated, Protocol

from catan_lib import rules
from catan_lib.compiled import inner
from catan_lib.game.engine.cards import RESOURCES, Cards, cards_in, size
from catan_lib.game.engine.fields import Fields, Floats, Ints, dtype_of, fields_of
from catan_lib.game.engine.island import CORNERS, EDGES, HEXES

SEATS = rules.MOST_PLAYERS
NOBODY = -1  # in place of a seat
NOTHING = -1  # in place of a resource, a card, a total or a place
SETTLEMENT, CITY = 1, 2  # a building is written as the cards that it collects, and its points
ANY_RESOURCE = RESOURCES  # the kind of a 3:1 harbor

DEV_KINDS = len(rules.DECK)
KNIGHT, POINT_CARD, ROAD_BUILDING, YEAR_OF_PLENTY, MONOPOLY = range(DEV_KINDS)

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


class _Open(Fields, Protocol):
    """What every seat can see."""

    # The board
    hex_resource: Annotated[Ints, HEXES]  # NOTHING for the desert
    hex_number: Annotated[Ints, HEXES]  # 0 for the desert
    harbor: Annotated[Ints, CORNERS]  # a resource, ANY_RESOURCE or NOTHING
    corner_pips: Annotated[Ints, CORNERS, RESOURCES]

    # The rules
    players: int
    target: int
    discard_limit: int
    friendly_robber: bool
    offer_limit: int
    trading: bool
    full_deck: Annotated[Ints, DEV_KINDS]  # before any card is bought

    # The pieces
    building: Annotated[Ints, CORNERS]  # SETTLEMENT, CITY or 0
    building_owner: Annotated[Ints, CORNERS]
    road_owner: Annotated[Ints, EDGES]
    robber: int
    longest_road: int  # the seat that holds it
    largest_army: int
    # These follow from the pieces, and are kept up as each is placed.
    settlements: Annotated[Ints, SEATS]
    cities: Annotated[Ints, SEATS]
    roads: Annotated[Ints, SEATS]
    road_length: Annotated[Ints, SEATS]
    pips: Annotated[Ints, SEATS, RESOURCES]
    ratio: Annotated[Ints, SEATS, RESOURCES]  # cards to give the bank for one
    crowded: Annotated[Ints, CORNERS]  # closed by the distance rule
    reached: Annotated[Ints, SEATS, CORNERS]  # how many of a seat's roads end here

    played: Annotated[Ints, SEATS, DEV_KINDS]
    # For each development card held, oldest first, the turns on which it has gone unplayed.
    idle_turns: Annotated[Ints, SEATS, rules.LARGEST_DECK]

    # The turn
    phase: int
    turn: int  # whose turn it is
    to_move: int  # who must decide now
    winner: int
    rolls: int  # in the game so far
    has_rolled: bool
    has_played_card: bool
    free_roads: int
    last_settlement: int  # the draft's road must touch it
    must_discard: Annotated[Ints, SEATS]
    offers_made: int
    offers_refused: int  # since the last deal
    offer_give: Annotated[Ints, RESOURCES]
    offer_take: Annotated[Ints, RESOURCES]
    accepted: Annotated[Ints, SEATS]


class _Hidden(Fields, Protocol):
    """What some seat may not know."""

    hand: Annotated[Ints, SEATS, RESOURCES]
    bank: Annotated[Ints, RESOURCES]
    dev_cards: Annotated[Ints, SEATS, DEV_KINDS]  # held, and not yet played
    new_dev_cards: Annotated[Ints, DEV_KINDS]  # those of them bought this turn
    deck: Annotated[Ints, DEV_KINDS]

    # Cards that a file, or a seat's view, gives only as a count. See knowledge.py.
    unknown_cards: Annotated[Ints, SEATS]  # not in `hand`, but in `unseen` or else in `bank`
    unseen: Annotated[Ints, RESOURCES]  # cards that are known to be among the unknown ones
    unknown_dev_cards: Annotated[Ints, SEATS]  # not in `dev_cards`; they count as in `deck`
    new_unknown_dev_cards: int
    watched: bool  # whether the seats have seen the whole game, and so can count the bank
    seen: Annotated[Ints, SEATS, SEATS, RESOURCES]  # what a seat is sure that another holds


class _Accounts(Fields, Protocol):
    """Each seat's resource cards, by where they came from and went, and its development cards."""

    opening_pips: Annotated[Ints, SEATS]
    collected: Annotated[Ints, SEATS]
    blocked: Annotated[Ints, SEATS]
    stole: Annotated[Ints, SEATS]
    robbed: Annotated[Ints, SEATS]
    monopolised: Annotated[Ints, SEATS]
    lost_to_monopoly: Annotated[Ints, SEATS]
    from_plenty: Annotated[Ints, SEATS]
    discarded: Annotated[Ints, SEATS]
    from_players: Annotated[Ints, SEATS]
    to_players: Annotated[Ints, SEATS]
    from_bank: Annotated[Ints, SEATS]
    to_bank: Annotated[Ints, SEATS]
    spent: Annotated[Ints, SEATS]
    cards_bought: Annotated[Ints, SEATS]


class View(_Open, Protocol):
    """A table, as a simulated player is given it: mypy lets it read nothing that is hidden."""

    moves: int  # those so far, which number a player's coin tosses

    # Room to work in, for a roll and for the search along a road. It says nothing about the game.
    owed: Annotated[Ints, RESOURCES, SEATS]
    walk_choice: Annotated[Ints, MOST_ROADS + 1]
    walk_edge: Annotated[Ints, MOST_ROADS + 1]
    walked: Annotated[Ints, EDGES]


class Table(View, _Hidden, _Accounts, Protocol):
    seed: int
    # The chance that each kind of card goes unplayed on its first turn, and on each later one.
    kept: Annotated[Floats, DEV_KINDS, 2]


GAME_FIELDS = [*fields_of(_Open), *fields_of(_Hidden)]  # two tables that share these hold one game
ACCOUNTS = tuple(fields_of(_Accounts))
TABLE = dtype_of(Table)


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
def points_shown(table: View, seat: int) -> int:
    """The points that everyone can see: buildings and awards."""
    awards = int(table.longest_road == seat) + int(table.largest_army == seat)
    buildings = SETTLEMENT * table.settlements[seat] + CITY * table.cities[seat]
    return int(buildings + rules.AWARD_POINTS * awards)


@inner
def points(table: Table, seat: int) -> int:
    return int(points_shown(table, seat) + table.dev_cards[seat, POINT_CARD])


@inner
def next_seat(table: View, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0
