"""Hold every published number against our own. The verdict comes from the comparison.

Our values come from the library's models, a few of their internals included, and from short
counts that concern one article alone.
"""

import math
from typing import Any

import numpy as np
import pandas as pd

from catan_kit.ledger import _claims
from catan_kit.ledger._values import Assumed, Either, Means
from catan_kit.places import data_file
from catan_lib import victories
from catan_lib.simulation import Estimate

__all__ = ["VERDICTS", "agrees", "like", "verdicts"]

VERDICTS = ("reproduced", "holds under a stated assumption", "corrected", "cannot be checked")
REPRODUCED, ASSUMED, CORRECTED, UNCHECKED = VERDICTS
ABOUT = 0.15  # how far off a number may be when the article itself says "about"


def agrees(printed: str, value: Any, *, stderr: float = 0) -> bool:
    """Whether `value` rounds to the printed digits, give or take both simulations' errors.

    `stderr` is the standard error of the printed number.

    >>> agrees("16.44%", 0.16443), agrees("16.44%", 0.1645), agrees("8 to 9", 8.9)
    (True, False, True)
    """
    if ";" in printed:
        parts = zip(printed.split(";"), value, strict=True)
        return all(agrees(part.strip(), item) for part, item in parts)
    if printed == "yes":
        return bool(value)
    if " to " in printed:
        low, high = map(float, printed.split(" to "))
        return low <= float(value) <= high
    unit = 0.01 if printed.endswith("%") else 1
    theirs = unit * float(printed.removeprefix("about ").removesuffix("%").replace(",", ""))
    half_a_last_digit = unit * 0.5 * 10 ** -_decimals(printed)
    slack = ABOUT * abs(theirs) if printed.startswith("about") else half_a_last_digit
    gap = Estimate(theirs, stderr) - value
    return bool(abs(gap.value) <= slack * (1 + 1e-9) + gap.margin)


def like(printed: str, value: Any) -> str:
    """Our value as text in the article's form, with a digit to spare unless it is large.

    >>> like("44%", 0.5)
    '50.0%'
    """
    if ";" in printed:
        return "; ".join(map(like, printed.split(";"), value))
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if not isinstance(value, Estimate):
        value = float(f"{value:.10g}")  # so that a tie rounds alike on every processor
    if math.isinf(value):
        return "without limit"
    spare = 1 if abs(float(value)) < 500 else 0
    kind = "%" if printed.endswith("%") else "f"
    return format(value, f",.{_decimals(printed) + spare}{kind}")


def verdicts(
    *, games: int = 200_000, seed: int = 0, simulated: Means | None = None
) -> pd.DataFrame:
    """A row for every claim, by its id. `games` are simulated for the claims about balanced dice.

    If you have `simulated` such games already, as essay 12 has, give their means by the claims' ids:
    naive, informed, edge, higher, seven_share and after_reshuffle.

    The columns are the `article`, the `claim`, the value `printed`, `ours` and the `verdict`. The
    `note` gives an assumption, or why a claim cannot be checked. `reason` is the working, or
    says in a few words what the verdict rests on. Then `see` is the #section of essay 12 that shows it.

    >>> verdicts(games=1000).loc["army_cards", ["printed", "ours", "verdict"]].tolist()
    ['5.36', '5.200', 'corrected']
    """
    claims = pd.concat([_read("claims").set_index("id"), _victory_rows()]).fillna("")
    ours = _claims.computed(games=games, seed=seed, simulated=simulated)
    checkable = claims.index[claims.unchecked == ""]
    if unmatched := set(checkable) ^ set(ours):
        raise ValueError(f"each claim needs one computation; these differ: {sorted(unmatched)}")
    judged = [_judge(claim, ours.get(str(name))) for name, claim in claims.iterrows()]
    claims[["ours", "verdict", "note"]] = judged
    columns = ["article", "claim", "printed", "ours", "verdict", "note", "reason", "see"]
    return claims[columns].rename_axis("id")


def _judge(claim: "pd.Series[Any]", ours: Any) -> tuple[str, str, str]:
    """Our value as text, the verdict and the note."""
    if claim.unchecked:
        return "", UNCHECKED, claim.unchecked

    def matches(value: Any) -> bool:
        return agrees(claim.printed, value, stderr=float(claim.stderr or 0))

    if isinstance(ours, Assumed):
        shown = like(claim.printed, ours.value)
        return (shown, ASSUMED, claim.assumption) if matches(ours.value) else (shown, CORRECTED, "")
    plainly = ours.plainly if isinstance(ours, Either) else ours
    shown = like(claim.printed, plainly)
    if matches(plainly):
        return shown, REPRODUCED, ""
    if isinstance(ours, Either) and claim.assumption and matches(ours.assumed):
        return shown, ASSUMED, claim.assumption
    return shown, CORRECTED, ""


def _decimals(printed: str) -> int:
    return len(printed.removesuffix("%").partition(".")[2])


def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(data_file(f"published/{name}.csv"), dtype=str, keep_default_na=False)


def _victory_rows() -> pd.DataFrame:
    """The rows of the published table of victories, as claims of four numbers each."""
    claims = {}
    for _, row in _read("victories").iterrows():
        longest_road = row.longest_road == "True"
        twelve = "1" if row.twelve_points == "True" else "0"
        cities, settlements, points = int(row.cities), int(row.settlements), int(row.card_points)
        name = victories.name(cities, settlements, points, longest_road)
        claims[name] = {
            "article": "victory table",
            "claim": "Twelve points (1 if so); minimum cost; expected cards; expected cost",
            "printed": "; ".join([twelve, row.minimum_cost, row.expected_cards, row.expected_cost]),
            "assumption": "The cards are net of the extra point, at 4/3 of a card.",
            "reason": "from the article's worths and road counts",
            "see": "#victory-table",
        }
    return pd.DataFrame.from_dict(claims, orient="index")
