"""Split text or a workbook into rows of cells. A whole number, however written, becomes an int."""

import csv
import io
import json
import re
import unicodedata
import zipfile
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, groupby, tee
from typing import Any

import pandas as pd

from catan_kit.logs import _lines, _words
from catan_kit.logs._rolls import MAX_BYTES, MAX_ROLLS, Cell, is_roll

MAX_CELLS = 10 * MAX_ROLLS
SAMPLE = 100_000  # characters from the top, which show how a file is laid out

Row = tuple[Cell, ...]

_EAST_ASIAN = str.maketrans("\uff0c\uff1b\u3001\uff1a", ",;,:")
_WHOLE = re.compile(r"""['="]{0,2}([-+]?\d{1,9})(?:[.,]0*)?"?""")
_EXPONENT = re.compile(r"\d([.,]\d+)?[eE]\+?0?\d")  # 1.1E+01
_TOTAL_THEN_DICE = re.compile(r"\b(\d\d?) ?(?:\((\d) ?[-+,] ?(\d)\)|= ?(\d) ?\+ ?(\d))")  # 7 (3+4)
# A cell that shows the line to be typed and not a table's: "rolls: 7", "[7", "7 8" or "8]".
_CROWDED = re.compile(
    r"(.*: ?|.*[\[(]|\d+[.)] |\D+ (\d+ )+)\d\d?\}?|\d\d?([ ,;]+\d\d?)+|\d\d?[\])]"
)
_IN_A_TALLY = re.compile(r"(?m)^(\d\d?)(?:(?:'?s:? +|:? +[x×] ?)(\d+)|:? +([|xXI/][|xXI/ ]*))$")
_NUMBERED = rf"(?i:{_words.GAME}|round|turn|die|dice|player|roll(?= \d+:)) #?\d+\b(?! \d+ \d+ \d)"
_WORD = re.compile(
    rf"[(\[]\d, ?\d[)\]]|\d\+\d=\d+|\d\d?(?::\d\d)+|(?:{_NUMBERED}|[^\s,;|:=()\[\]\"])+"
)


@dataclass
class Table:
    """The rows that are not blank, and the line that each came from."""

    typed: bool = False  # split at spaces, so that its cells need not line up in columns
    heading: tuple[str, ...] = ()
    rows: list[Row] = field(default_factory=list)
    lines: "array[int]" = field(default_factory=lambda: array("i"))

    def add(self, line: int, row: Row) -> None:
        if row.count("") < len(row):
            self.lines.append(line)
            self.rows.append(row)

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[tuple[int, Row]]:
        return zip(self.lines, self.rows, strict=True)

    def having(self, rows: Iterable[tuple[int, Row]]) -> "Table":
        """A table like this one, with these rows."""
        table = Table(self.typed, self.heading)
        for line, row in rows:
            table.add(line, row)
        return table


def filled(row: Row) -> Row:
    return tuple(cell for cell in row if cell != "") if "" in row else row


def count_numbers(row: Row) -> int:
    return sum(map(is_roll, row))


def text_of(row: Row) -> str:
    return " ".join(map(str, filled(row)))


def split_label(row: Row) -> tuple[str, Row]:
    """The words or the date before a row's first number, and the cells from there on."""
    for place, cell in enumerate(row):
        if is_roll(cell) or (re.match(r"\W?\d", str(cell)) and not _lines.is_a_label(str(cell))):
            return text_of(row[:place]), row[place:]
    return "", row


@lru_cache(4096)
def _cell(written: str) -> Cell:
    text = " ".join(written.split())
    if text.isdecimal() and len(text) < 10:
        return int(text)
    if len(text) > _lines.LONGEST:
        return text
    bare = _lines.without_remarks(_dice_first(text)).rstrip("!*")
    if digits := _WHOLE.fullmatch(unicodedata.normalize("NFKC", bare)):
        return int(digits[1])
    if _EXPONENT.fullmatch(bare) and (number := float(bare.replace(",", "."))).is_integer():
        return int(number)
    return bare if is_roll(bare) else text


def _dice_first(text: str) -> str:
    return _TOTAL_THEN_DICE.sub(r"\2\4+\3\5=\1", text)


@lru_cache(4096)
def _row(written: tuple[str, ...]) -> Row:
    """Cached, so that the many equal rows of a long log share their memory."""
    return tuple(map(_cell, written))


def _table(records: Iterable[tuple[int, Iterable[object]]]) -> Table:
    texts = ((n, tuple("" if cell is None else str(cell) for cell in row)) for n, row in records)
    return Table().having((line, _row(cells)) for line, cells in texts)


def from_text(text: str) -> Table:
    if sum(map(text.count, "\n,;\t| ")) > MAX_CELLS:
        raise ValueError(f"the log is larger than the limit of {MAX_CELLS:,} cells")
    if re.match(r"\s*(\[\s*)?\{\s*\"", text):
        text = _json_as_csv(text)
    if len(text) < 2000:
        text = _as_a_plain_tally(text)
    if not text.isascii():
        text = text.translate(_EAST_ASIAN)
    separator = _separator(text[:SAMPLE])
    # Under a heading of one word, or none, "6,0" on every line is a decimal comma.
    if separator in (",", None) and not re.search(r"\d,(?!0+\b(?![.,:]\d))\d|[^\d\n],\S", text):
        text = re.sub(r"(?<=\d),(?=0+\b)", ".", text)
        separator = _separator(text[:SAMPLE])
    if separator:
        return _table(_records(text, separator))
    return Table(typed=True).having(enumerate(map(_typed, _lines.each_line(text)), 1))


