"""Read a player's harbors, such as "3:1, ore", "2 to 1 wool port" or ``{"ore": True}``."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from catan_lib import checks, typed
from catan_lib.rules import BANK_RATIO, GENERIC_HARBOR_RATIO, RESOURCE_HARBOR_RATIO, RESOURCES

Harbors = str | Iterable[str] | None
GENERIC = "3:1"

_TWO_FOR_ONE = "2:1"
_RATIO = re.compile(r"(\d) ?(?:[:/-]|to|for) ?1\b")  # 3:1, 3/1, 3-1, 3 to 1 and 3 for 1
_HARBOR = r"(?:harbou?r|port)s?\b"
_FILLER = re.compile(rf"{_HARBOR}|none|and|an?|the|my|with|plus|for|[&+]")

# In a production, a hex's number stands beside its resource. All else may be about harbors.
_NUMBER = r"(?<!\d)\d+(?!\d|:1\b)(?<!\d:1)"
_NUMBERS = rf"{_NUMBER}(?:\W+{_NUMBER})*"
_NAME = rf"(?<![a-z])(?!{_HARBOR})[a-z]+"
_NAME_THEN_NUMBERS = re.compile(rf"({_NAME}[^\w,]*{_NUMBERS})")
_NUMBERS_THEN_NAME = re.compile(rf"({_NUMBERS}(?:[^\w,]*{_NAME})?)")
_SPEAKS_OF_HARBORS = re.compile(rf"\b{_HARBOR}|\d:1\b")


def owned_harbors(harbors: Harbors) -> set[str]:
    """The kinds of harbor owned: `GENERIC`, and the resource of each 2:1 harbor."""
    if isinstance(harbors, pd.Series) and pd.api.types.is_numeric_dtype(harbors):  # or Boolean
        harbors = {str(name): answer for name, answer in harbors.items()}
    if not isinstance(harbors, Mapping):
        return _named_in(" ".join(map(str, typed.items(harbors))))
    owned: set[str] = set()
    for name, answer in harbors.items():
        for kind in _named_in(str(name)):
            owned |= _answered(kind, answer)
    return owned


def harbors_apart(line: str) -> tuple[str, set[str]]:
    """A line without what it says of harbors, and those harbors.

    >>> harbors_apart("ore 6, 9 and a 3:1 harbor; wool 5")
    ('ore 6, 9; wool 5', {'3:1'})
    """
    checks.at_most("the length of the text", len(line), typed.MAX_TEXT)
    rest, owned = [], set()
    for phrase in re.split(r"[;\n|]", _RATIO.sub(r"\1:1", line.lower())):
        if not _SPEAKS_OF_HARBORS.search(phrase):
            rest.append(phrase)
            continue
        kept = ""
        for piece in _split_at_hexes(phrase):
            if not _SPEAKS_OF_HARBORS.search(piece):
                kept += piece
            elif named := _named_in(piece):
                owned |= named
            elif piece != phrase and not re.search(r"\bno(ne)?\b", piece):
                raise ValueError(f"say which harbor is meant in {checks.quoted(phrase)}")
        rest.append(kept)
    return ";".join(rest), owned


def _split_at_hexes(phrase: str) -> list[str]:
    """Each resource with its numbers, and the stretches of text between them."""
    number = re.search(_NUMBER, phrase)
    named = _NAME_THEN_NUMBERS.search(phrase)
    names_lead = number and named and named.start() < number.start()
    return (_NAME_THEN_NUMBERS if names_lead else _NUMBERS_THEN_NAME).split(phrase)


def _named_in(text: str) -> set[str]:
    text = _RATIO.sub(r"\1:1", text.lower())
    words = typed.items(re.sub(rf"(?<=[a-z]) ?[:=.]|\bno {_HARBOR}", " ", text))
    owned = set()
    for word in words:
        if word in ("generic", "any"):
            owned.add(GENERIC)
        elif word != _TWO_FOR_ONE and not _FILLER.fullmatch(word):
            owned.add(checks.choice("harbor", word, (GENERIC, *RESOURCES)))
    if words.count(_TWO_FOR_ONE) > len(owned - {GENERIC}):
        raise ValueError(f"say which resource each 2:1 harbor in {checks.quoted(text)} takes")
    return owned


def _answered(kind: str, answer: Any) -> set[str]:
    """The harbor that one entry of a mapping stands for, if any.

    The answer is a yes or a no, or the ratio at which that kind trades, as `ratios` gives it.
    """
    by_ratio = {RESOURCE_HARBOR_RATIO: {kind}, GENERIC_HARBOR_RATIO: {GENERIC}, BANK_RATIO: set()}
    for ratio, owned in by_ratio.items():
        if str(answer) in (f"{ratio}", f"{ratio}.0", f"{ratio}:1"):
            return owned
    return {kind} if checks.flag(f"owning the {kind} harbor", answer) else set()
