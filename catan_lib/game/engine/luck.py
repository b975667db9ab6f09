"""Chance, dealt beforehand.

Every draw is a fixed function of the game's seed and of its occasion, such as "seat 2's third
development card". So two games from one seed meet the same luck even when their moves differ.
"""

from enum import IntEnum

import numpy as np

from catan_lib.compiled import inner
from catan_lib.game.engine.actions import Action, Kind, with_outcome
from catan_lib.game.engine.cards import RESOURCES, Cards, cards_in, size
from catan_lib.game.engine.table import NOBODY, NOTHING, SEATS, Table, hand_of


class Occasion(IntEnum):
    DEV_CARD = 0
    STEAL = 1
    RANDOM_MOVE = 2
    UNKNOWN_CARD = 3
    UNKNOWN_DEV_CARD = 4
    TIE = 5
    MISJUDGEMENT = 6
    TASTE = 7


_OCCASIONS = len(Occasion)


@inner
def draw(seed: int, occasion: Occasion, number: int) -> float:
    """A number from 0 up to 1, by Steele, Lea and Flood's SplitMix64 generator."""
    step = np.uint64(1 + number * _OCCASIONS + occasion.value)
    bits = np.uint64(seed) + step * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits = bits ^ (bits >> np.uint64(31))
    return float(bits >> np.uint64(11)) / 2.0**53


@inner
def pick(cards: Cards, luck: float) -> int:
    """The kind of one card, drawn from a pile with so many of each of five kinds."""
    place = int(luck * size(cards))
    for kind in range(RESOURCES):
        place -= cards[kind]
        if place < 0:
            return kind
    return NOTHING


@inner
def decided(table: Table, action: Action) -> Action:
    """The action, with the card that chance has in store for it. Rolls come from the dice."""
    if action.kind == Kind.BUY:
        number = SEATS * table.cards_bought[table.to_move] + table.to_move
        luck = draw(table.seed, Occasion.DEV_CARD, number)
        return with_outcome(action, pick(cards_in(table.deck), luck))
    if action.kind == Kind.ROBBER and action.other != NOBODY:
        luck = draw(table.seed, Occasion.STEAL, _number_of_steal(table))
        return with_outcome(action, pick(hand_of(table, action.other), luck))
    return action


@inner
def _number_of_steal(table: Table) -> int:
    """Up to three steals come between two rolls, and each has a number of its own."""
    first = int(3 * table.rolls)
    if not table.has_played_card:
        return first  # for a 7
    if not table.has_rolled:
        return first + 1  # for the next player's knight, before their roll
    return first + 2  # for the roller, after a card
