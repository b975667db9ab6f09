"""Logs that are a message a line, as trackers, JSettlers and catanlog write them."""

import re
from collections.abc import Iterable

from catan_lib._checks import quoted
from catan_lib.logs._rolls import GAME, Roll, checked, warn_of

_LEAD = re.compile(r"(?i)^(\[?[\d/.-]{0,10}[ t]?\d\d?:\d\d(:\d\d)?( ?[ap]m)?\]?:? )?([*>-] )?")
_VERB = re.compile(r"(?i)(.+) roll(?:ed|s)\b ?:? ?(.*)")
_FACE = r"(?:an? |\[?dice_)?(\d{1,3})\]?"
_DICE = re.compile(
    rf"(?i){_FACE}(?: and | ?[+,&] ?| |(?=\[?dice_)){_FACE}(?: ?[=(] ?(\d{{1,3}})\)?)?[.!]?"
)
_TOTAL = re.compile(r"(?i)(?:an? )?(\d{1,3})(?:[.!]| \.\.\.\w+!?)?")
_LONGEST = 300


def parse(text: str) -> tuple[str, str] | None:
    """Who rolled, and the words after "rolled". Chat, which begins "name:", is not a roll."""
    found = _VERB.fullmatch(_LEAD.sub("", text)) if len(text) < _LONGEST else None
    return (found[1], found[2]) if found and not re.search(r":( |$)", found[1]) else None


def rolls(lines: Iterable[tuple[int, str]]) -> list[Roll]:
    found: list[Roll] = []
    unread: list[tuple[int, str, str]] = []
    game, games, bare_numbers = "", 1, 0
    for line, raw in lines:
        text = " ".join(raw.split()).strip('",;')
        if heading := GAME.fullmatch(text):
            game = heading[1]
        elif re.fullmatch(
            r"(?i)[^:]{1,99} (won the game|has won the game[^:]{0,40}|wins)[.! ]*", text
        ):
            games += 1
            game = str(games)
        elif "roll" in text.lower() and (said := parse(text)):
            player, rest = said
            if re.search(r"(?i) roll(ed|s):? (an? |dice_)?\d+\W ", player):
                raise ValueError(f"line {line} holds two rolls; put each on its own line")
            if dice := _DICE.fullmatch(rest):
                total, *faces = checked(
                    line, int(dice[3]) if dice[3] else "", (int(dice[1]), int(dice[2]))
                )
                found.append(Roll(line, total, game, player, faces[0], faces[1]))
            elif alone := _TOTAL.fullmatch(rest):
                found.append(Roll(line, int(alone[1]), game, player))
            else:
                unread.append((line, player, rest))
        elif text.count("dice_") > 1 and len(text) >= _LONGEST:
            raise ValueError(
                f"line {line} runs several messages together; put each on its own line"
            )
        else:
            bare_numbers += len(re.findall(r"(?<![^ ,;\t])\d\d?(?![^ ,;.\t])", text[:_LONGEST]))
    if len(found) <= 1 and bare_numbers > 2 and not any(r.die1 for r in found) and len(unread) <= 1:
        return []  # a list or table whose title speaks of rolls

    # Where the game itself gives both dice, a bare "rolled 7" is somebody talking.
    with_dice = {roll.player for roll in found if roll.die1}
    talk = {r.line for r in found if with_dice and r.player not in with_dice}
    warn_of(sorted(talk), "taken for chat, and not for a roll")
    found = [roll for roll in found if roll.line not in talk]
    players = {roll.player for roll in found}
    for line, player, rest in unread:
        if not rest.strip(" .") and (player in players or not found):
            raise ValueError(
                f"line {line}: {quoted(player)} rolled, but the dice are missing. Colonist's dice are "
                "pictures, which copying loses; save the page as HTML instead"
            )
        if player in players and re.search(r"\d", rest):
            raise ValueError(
                f"line {line}: cannot tell what {quoted(player)} rolled from {quoted(rest)}"
            )
    for roll in found:
        checked(roll.line, roll.total)
    return found
