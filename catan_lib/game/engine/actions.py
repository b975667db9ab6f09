"""A move as the compiled rules see it. `Move`, in state/notation.py, gives it its text."""

from enum import IntEnum
from typing import NamedTuple

from catan_lib.compiled import inner
from catan_lib.game.engine.cards import (
    CITY_COST,
    DEV_CARD_COST,
    NO_CARDS,
    RESOURCES,
    ROAD_COST,
    SETTLEMENT_COST,
    Cards,
    cards_in,
)
from catan_lib.game.engine.table import NOBODY, NOTHING
from catan_lib.simulation import Array


class Kind(IntEnum):
    SETTLEMENT = 0
    CITY = 1
    ROAD = 2
    ROLL = 3
    DISCARD = 4
    ROBBER = 5
    BUY = 6
    KNIGHT = 7
    ROAD_BUILDING = 8
    YEAR_OF_PLENTY = 9
    MONOPOLY = 10
    BANK_TRADE = 11
    OFFER = 12
    ACCEPT = 13
    DECLINE = 14
    DEAL = 15
    END = 16
    RESIGN = 17
    SHOW = 18


class Action(NamedTuple):
    kind: int
    place: int  # a corner, an edge or a hex
    other: int  # the seat that is robbed, traded with, or resigns
    outcome: int  # the total rolled, the resource stolen or the card drawn
    give: Cards
    take: Cards  # a Monopoly names its resource as one card here


PURCHASES = (Kind.ROAD, Kind.SETTLEMENT, Kind.CITY, Kind.BUY)


@inner
def cost_of(kind: int) -> Cards:
    """What one of the `PURCHASES` costs."""
    if kind == Kind.ROAD:
        return ROAD_COST
    if kind == Kind.SETTLEMENT:
        return SETTLEMENT_COST
    return CITY_COST if kind == Kind.CITY else DEV_CARD_COST


@inner
def simple(kind: Kind) -> Action:
    return Action(kind.value, NOTHING, NOBODY, NOTHING, NO_CARDS, NO_CARDS)


@inner
def build(kind: Kind, place: int) -> Action:
    return Action(kind.value, place, NOBODY, NOTHING, NO_CARDS, NO_CARDS)


@inner
def rob(place: int, victim: int) -> Action:
    return Action(Kind.ROBBER.value, place, victim, NOTHING, NO_CARDS, NO_CARDS)


@inner
def exchange(kind: Kind, give: Cards, take: Cards) -> Action:
    return Action(kind.value, NOTHING, NOBODY, NOTHING, give, take)


@inner
def deal_with(partner: int, give: Cards, take: Cards) -> Action:
    return Action(Kind.DEAL.value, NOTHING, partner, NOTHING, give, take)


@inner
def with_outcome(action: Action, outcome: int) -> Action:
    return Action(action.kind, action.place, action.other, outcome, action.give, action.take)


# A list of actions is an array with a row for each: four numbers, then the cards given and taken.
_GIVE = 4
_TAKE = _GIVE + RESOURCES
ROW = _TAKE + RESOURCES


@inner
def append(actions: Array, count: int, action: Action) -> int:
    """Write an action after the first `count`, and return the new count."""
    row = actions[count]
    row[0], row[1], row[2], row[3] = action.kind, action.place, action.other, action.outcome
    for resource in range(RESOURCES):
        row[_GIVE + resource] = action.give[resource]
        row[_TAKE + resource] = action.take[resource]
    return count + 1


@inner
def action_in(row: Array) -> Action:
    return Action(row[0], row[1], row[2], row[3], cards_in(row[_GIVE:]), cards_in(row[_TAKE:]))


def totals_in(actions: Array) -> list[int]:
    """What was rolled, in a list of actions."""
    kinds, _, _, outcomes = actions[:, :_GIVE].T
    return list(outcomes[kinds == Kind.ROLL].tolist())
