"""Sort the lines of a typed file into its board, its settings, its players and its moves."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from catan_lib.boards.text import is_part_of_a_board
from catan_lib.checks import at_most, known, quoted
from catan_lib.game.state.names import BULLET, REMARK, squeezed
from catan_lib.rules import DECK, RESOURCES

MAX_LINE = 20_000  # characters
MAX_POSITION_LINES = 1000

SETTINGS = (
    *("format", "players", "rules", "dice", "rolls", "robber", "to move", "turn", "offer"),
    *("game over", "watched", "unseen"),
)
# The word that begins each clause about a player.
CLAUSE = (
    r"(?:settlements?|city|cities|roads?(?![ _-]*build)|hand|played|holds|seen|idle|accepts"
    r"|(?:dev[ _-]*|development[ _-]*)?cards?)(?![a-z_])"
)
# A clause whose word comes last: "3 cards", "2 dev cards" or "2 knights played".
BACKWARDS = (
    r"(?:\d+ (?:resource |dev |development )?cards?(?: in hand)?"
    r"|(?:\d+ )?(?:[a-z_]+ ){1,3}played)(?= ?(?:[,;.]|$))"
)
_STARTS_A_CLAUSE = re.compile(rf"(?:^|;)\s*{CLAUSE}", re.IGNORECASE)
_STARTS_BACKWARDS = re.compile(BACKWARDS, re.IGNORECASE)
_ITEM = re.compile(r"\W*(?:\d|[a-f] ?\d|(?:and|to|new|unknown|longest|largest|road|year)\b)", re.I)
_HOLDS = re.compile(r"([^:;]+?) (holds [^:]*)", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """What a line says. Its `label` is what stood before its colon."""

    source: str
    number: int
    text: str
    label: str = ""

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.source}, line {self.number}: {error}") from None


@dataclass
class Sections:
    source: str
    text: str
    titles: list[Line] = field(default_factory=list)  # whatever else stands above the board
    board: list[Line] = field(default_factory=list)
    settings: dict[str, Line] = field(default_factory=dict)
    players: list[Line] = field(default_factory=list)
    moves: list[Line] = field(default_factory=list)
    unread: list[Line] = field(default_factory=list)  # lines that are none of these

    @contextmanager
    def setting(self, name: str, usual: str = "") -> Iterator[str]:
        """A setting's text. An error inside the block names its line."""
        if name in self.settings:
            with self.settings[name].named_in_errors():
                yield self.settings[name].text
            return
        try:
            yield usual
        except ValueError as error:
            raise ValueError(f"{self.source}: {error}") from None


def sections_of(text: str, source: str) -> Sections:
    sections = Sections(source, text)
    lines = _lines_that_say_something(text, source)
    above = ""  # the section of the line above
    for line in lines:
        label, _, rest = without_bullet(line.text).partition(":")
        if squeezed(label) == "moves":
            sections.moves = _unwrapped([Line(source, line.number, rest), *lines])
        elif len(sections.unread + sections.titles + sections.board) > MAX_POSITION_LINES:
            sections.unread.append(line)
            break  # this is some other kind of file
        else:
            with line.named_in_errors():
                at_most("the length of the line", len(line.text), MAX_LINE)
                at_most("the number of players' lines", len(sections.players), MAX_POSITION_LINES)
                above = _sort(line, sections, above)
    return sections


def _lines_that_say_something(text: str, source: str) -> Iterator[Line]:
    for number, typed in enumerate(text.split("\n"), 1):
        said = " ".join(REMARK.split(typed, maxsplit=1)[0].split())
        if re.search(r"[\w?:]", said):
            yield Line(source, number, unicodedata.normalize("NFKC", said))


def without_bullet(text: str) -> str:
    bullet = BULLET.match(text)
    return text[bullet.end() :] if bullet else text


