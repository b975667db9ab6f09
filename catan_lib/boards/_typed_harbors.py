"""Read the harbors of a typed board: all nine in order, or each with its two intersections."""

import re
from difflib import get_close_matches

from catan_lib.boards import geometry
from catan_lib.boards._board import Harbor, usual_harbors
from catan_lib.boards._typed_lines import NUMBER, WORD, Line
from catan_lib.checks import choice, known
from catan_lib.rules import HARBORS, RESOURCES

HEADING = re.compile(r"\b(?:harbou?r|port)s?(?![a-z])")

_NONE = re.compile(rf"\W*(?:no|without) {HEADING.pattern}\W*")
_KINDS = tuple(dict.fromkeys(HARBORS))
_RATIO = re.compile(r"(?<![a-z\d])0?([234])(?:\W|\s?(?::|to|for)\s?)0?1(?::00)?(?!\d)")
_GENERIC = re.compile(r"\?|\b(?:generic|any)\b")
_END = re.compile(r"[a-z]\d+")
_SPELLINGS = ("harbor", "harbors", "harbour", "harbours", "port", "ports")
_LINKING_WORDS = ("at", "on", "between", "and", "to", "from")
_HOW = "list all nine harbors, or give each with its two intersections: harbor ore A1 A2"


def gives_harbors(text: str, *, under_heading: bool) -> bool:
    """Whether a line is about harbors. Under their heading, the names of resources are enough."""
    first_word = re.search(WORD, text)
    if _NONE.fullmatch(text) or (first_word and HEADING.fullmatch(first_word[0])):
        return True
    pieces = _pieces(text)
    ends = [piece for piece in pieces if _END.fullmatch(piece) and piece.upper() in geometry.NAMES]
    kinds = [piece for piece in pieces if piece == "2:1" or known(piece, _KINDS)]
    if len(ends) >= 2 and kinds and (HEADING.search(text) or _RATIO.search(text)):
        return True

    if re.match(r"\W*\d[.)]\s", text):  # an item of a numbered list
        pieces = pieces[1:]
    if any(piece.isdecimal() or known(piece, ["desert"]) for piece in pieces):
        return False  # hexes
    if len(ends) >= 2:  # any other word may make it a note of someone's settlements
        return bool(kinds) and len(kinds) + len(ends) == len(pieces)
    mostly_harbors = 2 * len(kinds) > len(pieces)
    says_so = bool(HEADING.search(text)) or kinds.count("3:1") > 1
    return mostly_harbors and (under_heading or says_so)


def speaks_of_harbors(text: str) -> bool:
    """Whether a line that `gives_harbors` passes over was probably meant to give some."""
    pieces, words = _pieces(text), re.findall(WORD, text)
    kinds = [piece for piece in pieces if piece == "2:1" or known(piece, _KINDS)]
    ends = [geometry.spot(piece) for piece in pieces if piece.upper() in geometry.NAMES]
    is_placed = len(ends) > 1 and tuple(sorted(ends[:2])) in geometry.EDGES
    is_the_word = [bool(get_close_matches(word, _SPELLINGS, cutoff=0.82)) for word in words]
    if any(is_the_word) and {"no", "none", "without"} & set(words):
        return True
    has_a_ratio = _RATIO.search(text) and (len(kinds) > 1 or any(is_the_word))
    is_named = any(is_the_word[:1]) or (any(is_the_word) and ends)
    return bool(kinds and (is_placed or has_a_ratio or is_named))


def read(lines: list[Line]) -> tuple[Harbor, ...]:
    """The harbors on these lines, in the order given."""
    if [_pieces(line.text) for line in lines] in ([["none"]], [["no"]], [["without"]]):
        return ()
    listed: list[str] = []
    placed: list[Harbor] = []
    for line in lines:
        with line.named_in_errors():
            pieces = _kinds_and_ends(line, harbors_before=len(listed) + len(placed))
            if any(_END.fullmatch(piece) for piece in pieces):
                placed += _placed(pieces)
            else:
                listed += [choice("harbor", piece, _KINDS) for piece in pieces]
    with lines[0].named_in_errors():
        if len(listed) != len(HARBORS) and (listed or not placed):
            raise ValueError(f"{len(listed)} harbors are listed; {_HOW}")
    harbors = (*(usual_harbors(tuple(listed)) if listed else ()), *placed)
    _warn_of_shared_corners(harbors, lines[0])
    return harbors


def _pieces(text: str) -> list[str]:
    """A line's ratios, intersections, words and numbers, without the words that only link them."""
    text = _RATIO.sub(r" \1:1 ", _GENERIC.sub(" 3:1 ", HEADING.sub(" ", text)))
    pieces = re.findall(rf"\d:1\b|{_END.pattern}|{WORD}|{NUMBER}", text)
    return [piece for piece in pieces if piece not in _LINKING_WORDS]


def _kinds_and_ends(line: Line, harbors_before: int) -> list[str]:
    """A line's pieces without each resource's "2:1", or the numbers of a numbered list."""
    pieces = _pieces(line.text)
    if pieces.count("2:1") > sum(bool(known(piece, RESOURCES)) for piece in pieces):
        raise ValueError("a 2:1 harbor needs its resource: harbor ore A1 A2")
    numbers = [piece for piece in pieces if re.fullmatch(NUMBER, piece)]
    for expected, number in enumerate(numbers, harbors_before + 1):
        if float(number) != expected:
            line.warn_left_out(number, "which is neither a harbor nor its place in the list")
    return [piece for piece in pieces if piece != "2:1" and not re.fullmatch(NUMBER, piece)]


def _placed(pieces: list[str]) -> list[Harbor]:
    """Harbors from pieces that come in threes: a kind and two intersections, in any order."""
    pieces = [
        piece if _END.fullmatch(piece) else choice("harbor", piece, _KINDS) for piece in pieces
    ]
    harbors = []
    for start in range(0, len(pieces), 3):
        kinds = [piece for piece in pieces[start : start + 3] if piece in _KINDS]
        ends = [piece for piece in pieces[start : start + 3] if piece not in _KINDS]
        if len(kinds) != 1 or len(ends) != 2:
            raise ValueError(_HOW)
        harbors.append((kinds[0], *_coast_edge(*ends)))
    return harbors


def _coast_edge(one_end: str, other_end: str) -> tuple[str, str]:
    a, b = geometry.spot(one_end), geometry.spot(other_end)
    first, second = geometry.NAMES[a], geometry.NAMES[b]
    hexes_beside = set(geometry.HEXES_AT[a]) & set(geometry.HEXES_AT[b])
    if b not in geometry.NEIGHBOURS[a] or len(hexes_beside) != 1:
        raise ValueError(f"{first} and {second} are not one edge of the coast")
    return first, second


def _warn_of_shared_corners(harbors: tuple[Harbor, ...], heading: Line) -> None:
    kind_at: dict[str, str] = {}
    for kind, *ends in harbors:
        for end in ends:
            if end in kind_at:
                heading.warn(f"two harbors are on {end}: {kind} is used, and not {kind_at[end]}")
            kind_at[end] = kind
