"""Check one argument: give its clean value, or say what is wrong with it."""

import math
import re
import reprlib
from collections.abc import Collection
from numbers import Integral
from typing import Any

from catan_lib.rules import OTHER_NAMES

# Digits in groups of three, such as 100,000 or 1 000 000.
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*")
# Such as 1.000, which is one in some countries and a thousand in others.
_POINT_AND_THREE_DIGITS = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_YES = ("yes", "y", "true", "on", "1", "1.0")
_NO = ("no", "n", "false", "off", "0", "0.0")


def quoted(value: object) -> str:
    """A value as an error message shows it: short, and with text in quotes."""
    return reprlib.repr(str(value)) if isinstance(value, str) else str(value)[:60]


def number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """A finite number in a range. Text may use an exponent, underscores or a decimal comma.

    >>> number("penalty", "0,34", 0, 1)
    0.34
    """
    if isinstance(value, str) and "," in value and _THOUSANDS.fullmatch(value.strip()):
        raise ValueError(f"{name} is {quoted(value)}, which reads two ways; leave out the comma")
    parsed = _parse(value)
    if not (math.isfinite(parsed) and low <= parsed <= high):
        raise ValueError(f"{name} must be a number {_span(low, high)}, not {quoted(value)}")
    return parsed


def whole(name: str, value: Any, low: float = 0, high: float = math.inf) -> int:
    """A whole number in a range.

    >>> [whole("games", text) for text in ("1e5", "100_000", "100,000", 1e5)]
    [100000, 100000, 100000, 100000]
    """
    plain = value
    if isinstance(value, str):
        plain = value.strip()
        if _POINT_AND_THREE_DIGITS.fullmatch(plain):
            raise ValueError(
                f"{name} is {quoted(value)}, which reads two ways; leave out the point"
            )
        if _THOUSANDS.fullmatch(plain):
            plain = re.sub(r"\D", "", plain)
    parsed = _parse(plain)
    if not (parsed.is_integer() and low <= parsed <= high):
        raise ValueError(f"{name} must be a whole number {_span(low, high)}, not {quoted(value)}")
    if isinstance(plain, Integral) or str(plain).isdecimal():
        return int(plain)  # a float would lose the last digits of a long seed
    return int(parsed)


def at_most(name: str, size: float, limit: float) -> None:
    """Refuse a size that is past its limit.

    >>> at_most("the number of rolls", 5000, 2000)
    Traceback (most recent call last):
    ValueError: the number of rolls is 5,000; the limit is 2,000
    """
    if size > limit:
        raise ValueError(f"{name} is {size:,}; the limit is {limit:,}")


def flag(name: str, value: object) -> bool:
    """True or False, from a yes or a no as people type it.

    >>> [flag("reds_apart", typed) for typed in ("no", "False", 0, " Yes ", True)]
    [False, False, False, True, True]
    """
    word = str(value).strip().lower()
    if word in _YES:
        return True
    if word in _NO:
        return False
    raise ValueError(f"{name} must be yes or no (or true or false), not {quoted(value)}")


def _parse(value: Any) -> float:
    """The value as a float, or NaN if it is not a number."""
    try:
        if isinstance(value, str):
            return float(value.replace(",", ".").replace("−", "-"))
        return math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _span(low: float, high: float) -> str:
    return f"from {low:,} to {high:,}" if math.isfinite(high) else f"of at least {low:,}"


def known(value: object, accepted: Collection[str]) -> str | None:
    """As `choice`, but None if `value` stands for none of the accepted names."""
    typed = re.sub(r"[\s_-]+", "_", str(value).strip().lower())
    singular = typed.removesuffix("s")
    for name in accepted:
        spellings = (name.lower().replace(" ", "_"), *OTHER_NAMES.get(name, ()))
        if typed in spellings or singular in spellings:
            return name
    return None


def choice(kind: str, value: object, accepted: Collection[str]) -> str:
    """The accepted name that `value` stands for, whatever its case, plural or other name.

    >>> choice("resource", "Sheep", ["wool", "ore"])
    'wool'
    """
    if (name := known(value, accepted)) is None:
        raise ValueError(f"unknown {kind} {quoted(value)}; use one of {', '.join(accepted)}")
    return name


def token(value: Any) -> int:
    """The number on a hex: 2 to 12, but not 7."""
    found = whole("a hex's number", value, 2, 12)
    if found == 7:
        raise ValueError("no hex has the number 7, which moves the robber; use 2 to 6 or 8 to 12")
    return found


def settle(frozen: object, **checked: object) -> None:
    """Give a frozen dataclass the checked form of its fields."""
    for name, value in checked.items():
        object.__setattr__(frozen, name, value)
