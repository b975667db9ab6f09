"""Find a table's sections, heading and data, and hand them to the reader of their layout."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile

from catan_kit.logs import _columns, _footers, _lines, _lists, _sequences, _tallies
from catan_kit.logs._cells import Row, Table, count_numbers, count_words, filled
from catan_kit.logs._headings import is_heading, role_of
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import Options
from catan_kit.logs._rolls import Game, NotARoll, Roll, collect, is_roll
from catan_lib.rules import TOTALS

_TOP = 30  # the rows among which a heading is looked for
_SAMPLE = 1000  # the rows that show a table's shape


def games(table: Table, options: Options, notes: Notes) -> list[Game]:
    """The games in a table, which may have sections that begin with a line such as "Game 2"."""
    notes.leave_out_lines(table.remarks, "remarks")
    try:
        return collect(_rolls(table, options, notes))
    except NotARoll as error:
        columns = notes.columns.get("rolls")
        if not columns or options.roll_column or max(map(len, table.rows[:_SAMPLE])) == 1:
            raise
        raise ValueError(
            f"{error}. The rolls were taken from {', '.join(columns[:9])}; "
            'if they are elsewhere, say where with roll_column="…"'
        ) from None


def _rolls(table: Table, options: Options, notes: Notes) -> Iterator[Roll]:
    parts = []
    last_heading: Row = ()
    for name, section in _sections(table, notes):
        heading, body = _split(section, notes)
        if not heading and body and len(body.rows[0]) == len(last_heading):
            heading = last_heading  # written once, above the first game
        last_heading = heading
        if body:
            parts.append((name, heading, body))

    names = _lines.GameNames()
    for name, heading, body in parts:
        rolls = _by_layout(heading, body, options, notes)
        if len(parts) == 1:
            yield from rolls
        else:
            game = names.new(name)
            yield from (roll._replace(game=f"{game} {roll.game}".strip()) for roll in rolls)


def _sections(table: Table, notes: Notes) -> list[tuple[str, Table]]:
    """The table cut wherever a new game is announced, and without its comments."""
    if any(_tallies.lists_the_totals(row) for row in table.rows[:9]):
        return [("", table)]
    top = table.rows[:_TOP]
    in_columns = any(is_heading(row, typed=table.typed) and count_words(row) > 2 for row in top)
    # Where most lines are a name and a number, "Jan 5" is Jan's roll.
    named_lines = table.typed and 2 * sum(bool(count_words(row)) for row in top) > len(top) + 1

    sections = [("", Table(table.typed))]
    comments = []
    for line, row in table:
        cells = filled(row)
        section = sections[-1][1]
        if not cells or (isinstance(cells[0], int) and (len(row) == 1 or not table.typed)):
            section.add(line, row)
        elif name := _announced(cells, table.typed, named_lines):
            sections.append((name, Table(table.typed)))
        elif not in_columns and (name := _game_on_one_line(cells, table.typed)):
            sections.append((name, Table(typed=True)))
            sections[-1][1].add(line, cells[1:])
        elif _is_comment(cells):
            comments.append(line)
        elif len(section) > _TOP and _heads_a_tally(row, table.typed):
            sections.append(("tally", Table(table.typed)))
            sections[-1][1].add(line, row)
        else:
            section.add(line, row)
    notes.leave_out_lines(comments, "comments")
    return sections


def _announced(cells: Row, typed: bool, named_lines: bool) -> str | None:
    """The name of the game that the row begins, if that is all it does."""
    if len(cells) > 4 or (not typed and count_numbers(cells)):
        return None
    text = " ".join(map(str, cells))
    if typed or all(_lines.only_a_date(str(cell)) for cell in cells[1:]):
        may_be_a_roll = named_lines and count_numbers(cells) == 1
        return _lines.game_heading(text) or (None if may_be_a_roll else _lines.only_a_date(text))
    return None


def _game_on_one_line(cells: Row, typed: bool) -> str | None:
    """The name in a row such as "Game 2: 7 4 8 5 10"."""
    most_in_one_roll = 3 if typed else 4  # a turn, two dice and their total
    if len(cells) - 1 <= most_in_one_roll or not all(map(is_roll, cells[1:])):
        return None
    named = _lines.GAME.fullmatch(str(cells[0]))
    return named[1] if named else None


def _is_comment(cells: Row) -> bool:
    """A line that starts with #, unless that is a counter, its heading or a spreadsheet's #N/A."""
    if not re.match(r"#(?!\d|[A-Z/0]+[!?A]$)", str(cells[0])):
        return False
    return not (len(cells) > 1 and (role_of(cells[1]) or (cells[0] == "#" and _all_names(cells))))


def _all_names(cells: Row) -> bool:
    return len(cells) > 2 and all(str(cell).istitle() for cell in cells[1:])


