"""What a player collects and can trade, as one line of text that reads back."""

import re
from dataclasses import dataclass

from catan_lib import income, trade
from catan_lib.rules import GENERIC_HARBOR_RATIO, RESOURCE_HARBOR_RATIO, RESOURCES

HARBORS = (trade.GENERIC, *RESOURCES)
_SPEAKS_OF_HARBORS = re.compile(r"\b(harbou?r|port)s?\b|\b[23]:1\b")


@dataclass(frozen=True)
class Position:
    """A production as `income.text` writes it, and the harbors owned."""

    production: str
    harbors: tuple[str, ...] = ()

    def __str__(self) -> str:
        parts = [self.production] if self.production else []
        if self.harbors:
            parts.append(f"harbors {', '.join(self.harbors)}")
        return "; ".join(parts)


def read_position(text: str) -> Position:
    """The position in a line, whose parts between semicolons give either numbers or harbors.

    >>> print(read_position("Pinned: Wheat 8; 2:1 ore port; stone 6 6; 3:1"))
    grain 8; ore 6 6; harbors 3:1, ore
    """
    text = re.sub(r"^\s*pinned:?", "", text.lower())
    text = re.sub(r"(?<=\d)[ ,]+(?=harbou?rs\b)", ";", text)  # a forgotten semicolon
    numbers, harbors = [], []
    for part in text.split(";"):
        if _SPEAKS_OF_HARBORS.search(part):
            harbors.append(re.sub(r"(?<=[a-z])\s*[:=]", " ", part))
        else:
            numbers.append(part)
    return Position(income.text(";".join(numbers)), _owned(" ".join(harbors)))


def _owned(harbors: str) -> tuple[str, ...]:
    ratios = trade.ratios(harbors)
    owned = [resource for resource in RESOURCES if ratios[resource] == RESOURCE_HARBOR_RATIO]
    # With all five of those, the ratios no longer show a 3:1 harbor.
    if GENERIC_HARBOR_RATIO in ratios.values() or trade.GENERIC in harbors:
        owned.insert(0, trade.GENERIC)
    return tuple(owned)
