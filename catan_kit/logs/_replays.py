"""Whole games: Colonist's replay JSON, and the typed records that `game.read` opens."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from catan_kit.logs._notes import Notes
from catan_kit.logs._rolls import Roll
from catan_lib.rules import TOTALS

_ROLLED = 10  # the type of a replay's message that reports a roll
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
    try:
        replay = json.loads(text)
        replay = replay.get("data", replay)
        history = replay.get("eventHistory", replay)
        names = _names(replay)
        rolls = [
            Roll(
                number,
                dice=(_die(message["firstDice"]), _die(message["secondDice"])),
                player=names.get(message["playerColor"], f"player {message['playerColor']}"),
            )
            for number, message in sorted(dict(_messages(history)).items())
            if message.get("type") == _ROLLED
        ]
        counts = (history.get("endGameState") or {}).get("diceStats")
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: the replay is cut short or damaged") from None
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ValueError("this is not laid out as Colonist's replays are") from None

    notes.read_as("a Colonist replay")
    found = Counter(sum(die for die in roll.dice if isinstance(die, int)) for roll in rolls)
    if counts and counts != [found[total] for total in TOTALS]:
        notes.warn("the rolls do not match the replay's own tally of them, so some may be missing")
    return rolls


def _die(face: object) -> int | str:
    return face if type(face) is int else str(face)


def _names(replay: Any) -> dict[Any, str]:
    """Each player's name, by the number of their colour."""
    users = replay.get("playerUserStates") or []
    names = {user.get("selectedColor"): str(user.get("username") or "") for user in users}
    times_used = Counter(names.values())
    return {colour: name for colour, name in names.items() if name and times_used[name] == 1}


def _messages(history: Any) -> Iterator[tuple[int, Any]]:
    changes = [event.get("stateChange") for event in history["events"]]
    for state in [history.get("initialState"), *changes]:
        for number, entry in ((state or {}).get("gameLogState") or {}).items():
            if entry and entry.get("text"):
                yield min(int(number), 10**9), entry["text"]
