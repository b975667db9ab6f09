"""A move, and the line of text that stands for it. docs/game.md has the notation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from catan_lib.boards import geometry
from catan_lib.game.engine.actions import ROW, Action, Kind, action_in, append
from catan_lib.game.engine.cards import NO_CARDS, Cards, commonest
from catan_lib.game.engine.table import NOBODY, NOTHING, SEATS
from catan_lib.rules import DECK, RESOURCES
from catan_lib.simulation import Array

DEV_CARDS = tuple(DECK)
SEAT_NUMBERS = tuple(str(seat) for seat in range(SEATS))
HEX_NAMES = tuple(geometry.NAMES[corners[0]] for corners in geometry.CORNERS)
_WORDS = {Kind.BANK_TRADE: "trade", Kind.DEAL: "trade"}
_CARDS_PLAYED = (Kind.KNIGHT, Kind.ROAD_BUILDING, Kind.YEAR_OF_PLENTY, Kind.MONOPOLY)


@dataclass(frozen=True, repr=False)
class Move:
    """One move. `str(move)` is its text, which `State.after` takes as well.

    Its parts are in the game's own names, and are None where they do not apply.

    >>> from catan_lib import boards, game
    >>> move = game.start(boards.beginner()).moves()[0]
    >>> move, move.kind, move.place, move.partner
    (Move('settlement A1'), 'settlement', 'A1', None)
    """

    _action: Action
    # What a Monopoly took from each seat, where a record has to say so. A robber that is said to
    # take nothing has an empty tuple.
    _taken: tuple[int, ...] | None = None

    @property
    def kind(self) -> str:
        """The first word of its text, such as "road", "play" or "trade"."""
        kind = Kind(self._action.kind)
        return "play" if kind in _CARDS_PLAYED else _WORDS.get(kind, kind.name.lower())

    @property
    def card(self) -> str | None:
        """The development card that is played, such as "knight"."""
        kind = Kind(self._action.kind)
        return kind.name.lower() if kind in _CARDS_PLAYED else None

    @property
    def place(self) -> str | None:
        """A building's intersection, a road's two ends as in "D3 D4", or the robber's hex."""
        match self._action.kind:
            case Kind.SETTLEMENT | Kind.CITY:
                return geometry.NAMES[self._action.place]
            case Kind.ROAD:
                return edge_text(self._action.place)
            case Kind.ROBBER:
                return HEX_NAMES[self._action.place]
        return None

    @property
    def partner(self) -> int | None:
        """The seat that the move names: the one that is traded with, is robbed, or resigns."""
        return None if self._action.other == NOBODY else int(self._action.other)

    @property
    def give(self) -> dict[str, int] | None:
        """The cards that are traded away, offered or discarded, as in {"ore": 4}."""
        return _by_name(self._action.give)

    @property
    def take(self) -> dict[str, int] | None:
        """The cards asked for in a trade or by Year of Plenty. A Monopoly names one card here."""
        return _by_name(self._action.take)

    @property
    def outcome(self) -> int | str | dict[int, int] | None:
        """What came to light, if the move says so.

        That is the total rolled, the resource stolen, the development card drawn, the number of
        point cards shown, how many cards a Monopoly took from each seat that had any, or the seat
        that all the others resign to.
        """
        if self._action.kind == Kind.MONOPOLY and self._taken is not None:
            return {seat: count for seat, count in enumerate(self._taken) if count}
        kind, outcome = self._action.kind, int(self._action.outcome)
        if outcome == NOTHING:
            return None
        if kind == Kind.ROBBER:
            return RESOURCES[outcome]
        return DEV_CARDS[outcome] if kind == Kind.BUY else outcome

    def without_outcome(self) -> "Move":
        """The move as its player chose it, before the luck fell."""
        if self._action.kind in (Kind.SHOW, Kind.RESIGN):
            return self
        return Move(self._action._replace(outcome=NOTHING))

    def text(self, names: Sequence[str] = SEAT_NUMBERS) -> str:
        """The move's text, with these names for the seats.

        >>> move_of(Kind.RESIGN, other=1).text(["Ann", "Bob"])
        'resign Bob'
        """
        kind, _, other, outcome, give, take = self._action
        match Kind(kind):
            case Kind.SETTLEMENT | Kind.CITY | Kind.ROAD:
                return f"{self.kind} {self.place}"
            case Kind.ROLL | Kind.BUY if self.outcome:
                return f"{self.kind} {self.outcome}"
            case Kind.DISCARD:
                return f"discard {cards_text(give)}"
            case Kind.ROBBER:
                victim = "" if other == NOBODY else f" from {names[other]}"
                stolen = f" takes {self.outcome}" if self.outcome else ""
                return f"robber {self.place}{victim}{stolen}"
            case Kind.KNIGHT | Kind.ROAD_BUILDING:
                return f"play {self.card}"
            case Kind.YEAR_OF_PLENTY:
                return " ".join(["play year_of_plenty", *np.repeat(RESOURCES, take)])
            case Kind.MONOPOLY:
                named = f" {RESOURCES[commonest(take)]}" if any(take) else " nothing"
                return f"play monopoly{named}{self._taken_text(names)}"
            case Kind.BANK_TRADE | Kind.OFFER:
                return f"{self.kind} {cards_text(give)} for {cards_text(take)}"
            case Kind.DEAL:
                return f"trade {cards_text(give)} for {cards_text(take)} with {names[other]}"
            case Kind.RESIGN if outcome != NOTHING:
                return f"resign to {names[outcome]}"
            case Kind.RESIGN if other != NOBODY:
                return f"resign {names[other]}"
            case Kind.SHOW:
                return f"show victory_point {self.outcome}"
        return self.kind

    def _taken_text(self, names: Sequence[str]) -> str:
        if self._taken is None:
            return ""
        parts = [f"{count} from {names[seat]}" for seat, count in enumerate(self._taken) if count]
        return f" takes {', '.join(parts) or 'nothing'}"

    def _with_outcome(self, outcome: int) -> "Move":
        return replace(self, _action=self._action._replace(outcome=int(outcome)))

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Move({str(self)!r})"


def move_of(
    kind: Kind,
    *,
    place: int = NOTHING,
    other: int = NOBODY,
    outcome: int = NOTHING,
    give: Cards = NO_CARDS,
    take: Cards = NO_CARDS,
) -> Move:
    return Move(Action(kind.value, place, other, outcome, give, take))


def moves_in(rows: Array) -> list[Move]:
    return [Move(action_in(row)) for row in rows.tolist()]


def row_of(move: Move) -> Array:
    rows = np.empty((1, ROW), dtype=np.int64)
    append(rows, 0, move._action)
    return np.asarray(rows[0])


def _by_name(cards: Cards) -> dict[str, int] | None:
    return {name: int(n) for name, n in zip(RESOURCES, cards, strict=True) if n} or None


def cards_text(cards: Sequence[int] | Array) -> str:
    counted = zip(RESOURCES, cards, strict=True)
    return ", ".join(f"{name} {count}" for name, count in counted if count) or "nothing"


def edge_text(edge: int) -> str:
    return " ".join(geometry.NAMES[corner] for corner in geometry.EDGES[edge])
