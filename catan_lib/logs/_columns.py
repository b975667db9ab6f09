"""What a column is, going by its heading and by what is in it."""

import re
from itertools import pairwise
from typing import NamedTuple

from catan_lib.logs._cells import Cell, Row

# "maybe" headings stand over totals in some tables, and over a counter or a count in others.
_HEADINGS = {
    "total": r"(dice|roll)?(totals?|sum|result|outcome)|summe|augenzahl|somme|suma|resultado",
    "maybe": r"(dice)?(roll(s|ed)?|numbers?|values?)|dice|wurf|tirada|lancer",
    "die": r"(die|dice|d|würfel|dado|dé)[12ab]|(first|second|red|yellow|white)(die|dice)",
    "count": r"counts?|freq(uency)?|times(rolled)?|tally|occurrences|observed|anzahl|veces",
    "player": r"player(name)?|name|who|roller|colou?r|user|spieler|joueur|jugador",
    "game": r"(game|match)(id|no|name|number)?|partie|partida|spiel",
    "counter": r"(turn|round)(no|number)?|roll(no|number)|index|no|id|unnamed0|runde|turno",
    "other": r"expected.*|percent.*|pips|ways|probability|share|time(stamp)?|notes?|comments?",
    "date": r"date|day|datum|fecha",
}


class Column(NamedTuple):
    name: str
    role: str
    cells: list[Cell]

    @property
    def numbers(self) -> list[int]:
        return [cell for cell in self.cells if isinstance(cell, int)]

    @property
    def numeric(self) -> bool:
        return 2 * sum(map(is_roll, self.cells)) > sum(cell != "" for cell in self.cells)


def is_roll(cell: Cell) -> bool:
    return isinstance(cell, int) or (len(cell) < 6 and bool(re.fullmatch(r"\d ?\+ ?\d", cell)))


def role_of(cell: Cell) -> str:
    word = re.sub(r"[\W_]", "", re.sub(r"\(.*", "", str(cell)[:40])).casefold()
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, word)), "")


def first_roll(row: Row) -> int:
    return next((i for i, cell in enumerate(row.cells) if re.search(r"^\W?\d", str(cell))), 0)


def counts_turns(column: Column, least: int) -> bool:
    """Whether the column counts upward (perhaps starting again), as no run of dice would."""
    numbers = column.numbers
    steps = [b - a for a, b in pairwise(numbers) if b >= a or b > 1]
    steady = set(steps) <= {0, 1} and (numbers[:1] in ([0], [1]) or set(steps) == {1})
    return len(numbers) >= least and steady and len(steps) > len(numbers) / 2 - 1
