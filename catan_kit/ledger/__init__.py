"""Hold every published number against our own. The verdict comes from the comparison."""

import math
from typing import Any

import numpy as np
import pandas as pd

from catan_kit.ledger import _claims
from catan_kit.places import data_file
from catan_lib import victories
from catan_lib.simulation import Estimate

__all__ = ["VERDICTS", "agrees", "like", "verdicts"]

VERDICTS = ("reproduced", "holds under a stated assumption", "corrected", "cannot be checked")
ABOUT = 0.15  # how far off a number may be when the article itself says "about"


def agrees(printed: str, value: Any, *, stderr: float = 0) -> bool:
    """Whether `value` rounds to the printed digits, give or take both simulations' errors.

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
    digits = printed.removeprefix("about ").removesuffix("%").replace(",", "")
    unit = 0.01 if printed.endswith("%") else 1
    rounding = 0.5 * 10 ** -len(digits.partition(".")[2])
    slack = unit * (ABOUT * abs(float(digits)) if printed.startswith("about") else rounding)
    gap = Estimate(unit * float(digits), stderr) - value
    return bool(abs(gap.value) <= slack * (1 + 1e-9) + gap.margin)


def verdicts(*, games: int = 200_000, seed: int = 0) -> pd.DataFrame:
    """Every claim by its id: the article, the claim, the value printed, ours, and the verdict."""
    claims = pd.concat([_read("claims").set_index("id"), _victory_rows()]).fillna("")
    ours = _claims.computed(games=games, seed=seed)
    if unmatched := set(claims.index[claims.unchecked == ""]) ^ set(ours):
        raise ValueError(f"each claim needs one computation; these differ: {sorted(unmatched)}")
    judged = [_judge(claim, ours.get(str(name))) for name, claim in claims.iterrows()]
    found = pd.DataFrame(judged, claims.index, ["ours", "verdict", "note"])
    return claims[["article", "claim", "printed"]].join(found).rename_axis("id")


def _judge(claim: "pd.Series[Any]", found: Any) -> tuple[str, str, str]:
    if claim.unchecked:
        return "", VERDICTS[3], claim.unchecked
    value, assumed = found if isinstance(found, _claims.Either) else (found, None)
    stderr, shown = float(claim.stderr or 0), like(claim.printed, value)
    if agrees(claim.printed, value, stderr=stderr):
        return shown, VERDICTS[0], ""
    if claim.assumption and assumed is not None and agrees(claim.printed, assumed, stderr=stderr):
        return shown, VERDICTS[1], claim.assumption
    return shown, VERDICTS[2], ""


def like(printed: str, value: Any) -> str:
    """Our value in the article's form, with a digit to spare.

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
    decimals = len(printed.removesuffix("%").partition(".")[2]) + (abs(float(value)) < 500)
    return format(value, f",.{decimals}{'%' if printed.endswith('%') else 'f'}")


def _read(name: str) -> pd.DataFrame:
    return pd.read_csv(data_file(f"published/{name}.csv"), dtype=str, keep_default_na=False)


def _victory_rows() -> pd.DataFrame:
    rows = {
        victories.name(row.cities, row.settlements, row.card_points, row.longest_road == "True"): {
            "article": "victory table",
            "claim": "Twelve points (1 if so); minimum cost; expected cards; expected cost",
            "printed": f"{int(row.twelve_points == 'True')}; {row.minimum_cost}; "
            f"{row.expected_cards}; {row.expected_cost}",
            "assumption": "The cards are net of the extra point, at 4/3 of a card.",
        }
        for _, row in _read("victories").iterrows()
    }
    return pd.DataFrame.from_dict(rows, orient="index")
