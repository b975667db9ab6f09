"""A deck of development cards of the reader's choosing, and the targets that it allows."""

from catan_lib import checks, typed
from catan_lib.rules import (
    AWARD_POINTS,
    DECK,
    LARGEST_ARMY,
    LARGEST_DECK,
    OPENING_SETTLEMENTS,
    PIECES,
)
from catan_lib.typed import Amounts

Deck = dict[str, int]  # the cards of every kind, in the order of `rules.DECK`

_MOST_BUILT = 2 * PIECES["city"] + PIECES["settlement"] + AWARD_POINTS  # with Longest Road


def read(deck: Amounts) -> Deck:
    """A deck that is typed like a hand. A kind that is not named keeps its usual count.

    >>> list(read("knight 20, monopoly 0").values())
    [20, 5, 2, 2, 0]
    """
    if isinstance(deck, str) and deck.strip().lower() == "none":
        raise ValueError(
            "the deck 'none' reads two ways; leave it empty for the usual deck, or give each kind 0"
        )
    changes = typed.amounts("development card", deck, DECK)
    cards = {
        kind: checks.whole(f"the deck's count of {kind}", changes.get(kind, usual))
        for kind, usual in DECK.items()
    }
    checks.at_most("the number of cards in the deck", sum(cards.values()), LARGEST_DECK)
    return cards


def has_army(deck: Deck) -> bool:
    return deck["knight"] >= LARGEST_ARMY


def card_points(deck: Deck) -> list[int]:
    """Every number of points that a player can get from the deck, Largest Army included.

    >>> card_points(read("victory_point 0"))
    [0, 2]
    """
    awards = (0, AWARD_POINTS) if has_army(deck) else (0,)
    return sorted({cards + award for cards in range(deck["victory_point"] + 1) for award in awards})


def target(points: object, deck: Deck) -> int:
    """The points that win a game, provided that a player can reach them and does not start there."""
    wanted = checks.whole("points", points, OPENING_SETTLEMENTS + 1)
    from_cards = max(card_points(deck))
    if wanted > _MOST_BUILT + from_cards:
        raise ValueError(
            f"points must be at most {_MOST_BUILT + from_cards}, not {wanted}: the buildings and "
            f"Longest Road give {_MOST_BUILT}, and this deck gives {from_cards}"
        )
    return wanted
