"""Split text or a workbook into rows of cells. A whole number, however written, becomes an int."""

import csv
import io
import re
import unicodedata
import zipfile
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from catan_kit.logs import _lines
from catan_kit.logs._headings import is_heading
from catan_kit.logs._rolls import MAX_BYTES, MAX_ROLLS, Cell, is_roll

MAX_CELLS = 10 * MAX_ROLLS
SAMPLE = 100_000  # characters from the top, which show how a file is laid out

Row = tuple[Cell, ...]

_EAST_ASIAN = str.maketrans("\uff0c\uff1b\u3001\uff1a", ",;,:")
_WHOLE = re.compile(r"""['="]{0,2}([-+]?\d{1,9})(?:[.,]0*)?(?:[eE]\+?0+)?"?""")
_TEN_TO_TWELVE = re.compile(r"1([.,]\d0*)?[eE]\+?0?1")  # 1.1E+01
_TOTAL_THEN_DICE = re.compile(r"\b(\d\d?) ?(?:\((\d ?\+ ?\d)\)|= ?(\d ?\+ ?\d))")  # 7 (3+4)
# A cell that shows the line to be typed and not a table's: "rolls: 7", "[7", "7 8" or "8]".
_CROWDED = re.compile(r"(.*: ?|[\[(])\d\d?|\d\d?([ ,;]+\d\d?)+|\d\d?[\])]")
_NUMBERED_NAME = r"(?i:game|match|partie|partida|spiel|die|dice|player) #?\d+\b(?! \d+ \d)"
_WORD = re.compile(rf'"([^"]*)"|(\d\+\d=\d+|(?:{_NUMBERED_NAME}|[^\s,;|:=()\[\]"])+)')


@dataclass
class Table:
    """The rows that are not blank, and the line that each came from."""

    typed: bool = False  # split at spaces, so that its cells need not line up in columns
    rows: list[Row] = field(default_factory=list)
    lines: "array[int]" = field(default_factory=lambda: array("i"))
    remarks: list[int] = field(default_factory=list)  # the lines that had one taken off

    def add(self, line: int, row: Row) -> None:
        self.lines.append(line)
        self.rows.append(row)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[tuple[int, Row]]:
        return zip(self.lines, self.rows, strict=True)

    def __getitem__(self, part: slice) -> "Table":
        if part.indices(len(self)) == (0, len(self), 1):
            return self
        return Table(self.typed, self.rows[part], self.lines[part])

    def without(self, lines: Iterable[int]) -> "Table":
        unwanted = set(lines)
        if not unwanted:
            return self
        kept = Table(self.typed)
        for line, row in self:
            if line not in unwanted:
                kept.add(line, row)
        return kept


def filled(row: Row) -> Row:
    return tuple(cell for cell in row if cell != "") if "" in row else row


def count_numbers(row: Row) -> int:
    return sum(map(is_roll, row))


def count_words(row: Row) -> int:
    return len(row) - row.count("") - count_numbers(row)


def split_label(row: Row) -> tuple[str, Row]:
    """The words before a row's first number, and the cells from there on."""
    for place, cell in enumerate(row):
        looks_like_a_number = re.match(r"(?!#)\W?\d", str(cell))
        if looks_like_a_number and not _lines.only_a_date(str(cell)):
            return " ".join(map(str, filled(row[:place]))), row[place:]
    return "", row


@lru_cache(4096)
def _cell(written: str) -> Cell:
    text = " ".join(written.split())
    if text.isdecimal() and len(text) < 10:
        return int(text)
    if len(text) > _lines.LONGEST:
        return text
    bare, _ = _lines.without_remark(_dice_first(text))
    if digits := _WHOLE.fullmatch(unicodedata.normalize("NFKC", bare)):
        return int(digits[1])
    if _TEN_TO_TWELVE.fullmatch(bare):
        return round(float(bare.replace(",", ".")))
    return bare if is_roll(bare) else text


def _dice_first(text: str) -> str:
    return _TOTAL_THEN_DICE.sub(r"\2\3=\1", text) if "+" in text else text


@lru_cache(4096)
def _row(written: tuple[str, ...]) -> Row:
    """Cached, so that the many equal rows of a long log share their memory."""
    return tuple(map(_cell, written))


def _table(lines: Iterable[tuple[int, list[str]]]) -> Table:
    table = Table()
    for line, cells in lines:
        if "".join(cells).strip():
            table.add(line, _row(tuple(cells)))
    return table


