"""Colonist's saved pages. A roll is a name, "rolled", and two images with alt text dice_1..6."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from lxml import etree

from catan_kit.logs import _messages
from catan_kit.logs._rolls import Roll, warn, warn_of

_BLOCKS = {"div", "p", "li", "tr", "hr", "body", "section"}
_DIE = "\0"  # stands for an image of a die: nobody can type it into the chat


class _Message(NamedTuple):
    line: int
    text: str
    row: int | None  # the data-index of the current markup
    listed_in: Any  # the element that holds the numbered rows


def rolls(html: str) -> list[Roll]:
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
        return _messages.rolls((message.line, message.text) for message in messages)

    lists: dict[Any, list[_Message]] = defaultdict(list)
    for message in messages:
        lists[message.listed_in].append(message)
    games: list[dict[int, Roll | None]] = [{}]
    for listed in lists.values():
        if listed[0].row is None:
            games += _unnumbered(listed)
        else:
            _merge(games, listed)
    played = [game for game in games if any(game.values())]
    for game in played:
        _note_gaps(game)
    ordered = ((n, game[row]) for n, game in enumerate(played, 1) for row in sorted(game))
    return [roll._replace(game=str(n)) for n, roll in ordered if roll]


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


def _roll(message: _Message) -> Roll | None:
    player, rest = _messages.parse(message.text) or ("", "?")
    if not rest:
        warn_of([message.line], "a message ends in “rolled” but shows no dice; it is not counted")
    dice = tuple(map(int, re.findall(rf"{_DIE}(\d+)", rest)))
    return Roll(message.line, dice=dice, player=player) if rest.startswith(_DIE) else None


def _unnumbered(messages: list[_Message]) -> list[dict[int, Roll | None]]:
    games: list[dict[int, Roll | None]] = [{}]
    for message in messages:
        games[-1][len(games[-1])] = _roll(message)
        if re.fullmatch(r"[^:]+ won the game!?", message.text):
            games.append({})
    return [*games, {}]


def _merge(games: list[dict[int, Roll | None]], messages: list[_Message]) -> None:
    """Add numbered rows. A page may hold a row twice, and the chat has numbered rows of its own."""
    found = [(message.row or 0, _roll(message)) for message in messages]
    if not any(roll for _, roll in found):
        return
    for row, roll in found:
        earlier = games[-1].get(row)
        if roll and earlier and roll[1:] != earlier[1:]:
            raise ValueError(
                f"lines {earlier.line} and {roll.line} are both row {row} of the log, but differ; "
                "if they are from two games, save each in its own file"
            )
        games[-1][row] = earlier or roll


def _note_gaps(game: dict[int, Roll | None]) -> None:
    gaps = [(a + 1, b - 1) for a, b in pairwise([-1, *sorted(game)]) if b > a + 1]
    rolled = [(row, roll.line) for row in sorted(game) if (roll := game[row])]
    among = f" (one of {len(gaps)} gaps)" if len(gaps) > 1 else ""
    for first, last in gaps[:20]:
        line = next((line for row, line in rolled if row > last), rolled[-1][1])
        warn(
            f"line {line}: there is a gap in the saved page, which lacks rows {first} to {last} of the "
            f"log, so rolls may be missing {'near here' if first else 'at the start'}{among}"
        )
