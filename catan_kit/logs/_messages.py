"""Logs that are a message a line, as trackers, JSettlers and catanlog write them."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from catan_kit.logs import _lines
from catan_kit.logs._lines import LONGEST, Line
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import LAYOUTS
from catan_kit.logs._rolls import Cell, Roll
from catan_lib.checks import quoted

_VERB = re.compile(r"(?i)(?:(.+) roll(?:ed|s)|rolled)\b ?:? ?(.*)")
_WHOSE_TURN = re.compile(
    r"(?i)it(?:['\u2019]s| is) (?:(.+?)['\u2019]s?|your) turn\b[^.]*\.? ?(?:\* )?"
)
_WON = re.compile(r"(?i)[^:]{1,99} (won the game|has won the game[^:]{0,40}|wins)[.! ]*")
_SECOND_ROLL = re.compile(r"(?i) roll(ed|s):? (an? |dice_)?\d+\W ")

_FACE = r"(?:an? |\[?dice_)?(\d{1,3})\]?"
_PAIR = rf"{_FACE}(?: and | ?[+,&] ?| |(?=\[?dice_)){_FACE}"
_DICE_FIRST = re.compile(
    rf"(?i){_PAIR}(?:(?: ?[=(] ?|,? for (?:an? |a total of )?)(\d{{1,3}})\)?)?"
)
_TOTAL_FIRST = re.compile(rf"(?i)(?:an? )?(\d{{1,3}})(?: ?[(=] ?{_PAIR}\)?)?")
# The sentence may go on, if any number in the rest of it counts something: ", and got 2 wool".
_REST_OF_SENTENCE = re.compile(
    r"(?i)[.!]*|(?: ?[.,;:!]+ ?| (?=(?:and|so|but|robber)\b))(?!.*\d\b(?! [a-z]))[^\W\d].*"
)


class Said(NamedTuple):
    """A message in which somebody rolled."""

    speaker: str  # of a line that begins "name:", as chat does
    player: str
    rest: str  # the words after "rolled"


@lru_cache(4096)
def parse(text: str) -> Said | None:
    """Who rolled what, from a cleaned line.

    >>> parse("Ann rolled a 7"), parse("Bob: I rolled 8")
    (Said(speaker='', player='Ann', rest='a 7'), Said(speaker='Bob', player='Bob', rest='8'))
    """
    if len(text) >= LONGEST or "roll" not in text.lower():
        return None
    turn = _WHOSE_TURN.match(text)
    found = _VERB.fullmatch(text[turn.end() :] if turn else text)
    if not found:
        return None
    *speakers, player = re.split(r":(?: |$)", found[1] or "")
    speaker = speakers[-1] if speakers else ""
    if speaker and player in ("", "I"):
        player = speaker
    return Said(speaker, player, found[2])


@lru_cache(4096)
def _numbers(words: str) -> tuple[Cell, tuple[Cell, ...]] | None:
    """The total and the dice in the words after "rolled". Either may be empty."""
    found = _DICE_FIRST.match(words)
    if found and _REST_OF_SENTENCE.fullmatch(words, found.end()):
        return int(found[3]) if found[3] else "", (int(found[1]), int(found[2]))
    found = _TOTAL_FIRST.match(words)
    if found and _REST_OF_SENTENCE.fullmatch(words, found.end()):
        return int(found[1]), (int(found[2]), int(found[3])) if found[2] else ()
    return None


def clean(written: str) -> Line:
    """As `_lines.clean`, and without what a spreadsheet puts around a message in a cell."""
    line = _lines.clean(written.strip().strip('",;'))
    return line._replace(text=line.text[1:]) if line.text.startswith('"') else line


class _Voices(NamedTuple):
    """Who reports the rolls in this log, and so which messages are only talk."""

    players: set[str]
    have_speakers: bool  # every roll begins "name:", so that is no sign of chat


def _voices(lines: Iterable[tuple[int, str]]) -> _Voices:
    rollers: dict[tuple[bool, bool], set[str]] = {}
    for _, written in lines:
        said = parse(clean(written).text) if "roll" in written.lower() else None
        if said and (numbers := _numbers(said.rest)):
            rollers.setdefault((bool(said.speaker), not numbers[1]), set()).add(said.player)
    # The game's own messages have no speaker. Where they give both dice, a bare total is talk.
    has_speaker, _ = kind = min(rollers, default=(False, False))
    return _Voices(rollers.get(kind, set()), has_speaker)


class _Games:
    """Follows a log from one game to the next."""

    def __init__(self) -> None:
        self._names, self._evenings = _lines.GameNames(), _lines.Evenings()
        self._name = ""  # of the game under way; "" between games
        self._announced = ""
        self._label = ""
        self._number: int | None = None

    def end(self, next_name: str = "") -> None:
        self._name, self._announced = "", next_name or self._announced

    def see(self, line: Line) -> None:
        if line.number is not None:
            if _lines.starts_again(self._number, line.number):
                self.end()
            self._number = line.number

    def of_roll(self, line: Line) -> str:
        label = line.game or self._evenings.of(line)
        if not self._name or label != self._label:
            is_first_date = not line.game and not self._label
            self._name = self._names.new(self._announced or ("" if is_first_date else label))
            self._announced, self._label = "", label
        return self._name


def rolls(lines: Callable[[], Iterable[tuple[int, str]]], notes: Notes) -> Iterator[Roll]:
    """The rolls in numbered lines. They are gone through twice: first, to learn who the players are."""
    players, have_speakers = _voices(lines())
    games = _Games()
    whose_turn = ""
    chat, slips, remarks = [], [], []
    others = 0
    for place, written in lines():
        line = clean(written)
        games.see(line)
        if turn := _WHOSE_TURN.match(line.text[:LONGEST]):
            whose_turn = turn[1] or "You"
        said = parse(line.text)
        if said and said.speaker and not have_speakers:
            said = None  # chat
        numbers = _roll_in(said, place, players) if said else None
        if said and numbers and said.player in players:
            yield Roll(place, *numbers, games.of_roll(line), said.player or whose_turn)
            if line.remark:
                remarks.append(place)
        elif numbers:
            chat.append(place)
        elif name := _lines.game_heading(written) or _date_heading(written, players):
            games.end(name)
        elif _WON.fullmatch(line.text):
            games.end()
        elif line.text.count("dice_") > 1 and len(line.text) >= LONGEST:
            raise ValueError(f"line {place} runs messages together; put each on its own line")
        elif players and _nearly_a_roll(line.text[:LONGEST], players):
            slips.append(place)
        elif line.text:
            others += 1

    if players:
        notes.read_as(LAYOUTS["messages"])
        notes.leave_out_lines(remarks, "remarks")
        if others:
            notes.leave_out(f"lines that report no roll ({others:,})")
        notes.warn_of(chat, "taken for chat, and not a roll")
        notes.warn_of(slips, "not counted; if this is a roll, write it as “Name rolled 7”")


def _roll_in(said: Said, place: int, players: set[str]) -> tuple[Cell, tuple[Cell, ...]] | None:
    """The total and dice, or None for talk. A player's roll that cannot be read is an error."""
    if _SECOND_ROLL.search(said.player):
        raise ValueError(f"line {place} holds two rolls; put each on its own line")
    if numbers := _numbers(said.rest):
        return numbers
    if said.player and not said.rest.strip(" .") and (said.player in players or not players):
        raise ValueError(
            f"line {place}: {quoted(said.player)} rolled, but the dice are missing. Colonist's dice "
            "are pictures, which copying loses; use the game's replay JSON instead"
        )
    if said.player in players and re.search(r"\d", said.rest):
        raise ValueError(f"line {place}: cannot tell the dice from {quoted(said.rest)}")
    return None


def _date_heading(written: str, players: set[str]) -> str | None:
    date = _lines.only_a_date(written)
    return date if date and date.split()[0] not in players else None


def _nearly_a_roll(text: str, players: set[str]) -> bool:
    """Dice after a player's name, after nothing, or after a word that is nearly "rolled"."""
    parts = re.fullmatch(r"(?i)([^:]*?):? ?((?:\ban? |\[?dice_)?\d.*)", text)
    if not parts or not _numbers(parts[2]):
        return False
    if not parts[1] or parts[1] in players or parts[1].title() in players:
        return True
    verb = parts[1].lower().split()[-1:]
    return bool(verb and get_close_matches(verb[0], ("rolled", "rolls", "threw", "throws"), 1, 0.7))
