"""Bring the parameters in a file from an earlier release up to date, and say what has changed."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

import click

from catan_kit import places
from catan_kit.text import printable
from catan_lib.typed import items

# By essay, the parameters that set the race of release 0.1.0, and those that have a new name.
_OF_THE_RACE = {
    "10_fastest_victory": ("boards", "games", "road_length", "army_size"),
    "11_counting_dice": ("games",),
}
_RENAMED = {"11_counting_dice": {"boards": "dice_games"}}
_REPLAY = re.compile(r"(?:.*[/\\])?replays[/\\](ranked-[abc]|friendly-with-trades)\.json")


def upgraded(
    given: dict[str, Any], file: Path, essay: str, known: Collection[str], *, is_record: bool
) -> dict[str, Any]:
    """What `file` gives, for an essay whose parameters are now the `known` ones.

    A reader's own copy of the earlier essay still has the earlier parameters, and keeps them.
    """
    renamed = {old: new for old, new in _RENAMED.get(essay, {}).items() if old not in known}
    if essay == "05_robber" and "dice_players" in known and _counts_dice_players(given, is_record):
        renamed["players"] = "dice_players"

    values = {}
    for typed, value in given.items():
        name = typed.lower()
        if name in _OF_THE_RACE.get(essay, ()) and name not in known:
            _note(file, f"`{name}` no longer applies. It set the race, and the essay has none now")
        elif name in renamed:
            _note(file, f"`{name}` is now called `{renamed[name]}`")
            values[renamed[name]] = value
        elif isinstance(value, list):
            values[typed] = [_moved(one, file) for one in value]
        else:
            values[typed] = _moved(value, file)
    return values


def _counts_dice_players(given: dict[str, Any], is_record: bool) -> bool:
    """Whether `players` has its earlier meaning in essay 05: only those whom balanced dice serve.

    A record lists every parameter. Other files are known by a number that no table has.
    """
    values = {name.lower(): value for name, value in given.items()}
    if "dice_players" in values:
        return False
    return is_record or any(str(n) in ("5", "6", "7", "8") for n in items(values.get("players")))


def _moved(value: Any, file: Path) -> Any:
    """The typed game that took the place of one of the four replays, unless the reader has that."""
    replay = _REPLAY.fullmatch(value) if isinstance(value, str) else None
    if not replay or (file.parent / value).is_file():
        return value
    try:
        places.data_file(value)
    except ValueError:
        game = f"games/{replay[1]}.txt"
        _note(file, f"the replay {replay[1]}.json is gone. The same game is read from {game}")
        return game
    return value


def _note(file: Path, words: str) -> None:
    click.echo(printable(f"Note: in {file.name}, {words}."), err=True)
