"""The pieces of an answer, as HTML."""

from html import escape

import pandas as pd

from catan_kit.essay import tables


def paragraph(*sentences: str) -> str:
    return f"<p>{' '.join(sentences)}</p>"


def headline(*sentences: str) -> str:
    """The answer in brief, which a screen reader announces."""
    return f'<p class="headline" role="status">{" ".join(sentences)}</p>'


def alert(fault: str) -> str:
    """An error's message, which may quote the player's text, as a sentence."""
    sentence = f"{fault[0].upper()}{fault[1:].rstrip('.')}."
    return f'<p role="alert">{tables.plain(sentence)}</p>'


def status(news: str) -> str:
    return f'<p role="status">{news}</p>'


def to_copy(label: str, text: str) -> str:
    """Text in a box that the keyboard can reach, to select and copy it."""
    box = f'<textarea readonly aria-label="{label}">{escape(text)}</textarea>'
    return f'<label class="to-copy">{label} {box}</label>'


def table(data: pd.DataFrame, digits: tables.Digits = ",.2f") -> str:
    return tables.as_html(tables.formatted(data, digits))


def columns(*pieces: str) -> str:
    """In equal columns, or one under another in a narrow window."""
    cells = "".join(f"<div>{piece}</div>" for piece in pieces)
    return f'<div class="columns">{cells}</div>'
