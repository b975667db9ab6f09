"""Read lists and amounts as people type them, such as "ore 2, grain"."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from catan_lib.checks import choice, known, number, quoted, whole

Amounts = str | Mapping[str, float] | None
MAX_TEXT = 100_000
MAX_AMOUNT = 1000

_WORD = r"[^\W\d_]+"  # letters, of any alphabet
_JOINER = r"(?:[ _]|-(?!\d))+"  # as in "dev card" or "dev-card", but not the minus in "ore -1"
_NUMBER = r"[-−]?\d+(?:\.\d+)?"
_WORDS_OR_NUMBER = re.compile(f"({_WORD}(?:{_JOINER}{_WORD})*)|({_NUMBER})")
_STRAY_CHARACTER = re.compile(r"""[^\w\s,;:=.|/+&()\[\]{}'"−\ufeff-]""")
_BETWEEN_AMOUNTS = re.compile(r"[,+&/]|\.(?!\d)|\band\b", re.IGNORECASE)
# A number that is not plainly the first name's, as in "wool - 2 ore" or "wool, 2, ore".
_IN_BETWEEN = re.compile(rf"^\W*{_WORD} ?[,+&/-] ?\d+\W*{_WORD}")
_TOTAL_FIRST = re.compile(r"\s*(\d+)(?: ?cards?)?\s*[(\[:=]([^()\[\]]+)[)\]]?\s*", re.IGNORECASE)
_TOTAL_LAST = re.compile(r"([^()\[\]=]+)[(\[=]\s*(\d+)[)\]]?\s*")

Labelled = list[tuple[str, list[str]]]


def items(values: Any) -> list[Any]:
    """A list from a list, a single value, or text split at commas, semicolons or spaces.

    >>> items("[6, 8; 9]")
    ['6', '8', '9']
    """
    if isinstance(values, str):
        return re.findall(r"""[^\s,;\[\]()'"]+""", values)
    if values is None:
        return []
    return list(values) if isinstance(values, Iterable) else [values]


def labelled(kind: str, text: str, accepted: Collection[str]) -> Labelled:
    """Names with their numbers, which may follow them or lead them.

    >>> labelled("resource", "Wood: 9, 3; 8 ore", ["lumber", "ore"])
    [('lumber', ['9', '3']), ('ore', ['8'])]
    """
    return [group for phrase in _phrases(text) for group in _read_phrase(kind, phrase, accepted)]


def _phrases(text: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise ValueError(f"the text has {len(text):,} characters; the limit is {MAX_TEXT:,}")
    if stray := _STRAY_CHARACTER.search(text):
        raise ValueError(f"cannot read {stray[0]!r} in {quoted(text)}; use names and numbers")
    return re.split(r"[;\n|]", text)


def _read_phrase(kind: str, phrase: str, accepted: Collection[str]) -> Labelled:
    """Read "ore 6 9 grain 8", or, if the phrase starts with a number, "6 9 ore 8 grain"."""
    pieces = _WORDS_OR_NUMBER.findall(phrase)
    numbers_lead = bool(pieces) and not pieces[0][0]
    groups: Labelled = []
    waiting: list[str] = []  # numbers whose name is still to come
    for words, digits in pieces:
        if words:
            # Several words are one name ("dev card"), or else a name each ("ore grain").
            for name in [words] if known(words, accepted) else words.split():
                groups.append((choice(kind, name, accepted), waiting))
                waiting = []
        elif numbers_lead:
            waiting.append(digits)
        else:
            _, numbers = groups[-1]
            numbers.append(digits)
    if waiting:
        raise ValueError(f"cannot tell which {kind} {waiting[-1]} belongs to in {quoted(phrase)}")
    return groups


def amounts(kind: str, given: Amounts, accepted: Collection[str]) -> dict[str, float]:
    """Amounts by name, from a mapping or from text. A name with no amount means one.

    >>> amounts("resource", "ore 2, wheat", ["grain", "ore"])
    {'ore': 2.0, 'grain': 1.0}
    """
    found: dict[str, float] = {}
    for label, amount in _pairs(kind, given, accepted):
        name = choice(kind, label, accepted)
        found[name] = found.get(name, 0) + number(f"the amount of {name}", amount, 0, MAX_AMOUNT)
    return found


def _pairs(kind: str, given: Amounts, accepted: Collection[str]) -> Iterable[tuple[str, Any]]:
    """Each name with its amount, which is not yet checked."""
    if given is None:
        return []
    if isinstance(given, str):
        phrases = [] if given.strip().lower() == "none" else _phrases(given)
        return [pair for phrase in phrases for pair in _list_with_total(kind, phrase, accepted)]
    if hasattr(given, "items"):  # a dict, or a pandas Series
        return given.items()
    raise ValueError(f"give each {kind} with its amount, as a dict or text, not {quoted(given)}")


def _list_with_total(kind: str, phrase: str, accepted: Collection[str]) -> list[tuple[str, str]]:
    """A list may stand with its total, as in "3 (ore, grain, wool)". It must then add up."""
    if found := _TOTAL_FIRST.fullmatch(phrase):
        pairs = _listed(kind, found[2], accepted)
        if _total(pairs) == float(found[1]):
            return pairs
        if not known(found[2], accepted):  # "3 (ore)" is three ore
            raise ValueError(f"{quoted(phrase)} lists {_total(pairs):g}, and not {found[1]}")
    pairs = _listed(kind, phrase, accepted)
    if (found := _TOTAL_LAST.fullmatch(phrase)) and len(pairs) > 1:
        could_be_a_total = _total(pairs[:-1]) + 1 == float(found[2])
        if could_be_a_total:
            raise ValueError(f"{quoted(phrase)} reads two ways; leave out a total, or its brackets")
    return pairs


def _total(pairs: list[tuple[str, str]]) -> float:
    return sum(number(f"the amount of {name}", amount) for name, amount in pairs)


def _listed(kind: str, phrase: str, accepted: Collection[str]) -> list[tuple[str, str]]:
    """Each item of a list is read on its own, so "wool, 2 ore" is one wool and two ore."""
    parts = _BETWEEN_AMOUNTS.split(phrase)
    if any(re.search(r"\d", part) and not re.search(_WORD, part) for part in parts):
        parts = [phrase]  # a number stands apart from its name, as in "ore, 2, wool, 1"
    pairs = []
    for part in parts:
        groups = _read_phrase(kind, part, accepted)
        if any(len(numbers) > 1 for _, numbers in groups):
            raise ValueError(f"give one amount for each {kind} in {quoted(phrase)}")
        if _IN_BETWEEN.search(part) and not groups[-1][1]:
            raise ValueError(f"{quoted(part.strip())} reads two ways; write it as `wool 2, ore 1`")
        pairs += [(name, numbers[0] if numbers else "1") for name, numbers in groups]
    return pairs


def counts(kind: str, given: Amounts, accepted: Collection[str]) -> list[int]:
    """Whole amounts, one for each accepted name and in their order.

    >>> counts("resource", "2 ore", ["grain", "ore"])
    [0, 2]
    """
    found = amounts(kind, given, accepted)
    return [whole(f"the count of {name}", found.get(name, 0)) for name in accepted]
