"""End-of-game tallies: how often each total came, with the order lost."""

from collections.abc import Sequence

from catan_kit.logs import _columns, _lines
from catan_kit.logs._cells import Row, Table, count_numbers, count_words, split_label
from catan_kit.logs._columns import Column, having, titles
from catan_kit.logs._headings import is_summary, role_of
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import LAYOUTS, Options
from catan_kit.logs._rolls import Cell, Roll
from catan_lib.rules import TOTALS


def eleven(
    role: str, cells: Sequence[Cell], lines: Sequence[int], options: Options, notes: Notes
) -> list[Roll]:
    """Eleven bare numbers as a tally, or nothing if they are rolls. Something must say which."""
    if options.layout == "tally" or (role == "count" and not options.layout):
        notes.read_as(LAYOUTS["tally"])
        counts = zip(lines, TOTALS, cells, strict=True)
        return [Roll(line, total, times=count) for line, total, count in counts]
    if options.layout:
        return []
    if list(cells) == list(TOTALS):
        raise ValueError(f"line {lines[0]}: this lists the totals 2 to 12, but gives no counts")
    if role != "total":
        raise ValueError(
            "eleven numbers could be eleven rolls, or the counts of 2 to 12. "
            'Say which with layout="list" or layout="tally"'
        )
    return []


def lists_the_totals(row: Row) -> bool:
    """Whether the row is 2 to 12, perhaps between other headings."""
    return count_numbers(row[:99]) == len(TOTALS) and _place_of_totals(row) is not None


def _place_of_totals(row: Row) -> int | None:
    start = row.index(2) if 2 in row else 0
    return start if row[start : start + len(TOTALS)] == tuple(TOTALS) else None


def across(body: Table, notes: Notes) -> list[Roll]:
    """2 to 12 along the top, and a row of counts for each game. Nothing, if it is not that."""
    start = _place_of_totals(body.rows[0])
    if start is None or len(body) == 1:
        return []
    rows: list[tuple[int, str, Row]] = []
    for line, row in body[1:]:
        if body.typed:
            label, counts = split_label(row)
        else:
            label, counts = " ".join(map(str, row[:start])).strip(), row[start:]
        counts = counts[: len(TOTALS)]
        if role_of(label) == "other" or (rows and count_words(counts) > count_numbers(counts)):
            notes.leave_out_lines([line], "a row that is not counts")
        elif len(rows) > 1 and is_summary(label) and role_of(label) != "count":
            notes.leave_out_lines([line], "sums or averages")
        else:
            rows.append((line, label, counts))
    if not rows:
        raise ValueError(f"line {body.lines[1]}: a tally needs counts, not percentages or odds")

    notes.read_as(LAYOUTS["tally"])
    names = _lines.GameNames()
    found = []
    for line, label, counts in rows:
        game = names.new(label) if len(body) > 2 else ""
        pairs = zip(TOTALS, counts, strict=False)
        found += [Roll(line, total, game=game, times=count) for total, count in pairs]
    return found


def down(columns: list[Column], lines: Sequence[int], options: Options, notes: Notes) -> list[Roll]:
    """A column of totals beside one of counts, or one for each game. Nothing, if it is not that."""
    wanted = _columns.chosen(columns, options.roll_column)
    roles = ("", "total", "maybe", "die", "count")
    numeric = [c for c in columns if c.numeric and (c.role in roles or c in wanted)]
    if len(numeric) == 1 and len(lines) == len(TOTALS):
        if len(columns) > 1 and numeric[0].numbers == list(TOTALS):
            raise ValueError(
                f"line {lines[0]}: this lists the totals 2 to 12, but no column has counts, and "
                'percentages will not do. If one does have counts, name it with roll_column="…"'
            )
        if len(columns) == 1:
            return eleven(numeric[0].role, numeric[0].cells, lines, options, notes)

    totals, counts = _totals_and_counts(numeric, sure=options.layout == "tally")
    if not totals:
        return []
    counts = [column for column in wanted if column is not totals] or _without_sum(counts)
    games = _columns.chosen(columns, options.game_column) or having(columns, "game")
    notes.read_as(LAYOUTS["tally"])
    notes.took("rolls", titles(counts))
    notes.took("games", titles(games[:1]))
    _columns.note_unused(columns, [totals, *counts, *games[:1]], notes)
    if (
        len(counts) == 1
        and not (counts[0].role or wanted)
        and abs(sum(counts[0].numbers) - 100) < 3
    ):
        notes.warn(
            "the counts add up to about 100, as percentages would. If they are counts, say so with "
            f'roll_column="{counts[0].title}"'
        )

    names = _lines.GameNames()
    found = []
    for column in counts:
        of_column = names.new(column.name) if len(counts) > 1 else ""
        of_row = ""
        for place, line in enumerate(lines):
            of_row = (str(games[0].cells[place]) or of_row) if games else ""
            total, times = totals.cells[place], column.cells[place]
            if total != "" or times != "":
                found.append(Roll(line, total, game=f"{of_row} {of_column}".strip(), times=times))
    return found


def _totals_and_counts(numeric: list[Column], sure: bool) -> tuple[Column | None, list[Column]]:
    named = [column for column in having(numeric, "count") if not column.counts_turns(12)]
    for totals in numeric:
        if totals in named:
            continue
        if named and (totals.role or len(numeric) == 2 or _lists_totals(totals, [])):
            return totals, named
        others = [c for c in numeric if c is not totals and c.role != "count"]
        counts = [c for c in others if c.role != "die" and not c.counts_turns(5)]
        each_once = len(set(totals.numbers) & set(TOTALS)) == len(totals.numbers)
        if counts and (_lists_totals(totals, others) or (sure and each_once)):
            return totals, counts
    return None, []


def _lists_totals(column: Column, others: list[Column]) -> bool:
    """All eleven totals once each; or most of them in order, if no other column claims to be totals."""
    totals = column.numbers
    if not 5 < len(totals) <= 13:
        return False
    in_order = totals in (sorted(set(totals)), sorted(set(totals), reverse=True))
    most = in_order and 2 <= min(totals) <= max(totals) <= 13  # 13 is a slip, to be reported
    return sorted(totals) == list(TOTALS) or (most and not having(others, "total"))


def _without_sum(counts: list[Column]) -> list[Column]:
    """The columns of games, without one that is headed as their sum."""
    games = [c for c in counts if c.role == "count" or not is_summary(c.name)]
    return games or counts
