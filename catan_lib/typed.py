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
    if len(text) > MAX_TEXT:
        raise ValueError(f"the text has {len(text):,} characters; the limit is {MAX_TEXT:,}")
    if stray := _STRAY_CHARACTER.search(text):
        raise ValueError(f"cannot read {stray[0]!r} in {quoted(text)}; use names and numbers")
    groups: Labelled = []
    for phrase in re.split(r"[;\n|]", text):
        groups += _read_phrase(kind, phrase, accepted)
    return groups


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
        groups = [] if given.strip().lower() == "none" else labelled(kind, given, accepted)
        if any(len(numbers) > 1 for _, numbers in groups):
            raise ValueError(f"give one amount for each {kind} in {quoted(given)}")
        return [(name, numbers[0] if numbers else 1) for name, numbers in groups]
    if hasattr(given, "items"):  # a dict, or a pandas Series
        return given.items()
    raise ValueError(f"give each {kind} with its amount, as a dict or text, not {quoted(given)}")


def counts(kind: str, given: Amounts, accepted: Collection[str]) -> list[int]:
    """Whole amounts, one for each accepted name and in their order.

    >>> counts("resource", "2 ore", ["grain", "ore"])
    [0, 2]
    """
    found = amounts(kind, given, accepted)
    return [whole(f"the count of {name}", found.get(name, 0)) for name in accepted]
