"""What surrounds the rolls on a line: dates, times, line numbers, remarks and headings.

Every form of log takes these off here, so a line that one reader can clean, all of them can.
"""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

LONGEST = 300  # characters; a longer line is a list of totals or prose, and not a message

_LETTER = r"[^\W\d_]"
_WEEKDAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DAY_AND_MONTH = rf"(?:{_MONTH} {_DAY}|{_DAY}[ -]{_MONTH})"
_FULL_DATE = (
    r"(?:\d{4}[-/.:]\d\d?[-/.:]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[/.]\d\d?[/.]\d\d"
    rf"|{_DAY_AND_MONTH},?[ -]\d{{4}})"
)
_ANY_DATE = rf"(?:{_WEEKDAY},? )?(?:{_FULL_DATE}|{_DAY_AND_MONTH}|\d\d?/\d\d?)"
# "Jan 5" may be Jan's roll. It is a date only if something sets it apart from the rest of its line.
_CLEAR_DATE = rf"(?:{_WEEKDAY},? )?{_FULL_DATE}|{_ANY_DATE}(?=:|\]| - |,? \d\d?:\d\d)"
_TIME = (
    r"(?P<hour>\d\d?):\d\d(?::\d\d(?:[.:]\d+|,\d{3})?)?"
    r"(?: ?(?P<half>[ap])\.?m\b\.?)?(?:z\b|:?[+-]\d\d:?\d\d| utc)?"
)
_GAME = r"(?:game|match|partie|partida|spiel) ?[#_-]?\d+"
_THEN = r"[\])]?(?:\s*[:,;|>–—-]+\s*|\s+|$)"  # between one part of a line and the next

# The things that may begin a line, in any order.
_BULLET = re.compile(r"(?i)(?:[*>•–-]+|\[?(?:info|debug)\]?:?)\s+")
_DATE = re.compile(rf"(?i)[\[(]?({_CLEAR_DATE})(?:t(?=\d)|{_THEN})")
_CLOCK = re.compile(rf"(?i)[\[(]?{_TIME}{_THEN}")
_GAME_LABEL = re.compile(rf"(?i)({_GAME})\s*[:,|-]\s*")
_UNIT = (
    r"round|turn|runde|turno|#(?=\d)"
    r"|roll(?= ?#?\d+ ?[:.)] )"  # "Roll 3: 7", but not "Roll 3"
    r"|[rt](?=\d+:|\d+ (?!roll))"  # "R3: 7", but not a player called R2
)
_TURN = re.compile(rf"(?i)[\[(]?({_UNIT}) ?#?(\d{{1,9}})(?:\.(?!\d))?{_THEN}")
_LINE_NUMBER = re.compile(
    r"(?i)[\[(]?(\d{1,9})"
    r"(?:[.)\]] (?=\S)"  # "12. " begins any line
    rf"|(?:[.):,;|] ?| - | )(?=.*{_LETTER}.* roll))"  # "12 " or "12," only a message
)
_JSETTLERS = re.compile(r".*\bgame=([^|]*)\|(?:nickname=([^|]*)\|)?text=")

# A remark follows a number, and has a word in it. "(3+4)" and "[dice_3]" are dice.
_BRACKETED = re.compile(
    rf"(?<=[\d.!]) ?[(\[](?!dice_|a? ?\d and )(?=[^()\[\]]*{_LETTER})([^()\[\]]*)[)\]]"
)
_TRAILING = re.compile(
    rf"(?i)(?<=[\d.!])\s+(?:(?:#(?!\d)|//)(?P<comment>.*)"
    rf"|(?:--?>?|<-|[–—→])\s+(?P<aside>{_LETTER}.*)"
    rf"|(?:at |@ ?|- )?[\[(]?(?:{_FULL_DATE} )?{_TIME}[\])]?)$"
)
_ANOTHER_ROLL = re.compile(rf"(?i)^{_LETTER}+:? \d\d?\b(?! {_LETTER})|roll(ed|s):? (an? )?\d")

_HEADING = re.compile(
    rf"(?i)[#=*\s\[-]*(?:(?:{_ANY_DATE})[\s,:-]+)?"
    rf"({_GAME}|(?:new|next|first|second|third|fourth) game|game (?:one|two|three|four|five))\b(.*)"
)
_BESIDE_A_HEADING = re.compile(rf"(?i){_ANY_DATE}|{_TIME}|\(.*\)|\d+ (?:players|points|rolls)")
_ONLY_A_DATE = re.compile(rf"(?i)[#=*\s-]*({_ANY_DATE}|{_WEEKDAY}(?<=day))[:=*\s-]*")
GAME = re.compile(rf"(?i)[#=*\s-]{{0,9}}({_GAME})[:.=*\s-]{{0,9}}")


