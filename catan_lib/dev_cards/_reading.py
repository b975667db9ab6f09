"""Read a target, a hand and the cards that are gone, from numbers, mappings or text."""

from collections.abc import Mapping

import numpy as np

from catan_lib import checks, decks, typed
from catan_lib.dev_cards._stops import Chase
from catan_lib.rules import DECK
from catan_lib.simulation import Array
from catan_lib.typed import Amounts

Target = int | str | Mapping[str, float]


def read_chase(target: Target, hand: Amounts, gone: Amounts, deck: Amounts) -> Chase:
    left = read_deck(hand, gone, deck)
    return Chase(target=_read_target(target), hand=_read_cards(hand), deck=left)


def read_deck(hand: Amounts, gone: Amounts, deck: Amounts) -> Array:
    """The cards of each kind that are in nobody's hand."""
    taken = _read_cards(hand) + _read_cards(gone)
    full = decks.read(deck)
    for kind, count in zip(full, taken, strict=True):
        if count > full[kind]:
            raise ValueError(
                f"hand and gone hold {count} {kind} cards, but the deck has {full[kind]}"
            )
    return np.asarray(np.array(list(full.values())) - taken)


def _read_target(target: Target) -> int | Array:
    if isinstance(target, str) and not target.strip().isdecimal():
        return _read_cards(target)
    if hasattr(target, "items"):
        return _read_cards(dict(target.items()))
    return checks.whole("points", target, 0, 1000)


def _read_cards(cards: Amounts) -> Array:
    return np.array(typed.counts("development card", cards, DECK))
