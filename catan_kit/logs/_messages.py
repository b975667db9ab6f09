"""Logs that are a message a line, as trackers, JSettlers and catanlog write them."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from itertools import islice

from catan_kit.logs._rolls import GAME, Cell, Roll, warn_of
from catan_lib.checks import quoted

_LEAD = re.compile(r"(?i)^(\[?[\d/.-]{0,10}[ t]?\d\d?:\d\d(:\d\d)?( ?[ap]m)?\]?:? )?([*>-] )?")
_VERB = re.compile(r"(?i)(.+) roll(?:ed|s)\b ?:? ?(.*)")
_FACE = r"(?:an? |\[?dice_)?(\d{1,3})\]?"
_DICE = re.compile(
    rf"(?i){_FACE}(?: and | ?[+,&] ?| |(?=\[?dice_)){_FACE}(?: ?[=(] ?(\d{{1,3}})\)?)?[.!]?"
)
_TOTAL = re.compile(r"(?i)(?:an? )?(\d{1,3})(?:[.!]| \.\.\.\w+!?)?")
_WON = re.compile(r"(?i)[^:]{1,99} (won the game|has won the game[^:]{0,40}|wins)[.! ]*")
_SECOND_ROLL = re.compile(r"(?i) roll(ed|s):? (an? |dice_)?\d+\W ")
_BARE_NUMBER = re.compile(r"(?<![^ ,;\t])\d\d?(?![^ ,;.\t])")
_LONGEST = 300


def parse(text: str) -> tuple[str, str] | None:
    """Who rolled, and the words after "rolled". Chat, which begins "name:", is not a roll."""
    possible = len(text) < _LONGEST and "roll" in text.lower()
    found = _VERB.fullmatch(_LEAD.sub("", text)) if possible else None
    return (found[1], found[2]) if found and not re.search(r":( |$)", found[1]) else None


def rolls(lines: Iterable[tuple[int, str]]) -> list[Roll]:
    found: list[Roll] = []
    unread: list[tuple[int, str, str]] = []  # somebody "rolled" something that is not dice
    others: dict[int, str] = {}
    game, games = "", 1
    for line, raw in lines:
        text = " ".join(raw.split()).strip('",;')
        if heading := GAME.fullmatch(text):
            game = heading[1]
        elif _WON.fullmatch(text):
            games += 1
            game = str(games)
        elif said := parse(text):
            player, rest = said
            if _SECOND_ROLL.search(player):
                raise ValueError(f"line {line} holds two rolls; put each on its own line")
            if numbers := _numbers(rest):
                found.append(Roll(line, *numbers, game, player))
            else:
                unread.append((line, player, rest))
        elif text.count("dice_") > 1 and len(text) >= _LONGEST:
            raise ValueError(f"line {line} runs messages together; put each on its own line")
        else:
            others[line] = text[:_LONGEST]

    with_dice = {roll.player for roll in found if roll.dice}
    bare = list(islice((n for text in others.values() for n in _BARE_NUMBER.findall(text)), 3))
    if len(found) <= 1 and len(unread) <= 1 and len(bare) == 3 and not with_dice:
        return []  # a list or table whose title speaks of rolls
    # Where the game itself gives both dice, a bare "rolled 7" is somebody talking.
    players = with_dice or {roll.player for roll in found}
    warn_of([r.line for r in found if r.player not in players], "taken for chat, and not a roll")
    for line, player, rest in unread:
        if not rest.strip(" .") and (player in players or not found):
            raise ValueError(
                f"line {line}: {quoted(player)} rolled, but the dice are missing. Colonist's dice are "
                "pictures, which copying loses; save the page as HTML instead"
            )
        if player in players and re.search(r"\d", rest):
            raise ValueError(f"line {line}: cannot tell the dice from {quoted(rest)}")
    slips = [line for line, text in others.items() if found and _nearly_a_roll(text)]
    warn_of(slips, "not counted; if this is a roll, write it as “Name rolled 7”")
    return [roll for roll in found if roll.player in players]


def _numbers(words: str) -> tuple[Cell, tuple[Cell, ...]] | None:
    if dice := _DICE.fullmatch(words):
        return int(dice[3]) if dice[3] else "", (int(dice[1]), int(dice[2]))
    return (int(alone[1]), ()) if (alone := _TOTAL.fullmatch(words)) else None


def _nearly_a_roll(text: str) -> bool:
    """A name and dice, with no word between them or one that is nearly "rolled"."""
    parts = re.fullmatch(r"(?i)([^:]*?):? ?((?:an? |\[?dice_)?\d.*)", _LEAD.sub("", text))
    if not parts or not _numbers(parts[2]):
        return False
    *name, verb = parts[1].lower().split() or [""]
    alone = not name and verb not in ("turn", "round")
    return alone or bool(get_close_matches(verb, ("rolled", "rolls", "threw", "throws"), 1, 0.7))
