"""What a heading or a label says about the numbers that go with it."""

import re
from functools import lru_cache

from catan_kit.logs._rolls import Cell, is_roll

# "maybe" headings stand over totals in some tables, and over a counter or a count in others.
_ROLES = {
    "total": r"(dice|roll)?(totals?|sum|result|outcome)|summe|augenzahl|somme|suma|resultado",
    "maybe": r"(dice)?(roll(s|ed)?|numbers?|values?)|dice|wurf|tirada|lancer",
    "die": r"(die|dice|d|würfel|dado|dé)[12ab]|(first|second|red|yellow|white)(die|dice)",
    "count": r"counts?|freq(uency)?|times(rolled)?|tally|occurrences|observed|actual|hits|anzahl|veces",
    "player": r"player(name)?|name|who|roller|colou?r|seat|user|spieler|joueur|jugador",
    "game": r"(game|match)(id|no|name|number)?|partie|partida|spiel",
    "counter": r"(turn|round)(no|number)?|roll(no|number)|index|no|id|unnamed0|runde|turno",
    "date": r"date(time)?|day|time(stamp)?|datum|fecha",
    "other": r"ways|share|notes?|comments?",
}
# With one of these words anywhere in it, a heading is over something other than rolls.
_NOT_ROLLS = re.compile(
    r"(?i)%|\b(percent\w*|pct|expected|probability|odds|pips|cumulative|running|difference"
    r"|vps?|points|cards|resources)\b"
)
_SUMMARY = re.compile(
    r"(?i)(grand |sub)?(totals?|sum|mean|average|avg|median|mode|count|all( games)?|overall|summary"
    r"|st(andard |d)?\.? ?dev\w*|variance|most (common|rolled|frequent)|minimum|maximum|highest"
    r"|lowest|number of \w+|winner|summe|gesamt)( (of )?(rolls?|turns|number|total))?[:.]?"
)


@lru_cache(4096)
def role_of(heading: Cell) -> str:
    """One of the keys of `_ROLES`, or "" for a heading that we do not know.

    >>> role_of("Die 1"), role_of("Total (VP)"), role_of("Ann")
    ('die', 'other', '')
    """
    text = str(heading)[:40]
    if _NOT_ROLLS.search(text.replace("_", " ")):
        return "other"
    if re.fullmatch(r"(?i)roll ?#", text):
        return "counter"
    word = re.sub(r"[\W_]", "", re.sub(r"\(.*", "", text)).casefold()
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, word)), "")


def is_heading(row: tuple[Cell, ...], *, typed: bool) -> bool:
    """Whether the row is clearly the heading of a table of rolls."""
    if any(map(is_roll, row)):
        return False
    roles = [role_of(cell) for cell in row[:100] if cell != ""]
    # A typed title such as "Friday's rolls" has a known word, but among unknown ones.
    return bool({"total", "maybe", "die", "count"} & set(roles)) and (all(roles) or not typed)


@lru_cache(4096)
def is_summary(label: Cell) -> bool:
    """Whether a label, such as "Median", says that its numbers are worked out from others."""
    return bool(_SUMMARY.fullmatch(str(label)[:40]))
