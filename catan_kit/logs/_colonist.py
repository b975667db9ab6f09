"""Colonist's saved pages. A roll is a name, "rolled", and two images with alt text dice_1..6."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from lxml import etree

from catan_kit.logs import _lines, _messages
from catan_kit.logs._notes import Notes
from catan_kit.logs._rolls import Found, Roll

_BLOCKS = {"div", "p", "li", "tr", "hr", "body", "section"}
_DIE = "\0"  # stands for an image of a die: nobody can type it into the chat
_ROLLED = re.compile(rf"(?i)((?:(?!: ).)+) rolled:? ?({_DIE}.*)?")  # chat begins "name: "
_GAPS_SHOWN = 20
_ONLY_THE_END = (
    "Colonist now draws only the last dozen or so rows of its log, so a saved page cannot give a "
    "verdict on the game. Use the game's replay JSON instead, or enter the rolls as you play in the "
    "tracker of `catan panels`"
)

_Rows = dict[int, Roll | None]  # a game's rows by number, with None for those that are not rolls


class _Message(NamedTuple):
    line: int
    text: str
    row: int | None  # the data-index of the current markup
    listed_in: Any  # the element that holds the numbered rows


def rolls(html: str, notes: Notes) -> Found:
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(html.replace(_DIE, "").encode(errors="replace"), parser)
    if root is None:
        return []
    if any("depth" in error.message.lower() for error in parser.error_log):
        raise ValueError("the page is nested too deeply to read whole")
    messages = list(_messages_in(root))
    if not any(_DIE in message.text for message in messages):
        return _without_pictures(messages, notes)
    notes.read_as("a page saved from Colonist")

    lists: dict[Any, list[_Message]] = defaultdict(list)
    for message in messages:
        lists[message.listed_in].append(message)
    games: list[_Rows] = [{}]
    for listed in lists.values():
        if listed[0].row is None:
            games += _unnumbered(listed, notes)
        else:
            _merge(games, listed, notes)
    played = [game for game in games if any(game.values())]
    if not played:
        _refuse_if_only_the_end(messages)
    for game in played:
        _refuse_gaps(game, notes)
    ordered = ((n, game[row]) for n, game in enumerate(played, 1) for row in sorted(game))
    return [roll._replace(game=str(n)) for n, roll in ordered if roll]


def _without_pictures(messages: list[_Message], notes: Notes) -> Found:
    """The rolls in a page that gives its dice as text."""
    if not _messages.are_in(message.text for message in messages):
        _refuse_if_only_the_end(messages)
        return []
    return _messages.rolls(((message.line, message.text) for message in messages), notes)


def _refuse_if_only_the_end(messages: list[_Message]) -> None:
    if any(message.row is not None for message in messages):
        raise ValueError(f"found no rolls in the rows that were saved. {_ONLY_THE_END}")


def _messages_in(root: Any) -> Iterator[_Message]:
    """The page's text, a block at a time."""
    pieces: list[str] = []
    rows: list[tuple[int | None, Any]] = [(None, None)]
    line = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        numbered = re.fullmatch(r"\d{1,9}", element.get("data-index", ""))
        if element.tag in _BLOCKS or numbered:
            if (text := " ".join("".join(pieces).split())) or (numbered and event == "end"):
                yield _Message(line, text, *rows[-1])
            pieces, line = [], element.sourceline or 0
        if event == "end":
            pieces.append(element.tail or "")
            if numbered:
                rows.pop()
            continue
        if numbered:
            rows.append((int(numbered[0]), element.getparent()))
        if die := re.fullmatch(r"(?i)\s*dice_(\d{1,3})\s*", element.get("alt", "")):
            pieces.append(f" {_DIE}{die[1]} ")
        elif element.tag not in ("script", "style"):
            pieces.append(element.text or "")


def _roll(message: _Message, notes: Notes) -> Roll | None:
    said = _ROLLED.fullmatch(_lines.clean(message.text).text[: _lines.LONGEST])
    if not said:
        return None
    if not said[2]:
        notes.lacks_rolls(f"line {message.line}: a message ends in “rolled” but shows no dice")
        return None
    dice = tuple(map(int, re.findall(rf"{_DIE}(\d+)", said[2])))
    return Roll(message.line, dice=dice, player=said[1])


def _unnumbered(messages: list[_Message], notes: Notes) -> list[_Rows]:
    games: list[_Rows] = [{}]
    for message in messages:
        games[-1][len(games[-1])] = _roll(message, notes)
        if re.fullmatch(r"[^:]+ won the game!?", message.text):
            games.append({})
    return [*games, {}]


def _merge(games: list[_Rows], messages: list[_Message], notes: Notes) -> None:
    """Add numbered rows. A page may hold a row twice, and the chat has numbered rows of its own."""
    found = [(message.row or 0, _roll(message, notes)) for message in messages]
    if not any(roll for _, roll in found):
        return
    for row, roll in found:
        earlier = games[-1].get(row)
        if roll and earlier and (roll.player, roll.dice) != (earlier.player, earlier.dice):
            raise ValueError(
                f"lines {earlier.line} and {roll.line} are both row {row} of the log, but differ; "
                "if they are from two games, save each in its own file"
            )
        games[-1][row] = earlier or roll


def _refuse_gaps(game: _Rows, notes: Notes) -> None:
    rows = sorted(game)
    rolled = [(row, roll.line) for row in rows if (roll := game[row])]
    if rows[0] > 0:
        notes.lacks_rolls(
            f"line {rolled[0][1]}: the page holds only {len(rows):,} of the log's {rows[-1] + 1:,} "
            f"rows, and rolls are missing at the start. {_ONLY_THE_END}"
        )
    gaps = [(before + 1, after - 1) for before, after in pairwise(rows) if after > before + 1]
    for first, last in gaps[:_GAPS_SHOWN]:
        line = next((line for row, line in rolled if row > last), rolled[-1][1])
        notes.lacks_rolls(
            f"line {line}: there is a gap in the saved page, which lacks rows {first} to {last} of "
            "the log. The game's replay JSON has them all"
        )
