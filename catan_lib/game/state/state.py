"""One moment of a game. A State never changes: a move gives a new one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
import pandas as pd

from catan_lib import rules as facts
from catan_lib.boards import Board, geometry
from catan_lib.checks import quoted, whole
from catan_lib.dice.model import Dice, DiceModel
from catan_lib.game.engine import kernels
from catan_lib.game.engine.actions import ROW, Kind, totals_in
from catan_lib.game.engine.cards import Cards, cards_in
from catan_lib.game.engine.legal import Rule
from catan_lib.game.engine.listing import MOST_ACTIONS
from catan_lib.game.engine.table import (
    ACCOUNTS,
    CITY,
    GAME_FIELDS,
    NOBODY,
    NOTHING,
    SETTLEMENT,
    Phase,
    Table,
    dev_cards_held,
    hand_size,
    points,
    points_shown,
)
from catan_lib.game.state import unknown
from catan_lib.game.state.names import colours_for
from catan_lib.game.state.notation import (
    DEV_CARDS,
    HEX_NAMES,
    Move,
    edge_text,
    move_of,
    moves_in,
    row_of,
)
from catan_lib.game.state.refusals import refusal
from catan_lib.game.state.setup import USUAL, Rules, copy_of, dice_for, lay_board, new_tables
from catan_lib.game.state.typed_moves import read_moves, read_seat
from catan_lib.simulation import Array

COLOURS = ("Red", "Blue", "White", "Orange")  # the seats' names, unless a file gives others
SEEDS = 2**63  # a table's seed is below this


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """A position, with its `board`, `rules`, `dice_model`, players' `names` and `rolls` so far.

    Get one from `start`, `read` or `positions`. Seats count from 0. Two states are equal if they
    hold the same game, whatever luck is in store for them.

    >>> from catan_lib import boards
    >>> state = start(boards.beginner(), players=2).after("settlement D3")
    >>> state.points.tolist(), [str(move) for move in state.moves()]
    ([1, 0], ['road C3 D3', 'road D2 D3', 'road D3 D4'])
    """

    _table: Table
    board: Board
    rules: Rules
    dice_model: Dice
    names: tuple[str, ...]
    rolls: tuple[int, ...]
    _colours: tuple[str, ...] = ()  # those that a file gave beside the names

    # Whose move it is

    @property
    def players(self) -> int:
        """How many seats the table has."""
        return len(self.names)

    @property
    def colours(self) -> tuple[str, ...]:
        """The colour of each seat's pieces, such as "red"."""
        return colours_for(self.names, self._colours)

    @property
    def to_move(self) -> int:
        """The seat that must decide. It is not whose `turn` it is during discards and offers."""
        return int(self._table["to_move"])

    @property
    def turn(self) -> int:
        """The seat whose turn it is."""
        return int(self._table["turn"])

    @property
    def phase(self) -> str:
        """What is to be decided, such as "draft_road", "before_roll", "after_roll" or "over"."""
        return Phase(self._table["phase"]).name.lower()

    @property
    def winner(self) -> int | None:
        """The seat that has won, or None."""
        return _seat(self._table["winner"])

    @property
    def offer(self) -> Move | None:
        """The offer that the player whose turn it is has open."""
        give, take = cards_in(self._table.offer_give), cards_in(self._table.offer_take)
        return move_of(Kind.OFFER, give=give, take=take) if any(give) else None

    # The board

    @property
    def settlements(self) -> dict[int, list[str]]:
        """Each seat's settlements, by their intersections, as in "D3"."""
        return self._buildings(SETTLEMENT)

    @property
    def cities(self) -> dict[int, list[str]]:
        """Each seat's cities, by their intersections."""
        return self._buildings(CITY)

    @property
    def roads(self) -> dict[int, list[str]]:
        """Each seat's roads, by their two ends, as in "D3 D4"."""
        owners = self._table.road_owner
        return {
            seat: [edge_text(edge) for edge in np.flatnonzero(owners == seat).tolist()]
            for seat in range(self.players)
        }

    @property
    def robber(self) -> str | None:
        """The top corner of the robber's hex; None until it first moves, if there is no desert."""
        return None if self._table.robber == NOTHING else HEX_NAMES[self._table.robber]

    # The score

    @property
    def points(self) -> "pd.Series[int]":
        """Each seat's points, with its hidden point cards as far as they are known."""
        return self._by_seat([points(self._table, seat) for seat in range(self.players)], "points")

    @property
    def points_shown(self) -> "pd.Series[int]":
        """Each seat's points that everyone can see: its buildings and awards."""
        shown = [points_shown(self._table, seat) for seat in range(self.players)]
        return self._by_seat(shown, "points shown")

    @property
    def road_lengths(self) -> "pd.Series[int]":
        """Each seat's longest trail, in roads."""
        return self._by_seat(self._table.road_length, "road length")

    @property
    def longest_road(self) -> int | None:
        """The seat that holds Longest Road, or None."""
        return _seat(self._table.longest_road)

    @property
    def largest_army(self) -> int | None:
        """The seat that holds Largest Army, or None."""
        return _seat(self._table.largest_army)

    # The cards

    @property
    def hands(self) -> pd.DataFrame:
        """Seats × resources. A hand that is not wholly known is <NA>."""
        return self._cards(self._table.hand, facts.RESOURCES, self._table.unknown_cards)

    @property
    def hand_sizes(self) -> "pd.Series[int]":
        """How many resource cards each seat holds, known or not."""
        return self._by_seat(self._table.hand.sum(axis=1) + self._table.unknown_cards, "cards")

    @property
    def cards_known(self) -> "pd.Series[int]":
        """How many of each hand's cards are known by name, and not only counted."""
        return self._by_seat(self._table.hand.sum(axis=1), "cards known")

    @property
    def dev_cards(self) -> pd.DataFrame:
        """Seats × kinds of development card held. Cards that are not all known are <NA>."""
        return self._cards(self._table.dev_cards, DEV_CARDS, self._table.unknown_dev_cards)

    @property
    def dev_cards_held(self) -> "pd.Series[int]":
        """How many development cards each seat holds unplayed, known or not."""
        held = self._table.dev_cards.sum(axis=1) + self._table.unknown_dev_cards
        return self._by_seat(held, "development cards")

    @property
    def idle_turns(self) -> dict[int, list[int]]:
        """For each card that a seat holds, the turns on which it could have been played and none was.

        A card that is played is taken to be the youngest that could be.
        """
        return {
            seat: self._table.idle_turns[seat, : dev_cards_held(self._table, seat)].tolist()
            for seat in range(self.players)
        }

    @property
    def played(self) -> pd.DataFrame:
        """Seats × kinds of development card played."""
        return self._cards(self._table.played, DEV_CARDS)

    @property
    def bank(self) -> "pd.Series[int]":
        """The bank's cards of each resource; <NA> if a typed hand leaves that unknown."""
        bank = pd.Series(self._table.bank, pd.Index(facts.RESOURCES, name="resource"), name="bank")
        if self._table.unknown_cards.sum() > self._table.unseen.sum():
            return bank.astype("Int64").where(bank < 0)
        return bank.copy()

    @property
    def accounts(self) -> pd.DataFrame:
        """Each seat's cards so far, by where they came from and went, as in `play`."""
        return self._cards(np.transpose([self._table[name] for name in ACCOUNTS]), ACCOUNTS)

    # Playing

    def moves(self) -> list[Move]:
        """The legal moves, with the cards that are known to be in the player's hand.

        Offers are listed for one or two cards against one. Resigning, whole deals with a named
        player, and senseless moves such as 4:1 beside a harbor, are legal but not listed.

        >>> from catan_lib import boards
        >>> start(boards.beginner()).after("settlement A1").moves()
        [Move('road A1 A2'), Move('road A1 B2')]
        """
        if self._table["phase"] == Phase.DISCARD:
            hand, count = self._table.hand[self.to_move], self._table.must_discard[self.to_move]
            return [move_of(Kind.DISCARD, give=cards) for cards in _handfuls(hand.tolist(), count)]
        rows = np.empty((MOST_ACTIONS, ROW), dtype=np.int64)
        return moves_in(rows[: kernels.legal_rows(self._table, rows)])

    def after(self, move: Move | str) -> "State":
        """The state after a move. Chance decides an outcome that the move does not give.

        An illegal move raises ValueError, which names the rule that it breaks.
        Text may hold several moves, as in "play knight, then robber D3".

        >>> from catan_lib import boards
        >>> start(boards.beginner()).after("settlement D3, then road D3 D4").to_move
        1
        """
        state = self
        steps = self._read(move) if isinstance(move, str) else [move]
        for step in steps:
            state, _ = state._step(step)
        return state

    def view(self, seat: int | str) -> "State":
        """The state as a seat knows it: cards that it cannot be sure of are only counts.

        >>> from catan_lib import boards, game
        >>> state = game.given(start(boards.beginner(), players=2), 1, dev_cards="victory_point 1")
        >>> state.points.tolist(), state.view(0).points.tolist()
        ([0, 1], [0, 0])
        """
        table = copy_of(self._table)
        kernels.hide(table, read_seat(seat, self.names, self._colours))
        return replace(self, _table=table)

    def _read(self, text: str) -> list[Move]:
        """The moves in a text, with this table's names for its players and its places."""
        return read_moves(text, self.names, self._colours, self.board)

    def _step(self, move: Move, *, by_chance: bool = True) -> tuple["State", Move]:
        """The next state, and the move with its outcome.

        A file's moves are not `by_chance`: a card that it does not name stays unknown.
        """
        if not isinstance(move, Move):
            raise ValueError(f'a move is text such as "road D3 D4", not {quoted(move)}')
        table = copy_of(self._table)
        try:
            decided = self._decide(table, move, by_chance)
        except ValueError as error:
            raise ValueError(f"`{move.text(self.names)}` is not allowed: {error}") from None
        kernels.apply_rows(table, row_of(decided)[None])
        kind, outcome = decided._action.kind, decided._action.outcome
        if kind == Kind.RESIGN and outcome != NOTHING:  # no simulated player ever resigns
            table.winner = outcome
        rolled = (outcome,) if kind == Kind.ROLL else ()
        return replace(self, _table=table, rolls=self.rolls + rolled), decided

    def _decide(self, table: Table, move: Move, by_chance: bool) -> Move:
        """Check a move, name the unknown cards that it shows, and give it its outcome."""
        if move._action.other >= self.players:
            raise ValueError(f"this table has only {self.players} players")
        if move._action.kind == Kind.ROBBER and move._taken is not None:
            if hand_size(table, move._action.other):
                raise ValueError(f"{self.names[move._action.other]} has cards, so one is taken")
            move = move.without_outcome()
        if unknown.has_unknown_cards(table):
            if by_chance and unknown.needs_a_guess(table, move):
                move = unknown.guessed(table, move)
            unknown.name_what_is_used(table, move._action)
        action = move._action
        rule = Rule(kernels.rule_broken_by(table, row_of(move)))
        # Games were once played and saved without that rule, and they still open.
        if rule and (by_chance or rule != Rule.SPARES_MOVER):
            raise ValueError(refusal(rule, table, action, self.names[self.to_move]))

        if action.kind == Kind.SHOW:
            unknown.name_points_shown(table, action.outcome)
        elif action.kind == Kind.MONOPOLY and unknown.needs_a_guess(table, move):
            raise ValueError("some hands are unknown, so add what it took: `takes 2 from Blue`")
        elif move._taken is not None:
            unknown.name_what_a_monopoly_took(table, move)
        elif action.outcome == NOTHING and action.kind == Kind.ROLL:
            if not by_chance:
                raise ValueError("a record gives each roll's total, as in `roll 8`")
            return move._with_outcome(self._next_roll())
        elif action.outcome == NOTHING and by_chance and action.kind in (Kind.BUY, Kind.ROBBER):
            return move._with_outcome(kernels.outcome_of(table, row_of(move)))
        return move

    def _next_roll(self) -> int:
        rng = np.random.default_rng([self._table.seed, len(self.rolls)])
        return int(self.dice_model.draw_after(rng, np.array(self.rolls, np.int16), 1, 1)[0, -1])

    def _after_rows(self, rows: Array) -> "State":
        """The state after actions that a built-in player took, which need no checking."""
        table = copy_of(self._table)
        kernels.apply_rows(table, rows)
        return replace(self, _table=table, rolls=(*self.rolls, *totals_in(rows)))

    # Tables

    def _seats(self) -> pd.Index:
        return pd.RangeIndex(self.players, name="seat")

    def _by_seat(self, values: Sequence[int] | Array, name: str) -> "pd.Series[int]":
        return pd.Series(np.array(values[: self.players]), self._seats(), name=name)

    def _cards(
        self, counts: Array, columns: Sequence[str], hidden: Array | None = None
    ) -> pd.DataFrame:
        frame = pd.DataFrame(counts[: self.players].copy(), self._seats(), list(columns))
        if hidden is not None and hidden.any():
            frame = frame.astype("Int64")
            frame.loc[hidden[: self.players] > 0] = pd.NA
        return frame

    def _buildings(self, kind: int) -> dict[int, list[str]]:
        owners = np.where(self._table.building == kind, self._table.building_owner, NOBODY)
        return {
            seat: [geometry.NAMES[corner] for corner in np.flatnonzero(owners == seat)]
            for seat in range(self.players)
        }

    def _identity(self) -> tuple[object, ...]:
        fields = [self._table[name].tobytes() for name in GAME_FIELDS if name != "seen"]
        # What a seat has `seen` of its own hand is never used.
        seen_of_rivals = self._table.seen[~np.eye(len(self._table.seen), dtype=bool)].tobytes()
        return self.rules, self.names, self.colours, self.rolls, seen_of_rivals, *fields

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return self._identity() == other._identity() and self.dice_model == other.dice_model

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        score = ", ".join(f"{name} {n}" for name, n in zip(self.names, self.points, strict=True))
        due = "over" if self.phase == "over" else f"{self.names[self.to_move]}: {self.phase}"
        return f"<State of {score}; {due}>"


def start(
    board: Board,
    *,
    players: int = 4,
    rules: Rules = USUAL,
    dice_model: DiceModel = "fair",
    seed: int = 0,
) -> State:
    """A game before the draft. The seed settles its rolls, its cards and its steals.

    >>> from catan_lib import boards
    >>> len(start(boards.beginner(), players=3).moves())
    54
    """
    tables = new_tables(1, players, rules)
    lay_board(tables, board)
    tables["seed"] = np.random.default_rng(whole("seed", seed)).integers(SEEDS)
    players = int(tables[0].players)
    return State(tables[0], board, rules, dice_for(dice_model, players), COLOURS[:players], ())


def _seat(seat: int) -> int | None:
    return None if seat == NOBODY else int(seat)


def _handfuls(hand: list[int], count: int) -> Iterator[Cards]:
    """Every way to take so many cards from a hand."""
    for brick, lumber, wool, grain in product(*(range(held + 1) for held in hand[:-1])):
        ore = int(count - brick - lumber - wool - grain)
        if 0 <= ore <= hand[-1]:
            yield brick, lumber, wool, grain, ore
