"""What a column is, going by its heading and by what is in it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from typing import cast

from catan_kit.logs import _lines
from catan_kit.logs._cells import MAX_CELLS, Row, Table
from catan_kit.logs._headings import role_of
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import NONE
from catan_kit.logs._rolls import Cell, is_roll
from catan_lib.checks import quoted
from catan_lib.rules import TOTALS

_SIDE_TABLE = 13  # the most rows of a summary that is kept beside the rolls


@dataclass(eq=False)
class Column:
    place: int  # counting from 1
    name: str
    cells: list[Cell]
    role: str

    @property
    def title(self) -> str:
        """What a reader would call it."""
        return self.name or f"column {self.place}"

    @cached_property
    def numbers(self) -> list[int]:
        if all(isinstance(cell, int) for cell in self.cells):
            return cast(list[int], self.cells)  # a copy of a long column would be large
        return [cell for cell in self.cells if isinstance(cell, int)]

    @cached_property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")

    @cached_property
    def numeric(self) -> bool:
        return 2 * sum(map(is_roll, self.cells)) > self.filled

    @cached_property
    def could_be_rolls(self) -> bool:
        """Whether it has totals, but for a slip or two, and they go down as well as up."""
        possible = sum(number in TOTALS for number in self.numbers)
        only_rises = len(self.numbers) > 9 and all(a <= b for a, b in pairwise(self.numbers))
        return self.numeric and possible >= 0.8 * len(self.numbers) and not only_rises

    def counts_turns(self, least: int) -> bool:
        """Whether its `least` or more numbers count upward, perhaps starting again, as no dice would."""
        if len(self.numbers) < least:
            return False
        pairs = pairwise(self.numbers)
        steps = Counter(now - before for before, now in pairs if now >= before or now > 1)
        seldom_starts_again = steps.total() > len(self.numbers) / 2 - 1
        from_the_start = set(steps) <= {0, 1} and self.numbers[0] in (0, 1)
        return seldom_starts_again and (from_the_start or set(steps) == {1})


def having(columns: list[Column], *roles: str) -> list[Column]:
    return [column for role in roles for column in columns if column.role == role]


def titles(columns: list[Column]) -> list[str]:
    return [column.title for column in columns]


def has_long_runs(cells: list[Cell] | list[str]) -> bool:
    """Whether the value changes seldom enough to be naming games."""
    return 9 * sum(1 for _ in groupby(cells)) < len(cells)


def of(heading: Row, body: Table) -> list[Column]:
    """The columns that have anything in them."""
    width = max(len(heading), max(map(len, body.rows)))
    if width * len(body) > MAX_CELLS:
        raise ValueError(f"the table is larger than the limit of {MAX_CELLS:,} cells")
    columns: list[Column] = []
    for place in range(width):
        name = str(heading[place]) if place < len(heading) else ""
        cells = [row[place] if place < len(row) else "" for row in body.rows]
        column = _by_its_cells(Column(place + 1, name, cells, role_of(name)))
        if column.filled:
            columns.append(column)
    return _named_in_each_row(columns) if body.typed and not heading else columns


def _by_its_cells(column: Column) -> Column:
    """Cells such as "Round 3" or "2024-01-05" say what they are, whatever the heading."""
    first = _lines.clean(str(column.cells[0])[:99])
    if first.text or column.role not in ("", "counter", "maybe"):
        return column
    if first.number is not None:
        numbers = (_lines.clean(str(cell)[:99]).number for cell in column.cells)
        cells: list[Cell] = ["" if number is None else number for number in numbers]
        return Column(column.place, column.name or first.unit, cells, "counter")
    return Column(column.place, column.name, column.cells, "date") if first.date else column


def _named_in_each_row(columns: list[Column]) -> list[Column]:
    """In lines such as "Ann 7 Bob 4", each word is the heading of the number after it."""
    words = [c for c in columns if not c.numeric and not c.role and len({*c.cells} - {""}) == 1]
    names = {column.place + 1: str(column.cells[0]) for column in words}
    if len(words) < 2 or not all(c.numeric for c in columns if c.place in names):
        return columns
    return [
        Column(c.place, names[c.place], c.cells, role_of(names[c.place])) if c.place in names else c
        for c in columns
        if c not in words
    ]


def without_side_table(columns: list[Column], notes: Notes) -> list[Column]:
    """Leave out a short summary to the right of the rolls. A gap or the totals 2 to 12 begin it."""
    for place, (before, first) in enumerate(pairwise(columns), 1):
        rolls, side = columns[:place], columns[place:]
        if first.place > before.place + 1 or first.numbers == list(TOTALS):
            is_short = all(column.filled <= _SIDE_TABLE for column in side)
            if is_short and any(c.numeric and c.filled > 1.5 * _SIDE_TABLE for c in rolls):
                notes.leave_out(f"a summary beside the rolls ({', '.join(titles(side))})")
                return rolls
    return columns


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
    place = ord(key) - ord("a") + 1 if re.fullmatch(r"[a-z]", key) else key
    by_place = (column for column in columns if str(column.place) == str(place))
    return next(by_title, None) or next(by_place, None)


def note_unused(columns: list[Column], used: list[Column], notes: Notes) -> None:
    for column in columns:
        if column not in used:
            notes.leave_out(f"the column {quoted(column.name)}" if column.name else column.title)
