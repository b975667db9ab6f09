"""Whole games: Colonist's replay JSON, and the typed records that `game.read` opens."""

import re
from collections import Counter
from itertools import pairwise

from catan_kit.logs._notes import Notes
from catan_kit.logs._rolls import Roll
from catan_lib.rules import TOTALS

_HEX = re.compile(r"(?i)\b(desert|brick|clay|lumber|wood|wool|sheep|grain|wheat|ore|stone)\b")
_POSITION = re.compile(r"(?im)^\W{0,9}(?:(?:to )?moves? *:|[^:\n]{1,40}: *settlements?\b)")


def is_a_record(top: str) -> bool:
    """Whether a text begins as a typed game does: with a board, and pieces or moves."""
    position = _POSITION.search(top)
    return bool(position and _HEX.search(top, 0, position.start()))


def from_record(text: str, notes: Notes) -> list[Roll]:
    """The rolls in a typed game. Each one's `line` is the number of its move, or 0 if before them."""
    from catan_lib import game  # slow to import, and seldom needed

    record = game.read(text + "\n")
    names = record.start.names
    earlier = enumerate(record.start.rolls)
    rolls = [Roll(0, total, player=names[turn % len(names)]) for turn, total in earlier]
    for number, (before, after) in enumerate(pairwise(record.states()), 1):
        if len(after.rolls) > len(before.rolls):
            rolls.append(Roll(number, after.rolls[-1], player=names[before.turn]))
    if not rolls:
        raise ValueError("this position has no rolls, on a line `rolls:` or among its moves")
    notes.read_as("a typed record of a game")
    return rolls


def from_colonist(text: str, notes: Notes) -> list[Roll]:
    """The rolls in a replay. Only its messages are read, so any map or expansion will do.

    A replay is one long line, so each roll's `line` is the number of its message.
    """
    from catan_lib.game.formats import colonist_log  # slow to import, but it compiles nothing

    with colonist_log.shape_checked():
        replay = colonist_log.opened(text)
        history = replay.get("eventHistory", replay)
        names = _distinct(colonist_log.usernames(replay))
        rolls = [
            Roll(
                min(number, 10**9),
                dice=(_die(entry["firstDice"]), _die(entry["secondDice"])),
                player=names.get(entry["playerColor"], f"player {entry['playerColor']}"),
            )
            for number, entry in colonist_log.whole_log(history).items()
            if entry.get("type") == colonist_log.Log.ROLLS
        ]
        counts = (history.get("endGameState") or {}).get("diceStats")

    notes.read_as("a Colonist replay")
    found = Counter(sum(die for die in roll.dice if isinstance(die, int)) for roll in rolls)
    if counts and counts != [found[total] for total in TOTALS]:
        notes.lacks_rolls("the rolls do not match the replay's own tally, so some are missing")
    return rolls


def _die(face: object) -> int | str:
    return face if type(face) is int else str(face)


def _distinct(names: dict[int, str]) -> dict[int, str]:
    times_used = Counter(names.values())
    return {colour: name for colour, name in names.items() if name and times_used[name] == 1}
