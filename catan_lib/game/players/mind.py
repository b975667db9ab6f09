"""What a built-in player has in mind: who it is, and its working notes on this position."""

from enum import IntEnum
from typing import Annotated, Protocol

from catan_lib.game.engine.actions import PURCHASES, Kind
from catan_lib.game.engine.cards import RESOURCES
from catan_lib.game.engine.fields import Fields, Floats, Ints, dtype_of
from catan_lib.game.engine.island import CORNERS, EDGES
from catan_lib.game.engine.table import SEATS
from catan_lib.game.players.weights import Weights


class Style(IntEnum):
    PLANNING = 0  # the standard and the casual player, who differ only in their weights
    RANDOM = 1
    OUTSIDE = 2  # a reader's function, for which the compiled loop stops


# What a player may save for. A dash is the few roads in a row that would take Longest Road.
GOALS = 5
ROAD, SETTLEMENT_GOAL, CITY_GOAL, DEV_CARD, DASH = range(GOALS)
FIRST_PURCHASE = tuple(kind.value for kind in (*PURCHASES, Kind.ROAD))  # for each goal

PUSH, IGNORE = 1, -1  # an aim doubles what an award is worth, or makes it nothing


class Aim(Fields, Protocol):
    """The victory that a player is set on, if any."""

    is_open: bool  # it will choose between the two awards once the draft is over
    road: int  # for each award: PUSH, IGNORE or else 0
    army: int
    most_cities: int  # more than these are worth little to it
    most_buildings: int
    most_card_points: int


class Notes(Fields, Protocol):
    """What a player has worked out. Any of it can be worked out again from its view."""

    # Each group stands until its stamp changes.
    priced_at: int
    future: float  # how much of a 10-point game is to come: about 1 at its start
    pip_worth: Annotated[Floats, RESOURCES]
    card_worth: Annotated[Floats, RESOURCES]
    rolls_per_card: Annotated[Floats, RESOURCES]
    trade_worth: Annotated[Floats, RESOURCES]  # one over the ratio
    income: float
    pips_gained: Annotated[Floats, CORNERS]

    walked_at: int
    trail_with: Annotated[Ints, EDGES]

    planned_at: int
    worth: Annotated[Floats, GOALS]  # of the best way to meet each goal; 0 if there is none
    place: Annotated[Ints, GOALS]
    dash_roads: int

    no_win_at: int

    # These serve one choice.
    profit: Annotated[Floats, GOALS]  # a goal's worth, less that of the cards that it costs
    site_worth: Annotated[Floats, CORNERS]
    open_pips: Annotated[Ints, CORNERS]  # in the draft; NOTHING for a site that is closed
    pips_left: Annotated[Ints, CORNERS]  # the same, after the picks that it expects
    threat: Annotated[Floats, SEATS]
    loot: Annotated[Floats, SEATS]
    outlook: Annotated[Floats, 13]  # the pips that it expects of each total on the next roll


class Mind(Fields, Protocol):
    style: int
    trades: bool
    uses_forecast: bool
    weights: Weights
    aim: Aim
    notes: Notes


MIND = dtype_of(Mind)
