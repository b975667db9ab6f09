"""How long the standard player keeps each kind of development card. `make tune` measures it."""

from collections.abc import Iterator

import pandas as pd

from catan_lib.game.engine.actions import Kind
from catan_lib.game.engine.legal import card_played_by
from catan_lib.game.engine.table import NOTHING
from catan_lib.game.playing.samples import records
from catan_lib.game.state.notation import DEV_CARDS
from catan_lib.game.state.record import Record


def kept_cards(games: int, seed: int) -> pd.DataFrame:
    """The chance that a card goes unplayed on its first turn, and on each later one."""
    turns = pd.DataFrame(
        [turn for record in records(games=games, seed=seed) for turn in lone_cards(record)],
        columns=["card", "idle_turns", "kept"],
    )
    turns["when"] = ["again" if idle else "at_first" for idle in turns.idle_turns]
    rates = turns.pivot_table("kept", index="card", columns="when")
    return rates.reindex(index=list(DEV_CARDS), columns=["at_first", "again"]).fillna(0)


def lone_cards(record: Record) -> Iterator[tuple[str, int, bool]]:
    """Each whole turn begun with just one card: its kind, its idle turns, and whether it was kept.

    With two cards, one would have to wait whatever its owner wished.
    """
    players = record.start.players
    held: list[list[tuple[int, int]]] = [[] for _ in range(players)]  # each card, and its turn
    turn, played = 0, False
    at_start: list[tuple[int, int]] = []
    for move in record.moves:
        action, mine = move._action, held[turn % players]
        if action.kind == Kind.BUY:
            mine.append((action.outcome, turn))
        elif (card := card_played_by(action.kind)) != NOTHING:
            mine.remove(next(entry for entry in mine if entry[0] == card))
            played = True
        elif action.kind == Kind.END:
            if len(at_start) == 1:
                ((card, bought),) = at_start
                yield DEV_CARDS[card], (turn - bought) // players - 1, not played
            turn, played = turn + 1, False
            at_start = list(held[turn % players])
