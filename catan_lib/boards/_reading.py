"""A player's own board, typed as it lies on the table."""

import re
import unicodedata
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

from catan_lib.boards import geometry
from catan_lib.boards._board import Board, Harbor, usual_harbors
from catan_lib.checks import choice, known, token
from catan_lib.files import decoded
from catan_lib.rules import HARBORS, HEXES, ROW_LENGTHS, TOKENS

MAX_BYTES = 100_000
_KINDS = tuple(dict.fromkeys(HARBORS))


def read(path: str | Path) -> Board:
    """Five rows of resources and numbers, and perhaps harbors: see docs/formats.md.

    An unusual mix of hexes or tokens gives a warning, and is used as typed.

    >>> from catan_kit.essay import data_file
    >>> int(read(data_file("boards/beginner.txt")).pips()["ore"])
    10
    """
    rows: list[list[tuple[str, int | None]]] = []
    harbors: list[Harbor] = []
    for number, raw in enumerate(decoded(path, MAX_BYTES).split("\n"), 1):
        line = unicodedata.normalize("NFKC", raw).partition("#")[0].lower()
        words, place = re.findall(r"[^\W\d_]+", line), f"line {number}"
        resources_named = sum(bool(known(word, HEXES)) for word in words)
        try:
            if words and re.fullmatch(r"(harbou?r|port)s?", words[0]):
                harbors += _harbors(line.partition(words[0])[2])
            elif 2 * resources_named > len(words) > 1:  # a row, and not a title
                place += f" (row {len(rows) + 1})"
                rows.append(_row(words, re.findall(r"\d+(?:\.\d+)?", line), len(rows)))
        except ValueError as error:
            raise ValueError(f"{Path(path).name}, {place}: {error}") from None
    if len(rows) < len(ROW_LENGTHS):
        raise ValueError(f"{Path(path).name}: a board has five rows of hexes, not {len(rows)}")
    resources, numbers = zip(*(pair for row in rows for pair in row), strict=True)
    _warn_if_unusual("hexes", Counter(resources), Counter(HEXES))
    _warn_if_unusual("tokens", Counter(filter(None, numbers)), Counter(TOKENS))
    return Board(resources, numbers, tuple(harbors) or usual_harbors())


def _warn_if_unusual(kind: str, have: Counter[Any], box: Counter[Any]) -> None:
    if odd := [f"{have[x]} of {x} (usually {box[x]})" for x in box | have if have[x] != box[x]]:
        warnings.warn(f"an unusual mix of {kind}, used as typed: {', '.join(odd)}", stacklevel=3)


def _row(words: list[str], numbers: list[str], row: int) -> list[tuple[str, int | None]]:
    if row >= len(ROW_LENGTHS):
        raise ValueError("a board has only five rows of hexes")
    resources = [choice("resource", word, HEXES) for word in words]
    if len(resources) != ROW_LENGTHS[row]:
        raise ValueError(f"this row has {len(resources)} hexes, and should have {ROW_LENGTHS[row]}")
    if len(numbers) == len(resources):  # the desert may be given a 0 or a 7
        numbers = [
            n for n, r in zip(numbers, resources, strict=True) if r != "desert" or n not in "07"
        ]
    if len(numbers) != len(resources) - resources.count("desert"):
        raise ValueError("every hex but the desert needs one number")
    tokens = map(token, numbers)
    return [(resource, None if resource == "desert" else next(tokens)) for resource in resources]


def _harbors(text: str) -> list[Harbor]:
    ends = re.findall(r"\b[a-z]\d+", text)
    words = re.findall(r"3:1|[^\W\d_]{2,}", re.sub(r"3\W1|\?|\b(generic|any)\b", " 3:1 ", text))
    kinds = [choice("harbor", word, _KINDS) for word in words]
    if not ends and len(kinds) == len(HARBORS):
        return list(usual_harbors(tuple(kinds)))
    if len(kinds) != 1 or len(ends) != 2:
        raise ValueError(
            "list all nine harbors, or give one with its two intersections: harbor ore A1 A2"
        )
    a, b = map(geometry.spot, ends)
    first, second = geometry.NAMES[a], geometry.NAMES[b]
    hexes_beside = set(geometry.HEXES_AT[a]) & set(geometry.HEXES_AT[b])
    if b not in geometry.NEIGHBOURS[a] or len(hexes_beside) != 1:
        raise ValueError(f"{first} and {second} are not one edge of the coast")
    return [(kinds[0], first, second)]
