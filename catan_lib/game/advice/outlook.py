"""Follow a move through the rest of the turn, counting on no card that is not sure to come."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from catan_lib import discards
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.cards import commonest, some
from catan_lib.game.engine.knowledge import name_cards
from catan_lib.game.engine.table import DEV_KINDS, POINT_CARD, hand_of
from catan_lib.game.players.player import Player, built_in
from catan_lib.game.playing.play_out import choose
from catan_lib.game.state.notation import Move, move_of, row_of
from catan_lib.game.state.setup import copy_of
from catan_lib.game.state.state import State
from catan_lib.rules import RESOURCES

_MOST_STEPS = 100
_WAITS_FOR_OTHERS = ("roll", "offer", "accept")  # the dice, or the rivals, decide how it goes on


class Step(NamedTuple):
    before: State
    move: Move

    @property
    def is_open(self) -> bool:
        """Whether it brings cards that cannot be named beforehand, by a steal or a Monopoly."""
        table, victim = self.before._table, self.move.partner
        if self.move.card == "monopoly":
            return bool(table.unknown_cards.sum() > table.unseen.sum())
        if self.move.kind == "robber" and victim is not None:
            return bool(table.unknown_cards[victim] or np.count_nonzero(table.hand[victim]) > 1)
        return False

    @property
    def haul(self) -> int:
        """The cards that it is sure to bring."""
        seat = self.before.to_move
        return int(self.after._table.hand[seat].sum() - self.before._table.hand[seat].sum())

    @property
    def after(self) -> State:
        """The next state, with only the cards that are sure to come."""
        if self.move.kind in _WAITS_FOR_OTHERS:
            return self.before
        if self.move.kind == "buy":
            return _after_buying(self.before)
        if self.move.card == "monopoly":
            return _after_monopoly(self.before, self.move)
        if self.move.kind == "robber" and self.move.partner is not None and self.is_open:
            no_steal = move_of(Kind.ROBBER, place=self.move._action.place)
            return self.before._after_rows(row_of(no_steal)[None])
        return self.before.after(self.move)


@dataclass(frozen=True)
class Outlook:
    """The steps of a move, those that a simulated player adds, and the last state that is sure."""

    chosen: tuple[Step, ...]
    added: tuple[Step, ...]
    end: State
    effect: Hashable  # equal for two that make the same turn, in whatever order

    @property
    def start(self) -> State:
        return self.chosen[0].before

    @property
    def seat(self) -> int:
        return self.start.to_move

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.chosen + self.added

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps)

    @property
    def points(self) -> int:
        """The seat's points at the end. A card that it has yet to draw counts for nothing."""
        return int(self.end.points[self.seat])

    @property
    def wins_now(self) -> bool:
        return self.end.winner == self.seat

    @property
    def is_cut_short(self) -> bool:
        """Whether the rest of the turn depends on what its last step brings."""
        last = self.steps[-1]
        return last.move.kind in _WAITS_FOR_OTHERS or _has_unknown_haul(last)

    @property
    def hand(self) -> dict[str, int]:
        """The cards at the end, without those that cannot be named."""
        held = zip(RESOURCES, hand_of(self.end._table, self.seat), strict=True)
        return {resource: int(count) for resource, count in held if count}

    @property
    def stolen(self) -> int:
        """How many stolen cards the seat holds besides."""
        return sum(step.move.kind == "robber" and step.is_open for step in self.steps)

    @property
    def risk(self) -> tuple[float, float] | None:
        """If the turn ends: the chance of a discard before the next, and the mean cards lost."""
        if self.steps[-1].move.kind != "end" or any(map(_has_unknown_haul, self.steps)):
            return None
        end, seat = self.end, self.seat
        lost = discards.cards_lost(
            sum(self.hand.values()) + self.stolen,
            end.board.production(end.settlements[seat], cities=end.cities[seat]),
            players=end.players,
            discard_limit=end.rules.discard_limit,
        )
        return float(lost.iloc[1:].sum()), float(lost.mean())


def outlook(view: State, line: Sequence[Move], player: str | Player, seed: int) -> Outlook:
    """What a line leads to if nobody trades. It stops at a roll, an offer or an unknown haul."""
    steps, end = _to_the_end(view, line, replace(built_in(player), trades=False), seed)
    effect = _effect(steps, end)
    hauls = [place for place, step in enumerate(steps) if _has_unknown_haul(step)]
    if hauls and len(steps) > (told := max(hauls[0] + 1, len(line))) and end.phase != "over":
        steps, end = steps[:told], steps[told].before
    return Outlook(tuple(steps[: len(line)]), tuple(steps[len(line) :]), end, effect)


def _to_the_end(
    view: State, line: Sequence[Move], player: Player, seed: int
) -> tuple[list[Step], State]:
    state, steps = view, list[Step]()
    while len(steps) < _MOST_STEPS:
        move = line[len(steps)] if len(steps) < len(line) else choose(state, player, seed=seed)
        steps.append(Step(state, move))
        state = steps[-1].after
        if move.kind in _WAITS_FOR_OTHERS or state.to_move != view.to_move or state.phase == "over":
            break
        if view.phase.startswith("draft") and move.kind == "road":
            break
    return steps, state


def _effect(steps: list[Step], end: State) -> Hashable:
    """What was done, and what is left. It does not matter how the bank's cards were come by."""
    deeds = Counter(
        "plenty" if move.card == "year_of_plenty" else move
        for _, move in steps
        if move._action.kind != Kind.BANK_TRADE
    )
    return frozenset(deeds.items()), hand_of(end._table, steps[0].before.to_move)


def _has_unknown_haul(step: Step) -> bool:
    return step.move.card == "monopoly" and step.is_open


def _after_buying(state: State) -> State:
    """Only a point card could change the rest of the turn, so suppose that another is drawn."""
    others = (card for card in range(DEV_KINDS) if card != POINT_CARD and state._table.deck[card])
    return state.after(move_of(Kind.BUY, outcome=next(others, POINT_CARD)))


def _after_monopoly(state: State, move: Move) -> State:
    """It takes the cards that rivals are known to hold, even if not which rival holds them."""
    table, resource = copy_of(state._table), commonest(move._action.take)
    for rival in range(state.players):
        held = table.hand[rival, resource] + table.unseen[resource]
        name_cards(table, rival, some(resource, held))
    return replace(state, _table=table)._after_rows(row_of(move)[None])
