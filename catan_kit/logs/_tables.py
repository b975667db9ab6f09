"""Find a table's sections, heading and data, and hand them to the reader of their layout."""

import re
from collections import Counter
from itertools import takewhile, zip_longest

from catan_kit.logs import _lists, _tallies
from catan_kit.logs._cells import MAX_CELLS, Row
from catan_kit.logs._columns import Column, role_of
from catan_kit.logs._rolls import GAME, Cell, Roll, is_roll, warn_of
from catan_kit.logs._sequences import sequences
from catan_lib.rules import TOTALS


def rolls(rows: list[Row]) -> list[Roll]:
    """The rolls in a table, or in sections that each begin with a line such as "Game 2"."""
    sections: list[tuple[str, list[Row]]] = [("", [])]
    in_columns = any(_is_heading(row) and _words(row) > 2 for row in rows[:30])
    for row in rows:
        first, *rest = [cell for cell in row.cells if cell != ""] or [""]
        shortest = 3 if row.typed else 4  # fewer numbers could be a row with a turn, dice and total
        named = isinstance(first, str) and GAME.fullmatch(first)
        a_list = len(rest) > shortest and all(map(is_roll, rest)) and not in_columns
        if named and (a_list or not rest):
            sections.append((named[1], [row._replace(cells=rest, typed=True)] if rest else []))
        elif not _is_comment(first, rest):
            sections[-1][1].append(row)
    if any(row.cells == list(TOTALS) or row.cells[1:] == list(TOTALS) for row in rows[:9]):
        sections = [("", rows)]
    found = [(name, _table(section)) for name, section in sections]
    alone = sum(bool(game) for _, game in found) == 1
    return [r if alone or r.game else r._replace(game=name) for name, game in found for r in game]


def _is_comment(first: Cell, rest: list[Cell]) -> bool:
    """A line that starts with #, unless that is a counter, its heading or a spreadsheet's #N/A."""
    if not re.match(r"#(?!\d|[A-Z/0]+[!?A]$)", str(first)):
        return False
    return not (rest and role_of(rest[0]))


def _table(rows: list[Row]) -> list[Roll]:
    heading, body = _split(rows)
    if not body:
        return []
    if found := _tallies.across(body):
        return found
    if _is_list(heading, body):
        return _lists.rolls(heading, body)
    if max(len(heading), *(len(row.cells) for row in body)) * len(body) > MAX_CELLS:
        raise ValueError(f"the table is larger than the limit of {MAX_CELLS:,} cells")
    upright = zip_longest(heading, *(row.cells for row in body), fillvalue="")
    columns = [Column(str(name), cells) for name, *cells in upright]
    columns = [column for column in columns if column.filled and column.role != "other"]
    lines = [row.line for row in body]
    return _tallies.down(columns, lines) or sequences(columns, lines)


def _words(row: Row) -> int:
    return sum(cell != "" and not is_roll(cell) for cell in row.cells)


def _numbers(row: Row) -> int:
    return sum(map(is_roll, row.cells))


def _split(rows: list[Row]) -> tuple[list[Cell], list[Row]]:
    """The heading and the rows of data, without titles above or sums below."""
    start = _first_data(rows)
    above, body = rows[:start], rows[start:]
    if not body:
        return [], []
    heading = _heading(above, body[0])
    suspect = [row.line for row in above if any(cell in TOTALS for cell in row.cells)]
    warn_of(suspect, "taken for a title, so its numbers are not counted")

    data = [row for row in body if row.cells != heading]
    while len(data) > 1 and (_is_sum(data[-1]) or not _numbers(data[-1])):
        last = data.pop()
        if not _is_sum(last) or any(cell in TOTALS for cell in last.cells):
            warn_of([last.line], "taken for a note or a sum, and not counted")
    return heading, data


def _first_data(rows: list[Row]) -> int:
    """Data starts under a heading that we know, or else at the first row shaped like most."""
    shapes = Counter(_words(row) for row in rows[:1000] if _numbers(row))
    usual = min(shapes, key=lambda shape: (-shapes[shape], shape), default=0)
    leading = list(takewhile(_words, rows[:30]))
    known = next((i + 1 for i, row in enumerate(leading) if _is_heading(row)), 0)
    for i in range(known, len(rows)):
        words, numbers = _words(rows[i]), _numbers(rows[i])
        if numbers and (known or words <= usual or words < numbers):
            return i
    return _first_data(rows[: known - 1]) if known and shapes else len(rows)  # it was a last line


def _heading(above: list[Row], first: Row) -> list[Cell]:
    """The last row of words over the data, unless a fuller one that we know stands above it."""
    wordy = [row for row in above if not _numbers(row)]
    candidates = [*filter(_is_heading, wordy), *(row for row in above[-1:] if row in wordy)]
    top = max(reversed(candidates), key=_words, default=None)
    if top is None or (top.typed and len(top.cells) not in (1, len(first.cells))):
        return []  # at most a title, split into its words
    return top.cells


def _is_sum(row: Row) -> bool:
    first = next(cell for cell in [*row.cells, "?"] if cell != "")
    return bool(re.fullmatch(r"(?i)(grand )?(totals?|sum|mean|average)( rolls)?:?", str(first)))


def _is_heading(row: Row) -> bool:
    roles = [role_of(cell) for cell in row.cells[:100] if cell != ""]
    known = {"total", "maybe", "die", "count"} & set(roles)
    # A typed title such as "Friday's rolls" has a known word, but among unknown ones.
    return bool(known) and not any(map(is_roll, row.cells)) and (all(roles) or not row.typed)


def _is_list(heading: list[Cell], body: list[Row]) -> bool:
    """Whether the rows are lines of totals, as opposed to the rows of columns."""
    named = [cell for cell in heading if cell != ""]
    longest = max(map(_numbers, body[:1000]))
    if len(named) > 1 or longest == 1:
        return False
    if len(body) == 1 or (named and role_of(named[0]) in ("total", "maybe") and longest > 3):
        return True
    ragged = body[0].typed and len({len(row.cells) for row in body}) > 2
    return ragged or (longest > 4 and len(body) < max(20, longest))
