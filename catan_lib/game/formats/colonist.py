"""Turn a replay from Colonist into moves.

Only the players' choices and the outcomes of chance are taken from it. Hands, points and awards
follow from those by the rules. A card that the replay hides stays unknown.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations_with_replacement, product

from catan_lib.checks import at_most, whole
from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.cards import Cards, commonest, size, some
from catan_lib.game.engine.island import CORNERS_OF
from catan_lib.game.engine.table import NOBODY, NOTHING, Table, hand_size
from catan_lib.game.formats.colonist_log import (
    Json,
    Log,
    change_in,
    entries_in,
    opened,
    shape_checked,
    whole_log,
)
from catan_lib.game.formats.colonist_setup import (
    RESOURCE_CODES,
    corner_at,
    edge_at,
    hex_at,
    opening,
)
from catan_lib.game.state import unknown
from catan_lib.game.state.notation import DEV_CARDS, Move, move_of
from catan_lib.game.state.record import MAX_MOVES, ONLY_ROLLS, Record
from catan_lib.game.state.state import State
from catan_lib.rules import BANK, BANK_RATIO, RESOURCES

_CARD_CODES = {
    11: "knight",
    12: "victory_point",
    13: "monopoly",
    14: "road_building",
    15: "year_of_plenty",
}
_PIECE_CODES = {0: Kind.ROAD, 2: Kind.SETTLEMENT, 3: Kind.CITY}
_POINT_CARDS = "2"  # among the sources of a player's final points
_THEFTS = (Log.STEALS, Log.IS_ROBBED, Log.SEES_A_THEFT)
_HAGGLING = {Log.DEALS, Log.COUNTERS, Log.OFFERS}


def read_replay(text: str, source: str, seed: int) -> Record:
    try:
        with shape_checked():
            replay = Replay(_replay_in(text), seed)
            for _ in replay.steps():
                pass
    except ValueError as error:
        raise ValueError(f"{source}: {error}") from None
    return Record(replay.start, tuple(replay.moves))


def _replay_in(text: str) -> Json:
    replay = opened(text)
    if isinstance(replay, dict) and "eventHistory" in replay:
        return replay
    if isinstance(replay, list) or "roll" in text[:10_000].lower():
        raise ValueError(ONLY_ROLLS)
    raise ValueError("this JSON is not a replay from Colonist, which has an `eventHistory`")


class Replay:
    """A replay as it is played through. `state` is the game so far."""

    def __init__(self, replay: Json, seed: int = 0) -> None:
        history = replay["eventHistory"]
        self.events = history["events"]
        at_most("the number of events", len(self.events), MAX_MOVES)
        kinds = {entry["type"] for entry in whole_log(history).values()}
        self.start = self.state = opening(replay, has_offers=bool(kinds & _HAGGLING), seed=seed)
        self.places = history["initialState"]["mapState"]
        self.results = (history.get("endGameState") or {}).get("players") or {}
        self.colours = replay["playOrder"]
        self.seats = {colour: seat for seat, colour in enumerate(self.colours)}
        self.moves: list[Move] = []
        # On Colonist all discard at once, the robber may move before its victim is chosen, and a
        # card is played before its resources are named.
        self.discards: dict[int, Cards] = {}
        self.robber_place = NOTHING
        self.card_in_play = ""
        # A bot may play on for a player who resigns, so that alone does not end the game.
        self.has_just_resigned = False

    def steps(self) -> Iterator[State]:
        """The state after each event."""
        for number, event in enumerate(self.events, 1):
            try:
                with shape_checked():
                    self._follow(change_in(event))
            except ValueError as error:
                raise ValueError(f"event {number}: {error}") from None
            yield self.state

    def _play(self, move: Move) -> None:
        self._close_what_was_left_open()
        self.state, move = self.state._step(move, by_chance=False)
        self.moves.append(move)
        self.has_just_resigned = False

    def _close_what_was_left_open(self) -> None:
        """The game goes on, though a card has named nothing or the robber has taken nothing."""
        card, self.card_in_play = self.card_in_play, ""
        if card == "monopoly":
            self._play(move_of(Kind.MONOPOLY))
        elif card:
            raise ValueError("Year of Plenty was played, and the log does not say what it took")
        if self.robber_place != NOTHING:
            table = self.state._table
            empty_handed = [seat for seat in self._rivals_robbed() if not hand_size(table, seat)]
            if not empty_handed:
                raise ValueError("the robber has moved, and the log does not say whom it robbed")
            self._rob(empty_handed[0])

    def _follow(self, change: Json) -> None:
        is_draft = self.state.phase.startswith("draft")
        entries = list(entries_in(change).values())
        for entry in entries:
            if entry["type"] not in _THEFTS:
                self._follow_entry(entry, change)
        if thefts := [entry for entry in entries if entry["type"] in _THEFTS]:
            self._theft(min(thefts, key=lambda entry: entry["type"]))
        elif self.robber_place != NOTHING and not self._has_a_victim():
            self._rob(NOBODY)

        winners = [entry["playerColor"] for entry in entries if entry["type"] == Log.WINS]
        turn_passes = "completedTurns" in change.get("currentState", {})
        ends_in_mid_turn = winners and self.state.phase != "after_roll"
        if turn_passes and not (is_draft or ends_in_mid_turn or self.state.phase == "over"):
            self._play(move_of(Kind.END))
        if winners:
            self._win(winners[0])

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
                if self.discards and self.state.phase != "discard":
                    raise ValueError("a player discards who has no need to")
            case Log.MOVES_ROBBER:
                tile = change["mechanicRobberState"]["locationTileIndex"]
                self.robber_place = hex_at(self.places["tileHexStates"][str(tile)])
            case Log.BUYS:
                self._play(move_of(Kind.BUY, outcome=self._card_bought(entry, change)))
            case Log.PLAYS:
                card = _CARD_CODES[entry["cardEnum"]]
                if card in ("knight", "road_building"):
                    self._play(move_of(Kind[card.upper()]))
                elif card != "victory_point":
                    self.card_in_play = card
            case Log.TAKES_PLENTY:
                self.card_in_play = ""
                self._play(move_of(Kind.YEAR_OF_PLENTY, take=_cards(entry["cardEnums"])))
            case Log.MONOPOLISES:
                self.card_in_play = ""
                self._monopolise(entry, change)
            case Log.TRADES_WITH_BANK:
                self._trade_with_bank(entry)
            case Log.DEALS:
                self._deal(entry)
            case Log.RESIGNS:
                self.has_just_resigned = True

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

    # The robber

    def _rivals_robbed(self) -> list[int]:
        owners = self.state._table.building_owner[CORNERS_OF[self.robber_place]].tolist()
        return sorted(set(owners) - {NOBODY, self.state.turn})

    def _has_a_victim(self) -> bool:
        return any(hand_size(self.state._table, seat) for seat in self._rivals_robbed())

    def _theft(self, entry: Json) -> None:
        if entry["type"] == Log.SEES_A_THEFT:
            self._rob(self.seats[entry["playerColorVictim"]])
            return
        victim = entry["playerColor"] if entry["type"] == Log.STEALS else entry["to"][0]
        stolen = _cards(entry["cardEnums"])
        if size(stolen) > 1:
            raise ValueError(f"the robber takes one card, not {size(stolen)}")
        self._rob(self.seats[victim], commonest(stolen) if any(stolen) else NOTHING)

    def _rob(self, victim: int, stolen: int = NOTHING) -> None:
        place, self.robber_place = self.robber_place, NOTHING
        if place == NOTHING:
            raise ValueError("a card is stolen, but the robber has not moved")
        self._play(move_of(Kind.ROBBER, place=place, other=victim, outcome=stolen))

    # Development cards

    def _card_bought(self, entry: Json, change: Json) -> int:
        """The card that the buyer's hand has gained, or NOTHING if the replay hides it."""
        buyer = change["mechanicDevelopmentCardsState"]["players"][str(entry["playerColor"])]
        held = Counter(_CARD_CODES.get(code) for code in buyer["developmentCards"]["cards"])
        for card, name in enumerate(DEV_CARDS):
            if held[name] > self.state._table.dev_cards[self.state.to_move, card]:
                return card
        return NOTHING

    def _monopolise(self, entry: Json, change: Json) -> None:
        """Where hands are unknown, their new sizes show what it took from each."""
        table, move = self.state._table, move_of(Kind.MONOPOLY, take=_cards([entry["cardEnum"]]))
        if not unknown.needs_a_guess(table, move):
            self._play(move)
            return
        taken, unsure = [0] * self.state.players, []
        for seat, colour in enumerate(self.colours):
            hand = change.get("playerStates", {}).get(str(colour), {}).get("resourceCards")
            if seat != table.to_move and hand:
                taken[seat] = hand_size(table, seat) - len(hand["cards"])
            elif seat != table.to_move:
                taken[seat] = int(table.hand[seat, commonest(move._action.take)])
                unsure += [seat] if table.unknown_cards[seat] else []
        if missing := entry.get("amountStolen", sum(taken)) - sum(taken):
            if len(unsure) != 1:
                raise ValueError("the replay does not show what a Monopoly took from each player")
            taken[unsure[0]] += missing
        self._play(replace(move, _taken=tuple(taken)))

    # Trade

    def _trade_with_bank(self, entry: Json) -> None:
        """One entry may hold several trades, and a move is one."""
        given, received = _cards(entry["givenCardEnums"]), entry["receivedCardEnums"]
        payments = _payments(self.state._table, given, trades=len(received))
        for give, code in zip(payments, received, strict=True):
            self._play(move_of(Kind.BANK_TRADE, give=give, take=_cards([code])))

    def _deal(self, entry: Json) -> None:
        maker, taker = self.seats[entry["playerColor"]], self.seats[entry["acceptingPlayerColor"]]
        give, take = _cards(entry["givenCardEnums"]), _cards(entry["receivedCardEnums"])
        if taker == self.state.turn:  # a counter-offer
            maker, taker, give, take = taker, maker, take, give
        if maker != self.state.turn:
            raise ValueError("two players trade, and it is the turn of neither")
        self._play(move_of(Kind.DEAL, other=taker, give=give, take=take))

    # The end

    def _win(self, colour: int) -> None:
        """If the rules have not ended the game, the winner has hidden points or the others left."""
        winner = self.seats[colour]
        if self.state.phase != "over":
            if self.card_in_play != "monopoly":
                self.card_in_play = ""
            self.robber_place = NOTHING
            if shown := self._points_shown_to_win(winner):
                self._play(move_of(Kind.SHOW, outcome=shown))
            elif self.state.players == 2:
                self._play(move_of(Kind.RESIGN, other=1 - winner))
            else:
                self._play(move_of(Kind.RESIGN, outcome=winner))
        if self.state.winner != winner:
            raise ValueError(f"{self.state.names[winner]} is said to win, but not by the rules")

    def _points_shown_to_win(self, winner: int) -> int:
        """The point cards with which a player wins, or 0 if they have too few."""
        state = self.state
        needed = state.rules.points - int(state.points_shown[winner])
        if result := self.results.get(str(self.colours[winner])):
            held = int(result["victoryPoints"].get(_POINT_CARDS, 0))
        elif self.has_just_resigned:
            held = 0
        else:
            held = min(needed, int(state._table.unknown_dev_cards[winner]))
        return held if winner == state.turn == state.to_move and held >= needed else 0


def _cards(codes: list[int]) -> Cards:
    names = [RESOURCE_CODES[code] for code in codes]
    brick, lumber, wool, grain, ore = (names.count(resource) for resource in RESOURCES)
    return brick, lumber, wool, grain, ore


def _payments(table: Table, given: Cards, trades: int) -> list[Cards]:
    """Split the cards given to the bank among so many trades. A harbor need not have been used."""
    at_most("the number of cards of one resource", max(given), BANK)
    ratios = table.ratio[table.to_move].tolist()
    ways = []
    for resource, count in enumerate(given):
        allowed = sorted({ratios[resource], max(ratios), BANK_RATIO})
        by_length = {
            length: [some(resource, ratio) for ratio in paid]
            for length in range(count // 2 + 1)
            for paid in combinations_with_replacement(allowed, length)
            if sum(paid) == count
        }
        ways.append(list(by_length.values()))
    for way in product(*ways):
        if sum(map(len, way)) == trades:
            return [payment for payments in way for payment in payments]
    raise ValueError("the cards given to the bank do not fit the player's ratios")
