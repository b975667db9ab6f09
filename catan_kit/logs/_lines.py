"""What surrounds the rolls on a line: dates, times, line numbers, remarks and headings.

Every form of log takes these off here, so a line that one reader can clean, all of them can.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from catan_kit.logs._rolls import UNKNOWN
from catan_kit.logs._words import (
    DATE,
    FULL_DATE,
    GAME,
    LETTER,
    WEEKDAY,
    is_only_a_remark,
    may_report_a_roll,
)

LONGEST = 300  # characters; a longer line is a list of totals or prose, and not a message

_TIME = (
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.:]\d+|,\d{3})?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?(?:z\b|:?[+-]\d\d:?\d\d| utc)?"
)
_THEN = r"[\])]?(?:\s*[:,;|>–—-]+\s*|\s+|$)"  # between one part of a line and the next

# The things that may begin a line, in any order.
_BULLET = re.compile(r"(?i)(?:[*>•=–-]+|\[?(?:info|debug)\]?:?|(?:server|system):)\s+")
# "Jan 5" may be Jan's roll. It is a date only if something sets it apart from the rest of its line.
_DATE = re.compile(
    rf"(?i)[\[(]?((?:{WEEKDAY},? )?{FULL_DATE}|(?:{DATE}|\d/\d)(?=:|\]| - |,? \d\d?:\d\d))"
    rf"(?:t(?=\d)|{_THEN})"
)
_CLOCK = re.compile(rf"(?i)[\[(]?{_TIME}{_THEN}")
_GAME = re.compile(rf"(?i)({GAME} ?[#_-]?\d+)\s*[:,|-]\s*")
_UNIT = (
    r"round|turn|runde|turno|#(?=\d)"
    r"|roll(?= ?#?\d+ ?[:.)] )"  # "Roll 3: 7", but not "Roll 3"
    r"|[rt](?=\d+(?::|$| (?!roll)))"  # "R3: 7", but not a player called R2
)
_TURN = re.compile(rf"(?i)[\[(]?({_UNIT}) ?#?(\d{{1,9}})(?:\.(?!\d))?{_THEN}")
_LINE_NUMBER = re.compile(
    r"(?i)(?:[\[(] ?)?(\d{1,9})"
    r"(?:[.):\]] (?=\S)"  # "12. " begins any line
    rf"|(?:[.):,;|] ?| - | )(?=.*{LETTER}.* roll))"  # "12 " or "12," only a message
)
_JSETTLERS = re.compile(r".*\bgame=([^|]*)\|(?:nickname=([^|]*)\|)?text=")

# A remark follows a number, and has a word in it. "(3+4)" and "[dice_3]" are dice.
_REMARK = re.compile(
    rf"(?i)(?<=[\d.!])(?: ?[(\[](?=[^()\[\]]*(?:{LETTER}|%))([^()\[\]]*)[)\]]"
    rf"| (?:#(?!\d)|//|(?:--?>?|<-|[–—→])(?= {LETTER}))(.{{0,{LONGEST}}})$)"
)
_ROBBER = re.compile(r"(?i)(?<=\b7)(r| robber( (on|to) \d\d?)?)\b")
_TIME_AT_THE_END = re.compile(
    rf"(?i)(?<=[\d.!)]) (?:at |@ ?|- )?[\[(]?(?:(?P<date>{FULL_DATE}) )?{_TIME}[\])]?$"
)

_HEADING = re.compile(
    rf"(?i)[#=*\s\[-]*(?:(?:{DATE})[\s,:-]+)?({GAME} ?[#_-]?\d+|game (?:one|two|three|four|five)"
    r"|(?:new|next|first|second|third|fourth) game|rematch)\b(.*)"
)
_ONLY_A_DATE = re.compile(rf"(?i)[#=*\s-]*({DATE}|{WEEKDAY}(?<=day))[:=*\s-]*")


class Line(NamedTuple):
    """A line's own text, and what was taken off it."""

    text: str
    date: str = ""
    clock: int = UNKNOWN  # seconds since midnight
    game: str = ""
    number: int = UNKNOWN  # of the line, turn or round
    unit: str = ""  # what `number` counts, if the line says


def each_line(text: str) -> Iterator[str]:
    """The lines with their ends, one at a time, since a list of them all would be large."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


@lru_cache(4096)
def clean(written: str) -> Line:
    """Take off what begins a line, and a time that ends it.

    >>> clean("[2024-01-05 00:01] 12. Ann rolled 7")
    Line(text='Ann rolled 7', date='2024-01-05', clock=60, game='', number=12, unit='')
    """
    line = Line(" ".join(written.split()))
    if len(line.text) < LONGEST and (logged := _JSETTLERS.match(line.text)):
        speaker = f"{logged[2]}: " if logged[2] else ""
        line = Line(speaker + line.text[logged.end() :], game=logged[1])
    for _ in range(6):  # more parts than any line begins with
        if (shorter := _without_lead(line)) is None:
            break
        line = shorter
    if ":" in line.text[-20:] and (time := _TIME_AT_THE_END.search(line.text[:LONGEST])):
        date = time["date"] or line.date
        line = line._replace(text=line.text[: time.start()], date=date, clock=_seconds(time))
    return line


def _without_lead(line: Line) -> Line | None:
    """The line without the first thing that begins it, or None if nothing does."""
    text = line.text
    start = text[:LONGEST]
    if found := _BULLET.match(start):
        return line._replace(text=text[found.end() :])
    if found := _DATE.match(start):
        return line._replace(text=text[found.end() :], date=found[1])
    if found := _CLOCK.match(start):
        return line._replace(text=text[found.end() :], clock=_seconds(found))
    if found := _GAME.match(start):
        return line._replace(text=text[found.end() :], game=found[1])
    if found := _TURN.match(start):
        unit = {"r": "round", "t": "turn"}.get(found[1].lower(), found[1])
        return line._replace(text=text[found.end() :], number=int(found[2]), unit=unit)
    if line.number == UNKNOWN and (found := _LINE_NUMBER.match(start)):
        return line._replace(text=text[found.end() :], number=int(found[1]))
    return None


def _seconds(time: re.Match[str]) -> int:
    hour = int(time["hour"])
    if time["half"]:
        hour = hour % 12 + (12 if time["half"].lower() == "p" else 0)
    return 3600 * hour + 60 * int(time["minute"]) + int(time["second"] or 0)


def is_a_label(cell: str) -> bool:
    """Whether a cell says only when a roll was made: "Turn 3", a time or a date."""
    return bool(cell) and not clean(cell[:99]).text


def without_remarks(text: str) -> str:
    """The text without its remarks. One that may hold a roll, or take one back, stays.

    >>> without_remarks("7 - stole 1 wool"), without_remarks("7 (or was it 8?)")
    ('7', '7 (or was it 8?)')
    """
    text = _ROBBER.sub("", text)
    return _REMARK.sub(lambda at: "" if is_only_a_remark(at[1] or at[2] or "") else at[0], text)


def game_heading(text: str) -> str | None:
    """The name of the game, if the line does nothing but begin one.

    >>> game_heading("Game 2 - Jan 5"), game_heading("March 12"), game_heading("Game 2: 7 4 8")
    ('Game 2', 'March 12', None)
    """
    if len(text) >= LONGEST:
        return None
    if date := _ONLY_A_DATE.fullmatch(text.strip()):
        return date[1]
    found = _HEADING.fullmatch(text.strip())
    if not found or re.match(r"\W*\d\d?\W+\d\d?\W+\d\d?\W+\d", found[2]):
        return None
    return None if may_report_a_roll(found[2]) else found[1]
