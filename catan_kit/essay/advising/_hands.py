"""Advice turns on the cards in hand, so a typed position has to give them."""

from catan_kit.essay.words import listing
from catan_lib.game import Record


def check_hands_given(record: Record, seat: int) -> None:
    """Refuse a position that leaves out the hand of the seat to move, or that of every rival."""
    names, left_out = record.start.names, record.hands_left_out
    if seat in left_out:
        raise ValueError(
            f"the position leaves out the hand of {names[seat]}, who is to move; add it to their "
            "line, as in `hand ore 2, grain 1`, or `hand 0` if they hold no cards"
        )
    if len(left_out) == len(names) - 1:
        rivals = listing([names[rival] for rival in left_out])
        raise ValueError(
            f"the position leaves out how many cards every rival holds ({rivals}); add a count to "
            "each line, as in `hand 5`, or `hand 0` for none"
        )
