"""Read who is playing, and split what the file says of each player into clauses."""

import re
from dataclasses import dataclass

from catan_lib.checks import at_most, quoted, whole
from catan_lib.game.engine.table import NOBODY, SEATS
from catan_lib.game.formats.typed_lines import CLAUSE, Line, Sections, parts_of
from catan_lib.game.state.names import check_distinct, name_and_colour, squeezed
from catan_lib.game.state.state import COLOURS
from catan_lib.game.state.typed_moves import read_seat

MAX_CLAUSES = 100  # of each kind
_KINDS = (
    *("settlements", "cities", "roads", "hand", "cards", "played"),
    *("holds", "seen", "idle", "accepts"),
)
_SINGULARS = {"settlement": "settlements", "city": "cities", "road": "roads"}
_BETWEEN_CLAUSES = re.compile(rf";|,(?= ?{CLAUSE})", re.IGNORECASE)
_WORD_AND_REST = re.compile(rf"({CLAUSE}) ?[:=]?(.*)", re.IGNORECASE)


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
            listed = parts_of(text)
        if len(listed) == 1:
            listed = re.findall(r"[^\s(]+(?: ?\([^()]*\))?", text)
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


def _meet(label: str, names: list[str], colours: list[str], *, may_be_new: bool) -> None:
    """Add a player who is new, or the colour of one who is not."""
    name, colour = name_and_colour(label)
    if may_be_new and squeezed(name) not in [*map(squeezed, names), *colours]:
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
    clauses: Clauses = {kind: [] for kind in _KINDS}
    for line in sections.players:
        with line.named_in_errors():
            if squeezed(line.label) == "nobody":
                seat = NOBODY
            else:
                seat = read_seat(name_and_colour(line.label)[0], names, colours)
            for part in filter(None, map(str.strip, _BETWEEN_CLAUSES.split(line.text))):
                clause = _clause(line, seat, part)
                if seat == NOBODY and clause.kind != "holds":
                    raise ValueError("`nobody` can only be said to hold an award")
                is_repeated = any(earlier.seat == seat for earlier in clauses[clause.kind])
                if is_repeated and clause.kind in ("hand", "cards", "played", "idle"):
                    raise ValueError(f"`{clause.kind}` is given twice for {names[seat]}")
                clauses[clause.kind].append(clause)
                at_most(f"the count of `{clause.kind}`", len(clauses[clause.kind]), MAX_CLAUSES)
    return clauses


def _clause(line: Line, seat: int, text: str) -> Clause:
    found = _WORD_AND_REST.fullmatch(text)
    if not found:
        raise ValueError(f"cannot read {quoted(text)}; begin it with one of {', '.join(_KINDS)}")
    word = found[1].lower()
    kind = "cards" if "card" in word else _SINGULARS.get(word, word)
    return Clause(line, seat, kind, found[2].strip(" .,"))
