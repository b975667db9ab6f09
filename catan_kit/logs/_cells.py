"""Split text or a workbook into rows of cells. A whole number, however written, becomes an int."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from catan_kit.logs._rolls import MAX_BYTES, MAX_ROLLS, Cell, refuse_past_limit

MAX_CELLS = 10 * MAX_ROLLS
_EAST_ASIAN = str.maketrans("\uff0c\uff1b\u3001\uff1a", ",;,:")
# A cell that shows the line to be typed and not a table's: "rolls: 7", "[7", "7 8" or "8]".
_CROWDED = re.compile(r"(.*: ?|[\[(])\d\d?|\d\d?([ ,;]+\d\d?)+|\d\d?[\])]")
_WHOLE = re.compile(r"""['="]{0,2}([-+]?\d{1,9})(?:[.,]0*)?(?:[eE]\+?0+)?"?""")
_NUMBERED = r"(?i:game|match|partie|partida|spiel|die|dice) #?\d+\b(?! \d+ \d)"  # one word
_WORD = re.compile(rf'"([^"]*)"|((?:{_NUMBERED}|[^\s,;|:=()\[\]"])+)')


class Row(NamedTuple):
    line: int
    cells: list[Cell]
    typed: bool = False  # split at spaces, so its cells do not line up in columns

    @property
    def label(self) -> list[Cell]:
        """The cells before the first number."""
        first = (i for i, cell in enumerate(self.cells) if re.match(r"\W?\d", str(cell)))
        return self.cells[: next(first, 0)]


@lru_cache(4096)
def _cell(text: str) -> Cell:
    clean = " ".join(text.split())
    digits = _WHOLE.fullmatch(unicodedata.normalize("NFKC", clean))
    if not digits and re.fullmatch(r"1([.,]\d0*)?[eE]\+?0?1", clean):  # 1.1E+01
        return round(float(clean.replace(",", ".")))
    return int(digits[1]) if digits else clean


def _rows(lines: Iterable[tuple[int, list[str]]], typed: bool = False) -> list[Row]:
    rows = []
    for line, cells in lines:
        if "".join(cells).strip():
            rows.append(Row(line, list(map(_cell, cells)), typed))
            refuse_past_limit(max(len(rows), len(cells)) - 100)  # leaving room for titles
    return rows


def from_text(text: str) -> list[Row]:
    if sum(map(text.count, "\n,;\t| ")) > MAX_CELLS or text.count("\n") > 2 * MAX_ROLLS:
        refuse_past_limit(MAX_CELLS)
    text = text.translate(_EAST_ASIAN)
    # If every comma between digits is followed by a zero, they are decimal commas: 6,0.
    if not re.search(r"\d,(?!0+\b(?![.,]\d))\d", text):
        text = re.sub(r"(?<=\d),(?=0+\b)", ".", text)
    sample = [line for line in text[:100_000].split("\n") if re.search(r"\d", line)]
    for separator in "\t;|,":
        # Between typed totals a comma is only a pause, and may be mixed with spaces.
        if 2 * sum(separator in line for line in sample) > len(sample):
            reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
            try:
                rows = _rows((reader.line_num, cells) for cells in reader)
            except csv.Error as error:
                raise ValueError(f"line {reader.line_num}: {error}") from None
            crowded = [any(_CROWDED.fullmatch(str(c)[:99]) for c in r.cells) for r in rows[:200]]
            if 2 * sum(crowded) < len(crowded):
                return rows
            break
    lines = enumerate(re.sub(r"(?<=\d) *\+ *(?=\d)", "+", text).replace(" - ", " ").split("\n"), 1)
    return _rows(((n, [a or b for a, b in _WORD.findall(line)]) for n, line in lines), typed=True)


def from_workbook(raw: bytes) -> dict[str, list[Row]]:
    import openpyxl  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            # zipfile reads no more of a member than its stated size, so the sizes can be trusted.
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_BYTES:
            raise OverflowError
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
        return {sheet.title: _rows(_values(sheet)) for sheet in book.worksheets}
    except OverflowError:
        raise ValueError(f"it unpacks past the limit of {MAX_BYTES / 1e6:g} MB") from None
    except Exception as error:  # a damaged workbook raises nearly anything
        raise ValueError(f"cannot read it as an xlsx workbook: {error}") from None


def _values(sheet: Any) -> Iterable[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # a stated size may be wrong, or vast
    cells = 0
    for line, row in enumerate(sheet.iter_rows(values_only=True), 1):
        if (cells := cells + len(row) + 1) > MAX_CELLS:
            raise OverflowError
        yield line, ["" if value is None else str(value) for value in row]
