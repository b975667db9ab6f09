"""Logs that are a message a line. Each line is a roll, is clearly something else, or is refused."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from catan_kit.logs import _lines, _words
from catan_kit.logs._lines import LONGEST, Line
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import LAYOUTS
from catan_kit.logs._rolls import MOST_SEATS, UNKNOWN, Cell, NewGame, Roll, same_player
from catan_kit.logs._words import LETTER
from catan_lib.checks import quoted

_TOP = 2000  # the lines that show who is playing
_PICTURES = {ord("⚀") + face: f" dice_{face + 1}" for face in range(6)}

_VERB = re.compile(
    r"(?i)(?:(.+?)(?:['\u2019]s)? )??(roll(?:ed|s)?|threw|throws)\b(?! roll) ?:? ?(.*)"
)
_NAME = rf"(?i:player \d|(?!(?:or|to|of|on|for|not|at)\b){LETTER}[\w#'.]*(?:[ -]{LETTER}[\w#'.]*){{0,3}})"
_NAME_FIRST = re.compile(rf"({_NAME})(?: ?[:=–-] ?| )(?!\d+,? \d)(\d.*)")
_NAME_LAST = re.compile(rf"([\d+=]+) (?:\(({_NAME})\)|(?:- )?((?=[A-Z]){_NAME}))")
_SPEAKER = re.compile(r"([^:]{1,40}):(?: |$)(.*)")
_BETWEEN_ROLLS = re.compile(rf"(?<=[\d)])(?: ?[,;.|/-])? (?:and |then )?(?={LETTER})")

_FACE = r"(?:an? |\[?(?:dice|die)[_ ]?)?(\d{1,3})\]?"
_PAIR = rf"\(?{_FACE}(?: and | ?[-+,&/] ?| |(?=\[?dice_)){_FACE}\)?"
_DICE_FIRST = re.compile(
    rf"(?i){_PAIR}(?:(?: ?[=(] ?|,? (?:for (?:an? |a total of )?|\(?total:? ))(\d{{1,3}})\)?)?"
)
_TOTAL_FIRST = re.compile(rf"(?i)(?:an? )?(\d{{1,3}})(?:(?: ?= ?| ?(?=\()){_PAIR})?")
_SENTENCE_GOES_ON = re.compile(r"(?i)$| ?[^\w\s](?!\d)| (and|so|but|again|robber)\b")

_WHOSE_TURN = re.compile(
    r"(?i)(?:it(?:['\u2019]s| is) )?(?:([^:]+?)['\u2019]s?|your) turn\b[^.:]*[.:]? ?(?:\* )?"
)
_GAME_ENDS = re.compile(
    r"(?i)([^:]{1,40} (wins|won)( (the game|with|at|\d)[^:]{0,40})?|winner:.*|game over"
    r"|(final )?(scores?|points|results?|standings))\W*"
)
_ROLL_OFF = re.compile(r"(?i)[^:\d]*roll(ing|s|ed)?([ -]off| (for|to see) .*(first|order|start)).*")
_GAME_BEGINS = re.compile(
    r"(?i)\W*((the )?game (starts|started|begins)|start( of)?( the)?( game)?"
    r"|[^:]{1,40} (goes first|starts))\W*"
)


class Said(NamedTuple):
    """A roll, as a message gives it."""

    player: str
    total: Cell
    dice: tuple[Cell, ...]
    speaker: str = ""  # of a line that begins "name:", as chat does
    has_verb: bool = True


@lru_cache(4096)
def _rolls_in(text: str) -> tuple[Said, ...]:
    """The rolls in a cleaned line, if all of it is understood.

    >>> [(said.player, said.total) for said in _rolls_in("Ann rolled a 7, Bob 8")]
    [('Ann', 7), ('Bob', 8)]
    """
    if len(text) >= 100 * LONGEST or not re.search(r"\d", text):
        return ()
    if said := _roll_in(text):
        return (said,)
    pieces = [_roll_in(piece) for piece in _BETWEEN_ROLLS.split(text)]
    return tuple(filter(None, pieces)) if all(pieces) else ()


def _roll_in(text: str) -> Said | None:
    if len(text) >= LONGEST:
        return None
    if found := _VERB.fullmatch(text):
        spoken = _SPEAKER.fullmatch(found[1] or "")
        speaker, player = spoken.groups() if spoken else ("", found[1] or "")
        if not player:
            speaker, player = "", speaker  # "Bob: rolled 8"
        player = re.sub(r" (play(ed|s)|used|built|then|just|has)\b.*", "", player)
        numbers = _numbers(found[3])
        if not numbers or re.search(r"[,;|]", player):
            return None
        return Said(speaker if speaker and player == "I" else player, *numbers, speaker)
    if found := _NAME_FIRST.fullmatch(text):
        player, numbers = found[1], _numbers(found[2])
    elif found := _NAME_LAST.fullmatch(text):
        player, numbers = found[2] or found[3], _numbers(found[1])
    else:
        return None
    if not numbers or _words.role_of(player) not in ("", "roll", "total"):
        return None
    return Said(player, *numbers, speaker=player if f"{player}:" in text else "", has_verb=False)


def _numbers(words: str) -> tuple[Cell, tuple[Cell, ...]] | None:
    """The total and the dice that the words begin with, if the rest is only a remark."""
    if (found := _DICE_FIRST.match(words)) and _is_a_remark(words[found.end() :]):
        return int(found[3]) if found[3] else "", (int(found[1]), int(found[2]))
    if (found := _TOTAL_FIRST.match(words)) and _is_a_remark(words[found.end() :]):
        return int(found[1]), (int(found[2]), int(found[3])) if found[2] else ()
    return None


def _is_a_remark(rest: str) -> bool:
    return bool(_SENTENCE_GOES_ON.match(rest)) and _words.is_only_a_remark(rest)


def _clean(written: str) -> tuple[Line, str]:
    """A line without what surrounds it or its cell, and whose turn it says that it is."""
    line = _lines.clean(written.strip().strip('",;').translate(_PICTURES))
    text = line.text.removeprefix('"')
    turn = _WHOSE_TURN.match(text[:LONGEST]) if "turn" in text else None
    if turn:
        return line._replace(text=text[turn.end() :]), turn[1] or "You"
    return line if text == line.text else line._replace(text=text), ""


def are_in(top: Iterable[str]) -> bool:
    """Whether the top of a log is messages, and not a table or a list with some words around it."""
    messages = numbers = 0
    for written in islice(top, _TOP):
        text = _clean(written)[0].text
        rolls = () if _lines.game_heading(text) else _rolls_in(text)
        if rolls and (rolls[0].has_verb or "\t" not in written.strip()):
            messages += 1
        elif re.fullmatch(r"[^,;]+ rolled:?", text[:LONGEST]):
            messages += 1  # whose dice were lost
        elif not _words.is_about_something_else(text) or re.search(r"[,;\t]\d", written):
            numbers += min(9, len(re.findall(r"(?:^|[,;| ])\d\d?(?=[,;| ]|$)", text)))
    return messages > numbers / 2


class _Players(NamedTuple):
    """Who plays, going by the top of the log."""

    players: set[str]
    by_a_program: bool  # it gives both dice in a sentence, so what people say in it is chat

    @classmethod
    def of(cls, top: list[str]) -> "_Players":
        rolls = [said for written in top for said in _rolls_in(_clean(written)[0].text)]
        turns = Counter(same_player(said.player) for said in rolls)
        players = {name for name, count in turns.items() if count > max(1, len(rolls) / 20)}
        players |= {
            same_player(said.player) for said in rolls if said.has_verb and not said.speaker
        }
        own = [said for said in rolls if not said.speaker]
        with_dice = [said for said in own if said.has_verb and said.dice]
        everyone_has = {same_player(said.player) for said in own} >= players
        return cls(players, bool(own) and len(with_dice) == len(own) and everyone_has)

    def include(self, name: str) -> bool:
        return same_player(name) in self.players

    def roller(self, said: Said, any_verb: bool) -> str | None:
        """Who rolled; None for a date, a summary, or a player who may have done something else."""
        if said.has_verb or self.include(said.player):
            return said.player
        words = said.player.split()
        for length in range(len(words) - 1, 0, -1):
            if self.include(name := " ".join(words[:length])):
                is_mistyped = get_close_matches(words[length].lower(), ["rolled"], cutoff=0.8)
                return name if any_verb or is_mistyped else None
        is_a_date = _lines.game_heading(f"{words[0]} 1")
        return None if is_a_date or _words.is_summary(said.player) else said.player


def rolls(lines: Iterable[tuple[int, str]], notes: Notes) -> Iterator[Roll | NewGame]:
    lines = iter(lines)
    top = list(islice(lines, _TOP))
    playing = _Players.of([written for place, written in top if not notes.options.skips(place)])
    whose_turn, turn = "", UNKNOWN
    roll_off: list[int] = []  # the line that announces it, and those of its rolls
    chat, others = [], 0
    for place, written in chain(top, lines):
        if notes.options.skips(place):
            notes.within_a_game.append(place)
            continue
        line, announced = _clean(written)
        whose_turn = announced or whose_turn
        found = _rolls_in(line.text)
        rollers = [playing.roller(said, notes.options.layout == "messages") for said in found]
        if found and found[0].speaker and playing.by_a_program:
            chat.append(place)
        elif found and None not in rollers:
            if roll_off:
                roll_off.append(place)
                continue
            number = turn if line.number == UNKNOWN else line.number
            for said, roller in zip(found, rollers, strict=True):
                is_a_label = _words.role_of(said.player) in ("roll", "total")
                player = whose_turn if is_a_label or not roller else roller
                yield Roll(
                    place, said.total, said.dice, line.game, player, number, line.date, line.clock
                )
        elif name := _lines.game_heading(written):
            turn = UNKNOWN
            yield NewGame(name)
        elif _ROLL_OFF.fullmatch(line.text[:LONGEST]):
            roll_off = roll_off or [place]
        elif _GAME_BEGINS.fullmatch(line.text) and len(roll_off) <= 2 * MOST_SEATS:
            notes.leave_out_lines(roll_off[1:], "the rolls for who goes first")
            roll_off = []
            yield NewGame()
        elif _GAME_ENDS.fullmatch(line.text) and "roll" not in line.text:
            turn = UNKNOWN
            yield NewGame()
        elif line.text:
            _refuse_if_it_may_be_a_roll(place, line.text, playing, notes)
            others += 1
            if _SPEAKER.match(line.text) or _words.is_about_something_else(line.text):
                notes.within_a_game.append(place)
        elif line.unit:
            turn = line.number
    if roll_off:
        first_round = roll_off[: len(playing.players) + 1]
        raise ValueError(
            f"line {roll_off[0]}: the log does not say where the rolls for who goes first end. "
            f"If each player made one, use {notes.options.to_skip(roll_off[0], first_round[-1])}"
        )
    notes.read_as(LAYOUTS["messages"])
    notes.leave_out_lines(chat, "chat")
    if others:
        notes.leave_out(f"lines that report no roll ({others:,})")


def _refuse_if_it_may_be_a_roll(place: int, text: str, playing: _Players, notes: Notes) -> None:
    spoken = _SPEAKER.match(text)
    if spoken and playing.by_a_program:
        is_chat = playing.include(spoken[1]) or not _VERB.fullmatch(spoken[1])
    else:
        is_chat = bool(
            spoken and playing.include(spoken[1]) and not re.match(r"\d|roll", spoken[2])
        )
    if is_chat or _words.is_summary(re.split(r":? \d", text)[0]):
        return
    if _words.casts_doubt(text) and not _words.may_report_a_roll(text):
        notes.doubt_remark(place, text)
    verb = _VERB.fullmatch(text[:LONGEST])
    if verb and verb[1] and verb[2].lower() == "rolled" and not verb[3].strip(" ."):
        raise ValueError(
            f"line {place}: {quoted(verb[1])} rolled, but the dice are missing. Colonist's dice are "
            "pictures, which copying loses; use the game's replay JSON instead. If this is no roll, "
            f"use {notes.options.to_skip(place)}"
        )
    by_a_player = (
        verb and playing.include(verb[1] or "?") and not re.match(r"(the )?dice\W*$", verb[3])
    )
    if by_a_player or _words.may_report_a_roll(text):
        to_count = 'use layout="messages"' if _rolls_in(text) else ""
        raise notes.cannot_tell(place, text, to_count)
