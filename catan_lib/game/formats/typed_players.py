"""Read who is playing, and split what the file says of each player into clauses."""

import re
from dataclasses import dataclass, replace

from catan_lib.checks import at_most, quoted, whole
from catan_lib.game.engine.table import NOBODY, SEATS
from catan_lib.game.formats.typed_lines import BACKWARDS, CLAUSE, Line, Sections, parts_of
from catan_lib.game.state.names import check_distinct, is_a_player, name_and_colour, squeezed
from catan_lib.game.state.state import COLOURS
from catan_lib.game.state.typed_moves import read_seat

MAX_CLAUSES = 100  # of each kind
_KINDS = (
    *("settlements", "cities", "roads", "hand", "cards", "played"),
    *("holds", "seen", "idle", "accepts"),
)
_SINGULARS = {"settlement": "settlements", "city": "cities", "road": "roads"}
_BETWEEN_CLAUSES = re.compile(rf";|,(?= ?(?:{CLAUSE}|{BACKWARDS}))", re.IGNORECASE)
_WORD_AND_REST = re.compile(rf"({CLAUSE}) ?([:=]?)(.*)", re.IGNORECASE)
_SOME_CARDS = "some cards"  # as in "3 cards", which may be resources or development cards
AND = re.compile(r"(?i)(?:^| )(?:and|vs\.?|versus|then|[-–—&+/>→]+) ")  # between two names


@dataclass(frozen=True)
class Clause:
    """One thing that a file says of a player, such as `cities D9`."""

    line: Line
    seat: int
    kind: str
    text: str


Clauses = dict[str, list[Clause]]  # by kind


def read_players(sections: Sections) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The names in their order of play, and the colours that are given with them."""
    with sections.setting("players") as text:
        if text.isdecimal():
            listed = list(COLOURS[: whole("the number of players", text, 2, SEATS)])
        else:
            listed = _listed(text, sections)
        names = [name_and_colour(player)[0] for player in listed]
        colours = [name_and_colour(player)[1] for player in listed]
        check_distinct(names, colours)

    for line in sections.players:
        if squeezed(line.label) != "nobody":
            with line.named_in_errors():
                _meet(line.label, names, colours, may_be_new=not listed)
    with sections.setting("players"):
        if not 2 <= len(names) <= SEATS:
            raise ValueError(f"the number of players must be from 2 to {SEATS}, not {len(names)}")
    return tuple(names), tuple(colours) if any(colours) else ()


def _listed(text: str, sections: Sections) -> list[str]:
    """The players in "Red, Blue and White", or in "Red Blue White"."""
    listed: list[str] = []
    for part in parts_of(text):
        name = re.escape(part.partition("(")[0].strip())
        heads_a_line = re.search(rf"(?im)^[# \t]*{name} ?(?:[:(]|$)", sections.text)
        listed += [part] if heads_a_line else [name for name in AND.split(part) if name]
        at_most("the number of players", len(listed), MAX_CLAUSES)
    if len(listed) == 1:
        return re.findall(r"[^\s(]+(?: ?\([^()]*\))?", text)
    return listed


def _meet(label: str, names: list[str], colours: list[str], *, may_be_new: bool) -> None:
    """Add a player who is new, or the colour of one who is not."""
    name, colour = name_and_colour(label)
    if may_be_new and not is_a_player(name, names, colours):
        if len(names) == SEATS:
            raise ValueError(f"{name} would be a fifth player, after {', '.join(names)}")
        names.append(name)
        colours.append("")
    seat = read_seat(name, names, colours)
    if colour and colours[seat] not in ("", colour):
        raise ValueError(f"{names[seat]} is already {colours[seat]}")
    colours[seat] = colour or colours[seat]
    check_distinct(names, colours)


def read_clauses(sections: Sections, names: tuple[str, ...], colours: tuple[str, ...]) -> Clauses:
    clauses: Clauses = {kind: [] for kind in (*_KINDS, _SOME_CARDS)}
    for line in sections.players:
        with line.named_in_errors():
            if squeezed(line.label) == "nobody":
                seat = NOBODY
            else:
                seat = read_seat(name_and_colour(line.label)[0], names, colours)
            for part in _BETWEEN_CLAUSES.split(line.text):
                if part.strip(" .,") and (clause := _clause(line, seat, part.strip(" .,"))):
                    _add(clause, clauses, names)
    for clause in clauses.pop(_SOME_CARDS):
        with clause.line.named_in_errors():
            _add(replace(clause, kind=_kind_of_cards(clause, clauses)), clauses, names)
    return clauses


def _clause(line: Line, seat: int, text: str) -> Clause | None:
    """None is for a heading that is left blank, as in "Cities:"."""
    if found := _WORD_AND_REST.fullmatch(text):
        word, rest = found[1].lower(), found[3].strip(" .,")
        kind = "cards" if "card" in word else _SINGULARS.get(word, word)
        if rest or kind == "accepts":
            return Clause(line, seat, kind, rest)
        if found[2]:
            return None
        raise ValueError(f"`{word}` names nothing; say which after it, or leave it out")
    if not re.fullmatch(BACKWARDS, text, re.IGNORECASE):
        raise ValueError(f"cannot read {quoted(text)}; begin it with one of {', '.join(_KINDS)}")
    if text.lower().endswith("played"):
        return Clause(line, seat, "played", text.rpartition(" ")[0])
    count, words = text.lower().split(maxsplit=1)
    kind = "hand" if "resource" in words or "hand" in words else _SOME_CARDS
    return Clause(line, seat, "cards" if "dev" in words else kind, count)


def _kind_of_cards(clause: Clause, clauses: Clauses) -> str:
    """A bare "3 cards" is the hand. Beside a hand that is itself a count, it is the other kind."""
    hands = [hand.text for hand in clauses["hand"] if hand.seat == clause.seat]
    if not hands:
        return "hand"
    if re.fullmatch(r"\d+(?: cards?)?", hands[0]):
        return "cards"
    raise ValueError(
        f"`{clause.text} cards` reads two ways beside a hand; write `{clause.text} dev cards`, "
        f"or add `unknown {clause.text}` to the hand"
    )


def _add(clause: Clause, clauses: Clauses, names: tuple[str, ...]) -> None:
    if clause.seat == NOBODY and clause.kind != "holds":
        raise ValueError("`nobody` can only be said to hold an award")
    is_repeated = any(earlier.seat == clause.seat for earlier in clauses[clause.kind])
    if is_repeated and clause.kind in ("hand", "cards", "played", "idle"):
        raise ValueError(f"`{clause.kind}` is given twice for {names[clause.seat]}")
    clauses[clause.kind].append(clause)
    at_most(f"the count of `{clause.kind}`", len(clauses[clause.kind]), MAX_CLAUSES)
