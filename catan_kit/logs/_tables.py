"""Account for a table's rows: titles, headings, blocks side by side, data and footers."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise

from catan_kit.logs import _columns, _lines, _lists, _sequences, _tallies, _words
from catan_kit.logs._cells import Row, Table, count_numbers, filled, is_heading, text_of
from catan_kit.logs._notes import Notes
from catan_kit.logs._rolls import MOST_SEATS, Found, NewGame, NoRolls, Roll, is_roll
from catan_lib.rules import TOTALS

_SUMMARY_ROWS = 15  # the most that a summary has, beside the rolls


def rolls(table: Table, notes: Notes) -> Iterator[Roll | NewGame]:
    """The rolls in a table, which may have sections that begin with a line such as "Game 2"."""
    heading: tuple[str, ...] = ()
    for name, above, body in _sections(table, notes):
        titles = _find_heading(above, body, notes)
        if not body:
            continue
        if not body.heading and len(body.rows[0]) == len(heading):
            body.heading = heading  # written once, above the first game
        try:
            yield from chain([NewGame(name)], _side_by_side(_blocks(body, notes), titles, notes))
        except NoRolls:
            if not heading:
                raise
            notes.leave_out_lines(body.lines, "a table of something else")
        heading = body.heading


def _sections(table: Table, notes: Notes) -> list[tuple[str, Table, Table]]:
    """Each game that is announced or headed: its name, the rows above its data, and the data."""
    sections = [("", table.having([]), table.having([]))]
    for line, row in table:
        _, above, body = sections[-1]
        first = filled(row)[0]
        if notes.options.skips(line):
            notes.within_a_game.append(line)
            continue
        for cell in row if body else ():
            if isinstance(cell, str) and _words.casts_doubt(cell):
                notes.doubt_remark(line, cell)
        if is_roll(first) and (body or not _words.is_a_size(text_of(row))):
            body.add(line, row)
        elif name := _announced(row, table.typed):
            sections.append((name, table.having([]), table.having([])))
        elif _is_a_comment(row):
            notes.leave_out_lines([line], "a comment")
        elif not body:
            (body if count_numbers(row) and _may_be_rolls(row) else above).add(line, row)
        elif count_numbers(row):
            body.add(line, row)
        elif text_of(row).casefold() in (text_of(one).casefold() for one in above.rows[-2:]):
            continue  # the heading again, as at the top of each page
        elif is_heading(row) and len(filled(row)) > 1 and _words.role_of(str(first)):
            sections.append(("", table.having([(line, row)]), table.having([])))
        else:
            body.add(line, row)
    return sections


@lru_cache(4096)
def _announced(row: Row, typed: bool) -> str | None:
    """The name of the game that the row begins, if that is all it does."""
    cells = filled(row)
    if typed or (len(cells) == 2 and _words.role_of(str(cells[0])) in ("game", "date")):
        return _lines.game_heading(text_of(cells))
    names = [_lines.game_heading(str(cell)) for cell in cells[:3]]
    is_dated = len(names) == 2 and all(names) and sum("game" in str(n).lower() for n in names) == 1
    return names[0] if len(names) == 1 or is_dated else None


@lru_cache(4096)
def _is_a_comment(row: Row) -> bool:
    """A rule, or a line that starts with #, unless that heads a column or is a spreadsheet's #N/A."""
    text = text_of(row)
    return bool(re.fullmatch(r"#(?!\d|[A-Z/0]+[!?A]).*|\W{3,}", text)) and filled(row)[0] != "#"


def _may_be_rolls(row: Row) -> bool:
    """Whether a row has numbers that its words do not explain, as "Players,4" does."""
    if count_numbers(row) > 2:
        return True
    is_a_row = any(map(is_roll, row[1:])) and not _words.is_about_something_else(str(row[0]))
    return _words.may_report_a_roll(text_of(row)) or (is_a_row and _lines.is_a_label(str(row[0])))


def _find_heading(above: Table, body: Table, notes: Notes) -> Row:
    """Give the body its heading, which is the fullest row of words. Returns the row above that."""

    def weight(place: int) -> tuple[int, bool, int]:
        row = above.rows[place]
        fits = not body.typed or len(row) == 1 or (body and len(body.rows[0]) - len(row) in (0, 1))
        return (
            len(set(filled(row))) if fits and not count_numbers(row) else 0,
            is_heading(row),
            place,
        )

    while len(above) > 1 and not body.typed and _is_like(above.rows[-1], body.rows[:30]):
        body.lines.insert(0, above.lines.pop())  # its roll is missing or mistyped
        body.rows.insert(0, above.rows.pop())
    place = max(range(len(above)), key=weight, default=-1)
    heading = above.rows[place] if above and body and weight(place)[0] else ()
    if (
        not is_heading(heading)
        and heading
        and len(filled(heading)) < count_numbers(body.rows[0]) - 1
    ):
        heading = ()  # only a title
    for at, (line, row) in enumerate(above):
        stands_for_a_roll = at > place and is_heading(heading) and len(filled(heading)) == 1
        if stands_for_a_roll or ((row != heading or len(row) == 1) and _may_be_rolls(row)):
            raise notes.cannot_tell(line, text_of(row))
    notes.leave_out_lines([line for line, row in above if row != heading], "titles")
    if body.typed and 1 < len(heading) < len(body.rows[0]):
        heading = ("", *heading)  # none over the labels
    body.heading = tuple(re.sub(r"\.\d$", "", str(name)) for name in heading)  # pandas adds .1
    return above.rows[place - 1] if place > 0 else ()


