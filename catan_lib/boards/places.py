"""Read intersections and roads as a player types them: by name, or by their numbers."""

import re
from itertools import pairwise

from catan_lib.boards import geometry
from catan_lib.boards.geometry import HEXES_AT, NAMES, NEIGHBOURS, Spots
from catan_lib.checks import at_most, quoted
from catan_lib.typed import MAX_TEXT, items

Numbers = tuple[int | None, ...]  # a board's, in reading order
Road = tuple[int, int]  # its two ends, the lower first

_DASH = r"[-\u2010-\u2015\u2212]"
_NUMBER = r"(?:\d{1,2}|desert)"
_WITH_SLASHES = re.compile(rf"(?i)(?<![\w/]){_NUMBER}(?: ?/ ?{_NUMBER}){{1,2}}(?![\w/])")
_WITH_DASHES = re.compile(rf"(?i)(?<![\w/-]){_NUMBER}(?: ?{_DASH} ?{_NUMBER}){{1,2}}(?![\w/-])")
_NAME = re.compile(r"[^\W\d][ -]?\d+")
_JOINER = re.compile(
    rf"(?i) ?(?:(?:{_DASH}|[<>=~_\u2190-\u21ff\u2794-\u27ff])+|\bto\b) ?|(?<=\d)[/+:.]\b"
)
_LINKING_WORDS = re.compile(r"(?i)\b(?:and|at|on|from)\b")
_BETWEEN_PLACES = re.compile(r"""[,;.&+/|()\[\]'"]""")


def with_names(text: str, numbers: Numbers) -> str:
    """The text with a name in place of each intersection that it gives by its numbers.

    >>> from catan_lib.boards import beginner
    >>> with_names("6-4-3, C9 and 10/9/4", beginner().numbers)
    'E5, C9 and B7'
    """
    at_most("the length of the places", len(text), MAX_TEXT)
    for spelling in (_WITH_SLASHES, _WITH_DASHES):
        text = spelling.sub(lambda found: _with_these_numbers(found[0], numbers), text)
    return text


def _with_these_numbers(typed: str, numbers: Numbers) -> str:
    """The desert has no number. It may be left out, or be typed as 0 or 7."""
    wanted = sorted(int(n) for n in re.findall(r"\d+", typed) if int(n) not in (0, 7))
    has_desert = len(wanted) < len(re.findall(r"\w+", typed))
    fitting = []
    for name, hexes in zip(NAMES, HEXES_AT, strict=True):
        around = [numbers[place] for place in hexes]
        if sorted(filter(None, around)) == wanted and (None in around or not has_desert):
            fitting.append(name)
    if not fitting:
        raise ValueError(f"no intersection of this board has just the numbers {typed}")
    if len(fitting) > 1:
        raise ValueError(f"{typed} fits {' and '.join(fitting)}; name the one that you mean")
    return fitting[0]


def spots(numbers: Numbers, *groups: Spots) -> list[list[int]]:
    """As `geometry.spots`, on a board with these numbers."""
    texts = (group if isinstance(group, str) else _as_text(group) for group in groups)
    return geometry.spots(*(with_names(text, numbers) for text in texts))


def _as_text(places: object) -> str:
    return ", ".join(map(str, items(places)))


def corners_in(text: str, numbers: Numbers) -> list[int]:
    """The intersections in a list such as "D9, F5 and 6-4-3"."""
    return _corners(_BETWEEN_PLACES.sub(" ", with_names(text, numbers)))


def _corners(text: str) -> list[int]:
    text = _LINKING_WORDS.sub(" ", text)
    rest = re.sub(_DASH, " ", _NAME.sub(" ", text))
    if stray := re.findall(r"[^\W\d]{2,}", text) + re.findall(r"\w+|\S", rest):
        raise ValueError(f"{quoted(stray[0])} is not an intersection, such as E5 or 6/4/3")
    return [geometry.spot(name) for name in _NAME.findall(text)]


def roads_in(roads: Spots, numbers: Numbers) -> list[Road]:
    """Roads as chains, such as "D9-D8-D7 F3-F4", or as pairs, such as "D9 D8, F3 F4".

    >>> from catan_lib.boards import beginner
    >>> roads_in("a3 → A2-A1", beginner().numbers)
    [(1, 2), (0, 1)]
    """
    text = roads if isinstance(roads, str) else _as_text(roads)
    at_most("the length of the roads", len(text), MAX_TEXT)
    text = _WITH_SLASHES.sub(lambda found: _with_these_numbers(found[0], numbers), text)
    if dashed := re.search(rf"(?<!\w)(?<![a-fA-F][ -])\d+ ?{_DASH} ?\d+", text):
        raise ValueError(
            f"cannot read {quoted(dashed[0])}: in a road a dash joins the two ends, "
            "so put slashes between an end's numbers, as in 6/4/3-E6"
        )
    found = []
    for part in _BETWEEN_PLACES.split(_JOINER.sub("-", _LINKING_WORDS.sub(",", text))):
        for chain in _chains(part):
            if len(chain) == 1:
                end = NAMES[chain[0]]
                raise ValueError(f"a road needs both its ends, as in D3-D4, and {end} is one")
            found += [_road(a, b) for a, b in pairwise(chain)]
    return found


def _chains(text: str) -> list[list[int]]:
    if "-" in text:
        return [_corners(chain) for chain in re.split(r"(?<=\d)\s", text)]
    ends = _corners(text)
    if len(ends) > 2 and all(b in NEIGHBOURS[a] for a, b in pairwise(ends)):
        if len(ends) % 2:
            return [ends]
        raise ValueError(
            f"{quoted(text.strip())} reads two ways; join each road's ends with a dash"
        )
    return [ends[start : start + 2] for start in range(0, len(ends), 2)]


def _road(a: int, b: int) -> Road:
    if b not in NEIGHBOURS[a]:
        raise ValueError(f"{NAMES[a]} and {NAMES[b]} are not the two ends of one edge")
    return min(a, b), max(a, b)
