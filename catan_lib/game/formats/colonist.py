"""Turn a replay from Colonist into moves.

Only the players' choices and the outcomes of chance are taken from it. Hands, points and awards
follow from those by the rules. docs/positions.md lists the codes.
"""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum

from catan_lib.checks import at_most, whole
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.cards import Cards, commonest, size, some
from catan_lib.game.engine.table import NOTHING, Phase
from catan_lib.game.formats.colonist_setup import (
    RESOURCE_CODES,
    Json,
    corner_at,
    edge_at,
    hex_at,
    opening,
)
from catan_lib.game.state.notation import DEV_CARDS, Move, move_of
from catan_lib.game.state.record import MAX_MOVES, ONLY_ROLLS, Record
from catan_lib.game.state.state import State
from catan_lib.rules import RESOURCES


class Log(IntEnum):
    """The kinds of entry in the game's log that tell of a move."""

    BUYS = 1
    PLACES_FREE = 4
    BUILDS = 5
    ROLLS = 10
    MOVES_ROBBER = 11
    STEALS = 14
    PLAYS = 20
    TAKES_PLENTY = 21
    WINS = 45
    DISCARDS = 55
    MONOPOLISES = 86
    DEALS = 115
    TRADES_WITH_BANK = 116


_CARD_CODES = {
    11: "knight",
    12: "victory_point",
    13: "monopoly",
    14: "road_building",
    15: "year_of_plenty",
}
_PIECE_CODES = {0: Kind.ROAD, 2: Kind.SETTLEMENT, 3: Kind.CITY}
_MISSHAPEN = (KeyError, IndexError, TypeError, AttributeError)


def read_replay(text: str, source: str, seed: int) -> Record:
    try:
        replay = Replay(_unwrapped(text), seed)
        for _ in replay.steps():
            pass
    except ValueError as error:
        raise ValueError(f"{source}: {error}") from None
    except _MISSHAPEN as error:
        raise ValueError(f"{source}: {_misshapen(error)}") from None
    return Record(replay.start, tuple(replay.moves))


def _unwrapped(text: str) -> Json:
    try:
        replay = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: this is not plain JSON, or is cut short") from None
    except RecursionError:
        raise ValueError("this JSON is nested too deeply to be a replay") from None
    if isinstance(replay, dict) and isinstance(replay.get("data"), dict):
        replay = replay["data"]
    if isinstance(replay, dict) and "eventHistory" in replay:
        return replay
    if isinstance(replay, list) or "roll" in text[:10_000].lower():
        raise ValueError(ONLY_ROLLS)
    raise ValueError("this JSON is not a replay from Colonist, which has an `eventHistory`")


def _misshapen(error: Exception) -> str:
    what = f"{str(error)[:60]} is missing or unknown" if isinstance(error, KeyError) else None
    return f"this is not shaped like Colonist's replays: {what or 'a value is of the wrong kind'}"


def _entries(event: Json) -> list[Json]:
    """What an event adds to the log, in order."""
    log = event.get("stateChange", {}).get("gameLogState") or {}
    return [log[key]["text"] for key in sorted(log, key=int) if "text" in (log[key] or {})]


def _cards(codes: list[int]) -> Cards:
    names = [RESOURCE_CODES[code] for code in codes]
    brick, lumber, wool, grain, ore = (names.count(resource) for resource in RESOURCES)
    return brick, lumber, wool, grain, ore


