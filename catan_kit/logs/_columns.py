"""What a column is, going by its heading and by what is in it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import cast

from catan_kit.logs import _lines
from catan_kit.logs._cells import MAX_CELLS, Table
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import NONE
from catan_kit.logs._rolls import UNKNOWN, Cell, is_roll
from catan_kit.logs._words import role_of
from catan_lib.checks import quoted

_TOP = 1000  # the cells that show what a column holds
_PADDING = ("", 0, "-", "–", "—", "NA", "NaN", "nan", "#N/A")  # under the end of a short column
_LIKE_A_ROLL = re.compile(r"=.*|\d\d?(?![\d%]|[.,:]\d| %).{0,20}")


@dataclass(eq=False)
class Column:
    place: int  # counting from 0
    name: str
    cells: list[Cell]
    role: str

    @property
    def title(self) -> str:
        """What a reader would call it."""
        return self.name or f"column {self.place + 1}"

    @property
    def key(self) -> str:
        """What an option may call it: its heading, if that is safe to paste, or else its number."""
        return self.name if re.fullmatch(r"[\w ]{2,40}", self.name) else str(self.place + 1)

    @cached_property
    def numbers(self) -> list[int]:
        if all(isinstance(cell, int) for cell in self.cells):
            return cast(list[int], self.cells)  # a copy of a long column would be large
        return [cell for cell in self.cells if isinstance(cell, int)]

    @cached_property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @cached_property
    def length(self) -> int:
        """How far down it goes, without any padding under its end."""
        padding = (n for n, cell in enumerate(reversed(self.cells)) if cell not in _PADDING)
        return len(self.cells) - next(padding, len(self.cells))

    @cached_property
    def numeric(self) -> bool:
        """Whether most of its cells are whole numbers or dice, rightly typed or not."""
        cells = [cell for cell in self.cells[: self.length or None] if cell != ""][:_TOP]
        like_rolls = sum(is_roll(cell) or bool(_LIKE_A_ROLL.fullmatch(str(cell))) for cell in cells)
        return 2 * like_rolls > len(cells)

    @cached_property
    def has_long_runs(self) -> bool:
        """Whether it changes, but seldom enough to be naming games."""
        return 1 < sum(1 for _ in groupby(self.cells)) < len(self.cells) / 9


def having(columns: list[Column], *roles: str) -> list[Column]:
    return [column for role in roles for column in columns if column.role == role]


def titles(columns: list[Column]) -> list[str]:
    return [column.title for column in columns]


def to_choose(columns: list[Column]) -> str:
    """The option that takes the rolls from these columns."""
    keys = [column.key for column in columns]
    if len(set(keys)) < len(keys):
        keys = [str(column.place + 1) for column in columns]
    return f'roll_column="{",".join(keys)}"'


def of(body: Table) -> list[Column]:
    """The columns that have anything in them."""
    width = max(map(len, body.rows))
    if width * len(body) > MAX_CELLS:
        raise ValueError(f"the table is larger than the limit of {MAX_CELLS:,} cells")
    columns = []
    for place in range(width):
        name = body.heading[place] if place < len(body.heading) else ""
        cells = [row[place] if place < len(row) else "" for row in body.rows]
        column = Column(place, name, cells, role_of(name))
        if column.filled:
            columns.append(_by_its_cells(column))
    return columns


def _by_its_cells(column: Column) -> Column:
    """Cells such as "Round 3", "2024-01-05" or 1, 2, 3, 4 say what they are."""
    place, name, cells, role = column.place, column.name, column.cells, column.role
    if role not in ("", "turn", "round", "roll", "die", "total"):
        return column
    written = str(next(cell for cell in cells if cell != ""))[:99]
    first = _lines.clean(written)
    if not first.text and first.number != UNKNOWN:
        role = "round" if role_of(first.unit) == "round" else "turn"
        return Column(place, name or first.unit.strip("#"), list(map(_number_in, cells)), role)
    if not first.text and (first.date or first.clock != UNKNOWN) and not role:
        return Column(place, name, cells, "date")
    if role == "turn" and not column.numeric:
        return Column(place, name, cells, "player")  # whose turn it is
    if role and all(re.fullmatch(r"[1-6], ?[1-6]|", str(cell)) for cell in cells):
        return Column(place, name, [str(cell).replace(",", "+") for cell in cells], role)
    if role in ("", "roll") and counts(column.numbers[:_TOP]):
        return Column(place, name, cells, "turn")
    return column


def _number_in(cell: Cell) -> Cell:
    line = _lines.clean(str(cell)[:99])
    return cell if line.text or line.number == UNKNOWN else line.number


def counts(numbers: list[int]) -> bool:
    """Whether the numbers go up or down by ones, but for a slip or a new start, as no dice do."""
    steps = Counter(now - before for before, now in pairwise(numbers))
    if len(numbers) < 7:
        return len(numbers) > 2 and set(steps) == {1} and numbers[0] in (0, 1)
    new_starts = sum(before > 1 == now for before, now in pairwise(numbers))
    return max(steps[1] + new_starts, steps[-1]) >= 0.8 * steps.total()


def chosen(columns: list[Column], wanted: str) -> list[Column]:
    """The columns that an option names, by heading, letter or number, with commas between them."""
    if wanted.lower() in ("", NONE):
        return []
    if found := _find(columns, wanted):
        return [found]
    parts = [_find(columns, part) for part in wanted.split(",")]
    if None in parts:
        known = ", ".join(quoted(title) for title in titles(columns[:20]))
        raise ValueError(
            f"there is no column {quoted(wanted)} with anything in it; there are {known}"
        )
    return list(dict.fromkeys(column for column in parts if column))


def _find(columns: list[Column], wanted: str) -> Column | None:
    key = " ".join(wanted.split()).casefold()
    by_title = (column for column in columns if column.title.casefold() == key)
    number = ord(key) - ord("a") + 1 if re.fullmatch(r"[a-z]", key) else key
    by_number = (column for column in columns if str(column.place + 1) == str(number))
    return next(by_title, None) or next(by_number, None)


def note_unused(columns: list[Column], used: list[Column], notes: Notes) -> None:
    for column in columns:
        if column not in used:
            notes.leave_out(f"the column {quoted(column.name)}" if column.name else column.title)
