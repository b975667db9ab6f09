"""Whether a harbor repays the pips that you give up to reach the coast.

The model has one spare resource, all of which you trade. An inland spot brings some extra pips, all
of which you can use as they come.
"""

from collections.abc import Iterable

import pandas as pd

from catan_lib import checks, typed
from catan_lib.rules import BANK_RATIO, GENERIC_HARBOR_RATIO, RESOURCE_HARBOR_RATIO


def effective_pips(spare_pips: float, *, ratio: int = BANK_RATIO, extra_pips: float = 0) -> float:
    """Pips of useful cards: a spare resource traded at `ratio`, plus `extra_pips` used directly.

    >>> effective_pips(8, ratio=2)
    4.0
    >>> effective_pips(8, extra_pips=2)
    4.0
    """
    spare_pips = checks.number("spare_pips", spare_pips)
    ratio = checks.whole("ratio", ratio, 1, BANK_RATIO)
    extra_pips = checks.number("extra_pips", extra_pips)
    return spare_pips / ratio + extra_pips


def break_even(ratio: int, extra_pips: float) -> float:
    """Pips of a spare resource above which a harbor beats a richer inland spot.

    >>> break_even(ratio=2, extra_pips=2)
    8.0
    """
    ratio = checks.whole("ratio", ratio, 1, BANK_RATIO - 1)
    extra_pips = checks.number("extra_pips", extra_pips)
    # This solves  spare / ratio = spare / BANK_RATIO + extra_pips  for spare.
    return extra_pips * ratio * BANK_RATIO / (BANK_RATIO - ratio)


def break_even_table(extra_pips: float | Iterable[float]) -> pd.DataFrame:
    """`break_even`, in pips, with a column for each kind of harbor and a row for each `extra_pips`.

    >>> break_even_table([2, 3])["2:1 harbor"].tolist()
    [8.0, 12.0]
    """
    extras = [checks.number("extra_pips", pips) for pips in typed.items(extra_pips)]
    columns = {
        f"{ratio}:1 harbor": [break_even(ratio, extra) for extra in extras]
        for ratio in (RESOURCE_HARBOR_RATIO, GENERIC_HARBOR_RATIO)
    }
    return pd.DataFrame(columns, index=pd.Index(extras, name="extra pips"))