class Replay:
    """A replay as it is played through. `state` is the game so far."""

    def __init__(self, replay: Json, seed: int = 0) -> None:
        self.events = replay["eventHistory"]["events"]
        at_most("the number of events", len(self.events), MAX_MOVES)
        kinds = {entry["type"] for event in self.events for entry in _entries(event)}
        self.start = self.state = opening(replay, has_deals=Log.DEALS in kinds, seed=seed)
        self.places = replay["eventHistory"]["initialState"]["mapState"]
        self.seats = {colour: seat for seat, colour in enumerate(replay["playOrder"])}
        self.moves: list[Move] = []
        # On Colonist all discard at once, and the robber may move before its victim is chosen.
        self.discards: dict[int, Cards] = {}
        self.robber_place = NOTHING

    def steps(self) -> Iterator[State]:
        """The state after each event."""
        for number, event in enumerate(self.events, 1):
            try:
                self._follow(event)
            except ValueError as error:
                raise ValueError(f"event {number}: {error}") from None
            except _MISSHAPEN as error:
                raise ValueError(f"event {number}: {_misshapen(error)}") from None
            yield self.state

    def _play(self, move: Move) -> None:
        self.state, move = self.state._step(move, by_chance=False)
        self.moves.append(move)

    def _follow(self, event: Json) -> None:
        change = event.get("stateChange", {})
        is_draft = self.state.phase.startswith("draft")
        for entry in _entries(event):
            self._follow_entry(entry, change)
        if self.robber_place != NOTHING and not self._has_a_victim():
            self._rob(move_of(Kind.ROBBER))
        turn_passes = "completedTurns" in change.get("currentState", {})
        if turn_passes and not is_draft and self.state.phase != "over":
            self._play(move_of(Kind.END))

    def _follow_entry(self, entry: Json, change: Json) -> None:
        match entry["type"]:
            case Log.PLACES_FREE | Log.BUILDS:
                self._check_is_to_move(entry)
                self._build(_PIECE_CODES[entry["pieceEnum"]], change["mapState"])
            case Log.ROLLS:
                self._check_is_to_move(entry)
                total = sum(whole("a die", entry[die], 1, 6) for die in ("firstDice", "secondDice"))
                self._play(move_of(Kind.ROLL, outcome=total))
            case Log.DISCARDS:
                self.discards[self.seats[entry["playerColor"]]] = _cards(entry["cardEnums"])
                while self.state.phase == "discard" and self.state.to_move in self.discards:
                    self._play(move_of(Kind.DISCARD, give=self.discards.pop(self.state.to_move)))
            case Log.MOVES_ROBBER:
                tile = change["mechanicRobberState"]["locationTileIndex"]
                self.robber_place = hex_at(self.places["tileHexStates"][str(tile)])
            case Log.STEALS:
                victim, stolen = self.seats[entry["playerColor"]], _one_card(entry["cardEnums"])
                self._rob(move_of(Kind.ROBBER, other=victim, outcome=stolen))
            case Log.BUYS:
                self._play(move_of(Kind.BUY, outcome=self._card_bought(entry, change)))
            case Log.PLAYS if _CARD_CODES[entry["cardEnum"]] in ("knight", "road_building"):
                self._play(move_of(Kind[_CARD_CODES[entry["cardEnum"]].upper()]))
            case Log.TAKES_PLENTY:
                self._play(move_of(Kind.YEAR_OF_PLENTY, take=_cards(entry["cardEnums"])))
            case Log.MONOPOLISES:
                self._play(move_of(Kind.MONOPOLY, take=_cards([entry["cardEnum"]])))
            case Log.TRADES_WITH_BANK:
                self._trade_with_bank(entry)
            case Log.DEALS:
                self._deal(entry)
            case Log.WINS if self.state.phase != "over":  # the others have left
                loser = (self.seats[entry["playerColor"]] + 1) % self.state.players
                self._play(move_of(Kind.RESIGN, other=loser))

    def _check_is_to_move(self, entry: Json) -> None:
        names, seat = self.state.names, self.seats[entry["playerColor"]]
        if seat != self.state.to_move:
            raise ValueError(f"{names[seat]} moves, but it is {names[self.state.to_move]}'s move")

    def _build(self, kind: Kind, map_change: Json) -> None:
        """The log says what was built, and the change to the map says where."""
        table = self.state._table
        if kind == Kind.ROAD:
            edges = [self.places["tileEdgeStates"][key] for key in map_change["tileEdgeStates"]]
            places = [edge for edge in map(edge_at, edges) if table.road_owner[edge] < 0]
        else:
            keys = map_change["tileCornerStates"]
            places = [corner_at(self.places["tileCornerStates"][key]) for key in keys]
        self._play(move_of(kind, place=places[0]))

    def _has_a_victim(self) -> bool:
        if self.state._table.phase != Phase.ROBBER:
            return False
        actions = [move._action for move in self.state.moves()]
        return any(action.place == self.robber_place and action.other >= 0 for action in actions)

    def _rob(self, move: Move) -> None:
        if self.robber_place == NOTHING:
            raise ValueError("a card is stolen, but the robber has not moved")
        self._play(replace(move, _action=move._action._replace(place=self.robber_place)))
        self.robber_place = NOTHING

    def _card_bought(self, entry: Json, change: Json) -> int:
        """The card that the buyer's hand has gained, or NOTHING if the replay hides it."""
        buyer = change["mechanicDevelopmentCardsState"]["players"][str(entry["playerColor"])]
        held = Counter(_CARD_CODES.get(code) for code in buyer["developmentCards"]["cards"])
        for card, name in enumerate(DEV_CARDS):
            if held[name] > self.state._table.dev_cards[self.state.to_move, card]:
                return card
        return NOTHING

    def _trade_with_bank(self, entry: Json) -> None:
        """One entry may hold several trades, and a move is one."""
        left = list(_cards(entry["givenCardEnums"]))
        for code in entry["receivedCardEnums"]:
            resource = left.index(max(left))
            ratio = min(int(self.state._table.ratio[self.state.to_move, resource]), left[resource])
            left[resource] -= ratio
            self._play(move_of(Kind.BANK_TRADE, give=some(resource, ratio), take=_cards([code])))
        if any(left):
            raise ValueError("the bank is given more cards than its ratios ask for")

    def _deal(self, entry: Json) -> None:
        maker, taker = self.seats[entry["playerColor"]], self.seats[entry["acceptingPlayerColor"]]
        give, take = _cards(entry["givenCardEnums"]), _cards(entry["receivedCardEnums"])
        if taker == self.state.turn:  # a counter-offer
            maker, taker, give, take = taker, maker, take, give
        if maker != self.state.turn:
            raise ValueError("two players trade, and it is the turn of neither")
        self._play(move_of(Kind.DEAL, other=taker, give=give, take=take))


def _one_card(codes: list[int]) -> int:
    cards = _cards(codes)
    if size(cards) != 1:
        raise ValueError(f"the robber takes one card, not {size(cards)}")
    return commonest(cards)
