"""Read a log of rolls in any of the forms that players keep. docs/formats.md shows them."""

import email
import email.policy
import re
from pathlib import Path

import pandas as pd

from catan_kit.logs import _cells, _colonist, _messages, _tables
from catan_kit.logs._rolls import MAX_BYTES, LogWarning, Roll, frame
from catan_lib.files import contents, decoded

__all__ = ["LogWarning", "read"]

_MARKUP = re.compile(r"(?i)^\W{0,9}<(!doctype|!--|html|head|body|meta|div|span|p\b)|alt=.?dice_")


def read(path: str | Path) -> pd.DataFrame:
    """A row per roll, with columns game, roll, player, die1, die2, total and line.

    What the log does not say is <NA>, so an end-of-game tally has no `roll`. A log that is wrong
    or ambiguous raises ValueError with the line; one that is merely suspect gives a `LogWarning`.

    >>> from catan_kit.essay import data_file
    >>> read(data_file("games/ranked-1v1.csv")).total.head(3).tolist()
    [7, 4, 8]
    """
    raw = contents(path, MAX_BYTES)
    try:
        is_workbook = raw.startswith(b"PK\3\4")
        return frame(_from_sheets(raw) if is_workbook else _from_text(decoded(raw, MAX_BYTES)))
    except ValueError as error:
        raise ValueError(f"{Path(path).name}: {error}") from None


def _from_sheets(raw: bytes) -> list[Roll]:
    sheets = {name: _tables.rolls(rows) for name, rows in _cells.from_workbook(raw).items()}
    sheets = {name: rolls for name, rolls in sheets.items() if rolls}
    if len(sheets) == 1:
        return sheets.popitem()[1]
    return [r._replace(game=f"{name} {r.game}".strip()) for name in sheets for r in sheets[name]]


def _from_text(text: str) -> list[Roll]:
    if re.search(r"[\0-\x08\x0e-\x19]", text[:4000]) or text.startswith("%PDF"):
        raise ValueError("this is not text; save the log as HTML, text, CSV or xlsx")
    text = re.sub(r"\x1b\[[\d;]*m", "", text)  # a terminal's colours
    if re.search(r"(?im)^content-type: multipart/related", text[:2000]):  # a "single file" page
        parts = email.message_from_bytes(text.encode(), policy=email.policy.compat32).walk()
        pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
        text = "".join(decoded(page, MAX_BYTES) for page in pages if isinstance(page, bytes))
    if _MARKUP.search(text.lstrip()):
        return _colonist.rolls(text)
    return _messages.rolls(enumerate(text.split("\n"), 1)) or _tables.rolls(_cells.from_text(text))
