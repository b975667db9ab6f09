"""Open a replay from Colonist, and walk through its log. docs/positions.md lists the codes.

Nothing here knows the rules, so the audit of a replay's rolls uses it too, on any map.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Any

Json = Any


class Log(IntEnum):
    """The kinds of entry that are read."""

    BUYS = 1
    PLACES_FREE = 4
    BUILDS = 5
    ROLLS = 10
    MOVES_ROBBER = 11
    STEALS = 14  # as the thief is told
    IS_ROBBED = 15  # as the victim is told
    SEES_A_THEFT = 16  # as the others are told
    PLAYS = 20
    TAKES_PLENTY = 21
    WINS = 45
    DISCARDS = 55
    MONOPOLISES = 86
    RESIGNS = 112
    DEALS = 115
    TRADES_WITH_BANK = 116
    COUNTERS = 117
    OFFERS = 118


def opened(text: str) -> Json:
    """The JSON in a text, without the wrapping that Colonist's server puts around a replay."""
    try:
        replay = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno}: this is not plain JSON, or is cut short") from None
    except RecursionError:
        raise ValueError("this JSON is nested too deeply to be a replay") from None
    is_wrapped = isinstance(replay, dict) and isinstance(replay.get("data"), dict)
    return replay["data"] if is_wrapped else replay


@contextmanager
def shape_checked() -> Iterator[None]:
    """Inside this, a value that is missing or of the wrong kind raises ValueError."""
    misshapen = "this is not shaped like Colonist's replays"
    try:
        yield
    except KeyError as error:
        raise ValueError(f"{misshapen}: {str(error)[:60]} is missing or unknown") from None
    except (IndexError, TypeError, AttributeError):
        raise ValueError(f"{misshapen}: a value is of the wrong kind") from None


def change_in(event: Json) -> Json:
    return event.get("stateChange") or {}


def entries_in(change: Json) -> dict[int, Json]:
    """What a change adds to the log, by number and in order. An entry knows whom it was sent `to`."""
    log = change.get("gameLogState") or {}
    return {
        int(number): log[number]["text"] | {"to": log[number].get("specificRecipients")}
        for number in sorted(log, key=int)
        if log[number] and log[number].get("text")
    }


def whole_log(history: Json) -> dict[int, Json]:
    """Every entry of an `eventHistory`, by number and in order."""
    changes = [history.get("initialState") or {}, *map(change_in, history["events"])]
    log = {number: entry for change in changes for number, entry in entries_in(change).items()}
    return dict(sorted(log.items()))


def usernames(replay: Json) -> dict[int, str]:
    """Each player's name, by the code of their colour. An anonymised file has ids in their place."""
    return {
        user.get("selectedColor"): str(user.get("username") or user.get("playerId") or "")
        for user in replay.get("playerUserStates") or []
    }
