"""What `catan audit` prints: what was read and the verdicts, as text or as JSON."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from catan_kit import logs
from catan_kit.essay import verdict
from catan_kit.essay.words import plural
from catan_lib import dice, income
from catan_lib.dice.auditing.verdicts import together

_IN_FULL = 10  # with more games than this, each gets one row


def reading_as_data(reading: logs.Reading) -> dict[str, Any]:
    """What was read from one file. A tally has no first rolls."""
    rolls = reading.rolls
    return {
        "file": reading.file,
        "form": reading.form,
        "sheets": reading.sheets,
        "columns": reading.columns,
        "rolls": len(rolls),
        "games": rolls.game.nunique(),
        "players": rolls.player.dropna().unique().tolist(),
        "first_rolls": rolls.total[rolls.roll.notna()].head(verdict.FIRST_ROLLS).tolist(),
        "left_out": reading.left_out,
    }


def as_data(audits: dict[str, dice.Audit], production: str, seed: int) -> dict[str, Any]:
    """The verdicts on all the games together, and on each."""
    p_value, bits = together(list(audits.values()), seed=seed)
    return {
        "rolls": sum(audit.rolls for audit in audits.values()),
        "p_value": p_value,
        "bits": _null_if_ruled_out(bits),
        "games": [_game_as_data(name, audit, production) for name, audit in audits.items()],
    }


def _game_as_data(name: str, audit: dice.Audit, production: str) -> dict[str, Any]:
    return {
        "game": name,
        "rolls": audit.rolls,
        "players": audit.players,
        "p_value": audit.p_value,
        "stderr": audit.stderr,
        "in_order": not audit.bits.empty,
        "parts": audit.parts.rename(columns={"allowing for all": "adjusted"}).to_dict("index"),
        "bits": _null_if_ruled_out(audit.bits),
        "bits_by_players": _null_if_ruled_out(audit.bits_by_players),
        "ruled_out": audit.ruled_out,
        "excuses": audit.excuses,
        "luck": vars(income.luck(production, audit.totals)) if production else None,
        "verdict": f"{verdict.against_fair(audit)} {verdict.which_dice(audit)}",
    }


def _null_if_ruled_out(bits: "pd.Series[float] | Mapping[int, float]") -> dict[Any, float | None]:
    return {kind: value if math.isfinite(value) else None for kind, value in bits.items()}


def as_text(audits: dict[str, dice.Audit], production: str, seed: int) -> Iterator[str]:
    """Paragraphs, and rows of tables, which begin with a space."""
    for name, audit in audits.items():
        heading = f"{name}: {plural(audit.rolls, 'roll')}"
        if len(audits) <= _IN_FULL:
            yield from _game_as_text(heading, audit, production)
        else:
            balanced = _evidence(audit).get("balanced", "unknown")
            yield f"  {heading}, p = {audit.p_value:.2g}, balanced dice {balanced}"
    if len(audits) > 1:
        yield verdict.overall(list(audits.values()), seed=seed)
        yield ""
    for_balanced = dice.rolls_to_tell("balanced", seed=seed)
    for_loaded = dice.rolls_to_tell(dice.Loaded(), seed=seed)
    yield (
        f"No evidence is not proof. Telling balanced dice from fair takes {for_balanced:.0f} rolls in "
        f"order. Catching a die that shows six one time in four takes {for_loaded:,.0f}, even if you "
        "know what to look for (both four times in five). A smaller bias takes far longer."
    )


def _game_as_text(heading: str, audit: dice.Audit, production: str) -> Iterator[str]:
    if audit.bits_by_players:
        heading += ", 2 to 4 players (give --players if you know)"
    elif not audit.bits.empty:
        heading += f", {audit.players} players"
    yield f"== {heading}"
    yield verdict.against_fair(audit)
    yield ""
    for row in verdict.parts(audit).to_string(col_space=23).split("\n"):
        yield f"  {row}"
    yield ""
    yield verdict.which_dice(audit)
    for kind, evidence in _evidence(audit).items():
        yield f"  {verdict.NAMES[kind]:32} {evidence}"
    yield ""
    if production:
        yield verdict.luck(audit, production)
        yield ""


def _evidence(audit: dice.Audit) -> dict[str, str]:
    said = {str(kind): f"{bits:+.1f} bits over fair dice" for kind, bits in audit.bits.items()}
    for kind, at in audit.ruled_out.items():
        said[kind] = f"ruled out at roll {at}"
    return said
