"""What a column is, going by its heading and by what is in it."""

import re
from dataclasses import dataclass
from itertools import pairwise

from catan_kit.logs._rolls import Cell, is_roll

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


@dataclass(eq=False)
class Column:
    name: str
    cells: list[Cell]

    def __post_init__(self) -> None:
        self.role = role_of(self.name)
        self.numbers = [cell for cell in self.cells if isinstance(cell, int)]
        self.filled = len(self.cells) - self.cells.count("")
        self.numeric = 2 * sum(map(is_roll, self.cells)) > self.filled

    def counts_turns(self, least: int) -> bool:
        """Whether it counts upward (perhaps starting again), as no run of dice would."""
        steps = [b - a for a, b in pairwise(self.numbers) if b >= a or b > 1]
        steady = set(steps) <= {0, 1} and (self.numbers[:1] in ([0], [1]) or set(steps) == {1})
        return len(self.numbers) >= least and steady and len(steps) > len(self.numbers) / 2 - 1


def role_of(cell: Cell) -> str:
    word = re.sub(r"[\W_]", "", re.sub(r"\(.*", "", str(cell)[:40])).casefold()
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, word)), "")


def having(columns: list[Column], *roles: str) -> list[Column]:
    return [column for role in roles for column in columns if column.role == role]
