"""Which moment of a file to advise on."""

from dataclasses import dataclass

from catan_kit.essay.advising._hands import check_hands_given
from catan_kit.essay.words import plural
from catan_lib.game import Move, Record, State


@dataclass(frozen=True)
class Moment:
    """A position, how many of its file's moves led to it, and the move that came next, if any."""

    state: State
    moves_made: int = 0
    played: str = ""


def moment_in(record: Record, *, turn: int | None = None, move: int | None = None) -> Moment:
    """The end of a record, or just after the roll of a `turn`, or after so many of its moves.

    >>> from catan_lib import game
    >>> len(moment_in(game.records()[0], turn=5).state.rolls)
    5
    """
    moves = record.moves
    after_rolls = [made for made, one in enumerate(moves, 1) if one.kind == "roll"]
    if turn is not None and move is not None:
        raise ValueError("choose the moment by its turn or by its move, not both")
    if (turn is not None or move) and not moves:
        raise ValueError(
            "this file is one position, with no moves, so there is no moment to choose"
        )
    if turn is not None and not 1 <= turn <= len(after_rolls):
        raise ValueError(f"this game has {plural(len(after_rolls), 'turn')}, and no turn {turn}")
    if move is not None and not 0 <= move <= len(moves):
        raise ValueError(f"this game has {plural(len(moves), 'move')}, and no move {move}")

    made = len(moves) if move is None else move
    if turn is not None:
        made = after_rolls[turn - 1]
    state = Record(record.start, moves[:made]).end
    if state.phase == "over":
        raise ValueError(_why_it_is_too_late(state, len(after_rolls), len(moves)))
    check_hands_given(record, state.to_move)
    return Moment(state, made, _as_chosen(state, moves[made]) if made < len(moves) else "")


def _why_it_is_too_late(state: State, turns: int, moves: int) -> str:
    result = "nobody" if state.winner is None else state.names[state.winner]
    over = f"the game is over and {result} has won, so there is no move to make"
    if not moves:
        return over
    by_turn = f"--turn (1 to {turns}) or " if turns else ""
    return f"{over}; choose an earlier moment with {by_turn}--move (0 to {moves - 1})"


def _as_chosen(state: State, move: Move) -> str:
    """A recorded move without the luck that followed it, if it is a choice that can be judged.

    Ending the game is none. Nor is a friendly robber beside its mover, as a saved game may have it.
    """
    is_excused = move.kind == "robber" and all(move.place != other.place for other in state.moves())
    return "" if is_excused or move.kind in ("resign", "show") else str(move.without_outcome())