class Line(NamedTuple):
    """A line's own text, and what was taken off it."""

    text: str
    date: str = ""
    hour: int | None = None
    game: str = ""
    number: int | None = None  # of the line, turn or round
    unit: str = ""  # what `number` counts, if the line says
    remark: str = ""


def each_line(text: str) -> Iterator[str]:
    """The lines with their ends, one at a time, since a list of them all would be large."""
    return (line[0] for line in re.finditer(r".*\n|.+", text))


@lru_cache(4096)
def clean(written: str) -> Line:
    """Take off whatever is not the line's own text.

    >>> clean("[2024-01-05 19:00] 12. Ann rolled 7 (robber)")
    Line(text='Ann rolled 7', date='2024-01-05', hour=19, game='', number=12, unit='', remark='robber')
    """
    line = Line(" ".join(written.split()))
    if len(line.text) < LONGEST and (logged := _JSETTLERS.match(line.text)):
        speaker = "" if logged[2] in (None, "Server") else f"{logged[2]}: "
        line = Line(speaker + line.text[logged.end() :], game=logged[1])
    for _ in range(6):  # more parts than any line begins with
        if (shorter := _without_lead(line)) is None:
            break
        line = shorter
    text, remark = without_remark(line.text)
    return line._replace(text=text, remark=remark) if text != line.text else line


def _without_lead(line: Line) -> Line | None:
    """The line without the first thing that begins it, or None if nothing does."""
    text = line.text
    start = text[:LONGEST]
    if found := _BULLET.match(start):
        return line._replace(text=text[found.end() :])
    if found := _DATE.match(start):
        return line._replace(text=text[found.end() :], date=found[1])
    # With nothing else on its line, 7:10 is a total and its count.
    if (found := _CLOCK.match(start)) and (line.date or not re.fullmatch(r"\d+:\d+", text)):
        return line._replace(text=text[found.end() :], hour=_hour(found))
    if found := _GAME_LABEL.match(start):
        return line._replace(text=text[found.end() :], game=found[1])
    if found := _TURN.match(start):
        unit = {"r": "round", "t": "turn"}.get(found[1].lower(), found[1])
        return line._replace(text=text[found.end() :], number=int(found[2]), unit=unit)
    if line.number is None and (found := _LINE_NUMBER.match(start)):
        return line._replace(text=text[found.end() :], number=int(found[1]))
    return None


def _hour(time: re.Match[str]) -> int:
    hour = int(time["hour"])
    if not time["half"]:
        return hour
    return hour % 12 + (12 if time["half"].lower() == "p" else 0)


def without_remark(text: str) -> tuple[str, str]:
    """The text, and the remarks that were in it.

    >>> without_remark("7 - stole 1 wool"), without_remark("Ann 7 - Bob 8")
    (('7', 'stole 1 wool'), ('Ann 7 - Bob 8', ''))
    """
    remarks = _BRACKETED.findall(text)
    if remarks:
        text = _BRACKETED.sub("", text)
    end = _TRAILING.search(text, max(0, len(text) - LONGEST))
    if end and not _ANOTHER_ROLL.search(end["aside"] or ""):
        remarks.append((end["comment"] or end["aside"] or "").strip())
        text = text[: end.start()]
    return text, "; ".join(filter(None, remarks))


def game_heading(text: str) -> str | None:
    """The name of the game, if the line does nothing but begin one.

    >>> game_heading("Game 2 - Jan 5"), game_heading("Game 2: 7 4 8")
    ('Game 2', None)
    """
    found = _HEADING.fullmatch(text.strip()) if len(text) < LONGEST else None
    if not found or re.search(r"\b\d\d?\b|dice_", _BESIDE_A_HEADING.sub("", found[2])):
        return None
    return found[1]


def only_a_date(text: str) -> str | None:
    """The date or weekday, if the line has nothing else. The caller must rule out "Jan 5" as a roll."""
    found = _ONLY_A_DATE.fullmatch(text.strip()) if len(text) < LONGEST else None
    return found[1] if found else None


class Evenings:
    """Follows the dates down a log. An evening keeps its date when play goes past midnight."""

    def __init__(self) -> None:
        self.evening = ""
        self._last = Line("")

    def of(self, line: Line) -> str:
        if line.date:
            hours = self._last.hour, line.hour
            past_midnight = hours[0] in (22, 23) and hours[1] in (0, 1)
            if line.date != self._last.date and not past_midnight:
                self.evening = line.date
            self._last = line
        return self.evening


class GameNames:
    """Keeps games apart when a log gives two of them the same name."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()
        self._games = 0

    def new(self, name: str = "") -> str:
        """A name for the next game: this one, or its number if it has none."""
        self._games += 1
        name = name or str(self._games)
        self._used[name] += 1
        return name if self._used[name] == 1 else f"{name} ({self._used[name]})"


def starts_again(before: object, now: object) -> bool:
    """Whether a count of turns has gone back to its start. A count of seats never gets this high."""
    return isinstance(before, int) and before > 9 and now in (0, 1)
