"""Tell what kind of file a log is, and hand it to the reader of that kind."""

import email
import email.policy
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from catan_kit.logs import (
    _cells,
    _colonist,
    _games,
    _lines,
    _messages,
    _order,
    _replays,
    _rolls,
    _tables,
)
from catan_kit.logs._cells import SAMPLE, Table, text_of
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import Options
from catan_kit.logs._rolls import MAX_BYTES, Found, Game, NoRolls, Roll, collect
from catan_lib.checks import quoted
from catan_lib.files import decoded

_MARKUP = re.compile(r"(?i)^\s*\W{0,9}<(!doctype|!--|html|head|body|meta|div|span|p\b)|alt=.?dice_")
_SUMMARY_SHEET = re.compile(r"(?i)\b(summary|stat(istic)?s|analysis|charts?|dashboard|pivot)\b")
_DIGITS_AS_ONES = bytes(ord("1") if chr(byte) in "0123456789" else ord(" ") for byte in range(256))
_NEWEST_FIRST = re.compile(r"(?i)\b(newest|latest|most recent)( \w+)? (first|(at the|on) top)\b")


def games(raw: bytes, notes: Notes) -> list[Game]:
    options = notes.options
    if raw.startswith(b"PK\3\4"):
        return _from_workbook(*_cells.from_workbook(raw), notes)
    if options.sheet:
        raise ValueError(f'sheet="{options.sheet}" is given, but this is not an xlsx workbook')

    text = _as_text(raw)
    # A replay and a typed game follow the game's own rules, which say whose turn it is.
    if '"gameLogState"' in text and not _MARKUP.match(text):
        _refuse_options_for_tables(options, "a replay")
        return collect(_replays.from_colonist(text, notes), notes)
    if ("<" in text[:SAMPLE] or "alt=" in text) and _MARKUP.search(text):
        _refuse_options_for_tables(options, "a web page")
        return _settled(_colonist.rolls(text, notes), "", notes)
    if not options.layout and _replays.is_a_record(text[:SAMPLE]):
        _refuse_options_for_tables(options, "a typed game")
        return collect(_replays.from_record(text, notes), notes)
    _refuse_if_too_long(text, options)
    return _settled(_from_text(text, notes), text[:500], notes)


def _settled(found: Found, title: str, notes: Notes) -> list[Game]:
    marked = collect(found, notes)
    return _order.settled(marked, notes, newest_first=bool(_NEWEST_FIRST.search(title)))


def _as_text(raw: bytes) -> str:
    text = decoded(raw, MAX_BYTES)
    if re.search(r"[\0-\x08\x0e-\x19]", text[:4000]) or text.startswith("%PDF"):
        raise ValueError("this is not text; save the log as HTML, text, CSV or xlsx")
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's colours
    if "```" in text:  # copied from a chat
        text = re.sub(r"(?m)^```\w*$", "", text)
    if re.search(r"(?im)^content-type: multipart/related", text[:2000]):  # a "single file" page
        parts = email.message_from_bytes(text.encode(), policy=email.policy.compat32).walk()
        pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
        text = "".join(decoded(page, MAX_BYTES) for page in pages if isinstance(page, bytes))
    return text


def _refuse_options_for_tables(options: Options, kind: str) -> None:
    if options.needs_a_table:
        raise ValueError(f"this is {kind}, which has no columns or layout to choose")


