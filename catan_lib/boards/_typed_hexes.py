"""Read the hexes of a typed board: in five rows, one to a line, or all on one line."""

import re
from collections import Counter
from itertools import accumulate

from catan_lib.boards._typed_lines import NUMBER, WORD, Line
from catan_lib.checks import choice, known, quoted, token
from catan_lib.rules import HEXES, ROW_LENGTHS

Hex = tuple[str, int | None]

_HEX_COUNT = sum(ROW_LENGTHS)
_EXTENSION_HEX_COUNT = 30
_ROW_STARTS = (0, *accumulate(ROW_LENGTHS[:-1]))
_DESERT_NUMBERS = (0, 7)  # what people write for "no token"

_ROW_NAMES = (
    ("a", "first", "1st", "top"),
    ("b", "second", "2nd", "upper"),
    ("c", "third", "3rd", "middle", "centre", "center"),
    ("d", "fourth", "4th", "lower"),
    ("e", "fifth", "5th", "bottom", "last"),
)
_ROW_NUMBERS = {name: row for row, names in enumerate(_ROW_NAMES, 1) for name in names}
_ROW_WORDS = "|".join(name for name in _ROW_NUMBERS if len(name) > 1)
_LABEL = re.compile(
    rf"""\W*(?:
        (?:row|line|hex|tile|r)\s*(\d{{1,2}}|[a-e])\b    # row 2, row B, hex 12
      | ({_ROW_WORDS})\b(?:\s+row\b)?                    # top, second row
      | ([a-e])(?=\s*[:.)]|\W+[a-z]{{3}}|\W+\d+\W*[a-z]{{3}})  # B, but no resource's initial
    )""",
    re.VERBOSE,
)
_BARE_LABEL = re.compile(r"\W*(\d{1,2})(?!\d)")
_ROBBER_AT_HOME = re.compile(r"(desert\W*[07]?)\W{0,5}(?:with\s+)?(?:the\s+)?robber\b")

_MARK = re.compile(r"""[^\w\s,;:.=|/\\\u2010-\u2015-]""")
_MARKED_DESERT = re.compile(r"[^\w\s]{0,3}desert(?:\W{0,2}[07]\b)?(?: \(\)|[^\w\s]*)")


def gives_hexes(text: str) -> bool:
    """Whether most words of a line are resources, or it is only the label of those below."""
    label, pieces = _label_and_pieces(text, numbered=False)
    words = [piece for piece in pieces if not _is_number(piece)]
    return 2 * len(_resources_in(words)) > len(words) or (label is not None and not pieces)


def is_a_row(text: str) -> bool:
    """Whether text holds several hexes, with numbers that are no harbor's ratio."""
    return gives_hexes(text) and len(re.findall(r"\d+", re.sub(r"\d:1\b", "", text))) > 1


def read(lines: list[Line], other_lines: list[Line], source: str) -> list[Hex]:
    """The 19 hexes in reading order. The other lines may explain why some are missing."""
    # No token is a 1, so a board that starts with one has its lines numbered.
    numbered = bool(lines) and re.match(r"\W*0?1(?!\d)", lines[0].text) is not None
    labelled = [_label_and_pieces(line.text, numbered=numbered) for line in lines]
    rows = [pieces for _, pieces in labelled if pieces]
    count = sum(len(_resources_in(pieces)) for pieces in rows)
    if count == _EXTENSION_HEX_COUNT:
        raise ValueError(
            f"{source}: {count} hexes make the board for five and six players, which is not "
            f"supported; use the base game's {_HEX_COUNT}"
        )
    if count < _HEX_COUNT:
        _refuse_unknown_resources(other_lines)

    number_first = 2 * sum(_is_number(pieces[0]) for pieces in rows) > len(rows)
    in_rows = len(rows) > 1 and count > 1.5 * len(rows)
    hexes: list[Hex] = []
    row = 0
    for line, (label, pieces) in zip(lines, labelled, strict=True):
        with line.named_in_errors(f" (row {row + 1})" if in_rows else ""):
            _check_label(label, len(hexes))
            if pieces and in_rows:
                _check_row(pieces, row)
                row += 1
            for cell in _cells(line.text, pieces):
                hexes += _paired(cell, number_first=number_first)
    if in_rows and row < len(ROW_LENGTHS):
        raise ValueError(f"{source}: a board has five rows of hexes, not {row}")
    if len(hexes) != _HEX_COUNT:
        raise ValueError(
            f"{source}: a board has {_HEX_COUNT} hexes, not {len(hexes)}; type five rows such as "
            "'ore 10  wool 2  lumber 9'"
        )
    return hexes


def marks(lines: list[Line]) -> list[tuple[Line, str]]:
    """Signs that single out a few hexes. One that every row could have is only decoration."""
    found = [
        (line, mark)
        for line in lines
        for mark in _MARK.findall(_MARKED_DESERT.sub("", _ROBBER_AT_HOME.sub(r"\1", line.text)))
    ]
    times = Counter(mark for line in lines for mark in _MARK.findall(line.text))
    return list(dict.fromkeys(pair for pair in found if times[pair[1]] < len(ROW_LENGTHS)))


