"""Play one random game on both engines, and compare them after every move."""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Protocol

from catan_lib.game import Move, State
from catan_lib.game.engine.table import points
from catan_lib.game.state.state import COLOURS
from catan_lib.game.state.typed_moves import read_move
from catan_lib.rules import AWARD_POINTS

MOST_ROLLS = 900
# How often each kind of move is picked, so that games come to an end.
_WEIGHTS = {"settlement": 20, "city": 20, "road": 3, "buy": 3, "offer": 0.3}
Facts = dict[str, Any]


class Disagreement(AssertionError):
    """The engines differ, and no known departure of the peer explains it."""


class Referee(Protocol):
    start: State
    departures: set[str]  # those seen in this game

    def moves(self) -> set[str]:
        """Its legal moves, but for offers."""

    def play(self, state: State, move: Move) -> str:
        """Make a move that is legal in `state`, and return its text with its outcome."""

    def facts(self) -> Facts:
        """What `facts_of` gives for our engine."""

    def excuse_move(self, state: State, move: Move, *, is_ours: bool) -> str | None:
        """The known departure by which only one engine lists this move."""

    def excuse_fact(self, state: State, move: Move, fact: str, theirs: Facts) -> str | None:
        """The known departure by which a fact differs after a move."""


@dataclass
class Tally:
    games: int = 0
    finished: int = 0  # with the same winner on both engines
    moves: Counter[str] = field(default_factory=Counter)  # by kind
    departures: Counter[str] = field(default_factory=Counter)  # the games in which each was seen


def facts_of(state: State) -> Facts:
    """Read from the table itself, since a DataFrame for every move would take most of the time."""
    table, players = state._table, state.players
    return {
        "to move": state.to_move,
        "hands": table.hand[:players].tolist(),
        "bank": table.bank.tolist(),
        "development cards": table.dev_cards[:players].tolist(),
        "road lengths": table.road_length[:players].tolist(),
        "Longest Road": state.longest_road,
        "Largest Army": state.largest_army,
        "points without Longest Road": [
            points(table, seat) - AWARD_POINTS * (seat == state.longest_road)
            for seat in range(players)
        ],
        "winner": state.winner,
    }


def play_in_step(referee: Referee, seed: int, tally: Tally) -> None:
    """The peer rolls the dice and draws the cards. Every move is one that both engines allow."""
    rng, state = random.Random(seed), referee.start
    # Players who often pass hoard their cards, which empties the bank.
    passing = rng.choice([0, 0, 0, 0.6])

    def require(excuse: str | None, difference: str) -> None:
        if excuse is None:
            raise Disagreement(f"roll {len(state.rolls)}, {state!r}: {difference}")
        referee.departures.add(excuse)

    while state.phase != "over" and len(state.rolls) < MOST_ROLLS:
        ours = {_text(move): move for move in state.moves()}
        if not _is_out_of_turn(state):
            theirs = referee.moves() | {text for text in ours if _kind(text) == "offer"}
            for text in sorted(theirs ^ ours.keys()):
                excuse = referee.excuse_move(state, _move(text), is_ours=text in ours)
                require(excuse, f"only {'we' if text in ours else 'they'} allow `{text}`")
            ours = {text: move for text, move in ours.items() if text in theirs}

        text = "end" if "end" in ours and rng.random() < passing else _any_of(list(ours), rng)
        made = referee.play(state, ours[text])
        state = state.after(_move(made))
        tally.moves[_kind(text)] += 1

        if not _is_out_of_turn(state):
            their_facts = referee.facts()
            for fact, value in facts_of(state).items():
                if their_facts[fact] != value:
                    difference = f"after `{made}`, {fact}: {value}, but theirs {their_facts[fact]}"
                    excuse = referee.excuse_fact(state, _move(made), fact, their_facts)
                    require(excuse, difference)
            if their_facts["winner"] is not None:
                break

    tally.games += 1
    tally.finished += state.winner is not None and state.winner == referee.facts()["winner"]
    tally.departures.update(referee.departures)


def _is_out_of_turn(state: State) -> bool:
    """Engines ask for discards and answers in different orders, so we compare once all are in."""
    return state.phase in ("discard", "answer_offer")


@lru_cache(maxsize=10_000)
def _text(move: Move) -> str:
    return str(move)


@lru_cache(maxsize=10_000)
def _move(text: str) -> Move:
    return read_move(text, COLOURS)


@lru_cache(maxsize=10_000)
def _kind(text: str) -> str:
    move = _move(text)
    if move.kind == "trade":
        return "bank trade" if move.partner is None else "deal"
    return move.card or move.kind


def _any_of(moves: list[str], rng: random.Random) -> str:
    """A kind of move and then one of that kind, so that the many offers do not crowd out the rest."""
    by_kind = defaultdict(list)
    for text in moves:
        by_kind[_kind(text)].append(text)
    weights = [_WEIGHTS.get(kind, 1) for kind in by_kind]
    return rng.choice(rng.choices(list(by_kind.values()), weights)[0])


def rivals_corners(state: State, seat: int) -> set[str]:
    buildings = [*state.settlements.items(), *state.cities.items()]
    return {corner for owner, corners in buildings if owner != seat for corner in corners}


def longest_by_brute_force(state: State, seat: int) -> int:
    """Grow every trail by one road at a time, until none can grow."""
    roads = [frozenset(road.split()) for road in state.roads[seat]]
    blocked = rivals_corners(state, seat)
    trails = {(end, frozenset([road])) for road in roads for end in road}
    length = 0
    while trails:
        length += 1
        trails = {
            (onward, used | {road})
            for end, used in trails
            for road in roads
            if end in road and end not in blocked and road not in used
            for onward in road - {end}
        }
    return length
