"""Who may win on their next turn, and what a move does about it."""

from collections.abc import Sequence
from dataclasses import replace

from catan_lib.game.advice.candidates import Candidate
from catan_lib.game.advice.tactics import winning_line
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.table import Phase
from catan_lib.game.state.notation import Move, move_of
from catan_lib.game.state.setup import copy_of
from catan_lib.game.state.state import State
from catan_lib.simulation import Estimate

Threats = Sequence[Estimate]  # each seat's chance of winning in this turn or in their next

_WORTH_NAMING = 0.05  # a smaller change in a threat is no reason for a move
_CLEAR = 3  # standard errors
_DOING_NOTHING = {
    Phase.BEFORE_ROLL: Kind.ROLL,
    Phase.AFTER_ROLL: Kind.END,
    Phase.ANSWER_OFFER: Kind.DECLINE,
    Phase.CHOOSE_PARTNER: Kind.DECLINE,
}


def left_alone(view: State) -> tuple[State, Candidate]:
    """A state and its first moves, if the seat does as little as it can: "before" any move.

    The robber stays where it is, and free roads are not built. A pick or a discard is as usual.
    """
    table = copy_of(view._table)
    if table.phase in (Phase.ROBBER, Phase.FREE_ROAD):
        table.phase = Phase.AFTER_ROLL if table.has_rolled else Phase.BEFORE_ROLL
        table.free_roads = 0
    kind = _DOING_NOTHING.get(Phase(table.phase))
    return replace(view, _table=table), () if kind is None else (move_of(kind),)


def blocked(view: State, before: Threats, after: Threats) -> tuple[int, ...]:
    """The rivals whose threat a move at least halves, and not just by ending the game sooner."""
    found, reached_before, reached_after = [], 1.0, 1.0
    for turns in range(view.players):
        seat = (view.turn + turns) % view.players
        if seat != view.to_move and min(reached_before, reached_after) > _WORTH_NAMING:
            was, now = before[seat] * (1 / reached_before), after[seat] * (1 / reached_after)
            if _is_worth_naming(was - now) and now.value <= was.value / 2:
                found.append(seat)
        reached_before -= before[seat].value
        reached_after -= after[seat].value
    return tuple(found)


def helped(view: State, before: Threats, after: Threats) -> tuple[int, ...]:
    """The rivals to whom a move may hand the game."""
    rivals = (seat for seat in range(view.players) if seat != view.to_move)
    return tuple(seat for seat in rivals if _is_worth_naming(after[seat] - before[seat]))


def _is_worth_naming(change: Estimate) -> bool:
    return change.value > max(_WORTH_NAMING, _CLEAR * change.stderr)


def line_in_hand(view: State, rival: int) -> list[Move] | None:
    """How a rival would win if it were their turn, with just the cards that they are known to hold."""
    table = copy_of(view._table)
    table.turn = table.to_move = rival
    table.phase, table.has_rolled, table.has_played_card = Phase.AFTER_ROLL, True, False
    table.new_dev_cards[:] = table.new_unknown_dev_cards = 0
    table.unknown_cards[rival] = table.unknown_dev_cards[rival] = 0
    table.bank += table.unseen
    table.unseen[:] = 0
    return winning_line(replace(view, _table=table))