def _is_like(row: Row, below: list[Row]) -> bool:
    """Whether the row shares a name or a date with one below it."""
    pairs = (pair for other in below for pair in zip(row, other, strict=False))
    return not is_heading(row) and any(a == b != "" and isinstance(a, str) for a, b in pairs)


def _blocks(body: Table, notes: Notes) -> dict[int, Table]:
    """The table cut wherever its first column comes again, without any summary beside it."""
    if notes.options.names_a_column or _lists.is_one(body) or _tallies.is_across(body):
        return {0: body}
    columns = _columns.of(body)
    kinds = [column.name.casefold() or column.role == "turn" for column in columns]
    starts = [c.place for c, kind in zip(columns, kinds, strict=True) if kind == kinds[0]]
    starts = starts if kinds[0] else [0]
    end = None
    for at, (before, first) in enumerate(pairwise(columns), 1):
        has_labels = first.place > max(starts[-1], before.place + 1) and not first.numeric
        is_short = all(column.filled <= _SUMMARY_ROWS < len(body) / 1.5 for column in columns[at:])
        if (has_labels or first.numbers == list(TOTALS)) and is_short and columns[at + 1 :]:
            notes.leave_out(
                f"a summary beside the rolls ({', '.join(_columns.titles(columns[at:]))})"
            )
            end = first.place
            break
    if len(starts) == 1 and not end:
        return {0: body}
    blocks = {}
    for start, stop in zip(starts, [*starts[1:], end], strict=True):
        blocks[start] = body.having((line, row[start:stop]) for line, row in body)
        blocks[start].heading = body.heading[start:stop]
    return blocks


def _side_by_side(blocks: dict[int, Table], titles: Row, notes: Notes) -> Found:
    """Blocks are games if their titles say so. Otherwise their turns must tell."""
    found = [_by_layout(block, notes) for block in blocks.values()]
    if len(found) == 1:
        return found[0]
    names = [text_of(titles[place : place + len(block.heading)]) for place, block in blocks.items()]
    first = next(iter(blocks.values()))
    if notes.options.layout == "round-per-row":
        return _sequences.in_turn(names, found)
    if notes.options.layout == "game-per-column" or all(map(_words.is_an_occasion, names)):
        return _sequences.as_games(names, found)
    is_counted = _columns.having(_columns.of(first), "turn", "round", "game")
    if notes.options.one_game or (is_counted and not all(name.isalpha() for name in names)):
        return chain.from_iterable(found)
    raise ValueError(
        f"line {first.lines[0]}: the blocks side by side could be a game each "
        '(layout="game-per-column"), one game that goes on (game_column="none"), or its players '
        '(layout="round-per-row")'
    )


def _by_layout(body: Table, notes: Notes) -> Found:
    options = notes.options
    if _tallies.is_across(body):
        return _tallies.across(body, notes)
    body = _without_footers(body, notes)
    may_be_a_tally = options.layout in ("", "tally")
    is_a_list = may_be_a_tally and not options.names_a_column and _lists.is_one(body)
    if is_a_list or options.layout in _lists.LAYOUTS:
        return _lists.rolls(body, notes)
    columns = _columns.of(body)
    if may_be_a_tally and (tally := _tallies.down(columns, body.lines, notes)):
        return tally
    return _sequences.rolls(columns, body, notes)


def _without_footers(body: Table, notes: Notes) -> Table:
    """The rows of data, without those that sum them up, and the notes under them."""
    labels = Counter(row[0] for row in body.rows if isinstance(row[0], str))
    sums = {line for line, row in body if _has_a_summary_label(row, body.rows[0], labels)}
    if 2 * len(sums) > len(body):  # it is how this log writes a roll: "Total: 7"
        sums = set()
    for place in islice(range(len(body) - 1, 0, -1), 1000):
        line, row = body.lines[place], body.rows[place]
        is_words = not is_roll(filled(row)[0]) if body.typed else not count_numbers(row)
        is_a_note = is_words and not _may_be_rolls(row) and "=" not in text_of(row)
        if not (line in sums or is_a_note or _adds_up(row, body.rows[:place])):
            break
        sums.add(line)
    notes.leave_out_lines(sorted(sums), "sums, averages or notes")
    return body.having((line, row) for line, row in body if line not in sums) if sums else body


def _has_a_summary_label(row: Row, first_row: Row, labels: Counter[str]) -> bool:
    if isinstance(row[0], int):  # a later word is a note, unless it stands in a column of numbers
        cells = zip(row, first_row, strict=False)
        return any(type(top) is int and type(c) is str and _words.is_summary(c) for c, top in cells)
    label = str(filled(row)[0])
    if label.lower() in ("max", "min"):  # these are people's names too
        return labels[label] <= 1 and count_numbers(row) <= MOST_SEATS
    return _words.is_summary(label) or _words.is_summary(text_of(row[:2]))


def _adds_up(row: Row, above: list[Row]) -> bool:
    """Whether each of the row's numbers is the sum of the column above it."""
    numbers = {place: cell for place, cell in enumerate(row[:100]) if isinstance(cell, int)}
    if not numbers or len(above) < 5 or min(numbers.values()) <= max(TOTALS):
        return False
    for place, number in numbers.items():
        column = (other[place] for other in above if place < len(other))
        if number != sum(cell for cell in column if isinstance(cell, int)):
            return False
    return True
