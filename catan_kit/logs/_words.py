"""The words that we know: what a heading, a label or a sentence says about its numbers."""

import re
from collections.abc import Sequence
from functools import lru_cache

from catan_kit.logs._rolls import MOST_SEATS

_MOST_ROUNDS = 50  # in nearly any game

LETTER = r"[^\W\d_]"
WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DAY_AND_MONTH = rf"(?:{_MONTH} {_DAY}|{_DAY}[ -]{_MONTH})"
FULL_DATE = (
    r"(?:\d{4}[-/.:]\d\d?[-/.:]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[/.]\d\d?[/.]\d\d"
    rf"|{_DAY_AND_MONTH},?[ -]\d{{4}})"
)
DATE = rf"(?:{WEEKDAY},? )?(?:{FULL_DATE}|{_DAY_AND_MONTH}|(?![1-6]/[1-6]\b)\d\d?/\d\d?)"
GAME = r"(?:game|match|partie|partida|spiel)"

# A "roll" heading stands over totals in most tables, but over a counter or a count in some.
_ROLES = {
    "total": r"(dice|roll)?(totals?|sum|result|outcome)|summe|augen(zahl)?|somme|suma|resultado",
    "roll": r"(dice|number)?(roll(s|ed)?|numbers?|values?)|dice|wurf|worp|tirada|lancer",
    "die": r"(die|dice|d|würfel|dado|dé)[12ab]|(first|second|red|yellow|white)(die|dice)",
    "count": r"count(s|of\w+)?|freq(uency)?|times(rolled)?|tally|occurrences|observed|actual|hits"
    r"|anzahl|aantal|veces",
    "player": r"player(name)?|name|who\w*|roller|rolledby|colou?r|seat|user|spieler|joueur|jugador",
    "game": rf"({GAME}|session)(id|no|name|number)?",
    "turn": r"turn(no|number)?|roll(no|number)|index|no|nr|unnamed0|turno|zug",
    "round": r"round(no|number)?|rd|runde|ronde|ronda",
    "date": r"date(time)?|day|time(stamp)?|datum|fecha|zeit",
}
_THINGS = (
    r"players|points?|pts|vps?|cards?|resources?|knights?|roads?|settlements?|cit(?:y|ies)"
    r"|brick|clay|lumber|wood|wool|sheep|grain|wheat|ore|stone"
)
# With one of these words in it, a heading or a sentence is about something other than the dice.
_OTHER_MATTERS = re.compile(
    rf"(?i)%|\b({_THINGS}|robb\w+|hex|tile|hand|scores?|punkte|army|ports?|harbou?rs?|discard\w*"
    r"|st(eal|ole)\w*|trad\w+|buil[dt]\w*|buys|bought|notes?|comments?|event|seat:|numbers:(?= .*none)"
    r"|p(er|ro)[cz]ent\w*|pct|share|expected|probability|odds|ways|pips|dots|cumulative|running"
    r"|difference|average|mean|median)(?!\w)"
)
_SUMMARY = re.compile(
    r"(?i)(grand |sub)?(totals?|sum|mean|average|avg|median|mode|count|all( games)?|overall|summary"
    r"|st(andard |d)?\.? ?dev\w*|variance|most (common|rolled|frequent)|minimum|maximum|highest"
    r"|lowest|number of \w+|winner|final|(final )?(scores?|points|vps?)|summe|gesamt|totaal)"
    r"( (of )?(rolls?|turns|number|total))?[:.]?"
)
_SEAT = re.compile(
    r"(?i)(player|seat|spieler|p) ?#?\d|red|blue|white|orange|green|brown|me|you|them|opp(onent)?"
)
_OCCASION = re.compile(
    rf"(?i).*\b({GAME}|night|session|{WEEKDAY}(?<=day))(\b|\d).*|{WEEKDAY}|{DATE}.*|.*\({WEEKDAY}\)"
)

