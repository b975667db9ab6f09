"""A record as a list of moments: each move, with the states on both sides of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from catan_lib import game
from catan_lib.checks import quoted

_LUCK = {"roll": "dice", "buy": "cards", "show": "cards", "robber": "steals"}


@dataclass(frozen=True)
class Moment:
    """One move of a game. Turns count from 1, and the draft is turn 0."""

    number: int  # its place among the record's moves, from 0
    turn: int
    before: game.State
    move: game.Move
    after: game.State

    @property
    def seat(self) -> int:
        return self.before.to_move

    @property
    def choice(self) -> game.Move:
        """What the player chose, without what chance made of it: "buy" for "buy knight"."""
        return self.move.without_outcome()

    @property
    def luck(self) -> str:
        """The kind of luck that the move shows: "dice", "cards", "steals", or "" for none."""
        return "" if self.move.outcome is None else _LUCK.get(self.move.kind, "")

    @property
    def is_steal(self) -> bool:
        victim = self.move.partner if self.move.kind == "robber" else None
        return victim is not None and bool(self.before.hand_sizes[victim])

    @property
    def is_excused(self) -> bool:
        """Whether it puts a friendly robber beside its own mover, as only a saved game may."""
        if self.move.kind != "robber":
            return False
        return all(move.place != self.move.place for move in self.before.moves())

    @property
    def is_deal(self) -> bool:
        return self.move.kind == "trade" and self.move.partner is not None

    @cached_property
    def is_blind(self) -> bool:
        """Whether the record leaves some of the mover's own cards unnamed."""
        return not knows_own_cards(self.before, self.seat)

    @property
    def touches_unnamed_cards(self) -> bool:
        """Whether it draws, steals or takes cards that the record had not named."""
        if self.move.kind == "buy" or self.is_steal:
            return self.move.outcome is None
        if self.is_deal or self.move.card == "monopoly":
            unnamed = self.before.hand_sizes > self.before.cards_known
            return bool(unnamed.any() if self.move.partner is None else unnamed[self.move.partner])
        return False

    @cached_property
    def is_usual(self) -> bool:
        """Whether the standard player would have chosen the same."""
        return not self.is_blind and game.choose(self.before) == self.choice


def moments_of(record: game.Record) -> list[Moment]:
    """The record's moves, up to any resignation."""
    if not isinstance(record, game.Record):
        raise ValueError(f"this needs a Record, such as `game.read` gives, not {quoted(record)}")
    moments: list[Moment] = []
    turn = 1
    for move, (before, after) in zip(record.moves, pairwise(record.states()), strict=True):
        if move.kind == "resign":
            break
        in_draft = before.phase.startswith("draft")
        moments.append(Moment(len(moments), 0 if in_draft else turn, before, move, after))
        turn += move.kind == "end"
    return moments


def knows_own_cards(state: game.State, seat: int) -> bool:
    """Whether the record names every card that a seat holds."""
    named = state.cards_known[seat] == state.hand_sizes[seat]
    return bool(named and not state.dev_cards.isna().to_numpy()[seat].any())


def in_a_row(moves: Iterable[game.Move], names: tuple[str, ...]) -> str:
    return ", then ".join(move.text(names) for move in moves)
