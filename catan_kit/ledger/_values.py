"""Our value for a claim is a number, a truth, an estimate, a tuple of these, or one of two kinds."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from catan_lib.simulation import Estimate

Values = dict[str, Any]  # by the claim's id
Means = Mapping[str, Estimate]  # of simulated games with balanced dice, also by a claim's id


@dataclass(frozen=True)
class Either:
    """The value as the claim reads, and under the assumption that the ledger states for it."""

    plainly: Any
    assumed: Any


@dataclass(frozen=True)
class Assumed:
    """A value that only gives back what we took from the article, so agreeing proves nothing."""

    value: Any