_NUMBER = r"(?:\d\d?|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_EXPLAINED = re.compile(
    rf"(?i)\b(?:{DATE}|\d+(?:[:.]\d+)+|(?:{GAME}|catan|night|session|week|day|round|turn|player) #?\d+"
    rf"|{_NUMBER}[ -](?:{_THINGS}|player|rolls|games|turns|rounds|dice|minutes|seconds|[ap]m))\b"
)
_A_NUMBER = re.compile(rf"(?i)(?<![\w#]){_NUMBER}\b|dice_\d|[⚀-⚅]")
_ROLLING = re.compile(rf"(?i)\b(roll?(ed|s)?|thr[eo]ws?|dice)[\W_]+(an? )?{_NUMBER}\b")
_DOUBT = re.compile(
    r"(?i)\b(twice|x\d|\dx|re-?roll\w*|cocked|ignore\w*|mistake|void|miss(ed|ing)|forgot\w*)\b"
    r"|^(\.\.\.|…)$"
)


@lru_cache(4096)
def role_of(heading: str) -> str:
    """A key of `_ROLES`, "other" for what is not about the dice, or "" for an unknown heading.

    >>> role_of("Die 1"), role_of("Total (VP)"), role_of("Ann")
    ('die', 'other', '')
    """
    text = heading[:40]
    if is_about_something_else(text.replace("_", " ")):
        return "other"
    if re.fullmatch(r"(?i)(roll ?)?#", text):
        return "turn"
    word = re.sub(r"[\W_]", "", re.sub(r"\(.*", "", text)).casefold()
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, word)), "")


def is_about_something_else(text: str) -> bool:
    return bool(_OTHER_MATTERS.search(text))


@lru_cache(4096)
def is_summary(label: str) -> bool:
    """Whether a label, such as "Median", says that its numbers are worked out from others."""
    return bool(_SUMMARY.fullmatch(label[:40]))


@lru_cache(4096)
def may_report_a_roll(text: str) -> bool:
    """Whether a sentence has a number that its words do not explain.

    >>> may_report_a_roll("Bob got a 6"), may_report_a_roll("Bob moved the robber to the 6")
    (True, False)
    """
    if not _A_NUMBER.search(_EXPLAINED.sub(" ", text)):
        return False
    return bool(_ROLLING.search(text)) or not is_about_something_else(text)


@lru_cache(4096)
def casts_doubt(text: str) -> bool:
    """Whether a remark may say that a roll does not count, counts twice, or was not written down."""
    return bool(_DOUBT.search(text)) and not is_about_something_else(text)


def is_only_a_remark(text: str) -> bool:
    """Whether the words after a roll leave it as it is, and add no other."""
    return not may_report_a_roll(text) and not casts_doubt(text)


def is_a_size(text: str) -> bool:
    """Whether a line that begins with a number is a title, such as "4 players"."""
    return bool(re.match(r"(?i)\d+[ -](players?|points|rolls|games|turns)\b", text))


def is_an_occasion(name: str) -> bool:
    return bool(_OCCASION.fullmatch(name[:60]))


def players_or_games(names: Sequence[str], rolls: Sequence[int], by_round: bool = False) -> str:
    """What several series of rolls are: "players", "games", or "" if nothing tells.

    They are "even" if only their lengths speak: these are as short and as equal as players' are.
    """
    if names and all(map(is_an_occasion, names)):
        return "games"
    if names and (by_round or all(map(_SEAT.fullmatch, names))):
        return "players"
    spread = max(rolls) - min(rolls)
    if spread <= 1 and max(rolls) < _MOST_ROUNDS and len(rolls) <= MOST_SEATS:
        return "even"
    stems = {name.rstrip("0123456789") for name in names}  # as in Catan1, Catan2
    are_numbered = len(stems) == 1 < len(set(names)) and not re.match("(?i)page|part", names[0])
    return "games" if are_numbered or (spread > 2 and max(rolls) >= _MOST_ROUNDS) else ""
