"""Follow a move through the rest of the turn, as far as that can be known beforehand."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from catan_lib import discards, game
from catan_lib.game import Move, State
from catan_lib.rules import DECK

_MOST_STEPS = 100


class Step(NamedTuple):
    before: State
    move: Move


@dataclass(frozen=True)
class Outlook:
    """The steps of a move, those that a simulated player adds, and the last state that is sure."""

    chosen: tuple[Step, ...]
    added: tuple[Step, ...]
    end: State

    @property
    def start(self) -> State:
        return self.chosen[0].before

    @property
    def seat(self) -> int:
        return self.start.to_move

    @property
    def last_move(self) -> Move:
        return (self.chosen + self.added)[-1].move

    def ends_as(self, other: "Outlook") -> bool:
        """Whether both make the same moves in another order, and so end the turn alike."""
        mine, theirs = (Counter(step.move for step in x.chosen + x.added) for x in (self, other))
        return self.last_move.kind == "end" and mine == theirs and self.end == other.end

    @property
    def points(self) -> int:
        """The seat's points at the end. A card that it has yet to draw counts for nothing."""
        gained = self.end.points_shown[self.seat] - self.start.points_shown[self.seat]
        return int(self.start.points[self.seat] + gained)

    @property
    def wins_now(self) -> bool:
        return self.end.winner == self.seat and self.points >= self.start.rules.points

    @property
    def hand(self) -> dict[str, int]:
        held = self.end.hands.iloc[self.seat]
        return {str(resource): int(count) for resource, count in held.items() if count}

    @property
    def risk(self) -> tuple[float, float] | None:
        """If the turn ends: the chance of a discard before the next, and the mean cards lost."""
        if self.last_move.kind != "end":
            return None
        end, seat = self.end, self.seat
        lost = discards.cards_lost(
            sum(self.hand.values()),
            end.board.production(end.settlements[seat], cities=end.cities[seat]),
            players=end.players,
            discard_limit=end.rules.discard_limit,
        )
        return float(lost.iloc[1:].sum()), float(lost.mean())


def outlook(view: State, line: Sequence[Move], skill: str, seed: int) -> Outlook:
    """What a line leads to if nobody trades. It stops at a move whose result nobody can know."""
    player = game.Player(level=skill, trades=False)
    state, steps = view, list[Step]()
    while len(steps) < _MOST_STEPS:
        in_line = len(steps) < len(line)
        move = line[len(steps)] if in_line else game.choose(state, player, seed=seed)
        steps.append(Step(state, move))
        if is_uncertain(move):
            break
        state = _after_buying(state) if move.kind == "buy" else state.after(move)
        if move.kind == "end" or state.to_move != view.to_move or state.phase == "over":
            break
        if view.phase.startswith("draft") and move.kind == "road":
            break
    return Outlook(tuple(steps[: len(line)]), tuple(steps[len(line) :]), state)


def is_uncertain(move: Move) -> bool:
    """Whether the hand after this move depends on the dice, on hidden cards or on the others."""
    text = str(move)
    steals = move.kind == "robber" and " from " in text
    return steals or text.startswith(("roll", "offer", "accept", "play monopoly"))


def _after_buying(state: State) -> State:
    """Only a point card could change the rest of the turn, so suppose that another is drawn."""
    for card in DECK:
        if card != "victory_point":
            try:
                return state.after(f"buy {card}")
            except ValueError:  # none of these is left
                continue
    return state.after("buy")
