"""Read a board as a player typed it. See docs/formats.md."""

import os
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from catan_lib.boards import _typed_harbors, _typed_hexes
from catan_lib.boards._board import Board, usual_harbors
from catan_lib.boards._typed_harbors import speaks_of_harbors as speaks_of_harbors
from catan_lib.boards._typed_lines import Line
from catan_lib.checks import known, quoted
from catan_lib.files import decoded
from catan_lib.rules import HARBORS, HEXES, TOKENS

MAX_BYTES = 100_000


def read(path: str | Path) -> Board:
    """The board in a file. In place of the file's path, you may give its text.

    An unusual mix of pieces is used as typed, and a title or a note is left out. Both give a
    warning. The format is in docs/formats.md.

    >>> board = read('''
    ...             ore 10   wool 2   lumber 9
    ...        grain 12  brick 6   wool 4   brick 10
    ...     grain 9  lumber 11  desert  lumber 3  ore 8
    ...        lumber 8   ore 3   grain 4   wool 5
    ...             brick 5   grain 6   wool 11
    ... ''')
    >>> int(board.pips()["ore"])
    10
    """
    if isinstance(path, str) and _is_a_board_itself(path):
        if len(path) > MAX_BYTES:
            raise ValueError(f"the text has {len(path):,} characters; the limit is {MAX_BYTES:,}")
        source, text = "the board", decoded(path.encode(errors="replace"), MAX_BYTES)
    else:
        source, text = Path(path).name, decoded(path, MAX_BYTES)
    return from_lines(enumerate(text.split("\n"), 1), source)


def _is_a_board_itself(text: str) -> bool:
    """Whether text has more lines or numbers than the name of a file would."""
    if os.path.exists(text):  # noqa: PTH110  (Path.exists fails on a very long name)
        return False
    return "\n" in text or len(re.findall(r"\d[\s,;]|\s\d", text)) >= len(TOKENS) // 2


def from_lines(lines: Iterable[tuple[int, str]], source: str = "the board") -> Board:
    """The board on these (line number, text) pairs. Errors and warnings begin with `source`.

    >>> from catan_lib.boards import beginner
    >>> from_lines(enumerate(str(beginner()).splitlines(), 1)) == beginner()
    True
    """
    hex_lines, harbor_lines, other_lines = _sorted_by_kind(_cleaned(lines, source))
    hexes = _typed_hexes.read(hex_lines, other_lines, source)
    resources, numbers = zip(*hexes, strict=True)
    for line in other_lines:
        if speaks_of_harbors(line.text):
            raise ValueError(
                f"{source}, line {line.number}: cannot read the harbors in {quoted(line.text)}; "
                "write `harbor ore A1 A2` or `harbors: none`, or put # before a remark"
            )
    for line in other_lines:
        line.warn_left_out(line.text, "which gives neither hexes nor harbors")
    for line, mark in _typed_hexes.marks(hex_lines):
        line.warn(f"left out the mark {mark!r}, since a board has only hexes and harbors")
    harbors = _typed_harbors.read(harbor_lines) if harbor_lines else usual_harbors()

    _warn_if_unusual("hexes", Counter(resources), Counter(HEXES))
    _warn_if_unusual("tokens", Counter(filter(None, numbers)), Counter(TOKENS))
    kinds = Counter(kind for kind, _, _ in harbors)
    if kinds - Counter(HARBORS):  # a player may well list only the harbors that matter to them
        _warn_if_unusual("harbors", kinds, Counter(HARBORS))
    return Board(resources, numbers, harbors)


def is_part_of_a_board(text: str) -> bool:
    """Whether a line gives hexes or harbors, for a file that holds more than a board.

    >>> is_part_of_a_board("Ore 10, wool 2"), is_part_of_a_board("rules: 10 points")
    (True, False)
    """
    return any(
        _typed_harbors.gives_harbors(line.text, under_heading=True)
        or _typed_hexes.gives_hexes(line.text)
        for line in _cleaned([(1, text)], "")
    )


def marks_in(lines: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    """Each mark that sets some hexes apart, as in "ore 8*", with the number of its line."""
    hex_lines, _, _ = _sorted_by_kind(_cleaned(lines, ""))
    return [(line.number, mark) for line, mark in _typed_hexes.marks(hex_lines)]


def _cleaned(lines: Iterable[tuple[int, str]], source: str) -> list[Line]:
    """The lines that say something, in lower case and without their comments."""
    cleaned = []
    for number, typed in lines:
        text = unicodedata.normalize("NFKC", typed).partition("#")[0].lower().replace("_", " ")
        # Harbors may follow the last hex on its line.
        heading = _typed_harbors.HEADING.search(text)
        if heading and _typed_hexes.is_a_row(text[: heading.start()]):
            parts = [text[: heading.start()], text[heading.start() :]]
        else:
            parts = [text]
        cleaned += [
            Line(source, number, part.strip()) for part in parts if re.search(r"[\w?]", part)
        ]
    return cleaned


def _sorted_by_kind(lines: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """The lines of hexes, the lines of harbors, and the rest."""
    hexes: list[Line] = []
    harbors: list[Line] = []
    others: list[Line] = []
    under_heading = False
    for line in lines:
        if _typed_harbors.gives_harbors(line.text, under_heading=under_heading):
            harbors.append(line)
            under_heading = True
        elif _typed_hexes.gives_hexes(line.text):
            hexes.append(line)
            under_heading = False
        else:
            others.append(line)
    if len(hexes) > 1 and known(hexes[0].text, HEXES) and _typed_hexes.is_a_row(hexes[1].text):
        others.insert(0, hexes.pop(0))  # a title such as "Desert"
    return hexes, harbors, others


def _warn_if_unusual(pieces: str, typed: Counter[Any], in_the_box: Counter[Any]) -> None:
    differences = [
        f"{typed[piece]} of {piece} (usually {in_the_box[piece]})"
        for piece in in_the_box | typed
        if typed[piece] != in_the_box[piece]
    ]
    if differences:
        message = f"an unusual mix of {pieces}, used as typed: {', '.join(differences)}"
        warnings.warn(message, stacklevel=4)
