"""The one test that a rule of thumb must pass, in the essay on a turn and on the cheat sheet."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from catan_kit.essay.words import by_sign
from catan_lib.simulation import Estimate

RULE_TEST = (
    "A rule **holds** if its gain is larger than its ± among standard players, and again among "
    "casual ones. We word each rule for the side that did better. A choice that makes no "
    "difference at either table passes by luck about once in 800 tries."
)


class Choice(NamedTuple):
    """Two things that a sensible player might do, and what the first gains over the second.

    `when` is the situation, or empty. A gain that was not measured is NaN.
    """

    when: str
    do: str
    rather_than: str
    standard: Estimate | float
    casual: Estimate | float


def rules_from(choices: Iterable[Choice]) -> pd.DataFrame:
    """A row for each choice, in order: the rule in words, its two gains, and whether it `holds`.

    >>> choice = Choice("One ore short", "save", "buy a card", Estimate(-2, 0.5), Estimate(-4, 0.5))
    >>> rules_from([choice]).holds.to_dict()
    {'One ore short, buy a card rather than save.': True}
    """
    rules, rows = [], []
    for when, do, rather_than, standard, casual in choices:
        signs = {by_sign(gain, "loses", "level", "gains") for gain in (standard, casual)}
        if float(standard + casual) < 0:
            do, rather_than, standard, casual = rather_than, do, -standard, -casual
        start = f"{when}, {do}" if when else do[0].upper() + do[1:]
        rules.append(f"{start} rather than {rather_than}.")
        rows.append([standard, casual, signs in ({"gains"}, {"loses"})])
    columns = ["standard players", "casual players", "holds"]
    return pd.DataFrame(rows, pd.Index(rules, name="rule"), columns)
