"""What a file may call the players, and their colours."""

import re
import unicodedata
from collections.abc import Sequence

from catan_lib.checks import choice, known, quoted

# The first four are those in the box. The others come with its extensions, or on Colonist.
PLAYER_COLOURS = (
    *("red", "blue", "white", "orange", "green", "brown", "black", "yellow", "purple", "pink"),
    *("grey", "bronze", "silver", "gold", "mystic blue"),
)
MAX_NAME = 40  # characters

# Where a # begins a remark. In a name such as Ann#1234 it does not.
REMARK = re.compile(r"(?<!\S)#|#(?!\d)")
BULLET = re.compile(r"\s*(?:[•◦▪▫‣·●○■□]\s*|[-–—*+>]\s+)")  # before an item of a list
_PUNCTUATION = re.compile(r"[:;,()]")
# A line or a move would read two ways if a player had one of these names.
_RESERVED = {
    *("format", "players", "player", "rules", "dice", "rolls", "robber", "tomove", "turn", "offer"),
    *("gameover", "watched", "unseen", "moves", "harbor", "harbors", "nobody", "bank", "thebank"),
}


def squeezed(text: object) -> str:
    """The text without its letter case and spacing, which never matter."""
    return "".join(unicodedata.normalize("NFKC", str(text)).split()).casefold()


def is_a_player(text: str, names: Sequence[str], colours: Sequence[str]) -> bool:
    """Whether the text is a player's name or colour."""
    return squeezed(text) in {*map(squeezed, names), *map(squeezed, colours)} - {""}


def name_and_colour(text: str) -> tuple[str, str]:
    """Split "Ann (red)". The colour is empty if none is given."""
    if found := re.fullmatch(r"([^()]*)\(([^()]*)\)\s*", text):
        colour = found[2].lower().replace("gray", "grey")
        return checked_name(found[1]), choice("colour", colour, PLAYER_COLOURS)
    return checked_name(text), ""


def checked_name(text: str) -> str:
    """The name with plain spacing, provided that a file can hold it."""
    name = " ".join(text.split())
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"a player's name has 1 to {MAX_NAME} characters, unlike {quoted(name)}")
    if not name.isprintable():
        raise ValueError(f"the name {quoted(name)} has a character that cannot be printed")
    if stray := _PUNCTUATION.search(name) or REMARK.search(name) or BULLET.match(name):
        raise ValueError(f"a player's name cannot have {stray[0]!r} in it, as {quoted(name)} has")
    if squeezed(name).isdecimal():
        raise ValueError(f"{quoted(name)} would be taken for a seat's number; add a letter to it")
    if squeezed(name).replace("_", "") in _RESERVED or "takes" in name.casefold().split():
        raise ValueError(f"the name {quoted(name)} uses a word of the notation; choose another")
    return name


def check_distinct(names: Sequence[str], colours: Sequence[str]) -> None:
    """No name or colour may stand for two players."""
    taken: set[str] = set()
    for name, colour in zip(names, colours, strict=True):
        own = {squeezed(name), squeezed(colour)} - {""}
        if shared := own & taken:
            raise ValueError(f"two players go by {quoted(min(shared))}")
        taken |= own


def colours_for(names: Sequence[str], given: Sequence[str]) -> tuple[str, ...]:
    """Each player's colour: the one given, or the one that they are named for, or a spare one."""
    own = [
        colour or known(name, PLAYER_COLOURS)
        for name, colour in zip(names, given or [""] * len(names), strict=True)
    ]
    spare = (colour for colour in PLAYER_COLOURS if colour not in own)
    return tuple(colour or next(spare) for colour in own)
