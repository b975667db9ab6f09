"""An audit in a player's words, for `catan audit` and for the notebook alike."""

import math
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from catan_kit import logs
from catan_kit.essay.words import listing, once_in, plural
from catan_lib import dice, income
from catan_lib.dice.auditing.calibration import calibration_games
from catan_lib.dice.auditing.suspects import CONVINCING
from catan_lib.dice.auditing.verdicts import together

__all__ = [
    "against_fair",
    "games_in",
    "games_of",
    "luck",
    "overall",
    "parts",
    "what_was_read",
    "which_dice",
]

ALARM = 0.05
FIRST_ROLLS = 10  # shown, so that a reader can hold them against their file
NAMES = {
    "balanced": "Colonist's balanced dice",
    "older balanced": "Colonist's older balanced dice",
    "deck": "a deck of 36 dealt to its end",
    "short deck": "a deck reshuffled after 24 cards",
}
_NO_COINCIDENCE = 20  # rolls; two games never have this many in common
_LISTED = 8  # the most names or notes in one sentence


def games_in(paths: Iterable[str | Path]) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """Every game in these logs by name, and the warnings about them. A copy counts once."""
    return games_of([logs.examine(path) for path in paths])


def games_of(readings: Iterable[logs.Reading]) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """As `games_in`, for logs that `logs.examine` has read."""
    games: dict[str, pd.DataFrame] = {}
    warnings = []
    in_earlier_files: dict[bytes, str] = {}
    for reading in readings:
        warnings += [f"{reading.file}: {warning}" for warning in reading.warnings]
        has_several = reading.rolls.game.nunique() > 1
        in_this_file = {}
        for game, rows in reading.rolls.groupby("game", sort=False):
            name = f"{reading.file}, {game}" if has_several else reading.file
            if name in games:
                name = f"{name} ({len(games) + 1})"
            totals = rows.total.to_numpy().tobytes()
            if totals in in_earlier_files and len(rows) >= _NO_COINCIDENCE:
                warnings.append(
                    f"{name} has the same rolls as {in_earlier_files[totals]}. It is left out, so "
                    "that they do not count twice"
                )
                continue
            games[name] = rows
            in_this_file[totals] = name
        in_earlier_files |= in_this_file
    return games, warnings


def what_was_read(reading: logs.Reading) -> str:
    """How a log was read, in sentences that a reader can hold against their file.

    >>> from catan_kit.essay import data_file
    >>> what_was_read(logs.examine(data_file("games/ranked-1v1.csv")))[:73]
    'Read ranked-1v1.csv as a row for each roll: 72 rolls, 1 game, 2 players ('
    """
    rolls = reading.rolls
    names = rolls.player.dropna().unique().tolist()
    players = f"{plural(len(names), 'player')} ({_some(names)})" if names else "no players named"
    sheets = (
        f" on the {'sheet' if len(reading.sheets) == 1 else 'sheets'} {_quoted(reading.sheets)}"
    )
    said = [
        f"Read {reading.file} as {reading.form}{sheets if reading.sheets else ''}: "
        f"{plural(len(rolls), 'roll')}, {plural(rolls.game.nunique(), 'game')}, {players}."
    ]
    for what, columns in reading.columns.items():
        said.append(f"The {what} come from {_quoted(columns)}.")

    first_game = rolls[rolls.game == rolls.game.iloc[0]]
    if first_game.roll.isna().any():
        counts = " ".join(map(str, dice.tally(first_game.total.to_numpy())))
        said.append(f"The first tally's counts for 2 to 12 are {counts}.")
    else:
        said.append(f"The first rolls are {' '.join(map(str, first_game.total[:FIRST_ROLLS]))}.")
    said.append(f"Left out: {_some(reading.left_out, '; ') or 'nothing'}.")
    return " ".join(said)


def _some(things: list[str], between: str = ", ") -> str:
    more = [f"and {len(things) - _LISTED:,} more"] if len(things) > _LISTED else []
    return between.join([thing[:100] for thing in things[:_LISTED]] + more)


def _quoted(names: list[str]) -> str:
    return _some([f"“{name[:60]}”" for name in names])


def _how_often(audit: dice.Audit, chance: float) -> str:
    tried = calibration_games(audit.rolls)
    if chance <= 3 / tried:
        return f"at most 1 game in {tried // 3:,}"
    return once_in(chance if chance > 0.1 else 1 / _two_digits(1 / chance))


def _two_digits(number: float) -> float:
    return float(f"{number:.2g}")


