"""A record as a list of moments: each move, with the states on both sides of it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from catan_lib import game
from catan_lib.checks import quoted

_LUCK = {"roll": "dice", "buy": "cards", "robber": "steals"}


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
    def choice(self) -> str:
        """What the player chose, without what chance made of it: "buy" for "buy knight"."""
        if self.move.kind in ("roll", "buy"):
            return self.move.kind
        return str(self.move).partition(" takes ")[0]

    @property
    def luck(self) -> str:
        """The kind of luck that the move shows: "dice", "cards", "steals", or "" for none."""
        return _LUCK.get(self.move.kind, "") if self.choice != str(self.move) else ""

    @property
    def shows_a_card(self) -> bool:
        """Whether it turns over a development card that the record had left unnamed."""
        if self.move.kind not in ("play", "show"):
            return False
        return self.move.kind == "show" or _hides_dev_cards(self.before, self.seat)

    @cached_property
    def is_usual(self) -> bool:
        """Whether the standard player would have chosen the same."""
        if not knows_own_cards(self.before, self.seat):
            return False
        return str(game.choose(self.before)) == self.choice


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
    return not (state.hands.isna().to_numpy()[seat].any() or _hides_dev_cards(state, seat))


def _hides_dev_cards(state: game.State, seat: int) -> bool:
    return bool(state.dev_cards.isna().to_numpy()[seat].any())


def with_names(line: str, names: tuple[str, ...]) -> str:
    """Moves in a row, with the players' names in place of the seats' numbers."""
    words = line.split(" ")
    for place, (word, following) in enumerate(pairwise(line.split(" "))):
        if word in ("from", "with"):
            seat, comma, _ = following.partition(",")
            words[place + 1] = names[int(seat)] + comma
    return " ".join(words)
