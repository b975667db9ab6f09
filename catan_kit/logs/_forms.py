"""Tell what kind of file a log is, and hand it to the reader of that kind."""

import email
import email.policy
import re
from collections.abc import Iterable
from contextlib import suppress

from catan_kit.logs import _cells, _colonist, _lines, _messages, _replays, _rolls, _tables
from catan_kit.logs._cells import SAMPLE, Table, count_words
from catan_kit.logs._notes import Notes
from catan_kit.logs._options import Options
from catan_kit.logs._rolls import MAX_BYTES, Game, NoRolls, collect, refuse_past_limit
from catan_lib.checks import quoted
from catan_lib.files import decoded
from catan_lib.rules import TOTALS

_MARKUP = re.compile(r"(?i)^\s*\W{0,9}<(!doctype|!--|html|head|body|meta|div|span|p\b)|alt=.?dice_")
_SUMMARY_SHEET = re.compile(r"(?i)\b(summary|stat(istic)?s|analysis|charts?|dashboard|pivot)\b")
_DIGITS_AS_ONES = bytes(ord("1") if chr(byte) in "0123456789" else ord(" ") for byte in range(256))


def games(raw: bytes, options: Options, notes: Notes) -> list[Game]:
    if raw.startswith(b"PK\3\4"):
        return _from_workbook(_cells.from_workbook(raw), options, notes)
    if options.sheet:
        raise ValueError(f'sheet="{options.sheet}" is given, but this is not an xlsx workbook')

    text = _as_text(raw)
    if '"gameLogState"' in text and not _MARKUP.match(text):
        _refuse_options_for_tables(options, "a replay")
        return collect(_replays.from_colonist(text, notes))
    if ("<" in text[:SAMPLE] or "alt=" in text) and _MARKUP.search(text):
        _refuse_options_for_tables(options, "a web page")
        return collect(_colonist.rolls(text, notes))
    if not options.layout and _replays.is_a_record(text[:SAMPLE]):
        _refuse_options_for_tables(options, "a typed game")
        return collect(_replays.from_record(text, notes))
    _refuse_if_too_long(text, options)
    return _from_lines(text, options, notes)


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
    expected = 0
    with suppress(ValueError):  # reading the whole will say what is wrong
        # The rate is taken between two places, since a heading may have numbers of its own.
        early_rolls, early_numbers = _count_in_top(text, SAMPLE // 10, options)
        later_rolls, later_numbers = _count_in_top(text, SAMPLE // 5, options)
        rate = (later_rolls - early_rolls) / max(1, later_numbers - early_numbers)
        expected = later_rolls + round(rate * (numbers - later_numbers))
    refuse_past_limit(expected)


def _count_in_top(text: str, characters: int, options: Options) -> tuple[int, int]:
    """How many rolls, and how many numbers of any kind, the top of the text has."""
    top = text[:characters]
    top = top[: top.rfind("\n") + 1] if top.count("\n") > 5 else top.rstrip("0123456789")
    found = _from_lines(top, options, Notes())
    return sum(len(game.totals) for game in found if game.in_order), _count_numbers(top)


def _count_numbers(text: str) -> int:
    return (b" " + text.encode(errors="replace")).translate(_DIGITS_AS_ONES).count(b" 1")


def _from_lines(text: str, options: Options, notes: Notes) -> list[Game]:
    def lines() -> Iterable[tuple[int, str]]:
        return enumerate(_lines.each_line(text), 1)

    if options.layout == "messages":
        return collect(_messages.rolls(lines, notes))
    may_be_messages = not options.needs_a_table and re.search(r"(?i)roll(ed|s)", text)
    found: list[Game] = []
    if may_be_messages and not _is_a_table(text[:SAMPLE]):
        found = collect(_messages.rolls(lines, notes))
    return found or _tables.games(_cells.from_text(text), options, notes)


def _is_a_table(top: str) -> bool:
    """Whether the rolls are in cells of their own, though a title or a note speaks of rolling."""
    messages = sum(bool(_messages.parse(_messages.clean(line).text)) for line in top.split("\n"))
    try:
        table = _cells.from_text(top)
    except ValueError:
        return False
    if table.typed:
        totals = sum(c in TOTALS for row in table.rows if count_words(row) <= 1 for c in row)
        return messages < min(totals, 5)
    # A column that numbers the messages has each total once, so it is not enough.
    with_a_total = sum(any(cell in TOTALS for cell in row) for row in table.rows)
    return with_a_total >= max(messages - 1, len(table) / 2)


def _from_workbook(sheets: dict[str, Table], options: Options, notes: Notes) -> list[Game]:
    wanted = _chosen_sheets(sheets, options.sheet)
    # Summaries come last, since they are read only if no other sheet has rolls.
    in_turn = sorted(wanted, key=lambda name: bool(_SUMMARY_SHEET.search(name)))
    found: list[Game] = []
    for name in in_turn:
        if found and _SUMMARY_SHEET.search(name) and not options.as_written:
            continue
        on_sheet = Notes()
        where = f"sheet {quoted(name)}: " if len(sheets) > 1 else ""
        try:
            games = _tables.games(sheets[name], options, on_sheet)
        except ValueError as error:
            if isinstance(error, NoRolls) and len(wanted) > 1:
                continue
            to_settle = '. To read only one sheet, name it with sheet="…"' * (len(wanted) > 1)
            raise ValueError(f"{where}{error}{to_settle}") from None
        if games:
            notes.include(on_sheet, where)
        for game in games:
            game.sheet = name
        found += games

    used = {game.sheet for game in found}
    for name, sheet in sheets.items():
        if sheet and name not in used:
            notes.leave_out(f"the sheet {quoted(name)}")
    if len(used) > 1:
        games_on = {name: sum(game.sheet == name for game in found) for name in used}
        for game in found:
            is_unnamed = games_on[game.sheet] == 1 and game.name == "1"
            game.name = game.sheet if is_unnamed else f"{game.sheet} {game.name}"
    return found


def _chosen_sheets(sheets: dict[str, Table], wanted: str) -> list[str]:
    """All the sheets, or the one with this name or number."""
    if not wanted:
        return list(sheets)
    by_name = [name for name in sheets if name.strip().casefold() == wanted.casefold()]
    by_number = [name for place, name in enumerate(sheets, 1) if str(place) == wanted]
    if not by_name and not by_number:
        known = ", ".join(map(quoted, list(sheets)[:20]))
        raise ValueError(f"there is no sheet {quoted(wanted)}; there are {known}")
    return by_name or by_number
