"""What a player collects and can trade, as one line of text that reads back."""

import re
from dataclasses import dataclass

from catan_lib import income, trade
from catan_lib.rules import RESOURCES

HARBORS = (trade.GENERIC, *RESOURCES)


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
    """The position in a line.

    >>> print(read_position("Pinned: Wheat 8; 2:1 ore port; stone 6 6; 3:1"))
    grain 8; ore 6 6; harbors 3:1, ore
    """
    production, harbors = income.with_harbors(re.sub(r"(?i)^\s*pinned:?", "", text))
    return Position(production, tuple(harbors))