def _heads_a_tally(row: Row, typed: bool) -> bool:
    return is_heading(row, typed=typed) and "count" in map(role_of, row[1:])


def _split(section: Table, notes: Notes) -> tuple[Row, Table]:
    """The heading and the rows of data, without any title above them."""
    start = _first_data(section)
    while start > 1 and _is_like_those_below(section, start - 1):
        start -= 1  # its roll is missing or mistyped
    above, body = section[:start], section[start:]
    heading = _heading(above, body.rows[0] if body else ())
    titles = [(line, row) for line, row in above if row != heading]
    heading_line = next((line for line, row in above if row == heading), math.inf)
    doubtful = [
        line for line, row in titles if line > heading_line or any(cell in TOTALS for cell in row)
    ]
    notes.leave_out_lines([line for line, _ in titles], "titles")
    if body:
        notes.warn_of(doubtful, "taken for a title, so its numbers are not counted")
    return heading, body.without(line for line, row in body if row == heading)


def _first_data(section: Table) -> int:
    """Data starts under a heading that we know, or else at the first row shaped like most."""
    rows = section.rows
    shapes = Counter(count_words(row) for row in rows[:_SAMPLE] if count_numbers(row))
    usual_words = min(shapes, key=lambda words: (-shapes[words], words), default=0)
    leading = takewhile(count_words, rows[:_TOP])
    headings = (place for place, row in enumerate(leading) if is_heading(row, typed=section.typed))
    under_heading = next(headings, -1) + 1
    for place in range(under_heading, len(rows)):
        words, numbers = count_words(rows[place]), count_numbers(rows[place])
        if numbers and (under_heading or words <= usual_words or words < numbers):
            return place
        if numbers and not section.typed and _follows_its_heading(rows, place):
            return place  # its extra words are a note
    if under_heading and shapes:  # what looked like a heading was a last line
        return _first_data(section[: under_heading - 1])
    return len(rows)


def _is_like_those_below(section: Table, place: int) -> bool:
    """Whether the row shares a name or a date with a row below it, without being a second heading."""
    row, below = section.rows[place], section.rows[place + 1 : place + _TOP]
    if section.typed or row in below or is_heading(row, typed=False):
        return False
    pairs = (pair for other in below for pair in zip(row, other, strict=False))
    return any(cell == under != "" and isinstance(cell, str) for cell, under in pairs)


def _follows_its_heading(rows: list[Row], place: int) -> bool:
    """Whether the row has a heading over each of its cells, and as many numbers as the next row."""
    if not 0 < place < len(rows) - 1:
        return False
    above, row, below = rows[place - 1 : place + 2]
    return count_words(above) >= len(filled(row)) and count_numbers(row) == count_numbers(below)


def _heading(above: Table, first_row: Row) -> Row:
    """The last row of words over the data, unless a fuller one that we know stands above it."""
    known = [row for row in above.rows if is_heading(row, typed=above.typed)]
    last = [row for row in above.rows[-1:] if not count_numbers(row)]
    heading = max(reversed(known + last), key=count_words, default=())
    if known and known[-1] != heading and len(set(filled(known[-1]))) >= count_words(heading) > 1:
        heading = known[-1]  # the row under it gives units, or is a mistyped roll
    if above.typed and len(heading) not in (1, len(first_row)):
        return ()  # at most a title, split into its words
    return heading


def _by_layout(heading: Row, body: Table, options: Options, notes: Notes) -> Iterable[Roll]:
    may_be_a_tally = options.layout in ("", "tally")
    if may_be_a_tally and (tally := _tallies.across(body, notes)):
        return tally
    body = _footers.without(body, notes)
    if options.layout in _lists.LAYOUTS:
        return _lists.rolls(heading, body, options, notes)
    if may_be_a_tally and not options.names_a_column and _is_list(heading, body):
        return _lists.rolls(heading, body, options, notes)
    columns = _columns.of(heading, body)
    if not options.names_a_column:
        columns = _columns.without_side_table(columns, notes)
    if may_be_a_tally and (tally := _tallies.down(columns, body.lines, options, notes)):
        return tally
    return _sequences.rolls(columns, body, options, notes)


def _is_list(heading: Row, body: Table) -> bool:
    """Whether the rows are lines of totals, as opposed to the rows of columns."""
    named = filled(heading)
    longest = max(map(count_numbers, body.rows[:_SAMPLE]))
    if len(named) > 1 or longest == 1:
        return False
    if len(body) == 1:
        return True
    if longest <= _sequences.MOST_SEATS and _lines.clean(str(body.rows[0][0])[:99]).unit:
        return False  # "Round 1: 8 4 8"
    if named and role_of(named[0]) in ("total", "maybe") and longest > 3:
        return True
    is_ragged = body.typed and len({len(row) for row in body.rows}) > 2
    return is_ragged or (longest > 4 and len(body) < max(20, longest))
