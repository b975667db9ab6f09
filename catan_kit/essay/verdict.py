"""An audit in a player's words, for `catan audit` and for the notebook alike."""

import math
import warnings
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from catan_kit import logs
from catan_kit.essay.words import listing, once_in, plural
from catan_lib import dice, income
from catan_lib.dice.auditing.calibration import calibration_games
from catan_lib.dice.auditing.suspects import CONVINCING
from catan_lib.dice.auditing.verdicts import together

__all__ = ["against_fair", "games_in", "luck", "overall", "parts", "which_dice"]

ALARM = 0.05
NAMES = {
    "balanced": "Colonist's balanced dice",
    "older balanced": "Colonist's older balanced dice",
    "deck": "a deck of 36 dealt to its end",
    "short deck": "a deck reshuffled after 24 cards",
}


def games_in(paths: Iterable[str | Path]) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """Every game in these logs by name, and the readers' warnings."""
    games: dict[str, pd.DataFrame] = {}
    notes = []
    for path in paths:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", logs.LogWarning)
            log = logs.read(path)
        file, several = Path(path).name, log.game.nunique() > 1
        notes += [f"{file}: {note.message}" for note in caught if note.category is logs.LogWarning]
        for game, rows in log.groupby("game", sort=False):
            name = f"{file}, {game}" if several else file
            games[f"{name} ({len(games) + 1})" if name in games else name] = rows
    return games, notes


def _how_often(audit: dice.Audit, chance: float) -> str:
    tried = calibration_games(audit.rolls)
    if chance <= 3 / tried:
        return f"at most 1 game in {tried // 3:,}"
    return once_in(chance if chance > 0.1 else 1 / float(f"{1 / chance:.2g}"))


def against_fair(audit: dice.Audit) -> str:
    """How unusual the game is for fair dice."""
    rarest = audit.parts.alone.idxmin()
    often = (
        f"Fair dice give something at least this striking in {_how_often(audit, audit.p_value)} "
        f"(p = {audit.p_value:.2g} ± {max(1.96 * audit.stderr, 1e-4):.1g})."
    )
    if audit.p_value > ALARM:
        return f"On their own, the things that players notice could pass for fair dice. {often}"
    if rarest == "even histogram":
        return f"This is too even for fair dice. That points to balanced dice, not rigged ones. {often}"
    return (
        f"This game is unusual for fair dice, above all for its {rarest}. {often} "
        "If you chose it from many games because it felt odd, that is to be expected."
    )


def parts(audit: dice.Audit) -> pd.DataFrame:
    """What players notice, and how often fair dice do that or anything as odd."""
    often = audit.parts[["alone", "allowing for all"]].map(lambda p: _how_often(audit, p))
    often.columns = pd.Index(["fair dice do this in", "or anything as odd in"])
    return audit.parts[["seen"]].join(often)


def _odds(bits: float) -> str:
    return f"{float(f'{2**bits:.2g}'):,.10g} to 1" if bits < 40 else "over a trillion to 1"


def which_dice(audit: dice.Audit) -> str:
    """Which dice made the game."""
    if audit.bits.empty:
        return "This is a tally. Streaks, droughts, sevens and the kind of dice need the rolls in order."
    best, bits = str(audit.bits.idxmax()), audit.bits.max()
    if bits >= CONVINCING:
        lead = bits - audit.bits.drop(best).max()
        rest = (
            f"{_odds(lead)} over the next" if math.isfinite(lead) else "with the others ruled out"
        )
        return (
            f"The order of the rolls shows some kind of balanced dice: {_odds(bits)} over fair ones "
            f"({bits:.1f} bits). If {audit.players} players took turns, the best fit is {NAMES[best]}, "
            f"{rest}. Balancing is not in itself rigging, and this test looks for no other tampering."
        )
    if name := next((name for name, faults in audit.excuses.items() if faults), None):
        return (
            f"As written, roll {audit.ruled_out[name]} rules out {NAMES[name]}. But that is no proof of "
            f"fair dice: {listing(audit.excuses[name], 'or')} would explain it. Check the log."
        )
    if bits > -CONVINCING:
        return f"The order of the rolls cannot yet tell fair dice from {NAMES[best]} ({bits:+.1f} bits)."
    said = "The order of the rolls fits fair dice better than any balanced kind."
    if at := audit.ruled_out.get("balanced"):
        said += (
            f" Roll {at} rules out {NAMES['balanced']}, and no one slip or late start explains it."
        )
    return said


def luck(audit: dice.Audit, production: income.Production) -> str:
    """How a production fared."""
    found = income.luck(production, audit.totals)
    return (
        f"With {income.text(production) or 'no production'} all game, you collected "
        f"{plural(found.cards, 'card')} where fair dice give {found.expected:.1f} on average. That is "
        f"percentile {min(99, max(1, round(found.percentile)))}, where 50 is ordinary and low is unlucky."
        + " Balanced dice vary less, so with them the same gap from the average means more."
        * bool(audit.bits.max() >= CONVINCING)
    )


def overall(audits: list[dice.Audit], *, seed: int = 0) -> str:
    """Several games taken together."""
    (p_value, bits), alarms = together(audits, seed=seed), sum(a.p_value <= ALARM for a in audits)
    said = (
        f"Taken together, the {len(audits):,} games are {'unusual' if p_value <= ALARM else 'not unusual'} "
        f"for fair dice (p = {p_value:.2g}). Games unusual on their own: {alarms:,}, where chance gives "
        f"{ALARM * len(audits):.1f}."
    )
    if bits.max() >= CONVINCING:
        said += f" Their order points to {NAMES[str(bits.idxmax())]} ({bits.max():.1f} bits)."
    return said
