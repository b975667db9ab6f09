"""Whole games: Colonist's replay JSON, and the typed records that `game.read` opens."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from catan_kit.logs._notes import Notes
from catan_kit.logs._rolls import Roll
from catan_lib.rules import TOTALS

_ROLLED = 10  # the type of a replay's message that reports a roll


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
