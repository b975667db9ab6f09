"""Rows under the data, or between its games, that sum it up or remark on it."""

from collections import Counter

from catan_kit.logs._cells import Row, Table, count_numbers, filled
from catan_kit.logs._headings import is_summary
from catan_kit.logs._notes import Notes
from catan_kit.logs._rolls import Cell, is_roll
from catan_lib.rules import TOTALS

_LONGEST_FOOTER = 100  # rows
_ANY_NUMBER = 0


def without(body: Table, notes: Notes) -> Table:
    """The rows of data alone."""
    labelled = [line for line, row in body if _has_a_summary_label(row, body.rows[0])]
    if 2 * len(labelled) < len(body):  # otherwise it is how this log writes a roll: "Total: 7"
        notes.leave_out_lines(labelled, "sums or averages")
        body = body.without(labelled)

    first_cells = Counter(_ANY_NUMBER if is_roll(row[0]) else row[0] for row in body.rows)
    end = len(body)
    sums, doubtful = [], []
    while end > max(1, len(body) - _LONGEST_FOOTER):
        line, row = body.lines[end - 1], body.rows[end - 1]
        stands_out = _has_its_own_label(row, first_cells)
        # Max and Min are people's names too.
        if _adds_up(row, body, end - 1) or (stands_out and str(row[0]).lower() in ("max", "min")):
            sums.append(line)
        elif count_numbers(row) == 0 and first_cells[row[0]] > 1 and len(row) > 1 and row[0] != "":
            break  # a row like the others, whose roll was never filled in
        elif count_numbers(row) == 0 or (stands_out and count_numbers(row) == 1):
            doubtful.append(line)
        else:
            break
        end -= 1
    notes.leave_out_lines(sums[::-1], "sums or averages")
    notes.leave_out_lines(doubtful[::-1], "notes")
    notes.warn_of(doubtful[::-1], "taken for a note or a sum, and not counted")
    return body[:end] if end < len(body) else body


def _has_a_summary_label(row: Row, first_row: Row) -> bool:
    if isinstance(row[0], int):  # a later word is a note, unless it stands in a column of numbers
        cells = zip(row, first_row, strict=False)
        return any(
            is_summary(cell) for cell, top in cells if type(top) is int and type(cell) is str
        )
    first = filled(row)[:1]
    words = first if len(row) < 3 or not first else (*first, " ".join(map(str, row[:2])))
    return any(map(is_summary, words))


def _has_its_own_label(row: Row, first_cells: Counter[Cell]) -> bool:
    """Whether the row begins with words, where most begin with a number or one of a few names."""
    are_mostly_alike = 4 * len(first_cells) <= first_cells.total()
    return row[0] != "" and not is_roll(row[0]) and first_cells[row[0]] == 1 and are_mostly_alike


def _adds_up(row: Row, body: Table, above: int) -> bool:
    """Whether the row has no label, and each of its numbers is the sum of the column above it."""
    numbers = {place: cell for place, cell in enumerate(row) if isinstance(cell, int)}
    could_be_a_roll = row[0] != "" and any(number in TOTALS for number in numbers.values())
    if not numbers or could_be_a_roll or above < 5 or len(numbers) > 100:
        return False
    for place, number in numbers.items():
        column = (other[place] for other in body.rows[:above] if place < len(other))
        if number <= max(TOTALS) or number != sum(c for c in column if isinstance(c, int)):
            return False
    return True
