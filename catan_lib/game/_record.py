"""A game, or part of one: where it started, and each move with its outcome."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from catan_lib.game._notation import Move
from catan_lib.game._state import State


@dataclass(frozen=True)
class Record:
    """A `start` and the `moves` from it. A position is a record with no moves.

    >>> from catan_lib import boards, game
    >>> start = game.start(boards.beginner())
    >>> Record(start, (start.moves()[0],)).end.settlements[0]
    ['A1']
    """

    start: State
    moves: tuple[Move, ...] = ()

    def states(self) -> Iterator[State]:
        """The start, and then the state after each move."""
        state = self.start
        yield state
        for move in self.moves:
            state, _ = state._step(move, by_chance=False)
            yield state

    @cached_property
    def end(self) -> State:
        """The state after the last move."""
        *_, last = self.states()
        return last
