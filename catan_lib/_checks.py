"""Turn what people type into clean values, or say what is wrong with it."""

import codecs
import math
import re
import reprlib
from collections.abc import Collection, Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

from catan_lib.rules import OTHER_NAMES

Amounts = str | Mapping[str, float] | None
MAX_TEXT = 100_000

_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, '])\d{3}(\1\d{3})*")
_WORDS_OR_NUMBER = re.compile(r"([^\W\d_]+(?:(?:[ _]|-(?!\d))+[^\W\d_]+)*)|([-−]?\d+(?:\.\d+)?)")


def quoted(value: object) -> str:
    """A value as an error message shows it: short, and with text in quotes."""
    return reprlib.repr(str(value)) if isinstance(value, str) else str(value)[:60]


def number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """A finite number in a range. Text may use an exponent, underscores or a decimal comma."""
    if isinstance(value, str) and "," in value and _THOUSANDS.fullmatch(value.strip()):
        raise ValueError(f"{name} is {quoted(value)}, which reads two ways; leave out the comma")
    return _in_range(name, value, _parse(value), low, high, "a number")


def whole(name: str, value: Any, low: float = 0, high: float = math.inf) -> int:
    """A whole number in a range.

    >>> [whole("games", text) for text in ("1e5", "100_000", "100,000", 1e5)]
    [100000, 100000, 100000, 100000]
    """
    digits = value.strip() if isinstance(value, str) else value
    if isinstance(digits, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise ValueError(f"{name} is {quoted(value)}, which reads two ways; leave out the point")
    if isinstance(digits, str) and _THOUSANDS.fullmatch(digits):
        digits = re.sub(r"\D", "", digits)
    parsed = _parse(digits)
    _in_range(name, value, parsed if parsed.is_integer() else math.nan, low, high, "a whole number")
    # A float would lose the last digits of a long seed.
    return int(digits) if isinstance(digits, Integral) or str(digits).isdecimal() else int(parsed)


def _parse(value: Any) -> float:
    try:
        if isinstance(value, str):
            return float(value.replace(",", ".").replace("−", "-"))
        return math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _in_range(name: str, value: Any, parsed: float, low: float, high: float, kind: str) -> float:
    if not (math.isfinite(parsed) and low <= parsed <= high):
        span = f"from {low:,} to {high:,}" if math.isfinite(high) else f"of at least {low:,}"
        raise ValueError(f"{name} must be {kind} {span}, not {quoted(value)}")
    return parsed


def known(value: object, accepted: Collection[str]) -> str | None:
    key = re.sub(r"[\s_-]+", "_", str(value).strip().lower())
    for name in accepted:
        if {key, key.removesuffix("s")} & {
            name.lower().replace(" ", "_"),
            *OTHER_NAMES.get(name, ()),
        }:
            return name
    return None


def choice(kind: str, value: object, accepted: Collection[str]) -> str:
    """The accepted name that `value` stands for, whatever its case, plural or other name."""
    if (name := known(value, accepted)) is None:
        raise ValueError(f"unknown {kind} {quoted(value)}; use one of {', '.join(accepted)}")
    return name


def items(values: Any) -> list[Any]:
    """A list from a list, a single value, or text split at commas, semicolons or spaces."""
    if isinstance(values, str):
        return re.findall(r"""[^\s,;\[\]()'"]+""", values)
    if values is None:
        return []
    return list(values) if isinstance(values, Iterable) else [values]


def labelled(kind: str, text: str, accepted: Collection[str]) -> list[tuple[str, list[str]]]:
    """Names with their numbers, which may follow them or lead them.

    >>> labelled("resource", "Wood: 9, 3; 8 ore", ["lumber", "ore"])
    [('lumber', ['9', '3']), ('ore', ['8'])]
    """
    if len(text) > MAX_TEXT:
        raise ValueError(f"the text has {len(text):,} characters; the limit is {MAX_TEXT:,}")
    if stray := re.search(r"""[^\w\s,;:=.|/+&()\[\]{}'"−\ufeff-]""", text):
        raise ValueError(f"cannot read {stray[0]!r} in {quoted(text)}; use names and numbers")
    groups: list[tuple[str, list[str]]] = []
    for part in re.split(r"[;\n|]", text):
        tokens = _WORDS_OR_NUMBER.findall(part)
        step = -1 if tokens and tokens[0][1] else 1
        found: list[tuple[str, list[str]]] = []
        for words, digits in tokens[::step]:
            if words:
                names = [words] if known(words, accepted) else words.split()[::step]
                found += [(choice(kind, name, accepted), []) for name in names]
            elif found:
                found[-1][1].append(digits)
            else:
                raise ValueError(f"cannot tell which {kind} {digits} belongs to in {quoted(part)}")
        groups += [(name, numbers[::step]) for name, numbers in found[::step]]
    return groups


def amounts(kind: str, given: Amounts, accepted: Collection[str]) -> dict[str, float]:
    """Amounts by name, from a mapping or from text such as "ore 2, grain"."""
    if isinstance(given, str):
        groups = labelled(kind, "" if given.strip().lower() == "none" else given, accepted)
        if any(len(numbers) > 1 for _, numbers in groups):
            raise ValueError(f"give one amount for each {kind} in {quoted(given)}")
        pairs: Iterable[tuple[str, Any]] = [(name, [*found, 1][0]) for name, found in groups]
    elif given is None or hasattr(given, "items"):
        pairs = () if given is None else given.items()
    else:
        raise ValueError(
            f"give each {kind} with its amount, as a dict or text, not {quoted(given)}"
        )
    found: dict[str, float] = {}
    for label, amount in pairs:
        name = choice(kind, label, accepted)
        found[name] = found.get(name, 0) + number(f"the amount of {name}", amount, 0, 1000)
    return found


def counts(kind: str, given: Amounts, accepted: Collection[str]) -> list[int]:
    """Whole amounts, one for each accepted name and in their order."""
    found = amounts(kind, given, accepted)
    return [whole(f"the count of {name}", found.get(name, 0)) for name in accepted]


def token(value: Any) -> int:
    """The number on a hex."""
    found = whole("a hex's number", value, 2, 12)
    if found == 7:
        raise ValueError("no hex has the number 7, which moves the robber; use 2 to 6 or 8 to 12")
    return found


def settle(frozen: object, **checked: object) -> None:
    """Give a frozen dataclass the checked form of its fields."""
    for name, value in checked.items():
        object.__setattr__(frozen, name, value)


def contents(path: str | Path, limit: int) -> bytes:
    """A file's bytes, unless there are more than `limit`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise ValueError(f"cannot open {path}: {error.strerror}") from None
    if len(raw) > limit:
        raise ValueError(f"{path} is larger than the limit of {limit / 1e6:g} MB")
    return raw


def decoded(source: str | Path | bytes, limit: int) -> str:
    """A file's text, however an editor or a spreadsheet saved it, with plain line ends."""
    raw = source if isinstance(source, bytes) else contents(source, limit)
    even, odd = (raw[start:2000:2].count(0) for start in (0, 1))
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif abs(even - odd) > len(raw[:2000]) / 8:  # UTF-16 without its mark
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    else:
        encoding = "utf-8"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        text = raw.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    text = text.replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ").rstrip("\x1a\0")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
