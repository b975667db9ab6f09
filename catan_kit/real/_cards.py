"""What the development cards that people keep face down turn out to be."""

from collections.abc import Callable, Iterator

import pandas as pd

from catan_kit.real.games import Games
from catan_lib import game, simulation
from catan_lib.rules import DECK

MOST_TURNS = 6  # a card that is held for longer is counted with these

Cases = Iterator[tuple[int, str]]  # a number of turns, and a kind of card


def lone_cards(games: Games) -> pd.DataFrame | None:
    """A player's only face-down card, as each of their turns ends, by its idle turns."""
    return _by_turns(games, _lone_cards, "idle_turns")


def held_cards(games: Games) -> pd.DataFrame | None:
    """Every face-down card, as each of its owner's turns ends, by their turns since buying it."""
    return _by_turns(games, _held_cards, "turns_held")


def _lone_cards(record: game.Record) -> Cases:
    seat = 0
    for move, after in zip((None, *record.moves), record.states(), strict=True):
        if move and move.kind == "end" and len(idle := after.idle_turns[seat]) == 1:
            yield idle[0], str(after.dev_cards.loc[seat].idxmax())
        seat = after.turn


def _held_cards(record: game.Record) -> Cases:
    """Of two cards of one kind, the older is taken to be played first."""
    players = record.start.players
    held: list[list[tuple[str, int]]] = [[] for _ in range(players)]  # each card, and its turn
    turn = 0
    for move in record.moves:
        mine = held[turn % players]
        if move.kind == "buy":
            mine.append((str(move.outcome), turn))
        elif move.kind == "play":
            mine.remove(next(entry for entry in mine if entry[0] == move.card))
        elif move.kind == "end":
            yield from (((turn - bought) // players, card) for card, bought in mine)
            turn += 1


def _by_turns(
    games: Games, cases_in: Callable[[game.Record], Cases], heading: str
) -> pd.DataFrame | None:
    """Only games that name every card count: in others, the cards that we learn of are no sample."""
    cases = pd.DataFrame(
        [
            (number, min(turns, MOST_TURNS), card)
            for number, record in enumerate(games.records)
            if all(move.outcome for move in record.moves if move.kind == "buy")
            for turns, card in cases_in(record)
        ],
        columns=["game", "turns", "card"],
    )
    if cases.empty:
        return None
    rows = {}
    for turns, alike in cases.groupby("turns"):
        by_game = (alike.card == "victory_point").groupby(alike.game)
        share = simulation.ratio(by_game.sum(), by_game.size())
        rows[turns] = {
            "cases": len(alike),
            "games": by_game.ngroups,
            "point_share": share.value,
            "stderr": share.stderr,
            **{card: (alike.card == card).sum() for card in DECK},
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis(heading)
