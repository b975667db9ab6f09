"""Lines with no label, such as a title. None may say what the position then ignores."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches

from catan_lib.boards.text import speaks_of_harbors
from catan_lib.checks import quoted
from catan_lib.game.formats.typed_lines import SETTINGS, Line, Sections
from catan_lib.game.formats.typed_settings import dice_text, read_rules
from catan_lib.game.state.names import is_a_player
from catan_lib.game.state.state import State

_NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)
_TO_MOVE = re.compile(
    r"(.+?)(?: is)? to (?:move|play)[ ,]*((?:after|before|rolled|discarding|moving)\b.*?)?\.?",
    re.IGNORECASE,
)
_POINTS = r"(?:victory )?(?:points?|pts?|vps?)\b"
_TARGET = re.compile(
    rf"(?:^|\b(?:first|play|playing|played|game|race|up) )to (\d\d?)\b|\b(\d\d?)[ -]?{_POINTS}"
    rf"|\b(?:{_POINTS}|target|goal|to win|wins? at)[ :=]+(\d\d?)\b|\b(\d\d?) to win\b"
)
_HAS_THE_MOVE = (
    r"(?:['\u2019]s)? (?:is |has )?"
    r"(?:to (?:move|play|roll|go)|turn|(?:on )?move|rolled|starts|next|(?:goes |moves )?first)\b"
)
_DICE = re.compile(r"\b(balanced|loaded) dice|(?:dice\W+|: ?|^)(balanced|loaded)\b(?! \w)")
_CORNER = r"\b[a-f]\d{1,2}\b"
_RESOURCE = r"(?:brick|clay|lumber|wood|wool|sheep|grain|wheat|ore|stone)\b"
_OF_A_PLAYER = re.compile(
    rf"^(?:\S+ ){{0,3}}(?:settlements?|city|cities|roads?)\W+(?:on |at )?{_CORNER}(?!.*\?$)"
    r"|\b(?:hand|cards)[ :=]+\d"
    rf"|\b(?:has|holds|hand|played)[ :]+(?:\d+ |an? |the )?(?:cards|knight|{_RESOURCE})"
    r"|\b(?:has|holds) (?:the )?(?:longest road|largest army)"
)
# How each of these settings might be put without its label.
_UNLABELLED = {
    "robber": rf"\brobber\b.{{0,40}}(?:{_CORNER}|\b{_RESOURCE}|\bon (?:the )?\d)(?!.*\?$)",
    "rolls": r"^rolls?\W+\d+\W+\d",
    "offer": rf"\boffers?\b.{{0,40}}\b{_RESOURCE}.{{0,20}} for ",
}


def take_settings(sections: Sections, names: tuple[str, ...], colours: tuple[str, ...]) -> None:
    """Read a line that is wholly a setting, as "12 points to win" and "Blue to move" are."""
    for lines in (sections.titles, sections.unread):
        lines[:] = [line for line in lines if not _is_taken(line, sections, names, colours)]


def _is_taken(
    line: Line, sections: Sections, names: tuple[str, ...], colours: tuple[str, ...]
) -> bool:
    settings = sections.settings
    to_move = _TO_MOVE.fullmatch(line.text)
    if to_move and is_a_player(to_move[1], names, colours) and "to move" not in settings:
        settings["to move"] = replace(line, text=f"{to_move[1]}, {to_move[2] or ''}")
        return True
    with suppress(ValueError):
        read_rules(line.text)
        rules = settings.get("rules", replace(line, text=""))
        both = f"{rules.text}, {line.text}"
        read_rules(both)
        settings["rules"] = replace(rules, text=both)
        return True
    return False


def check_titles(sections: Sections, state: State) -> None:
    """Refuse a title that disagrees with the position. Any other is left out, with a warning."""
    for line in sections.titles:
        for meant in _lines_meant(line.text.lower(), sections, state):
            with line.named_in_errors():
                raise ValueError(
                    f"{quoted(line.text)} says something that the position does not. "
                    f"Write it as {meant}, or put # before a remark"
                )
    for line in sections.titles:
        note = f"left out {quoted(line.text)}, which was taken for a title; put # before a remark"
        warnings.warn(f"{line.source}, line {line.number}: {note}", stacklevel=4)


def _lines_meant(title: str, sections: Sections, state: State) -> Iterator[str]:
    """The lines that would make the position agree with its title."""
    for number, word in enumerate(_NUMBER_WORDS):
        title = re.sub(rf"\b{word}\b", str(number), title)
    yield from (f"`rules: {rule}`" for rule in _rules_meant(title, sections, state))

    for seat, name in enumerate(state.names):
        called = rf"(?<!\w)(?:{re.escape(name.lower())}|{state.colours[seat]})(?!\w)"
        has_the_move = rf"{called}{_HAS_THE_MOVE}|\b(?:move|turn|next|play)[ :=]+{called}"
        if seat not in (state.to_move, state.turn) and re.search(has_the_move, title):
            yield f"`to move: {name}`"
    if re.search(r"\bafter (?:the )?roll|\brolled\b", title) and state.phase == "before_roll":
        yield f"`to move: {state.names[state.to_move]}, after rolling`"
    players = re.search(r"\b([2-6])[ -]players?\b", title)
    if players and int(players[1]) != state.players:
        yield "a line for each player"
    if speaks_of_harbors(title):
        yield "`harbors: ...`, below the board"
    if _OF_A_PLAYER.search(title):
        yield "a player's line, such as `Red: settlements F3; hand 5`"
    if dice := _DICE.search(title):
        name = dice[1] or dice[2]
        if not dice_text(state.dice_model, state.players).startswith(name):
            yield f"`dice: {name}`"

    settings = [name for name, words in _UNLABELLED.items() if re.search(words, title)]
    if re.match(r"players\b|order\b", title) and state.names[0].lower() in title:
        settings.append("players")
    label, colon, _ = title.partition(":")
    if colon and not re.search(r"\d", label):
        settings += get_close_matches(label, SETTINGS, cutoff=0.8)
    yield from (f"`{name}: ...`" for name in settings if name not in sections.settings)


def _is_a_score(points: int, title: str, state: State) -> bool:
    """Whether a title may mean the points that a player has, or needs."""
    if re.search(r"\bneeds?\b", title):
        return True
    is_a_target = re.search(r"\bto (?:win|\d)|\bpoints? game|\b(?:target|goal|wins? at)\b", title)
    return not is_a_target and (points < 3 or points in state.points.tolist())


def _rules_meant(title: str, sections: Sections, state: State) -> Iterator[str]:
    rules = state.rules
    for found in _TARGET.finditer(title):
        points = int(next(filter(None, found.groups())))
        if points != rules.points and not _is_a_score(points, title, state):
            yield f"{points} points"
    limit = re.search(r"\b(?:discard\w*|hand limit)\D{0,12}(\d{1,4})", title)
    if limit and int(limit[1]) != rules.discard_limit:
        yield f"discard limit {limit[1]}"
    if re.search(r"(?<!no )\bfriendly robber", title) and not rules.friendly_robber:
        yield "friendly robber"
    if re.search(r"\b(?:no|without) trad(?:es?|ing)\b", title) and rules.trading:
        yield "no trading"
    if re.search(r"\branked\b", title) and "rules" not in sections.settings and state.players == 2:
        yield "ranked"
