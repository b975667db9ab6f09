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
_FILLER = re.compile(r"(harbou?r|port)s?|none|and")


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


def _named_in(text: str) -> set[str]:
    text = _RATIO.sub(r"\1:1", text.lower())
    words = typed.items(text)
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
