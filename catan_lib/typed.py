"""Read lists and amounts as people type them, such as "ore 2, grain"."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from catan_lib.checks import choice, known, number, quoted, whole

Amounts = str | Mapping[str, float] | None
MAX_TEXT = 100_000

_WORDS_OR_NUMBER = re.compile(r"([^\W\d_]+(?:(?:[ _]|-(?!\d))+[^\W\d_]+)*)|([-−]?\d+(?:\.\d+)?)")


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
