"""What `catan audit` prints: the verdicts as text, or as JSON."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from catan_kit.essay import verdict
from catan_kit.essay.words import plural
from catan_lib import dice, income
from catan_lib.dice.auditing.verdicts import together


def as_data(audits: dict[str, dice.Audit], production: str, seed: int) -> dict[str, Any]:
    """A model that is ruled out has null bits."""

    def finite(bits: "pd.Series[float]") -> dict[Any, float | None]:
        return {kind: value if math.isfinite(value) else None for kind, value in bits.items()}

    games = [
        {
            "game": name,
            **{field: getattr(audit, field) for field in ("rolls", "players", "p_value", "stderr")},
            "in_order": not audit.bits.empty,
            "parts": audit.parts.rename(columns={"allowing for all": "adjusted"}).to_dict("index"),
            "bits": finite(audit.bits),
            "ruled_out": audit.ruled_out,
            "excuses": audit.excuses,
            "luck": vars(income.luck(production, audit.totals)) if production else None,
            "verdict": f"{verdict.against_fair(audit)} {verdict.which_dice(audit)}",
        }
        for name, audit in audits.items()
    ]
    p_value, bits = together(list(audits.values()), seed=seed)
    rolls = sum(audit.rolls for audit in audits.values())
    return {"rolls": rolls, "p_value": p_value, "bits": finite(bits), "games": games}


def as_text(audits: dict[str, dice.Audit], production: str, seed: int) -> Iterator[str]:
    """Paragraphs, and rows of tables, which begin with a space. Past ten games, each gets one row."""
    for name, audit in audits.items():
        heading = f"{name}: {plural(audit.rolls, 'roll')}"
        scores = {
            str(kind): f"{bits:+.1f} bits over fair dice" for kind, bits in audit.bits.items()
        }
        scores |= {kind: f"ruled out at roll {at}" for kind, at in audit.ruled_out.items()}
        if len(audits) > 10:
            yield f"  {heading}, p = {audit.p_value:.2g}, balanced dice {scores.get('balanced', 'unknown')}"
            continue
        yield f"== {heading}, {audit.players} players" if scores else f"== {heading}"
        yield from (verdict.against_fair(audit), "")
        rows = verdict.parts(audit).to_string(col_space=23)
        yield from (f"  {row}" for row in rows.split("\n"))
        yield from ("", verdict.which_dice(audit))
        yield from (f"  {verdict.NAMES[kind]:32} {score}" for kind, score in scores.items())
        yield from ("", verdict.luck(audit, production), "") if production else ("",)
    if len(audits) > 1:
        yield from (verdict.overall(list(audits.values()), seed=seed), "")
    balanced, loaded = (dice.rolls_to_tell(m, seed=seed) for m in ("balanced", dice.Loaded()))
    yield (
        f"No evidence is not proof. Telling balanced dice from fair takes {balanced:.0f} rolls in order. "
        f"Catching a die that shows six one time in four takes {loaded:,.0f}, even if you know what to look "
        "for (both four times in five). A smaller bias takes far longer."
    )
