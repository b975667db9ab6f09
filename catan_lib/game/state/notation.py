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


@dataclass(frozen=True, repr=False)
class Move:
    """One move. `str(move)` is its text, which `State.after` takes as well.

    >>> from catan_lib import boards, game
    >>> game.start(boards.beginner()).moves()[0]
    Move('settlement A1')
    """

    _action: Action
    # What a Monopoly took from each seat, where a record has to say so.
    _taken: tuple[int, ...] | None = None

    @property
    def kind(self) -> str:
        """The first word of its text, such as "road", "play" or "trade"."""
        return str(self).split()[0]

    def text(self, names: Sequence[str] = SEAT_NUMBERS) -> str:
        """The move's text, with these names for the seats.

        >>> move_of(Kind.RESIGN, other=1).text(["Ann", "Bob"])
        'resign Bob'
        """
        kind, place, other, outcome, give, take = self._action
        match Kind(kind):
            case Kind.SETTLEMENT | Kind.CITY:
                return f"{Kind(kind).name.lower()} {geometry.NAMES[place]}"
            case Kind.ROAD:
                return f"road {edge_text(place)}"
            case Kind.ROLL if outcome != NOTHING:
                return f"roll {outcome}"
            case Kind.DISCARD:
                return f"discard {cards_text(give)}"
            case Kind.ROBBER:
                victim = "" if other == NOBODY else f" from {names[other]}"
                stolen = "" if outcome == NOTHING else f" takes {RESOURCES[outcome]}"
                return f"robber {HEX_NAMES[place]}{victim}{stolen}"
            case Kind.BUY if outcome != NOTHING:
                return f"buy {DEV_CARDS[outcome]}"
            case Kind.KNIGHT | Kind.ROAD_BUILDING:
                return f"play {Kind(kind).name.lower()}"
            case Kind.YEAR_OF_PLENTY:
                return " ".join(["play year_of_plenty", *np.repeat(RESOURCES, take)])
            case Kind.MONOPOLY:
                return f"play monopoly {RESOURCES[commonest(take)]}{self._taken_text(names)}"
            case Kind.BANK_TRADE:
                return f"trade {cards_text(give)} for {cards_text(take)}"
            case Kind.OFFER:
                return f"offer {cards_text(give)} for {cards_text(take)}"
            case Kind.DEAL:
                return f"trade {cards_text(give)} for {cards_text(take)} with {names[other]}"
            case Kind.RESIGN if other != NOBODY:
                return f"resign {names[other]}"
            case Kind.SHOW:
                return f"show victory_point {outcome}"
        return Kind(kind).name.lower()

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


def cards_text(cards: Sequence[int] | Array) -> str:
    counted = zip(RESOURCES, cards, strict=True)
    return ", ".join(f"{name} {count}" for name, count in counted if count) or "nothing"


def edge_text(edge: int) -> str:
    return " ".join(geometry.NAMES[corner] for corner in geometry.EDGES[edge])
