"""catanatron as a referee, and the places where it departs from the rule book."""

from importlib import import_module
from typing import Any

import numpy as np

from benchmarks import bridge
from benchmarks.referees.departures import CommonDepartures, excuse_move
from benchmarks.referees.in_step import Disagreement, Facts
from catan_lib import game
from catan_lib.game import Move, State
from catan_lib.game.engine import kernels
from catan_lib.game.engine.cards import BRICK, LUMBER
from catan_lib.game.engine.legal import Rule
from catan_lib.game.state.notation import row_of
from catan_lib.game.state.typed_moves import read_move
from catan_lib.rules import AWARD_POINTS, DECK, RESOURCES, SPARED_POINTS


class Catanatron:
    def __init__(self, players: int, seed: int) -> None:
        self.engine = import_module("catanatron")
        self.is_release = not hasattr(self.engine.ActionType, "DISCARD_RESOURCE")
        settings: dict[str, Any] = {}
        if not self.is_release and seed % 5 == 0:
            settings = {"discard_limit": 9, "friendly_robber": True}
        rules = game.Rules(trading=not self.is_release, **settings)
        self.theirs = bridge.Bridge(bridge.new_game(players, seed, **settings))
        self.start = game.start(self.theirs.board, players=players, rules=rules)
        self.waiting: dict[int, tuple[State, Move]] = {}  # discards and answers not yet asked for
        self.departures: set[str] = set()
        self.bought: list[object] = []  # this turn
        self.common = CommonDepartures()

    def moves(self) -> set[str]:
        return set(self.theirs.actions())

    def play(self, state: State, move: Move) -> str:
        if state.phase in ("discard", "answer_offer"):
            self.waiting[state.to_move] = state, move
            self._hand_over_what_is_waiting()
            return str(move)
        if self.waiting:
            raise Disagreement(f"they never asked for {self.waiting}")
        if move.kind == "offer":
            order = [RESOURCES.index(name) for name in bridge.THEIR_ORDER]
            terms = [cards[at] for cards in (move._action.give, move._action.take) for at in order]
            self.theirs.game.execute(self._action("OFFER_TRADE", tuple(terms)))
            return str(move)

        made = self.theirs.text_with_outcome(
            self.theirs.game.execute(self.theirs.actions()[str(move)])
        )
        if move.kind == "buy":
            self.bought.append(read_move(made, state.names).outcome)
        elif move.kind == "end":
            self.bought = []
        return made

    def _action(self, kind: str, value: object) -> Any:
        colour = self.theirs.colours[self.theirs.to_move]
        return self.engine.Action(colour, self.engine.ActionType[kind], value)

    def _hand_over_what_is_waiting(self) -> None:
        """They ask in seat order, and we from the player whose turn it is."""
        theirs = self.theirs
        while theirs.prompt in ("DISCARD", "DECIDE_TRADE"):
            is_an_answer = theirs.prompt == "DECIDE_TRADE"
            if is_an_answer and theirs.to_move == theirs.game.state.current_turn_index:
                self.departures.add("the maker of an offer is asked to answer it")
                theirs.game.execute(theirs.actions()["decline"])
            elif theirs.to_move not in self.waiting:
                return
            elif is_an_answer:
                self._answer(*self.waiting.pop(theirs.to_move))
            else:
                self._discard(self.waiting.pop(theirs.to_move)[1])

    def _answer(self, state: State, move: Move) -> None:
        if self.moves() != set(map(str, state.moves())):
            raise Disagreement(f"they allow {self.moves()}, and we {state.moves()}")
        self.theirs.game.execute(self.theirs.actions()[str(move)])

    def _discard(self, move: Move) -> None:
        cards = np.repeat(list(bridge.THEIR_NAME.values()), move._action.give).tolist()
        if not self.is_release:
            for card in cards:
                self.theirs.game.execute(self._action("DISCARD_RESOURCE", card))
            return
        # The release discards at random, so we see how many it takes on a copy of the game.
        seat, trial = self.theirs.to_move, bridge.Bridge(self.theirs.game.copy())
        trial.game.execute(self._action("DISCARD", None))
        if sum(self.theirs.hands()[seat]) - sum(trial.hands()[seat]) != len(cards):
            raise Disagreement(f"they discard another number of cards than `{move}`")
        self.theirs.game.execute(self._action("DISCARD", cards), validate_action=False)

    def facts(self) -> Facts:
        theirs = self.theirs
        points = np.array(theirs.of_seats("ACTUAL_VICTORY_POINTS"))
        winner = theirs.game.winning_color()
        lengths = theirs.game.state.board.road_lengths
        return {
            "to move": theirs.to_move,
            "hands": theirs.hands(),
            "bank": theirs.bank(),
            "development cards": theirs.dev_cards(),
            "road lengths": [lengths.get(colour, 0) for colour in theirs.colours],
            "Longest Road": theirs.holder("HAS_ROAD"),
            "Largest Army": theirs.holder("HAS_ARMY"),
            "points without Longest Road": (
                points - AWARD_POINTS * np.array(theirs.of_seats("HAS_ROAD"))
            ).tolist(),
            "winner": None if winner is None else theirs.colours.index(winner),
        }

    # Departures

    def excuse_move(self, state: State, move: Move, *, is_ours: bool) -> str | None:
        if excuse := excuse_move(state, move, is_ours=is_ours):
            return excuse
        if move.card:
            return self._excuse_card(state, move, is_ours)
        if move.kind == "robber" and state.rules.friendly_robber:
            if kernels.rule_broken_by(state._table, row_of(move)) == Rule.SPARES_MOVER:
                return "the friendly robber does not spare its mover"
            hidden = state.points[state.points_shown <= SPARED_POINTS].drop(
                state.to_move, errors="ignore"
            )
            if (hidden > SPARED_POINTS).any():
                return "the friendly robber counts hidden points"
        return None

    def _excuse_card(self, state: State, move: Move, is_ours: bool) -> str | None:
        card, taken = str(move.card), sum((move.take or {}).values())
        table, seat = state._table, state.to_move
        if self.is_release and is_ours and card != "knight" and state.phase == "before_roll":
            return "only a knight may be played before the roll"
        held = table.dev_cards[seat, list(DECK).index(card)]
        if self.is_release and not is_ours and held == self.bought.count(card):
            return "a card may be played on the turn that it was bought"
        if card == "year_of_plenty" and not is_ours and taken == 1 and table.bank.min() < 2:
            return "Year of Plenty may take one card when the bank has two"
        could_pay = table.hand[seat, BRICK] and table.hand[seat, LUMBER]
        if self.is_release and is_ours and card == "road_building" and not could_pay:
            return "Road Building needs a brick and a lumber in hand"
        return None

    def excuse_fact(self, state: State, move: Move, fact: str, theirs: Facts) -> str | None:
        return self.common.excuse(state, move, fact, theirs)