def from_text(text: str) -> Table:
    if sum(map(text.count, "\n,;\t| ")) > MAX_CELLS:
        raise ValueError(f"the log is larger than the limit of {MAX_CELLS:,} cells")
    if not text.isascii():
        text = text.translate(_EAST_ASIAN)
    # If every comma between digits is followed by a zero, they are decimal commas: 6,0.
    if not re.search(r"\d,(?!0+\b(?![.,:]\d))\d", text):
        text = re.sub(r"(?<=\d),(?=0+\b)", ".", text)
    separator = _separator(text[:SAMPLE])
    return _delimited(text, separator) if separator else _typed(text)


def _separator(top: str) -> str | None:
    """What parts the cells of a table, or None if the lines were typed freely."""
    numbered = [line for line in top.split("\n") if re.search(r"\d", line)]
    for separator in "\t;|,":
        if 2 * sum(separator in line for line in numbered) > len(numbered):
            rows = _delimited(top, separator).rows[:200]
            if any(is_heading(row, typed=False) and len(filled(row)) > 1 for row in rows[:30]):
                return separator
            # Between typed totals a comma is only a pause, and may be mixed with spaces.
            crowded = sum(any(map(_is_crowded, row)) for row in rows)
            is_a_table = 2 * crowded < len(rows) and any(map(count_numbers, rows))
            return separator if is_a_table else None
    return None


def _is_crowded(cell: Cell) -> bool:
    if isinstance(cell, int) or re.fullmatch(r"\d\d?:\d\d", cell):
        return False
    bare = _lines.clean(cell[:99]).text
    return bool(_CROWDED.fullmatch(bare)) or bare.isdecimal()


def _delimited(text: str, separator: str) -> Table:
    reader = csv.reader(_lines.each_line(text), delimiter=separator, skipinitialspace=True)
    try:
        return _table((reader.line_num, cells) for cells in reader)
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num}: {error}") from None


def _typed(text: str) -> Table:
    top = [_lines.clean(line) for line in text[:SAMPLE].split("\n")[:200]]
    numbers = [line.number for line in top if line.number is not None]
    counts_lines = numbers[:1] in ([0], [1])  # unlike the "2) 1" that begins a tally
    with_rolls = [line for line in top if line.text[:1].isdecimal()]
    remarks_are_a_column = len(with_rolls) > 1 and all(line.remark for line in with_rolls)

    table = Table(typed=True)
    evenings = _lines.Evenings()
    for place, written in enumerate(_lines.each_line(text), 1):
        if heading := _lines.game_heading(written):
            table.add(place, (heading,))
            continue
        line = _lines.clean(written)
        row = _words(line.text)
        if line.remark and remarks_are_a_column:
            row = (*row, line.remark)
        elif line.remark:
            table.remarks.append(place)
        if row and line.number is not None:
            is_a_label = line.unit or counts_lines
            row = (_label(line) if is_a_label else line.number, *row)
        if line.game:
            row = (line.game, *row)
        if line.date and (row or line.hour is None):
            row = (evenings.of(line), *row)
        if row:
            table.add(place, row)
    return table


def _label(line: _lines.Line) -> str:
    """A line's number as one cell, such as "Round 3" or "#3", which cannot be taken for a roll."""
    return f"#{line.number}" if line.unit in ("", "#") else f"{line.unit} {line.number}"


@lru_cache(4096)
def _words(text: str) -> Row:
    text = _dice_first(text).replace(" - ", " ")
    if "+" in text:
        text = re.sub(r"(?<=\d) ?\+ ?(?=\d)", "+", text)
        text = re.sub(r"(?<=\+\d) ?= ?(?=\d)", "=", text)
    return filled(tuple(_cell(word[1] or word[2] or "") for word in _WORD.finditer(text)))


def from_workbook(raw: bytes) -> dict[str, Table]:
    """Each sheet by its name."""
    import openpyxl  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            # zipfile reads no more of a member than its stated size, so the sizes can be trusted.
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_BYTES:
            raise OverflowError
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        return {sheet.title: _table(_values(sheet)) for sheet in book.worksheets}
    except OverflowError:
        raise ValueError(f"it unpacks past the limit of {MAX_BYTES / 1e6:g} MB") from None
    except Exception as error:  # a damaged workbook raises nearly anything
        raise ValueError(f"cannot read it as an xlsx workbook: {error}") from None


def _values(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # a stated size may be wrong, or vast
    cells = 0
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        cells += len(row) + 1
        if cells > MAX_CELLS:
            raise OverflowError
        yield line, ["" if value is None else str(value) for value in row]
