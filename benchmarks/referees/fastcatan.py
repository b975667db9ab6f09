"""fastcatan (MIT; it needs Python 3.12) as a referee for four players."""

from importlib import import_module
from itertools import product

import numpy as np

from benchmarks.bridge import counted
from benchmarks.referees.departures import CommonDepartures, excuse_move
from benchmarks.referees.in_step import Disagreement, Facts, facts_of
from catan_lib import game
from catan_lib.boards import Board, geometry
from catan_lib.game import Move, State
from catan_lib.game.state.notation import HEX_NAMES
from catan_lib.rules import AWARD_POINTS, DECK, OPENING_SETTLEMENTS, RESOURCES

SEATS = range(4)
_FIVE = range(5)  # resources, or kinds of development card; their order is ours


def _midpoint(edge: tuple[int, int]) -> tuple[int, int]:
    (x1, y1), (x2, y2) = (geometry.POINTS[corner] for corner in edge)
    return y1 + y2, x1 + x2


# They number hexes and corners as we do, edges in reading order, and harbors clockwise.
_EDGES = sorted(geometry.EDGES, key=_midpoint)
_HARBORS = [geometry.HARBOR_EDGES[-place] for place in range(len(geometry.HARBOR_EDGES))]


class Fastcatan:
    def __init__(self, seed: int) -> None:
        self.engine = import_module("fastcatan")
        self.codes = self.engine.action
        self.env = self.engine.Env()
        self.env.reset(seed=seed)
        view = self.env.state_view(0)
        self.theirs = [(view["start_player"] + seat) % len(SEATS) for seat in SEATS]  # by our seat
        self.plain_moves = self._plain_moves()
        self.departures: set[str] = set()
        self.common = CommonDepartures()
        self.waiting: dict[int, tuple[State, Move]] = {}
        harbors = [
            ((*RESOURCES, "3:1")[kind], geometry.NAMES[a], geometry.NAMES[b])
            for kind, (a, b) in zip(view["port_types"], _HARBORS, strict=True)
        ]
        board = Board(
            tuple((*RESOURCES, "desert")[kind] for kind in view["hex_resources"]),
            tuple(number or None for number in view["hex_numbers"]),
            tuple(harbors),
        )
        self.start = game.start(board)

    def _plain_moves(self) -> dict[int, str]:
        """The text of each action that is always the same move."""
        codes, names = self.codes, geometry.NAMES
        moves = {
            codes.ROLL_DICE: "roll",
            codes.END_TURN: "end",
            codes.BUY_DEV: "buy",
            codes.PLAY_KNIGHT: "play knight",
            codes.PLAY_ROAD_BUILDING: "play road_building",
            codes.TRADE_ACCEPT: "accept",
            codes.TRADE_DECLINE: "decline",
            codes.TRADE_CANCEL: "decline",
        }
        for corner, name in enumerate(names):
            moves[codes.SETTLE_BASE + corner] = f"settlement {name}"
            moves[codes.CITY_BASE + corner] = f"city {name}"
        for edge, (a, b) in enumerate(_EDGES):
            moves[codes.ROAD_BASE + edge] = f"road {names[a]} {names[b]}"
        for resource, name in enumerate(RESOURCES):
            moves[codes.PLAY_MONOPOLY + resource] = f"play monopoly {name}"
        for first, second in product(_FIVE, _FIVE):
            cards = " ".join(RESOURCES[resource] for resource in sorted([first, second]))
            moves[codes.PLAY_YEAR_OF_PLENTY + 5 * first + second] = f"play year_of_plenty {cards}"
        return moves

    # What is allowed

    def moves(self) -> set[str]:
        return set(self._actions())

    def _actions(self) -> dict[str, list[int]]:
        """The steps of each legal move. We learn ratios and victims by trying them on a copy."""
        codes, actions = self.codes, {}
        for code in self.env.legal_actions():
            if code in self.plain_moves:
                actions[self.plain_moves[code]] = [code]
            elif codes.MOVE_ROBBER_BASE <= code < codes.STEAL_BASE:
                actions |= self._robberies(code)
            elif codes.TRADE_BASE <= code < codes.BUY_DEV:
                change = self._change_after(code)[self.to_move]
                actions[f"trade {_cards(-change)} for {_cards(change)}"] = [code]
            elif codes.TRADE_CONFIRM_BASE <= code < codes.TRADE_CANCEL:
                change = self._change_after(code)[self.to_move]
                partner = self.theirs.index(code - codes.TRADE_CONFIRM_BASE)
                actions[f"trade {_cards(-change)} for {_cards(change)} with {partner}"] = [code]
        return actions

    def _robberies(self, code: int) -> dict[str, list[int]]:
        """With one victim, they steal at once. With several, they ask."""
        move, before = (
            f"robber {HEX_NAMES[code - self.codes.MOVE_ROBBER_BASE]}",
            self.env.snapshot(),
        )
        self.env.step(code)
        steals = [self.codes.STEAL_BASE + seat for seat in self.theirs]
        victims = [seat for seat in SEATS if steals[seat] in self.env.legal_actions()]
        self.env.load_snapshot(before)
        if victims:
            return {f"{move} from {victim}": [code, steals[victim]] for victim in victims}
        change = self._change_after(code).sum(axis=1)
        return {f"{move} from {change.argmin()}" if change.any() else move: [code]}

    def _change_after(self, code: int) -> np.ndarray:
        before, hands = self.env.snapshot(), self._hands()
        self.env.step(code)
        change = np.subtract(self._hands(), hands)
        self.env.load_snapshot(before)
        return np.asarray(change)

    # Playing

    def play(self, state: State, move: Move) -> str:
        if state.phase in ("discard", "answer_offer"):
            self.waiting[state.to_move] = state, move
            while self.to_move in self.waiting:
                self._out_of_turn(*self.waiting.pop(self.to_move))
            return str(move)
        if self.waiting:
            raise Disagreement(f"they never asked for {self.waiting}")
        if move.kind == "offer":
            self._step_for_each(self.codes.TRADE_ADD_GIVE_BASE, move._action.give)
            self._step_for_each(self.codes.TRADE_ADD_WANT_BASE, move._action.take)
            self._step(self.codes.TRADE_OPEN)
            return str(move)

        seat, hands, cards = self.to_move, self._hands(), self._dev_cards()
        for code in self._actions()[str(move)]:
            self._step(code)
        if move.kind == "roll":
            return f"roll {self.env.dice_roll}"
        if move.kind == "buy":
            return f"buy {list(DECK)[np.subtract(self._dev_cards(), cards)[seat].argmax()]}"
        if move.kind == "robber" and move.partner is not None:
            return f"{move} takes {RESOURCES[np.subtract(self._hands(), hands)[seat].argmax()]}"
        return str(move)

    def _out_of_turn(self, state: State, move: Move) -> None:
        if move.kind == "discard":
            self._step_for_each(self.codes.DISCARD_BASE, move._action.give)
            return
        hand = self._hands()[self.to_move]
        can_pay = all(hand[resource] >= self.env.trade_want(resource) for resource in _FIVE)
        theirs = self.moves()
        if "accept" in theirs and not can_pay:
            self.departures.add("an offer may be accepted without the cards")
            theirs.remove("accept")
        if theirs != set(map(str, state.moves())):
            raise Disagreement(f"they allow {theirs}, and we {state.moves()}")
        self._step(self.codes.TRADE_ACCEPT if move.kind == "accept" else self.codes.TRADE_DECLINE)
        if self.env.legal_actions() == [self.codes.TRADE_CANCEL]:  # nobody has accepted
            self._step(self.codes.TRADE_CANCEL)

    def _step_for_each(self, base: int, cards: tuple[int, ...]) -> None:
        for resource in np.repeat(_FIVE, cards).tolist():
            self._step(base + resource)

    def _step(self, code: int) -> None:
        if code not in self.env.legal_actions():  # they would ignore it
            raise Disagreement(f"they do not allow action {code}")
        self.env.step(code)

    # The position

    @property
    def to_move(self) -> int:
        return self.theirs.index(self.env.actor_to_act)

    def _hands(self) -> list[list[int]]:
        return [[self.env.player_resource(seat, kind) for kind in _FIVE] for seat in self.theirs]

    def _dev_cards(self) -> list[list[int]]:
        old, new = self.env.player_dev, self.env.player_dev_bought
        return [[old(seat, kind) + new(seat, kind) for kind in _FIVE] for seat in self.theirs]

    def _seat(self, theirs: int) -> int | None:
        return None if theirs == self.engine.NO_PLAYER else self.theirs.index(theirs)

    def facts(self) -> Facts:
        env = self.env
        return {
            "to move": self.to_move,
            "hands": self._hands(),
            "bank": [env.bank(resource) for resource in _FIVE],
            "development cards": self._dev_cards(),
            "road lengths": [env.player_road_length(seat) for seat in self.theirs],
            "Longest Road": self._seat(env.longest_road_owner),
            "Largest Army": self._seat(env.largest_army_owner),
            "points without Longest Road": [
                env.player_vp(seat) - AWARD_POINTS * (seat == env.longest_road_owner)
                for seat in self.theirs
            ],
            "winner": self._seat(env.winner),
        }

    # Departures

    def excuse_move(self, state: State, move: Move, *, is_ours: bool) -> str | None:
        return excuse_move(state, move, is_ours=is_ours)

    def excuse_fact(self, state: State, move: Move, fact: str, theirs: Facts) -> str | None:
        if fact == "road lengths" and 0 in theirs[fact]:
            # They measure the roads only once the draft is behind them.
            ours = facts_of(state)[fact]
            measured = [
                our if their == 0 and our <= OPENING_SETTLEMENTS else their
                for our, their in zip(ours, theirs[fact], strict=True)
            ]
            if measured == ours:
                return "the draft's roads are not measured at once"
            theirs = theirs | {fact: measured}
        return self.common.excuse(state, move, fact, theirs)


def _cards(change: np.ndarray) -> str:
    """The cards that a hand gained."""
    return counted(np.repeat(RESOURCES, change.clip(0)).tolist())