def _label_and_pieces(text: str, *, numbered: bool) -> tuple[int | None, list[str]]:
    """The row or hex that a line says it is, counted from 1, and its other words and numbers."""
    text = _ROBBER_AT_HOME.sub(r"\1", text)
    found = _LABEL.match(text) or (_BARE_LABEL.match(text) if numbered else None)
    if not found:
        return None, _pieces(text)
    name = next(group for group in found.groups() if group)
    return _ROW_NUMBERS.get(name) or int(name), _pieces(text[found.end() :])


def _pieces(text: str) -> list[str]:
    return re.findall(f"{WORD}|{NUMBER}", text)


def _is_number(piece: str) -> bool:
    return piece[0].isdecimal()


def _resources_in(pieces: list[str]) -> list[str]:
    return [piece for piece in pieces if known(piece, HEXES)]


def _refuse_unknown_resources(lines: list[Line]) -> None:
    """Name the unknown word on a line that looks like hexes: in another language, say."""
    suspects = []
    for line in lines:
        _, pieces = _label_and_pieces(line.text, numbered=False)
        words = [piece for piece in pieces if not _is_number(piece)]
        numbers = [piece for piece in pieces if _is_number(piece) and len(piece) <= 2]
        if words and numbers and len(numbers) >= len(words) - 1:
            suspects.append((line, words))
    # A title such as "Game 2" looks like one hex, so whole rows come first.
    for line, words in sorted(suspects, key=lambda suspect: len(suspect[1]) < min(ROW_LENGTHS)):
        with line.named_in_errors():
            for word in words:
                _resource(word)


def _resource(word: str) -> str:
    if word == "robber":
        raise ValueError("a board has the robber on the desert, or leaves it out")
    return choice("resource", word, HEXES)


def _check_label(label: int | None, hexes_before: int) -> None:
    if label is None or label == hexes_before + 1:
        return
    if hexes_before not in _ROW_STARTS or label != _ROW_STARTS.index(hexes_before) + 1:
        raise ValueError(
            f"this is labelled as row or hex {label}, but comes after {hexes_before} hexes; "
            "give them in order from the top left"
        )


def _check_row(pieces: list[str], row: int) -> None:
    if row >= len(ROW_LENGTHS):
        raise ValueError("a board has only five rows of hexes")
    resources = [_resource(piece) for piece in pieces if not _is_number(piece)]
    if len(resources) != ROW_LENGTHS[row]:
        raise ValueError(f"this row has {len(resources)} hexes, and should have {ROW_LENGTHS[row]}")


def _cells(text: str, pieces: list[str]) -> list[list[str]]:
    """A line's pieces hex by hex, if commas or the like set each hex apart. Otherwise all as one."""
    cells = [cell for part in re.split(r"[,;|\t]", text) if (cell := _pieces(part))]
    one_hex_each = all(
        cell == ["desert"] or (len(cell) == 2 and len(_resources_in(cell)) == 1) for cell in cells
    )
    nothing_else = [piece for cell in cells for piece in cell] == pieces
    return cells if one_hex_each and nothing_else else [pieces]


def _paired(pieces: list[str], *, number_first: bool) -> list[Hex]:
    """Give each resource its number, provided that there is no doubt which that is."""
    resources = {at: _resource(piece) for at, piece in enumerate(pieces) if not _is_number(piece)}
    numbers = [at for at, piece in enumerate(pieces) if _is_number(piece)]
    deserts = [at for at, resource in resources.items() if resource == "desert"]
    land = [at for at in resources if at not in deserts]
    if len(numbers) == len(resources):
        numbers = [
            number
            for at, number in zip(resources, numbers, strict=True)
            if at in land or float(pieces[number]) not in _DESERT_NUMBERS
        ]

    # "ore wool lumber 10 2 9" lists the names and the numbers apart, in the same order.
    apart = len(land) > 1 and bool(numbers) and _lie_apart(list(resources), numbers)
    for desert in deserts:
        beside = desert - 1 if number_first else desert + 1
        if beside in numbers and not apart:
            raise ValueError(
                f"the desert has the number {pieces[beside]}; every hex but the desert needs one"
            )
    if len(numbers) != len(land):
        raise ValueError("every hex but the desert needs one number")
    number_at = dict(zip(land, numbers, strict=True))
    for at, number in number_at.items():
        if abs(at - number) > 1 and not apart:
            raise ValueError(f"{quoted(pieces[at])} has no number of its own beside it")
    return [
        (resource, token(pieces[number_at[at]]) if at in number_at else None)
        for at, resource in resources.items()
    ]


def _lie_apart(these: list[int], those: list[int]) -> bool:
    return max(these) < min(those) or max(those) < min(these)
