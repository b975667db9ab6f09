"""A game, or part of one: where it started, and each move with its outcome."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from catan_lib.checks import quoted, settle
from catan_lib.game.state.notation import Move
from catan_lib.game.state.state import State

MAX_MOVES = 100_000  # in a file
ONLY_ROLLS = (
    "this seems to hold only rolls, with no board and no pieces; "
    "`catan audit` tests the dice in such a file"
)


@dataclass(frozen=True, repr=False)
class Record:
    """A `start` and the `moves` from it. A position is a record with no moves.

    `hands_left_out` are the seats for which a typed position gave no hand. They start with none.

    >>> from catan_lib import boards, game
    >>> start = game.start(boards.beginner())
    >>> Record(start, ["settlement A1"]).end.settlements[0]
    ['A1']
    """

    start: State
    moves: tuple[Move, ...] = ()
    hands_left_out: tuple[int, ...] = field(default=(), compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.start, State):
            raise ValueError(f"a record starts from a State, not {quoted(self.start)}")
        if isinstance(self.moves, str):
            raise ValueError("a record's moves are a list, even if there is only one")
        moves = []
        for move in self.moves:
            moves += [move] if isinstance(move, Move) else self.start._read(str(move))
        settle(self, moves=tuple(moves))

    def __repr__(self) -> str:
        return f"<Record of {len(self.moves):,} moves, from {self.start!r}>"

    def states(self) -> Iterator[State]:
        """The start, and then the state after each move.

        >>> from catan_lib import boards, game
        >>> record = Record(game.start(boards.beginner()), ["settlement A1"])
        >>> [state.phase for state in record.states()]
        ['draft_settlement', 'draft_road']
        """
        state = self.start
        yield state
        for move in self.moves:
            state, _ = state._step(move, by_chance=False)
            yield state

    @cached_property
    def end(self) -> State:
        """The state after the last move."""
        return deque(self.states(), maxlen=1).pop()