def _sort(typed: Line, sections: Sections, above: str) -> str:
    """Put a line in its section, and return the name of that, or of its setting."""
    line = replace(typed, text=without_bullet(typed.text))
    label, colon, rest = (part.strip() for part in line.text.partition(":"))
    labelled = replace(line, text=rest, label=label)
    is_a_clause = _STARTS_A_CLAUSE.match(line.text) or _STARTS_BACKWARDS.match(line.text)
    if colon and not rest:  # a heading such as "Cities:", and not a name such as "Road Runner:"
        is_a_clause = re.fullmatch(CLAUSE, label, re.IGNORECASE)
    if colon and (setting := _setting_called(label)):
        if setting in sections.settings:
            first = sections.settings[setting].number
            raise ValueError(f"`{setting}` was already given on line {first}")
        sections.settings[setting] = labelled
        return setting
    if above in sections.settings and _carries_on_a_setting(above, line.text, sections):
        sections.settings[above] = _joined(sections.settings[above], typed)
        return above
    if above == "titles" and is_a_clause and sections.titles[-1].text.endswith(":"):
        heading = sections.titles.pop()  # it was a player's name, above their clauses
        sections.players.append(replace(heading, text="", label=heading.text[:-1]))

    is_at_the_top = not sections.board and not sections.players
    is_a_question = line.text.endswith("?")  # such as the title "Puzzle 3: city or card?"
    if is_at_the_top and is_a_question and not is_part_of_a_board(line.text):
        sections.titles.append(line)
        return "titles"
    if colon and _STARTS_A_CLAUSE.match(rest):
        sections.players.append(labelled)
    elif sections.players and is_a_clause and not (colon and _is_a_player(label, sections)):
        # A player's clauses may run on below their name.
        sections.players.append(replace(line, label=sections.players[-1].label))
    elif above == "clauses" and _carries_on_a_clause(line.text, sections):
        sections.players[-1] = _joined(sections.players[-1], typed)
    elif holds := _HOLDS.fullmatch(line.text):
        sections.players.append(replace(line, text=holds[2], label=holds[1]))
    elif colon and (_STARTS_A_CLAUSE.search(rest) or _STARTS_BACKWARDS.match(rest)):
        sections.players.append(labelled)  # its first clause may be misspelt
    elif is_part_of_a_board(line.text) and not _is_a_player(label, sections):
        sections.board.append(typed)
        return "board"
    elif is_at_the_top:
        sections.titles.append(line)
        return "titles"
    elif colon and (not rest or _is_a_player(label, sections)):
        sections.players.append(labelled)
    else:
        sections.unread.append(line)
        return "unread"
    return "clauses"


def _carries_on_a_setting(name: str, text: str, sections: Sections) -> bool:
    if name == "rolls":
        return bool(re.fullmatch(r"[\d ,;]+", text))
    return sections.settings[name].text.endswith(",") and not (
        ":" in text or is_part_of_a_board(text)
    )


def _carries_on_a_clause(text: str, sections: Sections) -> bool:
    start = text.partition(";")[0]
    if ":" in start or "to win" in start.lower() or not _begins_with_an_item(start):
        return False
    is_cut_short = sections.players[-1].text.endswith((",", "+"))
    return bool(sections.board) or is_cut_short or not is_part_of_a_board(text)


def _begins_with_an_item(text: str) -> bool:
    """Whether it begins with a number, a place or a card, as the rest of a wrapped list does."""
    word = re.search(r"[^\W\d]+", text)
    return bool(_ITEM.match(text) or (word and known(word[0], [*RESOURCES, *DECK])))


def _joined(line: Line, rest: Line) -> Line:
    """A wrapped line made whole. "wool" above "2 ore" must not become "wool 2"."""
    text = without_bullet(rest.text)
    is_a_new_item = text != rest.text or (line.text[-1:].isalpha() and text[0].isdecimal())
    is_a_new_item &= not line.text.endswith((",", ":", ";"))
    at_most("the length of the line", len(line.text), MAX_LINE)
    return replace(line, text=f"{line.text}{',' if is_a_new_item else ''} {text}")


def _unwrapped(moves: list[Line]) -> list[Line]:
    """A move goes on below a comma, unless another begins there."""
    whole = moves[:1]
    for line in moves[1:]:
        if whole[-1].text.endswith(",") and _carries_on_a_move(line.text):
            whole[-1] = _joined(whole[-1], line)
        else:
            whole.append(line)
    return whole


def _carries_on_a_move(text: str) -> bool:
    is_another = re.match(r"(?i)\d+[.)] |road\b|[^;]*:", text)
    return not is_another and (_begins_with_an_item(text) or text.lower().startswith("then "))


def _setting_called(label: str) -> str | None:
    typed = re.sub(r"[_-]", "", squeezed(label))
    return next((name for name in SETTINGS if squeezed(name) == typed), None)


def _is_a_player(label: str, sections: Sections) -> bool:
    return any(squeezed(label) == squeezed(line.label) for line in sections.players)


def refuse_unread_lines(sections: Sections) -> None:
    for line in sections.unread:
        with line.named_in_errors():
            raise ValueError(
                f"cannot read {quoted(line.text)}. A line begins with a colon after a player, as "
                f"in `Red: settlements F3`, or after one of {', '.join(SETTINGS)}, moves. "
                "Put # before a remark"
            )


def parts_of(text: str) -> list[str]:
    """The items of a list with commas or semicolons."""
    return [part.strip() for part in re.split(r"[,;]", text) if part.strip()]