def _refuse_if_too_long(text: str, options: Options) -> None:
    """Refuse at once if the whole log, at the rate of its top, has too many rolls."""
    numbers = _count_numbers(text)
    if numbers <= _rolls.MAX_ROLLS:
        return
    # The rate is taken between two places, since a heading may have numbers of its own.
    early_rolls, early_numbers = _count_in_top(text, SAMPLE // 10, options)
    later_rolls, later_numbers = _count_in_top(text, SAMPLE // 5, options)
    rate = (later_rolls - early_rolls) / max(1, later_numbers - early_numbers)
    _rolls.refuse_past_limit(later_rolls + round(rate * (numbers - later_numbers)))


def _count_in_top(text: str, characters: int, options: Options) -> tuple[int, int]:
    """How many rolls, and how many numbers of any kind, the top of the text has."""
    top = text[:characters]
    top = top[: top.rfind("\n") + 1] if top.count("\n") > 5 else top.rstrip("0123456789")
    for layout in (options.layout, "game-per-column", "list"):  # any will do, if it is in doubt
        with suppress(ValueError):
            found = _from_text(top, Notes(replace(options, layout=layout)))
            rolls = sum(isinstance(roll, Roll) and roll.times is None for roll in found)
            return rolls, _count_numbers(top)
    return 0, 0


def _count_numbers(text: str) -> int:
    return (b" " + text.encode(errors="replace")).translate(_DIGITS_AS_ONES).count(b" 1")


def _are_messages(top: Iterable[str], options: Options) -> bool:
    return options.layout == "messages" or (not options.needs_a_table and _messages.are_in(top))


def _from_text(text: str, notes: Notes) -> Found:
    if _are_messages(text[:SAMPLE].split("\n"), notes.options):
        return _messages.rolls(enumerate(_lines.each_line(text), 1), notes)
    return _tables.rolls(_cells.from_text(text), notes)


def _from_sheet(sheet: Table, notes: Notes) -> list[Game]:
    top = ["\t".join(map(str, row)) for row in islice(sheet.rows, 1000)]
    if _are_messages(top, notes.options):
        found = _messages.rolls(((line, text_of(row)) for line, row in sheet), notes)
    else:
        found = _tables.rolls(sheet, notes)
    return _settled(found, " ".join(top[:5]), notes)


def _from_workbook(sheets: dict[str, Table], hidden: list[str], notes: Notes) -> list[Game]:
    options = notes.options
    wanted = _chosen_sheets(sheets, options.sheet) or [n for n in sheets if n not in hidden]
    wanted = [name for name in wanted if sheets[name]]
    if len(wanted) > 1 and (options.skip_lines or options.game_starts):
        raise ValueError(f'say which sheet those lines are on, as in sheet="{wanted[0]}"')
    found: dict[str, list[Game]] = {}
    for name in sorted(wanted, key=lambda name: bool(_SUMMARY_SHEET.search(name))):
        is_a_summary = any(found.values()) and _SUMMARY_SHEET.search(name) and not options.sheet
        if is_a_summary and len(sheets[name]) < _rolls.SHORTEST_GAME:
            continue
        notes.where = f"sheet {quoted(name)}: " if len(wanted) > 1 else ""
        notes.within_a_game.clear()
        try:
            found[name] = _from_sheet(sheets[name], notes)
        except ValueError as error:
            if len(wanted) == 1:
                raise
            if not isinstance(error, NoRolls):
                others = ",".join(other for other in wanted if other != name)
                raise ValueError(
                    f'{notes.where}{str(error).rstrip(".")}. Add sheet="{name}" to read that sheet '
                    f'alone, or use sheet="{others}" to leave it out'
                ) from None
    notes.where = ""
    found = {name: games for name, games in found.items() if games}
    for name in sheets:
        if sheets[name] and name not in found:
            notes.leave_out(f"the {'hidden ' * (name in hidden)}sheet {quoted(name)}")
    for name, games in found.items():
        is_unnamed = len(games) == 1 and not games[0].name
        _games.name(games)
        for game in games:
            game.sheet = name
            if len(found) > 1:
                game.name = name if is_unnamed else f"{name} {game.name}"
    return [game for games in found.values() for game in games]


def _chosen_sheets(sheets: dict[str, Table], wanted: str) -> list[str]:
    """The sheets that the option names, by name or number, with commas between them."""
    known = {str(number): name for number, name in enumerate(sheets, 1)}
    known |= {name.strip().casefold(): name for name in sheets}
    keys = [wanted] if wanted.casefold() in known else wanted.split(",")
    chosen = [known.get(key.strip().casefold(), "") for key in keys if key]
    if "" in chosen:
        names = ", ".join(map(quoted, list(sheets)[:20]))
        raise ValueError(f"there is no sheet {quoted(wanted)}; there are {names}")
    return list(dict.fromkeys(chosen))