def _as_a_plain_tally(text: str) -> str:
    """A tally on one line, in strokes, or as "7s: 12" or "7 x12", with a total and a count a line."""
    if re.fullmatch(r"\s*\{?(\d\d?: ?\d+[,; ]+){3,10}\d\d?: ?\d+\}?\s*", text):
        return re.sub(r"(?<=\d)[,; ]+", "\n", text.strip().strip("{}"))
    plain, lines = _IN_A_TALLY.subn(
        lambda line: f"{line[1]} {line[2] or len(line[3].replace(' ', ''))}", text
    )
    return plain if lines > 5 else text


def _json_as_csv(text: str) -> str:
    """A list of objects has a row for each, and one object a column for each of its keys."""
    try:
        found = json.loads(text)
        is_one_row = isinstance(found, dict) and not isinstance(next(iter(found.values())), list)
        return pd.DataFrame([found] if is_one_row else found).to_csv(index=False)
    except (RecursionError, TypeError, ValueError):
        raise ValueError("line 1: this JSON is neither a replay nor a table") from None


def _separator(top: str) -> str | None:
    """What parts the cells of a table, or None if the lines were typed freely."""
    numbered = [line for line in top.split("\n") if re.search(r"\d", line)]
    for separator in "\t;|,":
        # Rows that end early may have none, as when one game's column outlasts the others.
        if 3 * sum(separator in line.strip(" ") for line in numbered) > len(numbered):
            rows = _table(_records(top, separator)).rows[:200]
            if any(is_heading(row) and len(filled(row)) > 1 for row in rows[:30]):
                return separator
            # Between typed totals a comma is only a pause, and may be mixed with spaces.
            crowded = sum(any(map(_is_crowded, row)) for row in rows)
            is_a_table = 2 * crowded < len(rows) and any(map(count_numbers, rows))
            return separator if is_a_table else None
    return None


def _is_crowded(cell: Cell) -> bool:
    return bool(_CROWDED.fullmatch(str(cell)[:99])) and not _lines.is_a_label(str(cell))


def is_heading(row: Row) -> bool:
    """Whether the row is clearly the heading of a table: no numbers, and a word for a column."""
    if any(map(is_roll, row)):
        return False
    return any(_words.role_of(str(cell)) not in ("", "other") for cell in row[:100])


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """CSV's records, except that a stray quote does not swallow the rows after it."""
    source, copy = tee(_lines.each_line(text))
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    holds_a_row = re.compile(rf"(?m)\n(.*[{separator}])? *\d[\d+.-]* *([{separator}]|$)")
    done = 0
    try:
        for cells in reader:
            lines = [next(copy) for _ in range(done, reader.line_num)]
            if len(lines) > 1 and any(map(holds_a_row.search, cells)):
                for place, line in enumerate(lines, done + 1):
                    yield place, line.replace('"', "").split(separator)
            else:
                yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        raise ValueError(f"line {done + 1}: a quote is never closed, or a cell is vast") from None


@lru_cache(4096)
def _typed(line: str) -> Row:
    """The words and numbers on a line that has no cells. A comment stays whole."""
    text = " ".join(line.split())
    if re.match(r"#(?!\d)", text):
        return (f"#{text}",)
    text = _lines.without_remarks(_dice_first(text))
    text = re.sub(r"(?<=\d) ?\+ ?(\d)(?: ?(=) ?)?", r"+\1\2", text).replace(" - ", " ")
    if re.search(r"\b\d\d?-\d\d?-\d\d?\b(?<!\d{4}-\d\d-\d\d)", text):
        text = text.replace("-", " ")  # 7-4-8 is three totals, though 3-4 is two dice
    text = re.sub(r"^(\d\d?):(?=\d+$)", r"\1 ", text)  # a total and its count, and not a time
    if re.fullmatch(r"([1-6],[1-6] )+[1-6],[1-6]", text):
        text = text.replace(",", "+")
    row = tuple(_cell(word[0]) for word in _WORD.finditer(text.lstrip("*>•–- ")))
    if not count_numbers(row):
        return row
    runs = groupby(row, lambda cell: str(cell).isalpha())  # a name may be several words
    return tuple(chain(*([" ".join(map(str, run))] if words else list(run) for words, run in runs)))


def from_workbook(raw: bytes) -> tuple[dict[str, Table], list[str]]:
    """Each sheet by its name, and the names of the hidden ones."""
    import openpyxl  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            # zipfile reads no more of a member than its stated size, so the sizes can be trusted.
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_BYTES:
            raise OverflowError
        typed, computed = (
            openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=data_only)
            for data_only in (False, True)
        )
        sheets = {s.title: _table(_values(s, computed[s.title])) for s in typed.worksheets}
        return sheets, [s.title for s in typed.worksheets if s.sheet_state != "visible"]
    except OverflowError:
        raise ValueError(f"it unpacks past the limit of {MAX_BYTES / 1e6:g} MB") from None
    except Exception as error:  # a damaged workbook raises nearly anything
        raise ValueError(f"cannot read it as an xlsx workbook: {error}") from None


def _values(typed: Any, computed: Any) -> Iterator[tuple[int, list[object]]]:
    """A sheet's rows. A formula gives its result, or stays as typed if it was never computed."""
    typed.reset_dimensions()  # a stated size may be wrong, or vast
    computed.reset_dimensions()
    results = enumerate(computed.iter_rows(), 1)  # read only as far as there are formulas
    cells = 0
    for line, row in enumerate(typed.iter_rows(), 1):
        cells += len(row) + 1
        if cells > MAX_CELLS:
            raise OverflowError
        if any(cell.data_type == "f" for cell in row):
            result = next(result for place, result in results if place == line)
            pairs = zip(row, result, strict=True)
            row = [a if b.value is None and b.data_type == "n" else b for a, b in pairs]
        yield line, [cell.value for cell in row]
