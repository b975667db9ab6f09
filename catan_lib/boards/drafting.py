"""A quick draft of good openings."""

from catan_lib.boards import geometry
from catan_lib.boards._board import Board
from catan_lib.boards.geometry import NAMES
from catan_lib.checks import whole

NEW_RESOURCE_PIPS = 2  # what a drafting or expanding player allows for a resource that they lack


def draft(board: Board, *, players: int = 4) -> list[tuple[str, str]]:
    """Each seat's two settlements. In order and then back, each takes the most pips.

    A resource that the seat lacks so far counts as two pips more.

    >>> from catan_lib.boards import beginner
    >>> draft(beginner(), players=2)
    [('D9', 'B3'), ('E3', 'E6')]
    """
    seats = range(whole("players", players, 1, 6))
    picks: list[list[int]] = [[] for _ in seats]
    for seat in (*seats, *reversed(seats)):
        free = geometry.open_spots(at for held in picks for at in held)
        on_offer = board._pips[free]
        lacking = board._pips[picks[seat]].sum(axis=0) == 0
        new_resources = ((on_offer > 0) & lacking).sum(axis=1)
        worth = on_offer.sum(axis=1) + NEW_RESOURCE_PIPS * new_resources
        picks[seat].append(free[worth.argmax()])
    return [(NAMES[first], NAMES[second]) for first, second in picks]