def against_fair(audit: dice.Audit) -> str:
    """How unusual the game is for fair dice, in a few sentences.

    >>> against_fair(dice.audit([8] * 20))[:35]
    'This game is unusual for fair dice,'
    """
    rarest = audit.parts.alone.idxmin()
    margin = max(1.96 * audit.stderr, 1e-4)
    often = (
        f"Fair dice give something at least this striking in {_how_often(audit, audit.p_value)} "
        f"(p = {audit.p_value:.2g} ± {margin:.1g})."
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
    """A row for each thing that players notice, and how often fair dice do that or anything as odd.

    >>> parts(dice.audit([8] * 20)).seen["streak"]
    '8 came 20× running'
    """
    often = audit.parts[["alone", "allowing for all"]].map(lambda p: _how_often(audit, p))
    often.columns = pd.Index(["fair dice do this in", "or anything as odd in"])
    return audit.parts[["seen"]].join(often)


def _odds(bits: float) -> str:
    return f"{_two_digits(2**bits):,.10g} to 1" if bits < 40 else "over a trillion to 1"


def which_dice(audit: dice.Audit) -> str:
    """Which dice made the game, in a few sentences.

    >>> which_dice(dice.audit([6, 8]))[:38]
    'The order of the rolls cannot yet tell'
    """
    if audit.bits.empty:
        return "This is a tally. Streaks, droughts, sevens and the kind of dice need the rolls in order."
    best, bits = str(audit.bits.idxmax()), audit.bits.max()
    if bits >= CONVINCING:
        return (
            f"The order of the rolls shows some kind of balanced dice: {_odds(bits)} over fair ones "
            f"({bits:.1f} bits). {_best_fit(audit, best)} Balancing is not in itself rigging, and "
            "this test looks for no other tampering."
        )
    for kind, faults in audit.excuses.items():
        if faults:
            return (
                f"As written, roll {audit.ruled_out[kind]} rules out {NAMES[kind]}. But that is no "
                f"proof of fair dice: {listing(faults, 'or')} would explain it. Check the log."
            )
    if bits > -CONVINCING:
        return f"The order of the rolls cannot yet tell fair dice from {NAMES[best]} ({bits:+.1f} bits)."
    said = "The order of the rolls fits fair dice better than any balanced kind."
    if at := audit.ruled_out.get("balanced"):
        tables = " for two, three or four players" if audit.bits_by_players else ""
        said += (
            f" Roll {at} rules out {NAMES['balanced']}{tables}, and no one slip or late start "
            "explains it."
        )
    return said


def _best_fit(audit: dice.Audit, best: str) -> str:
    lead = audit.bits[best] - audit.bits.drop(best).max()
    over = f"{_odds(lead)} over the next" if math.isfinite(lead) else "with the others ruled out"
    if not audit.bits_by_players:
        return f"If {audit.players} players took turns, the best fit is {NAMES[best]}, {over}."
    likeliest = f", most likely with {audit.players} players" if best == "balanced" else ""
    return f"Allowing for two to four players, the best fit is {NAMES[best]}{likeliest}, {over}."


def luck(audit: dice.Audit, production: income.Production) -> str:
    """How many cards a production collected on these rolls, and how lucky that was.

    >>> luck(dice.audit([6, 6, 7]), "ore 6")[:42]
    'With ore 6 all game, you collected 2 cards'
    """
    found = income.luck(production, audit.totals)
    percentile = min(99, max(1, round(found.percentile)))
    said = (
        f"With {income.text(production) or 'no production'} all game, you collected "
        f"{plural(found.cards, 'card')} where fair dice give {found.expected:.1f} on average. That is "
        f"percentile {percentile}, where 50 is ordinary and low is unlucky."
    )
    if audit.bits.max() >= CONVINCING:
        said += " Balanced dice vary less, so with them the same gap from the average means more."
    return said


def overall(audits: list[dice.Audit], *, seed: int = 0) -> str:
    """The verdict on several games taken together.

    >>> overall([dice.audit([8] * 10), dice.audit([6] * 10)])[:53]
    'Taken together, the 2 games are unusual for fair dice'
    """
    p_value, bits = together(audits, seed=seed)
    alarms = sum(audit.p_value <= ALARM for audit in audits)
    finding = "unusual" if p_value <= ALARM else "not unusual"
    said = (
        f"Taken together, the {len(audits):,} games are {finding} for fair dice (p = {p_value:.2g}). "
        f"Games unusual on their own: {alarms:,}, where chance gives {ALARM * len(audits):.1f}."
    )
    if bits.max() >= CONVINCING:
        said += f" Their order points to {NAMES[str(bits.idxmax())]} ({bits.max():.1f} bits)."
    return said
