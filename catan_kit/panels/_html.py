"""The pieces of an answer, as HTML."""

import pandas as pd

from catan_kit.essay import tables


def paragraph(*sentences: str) -> str:
    return f"<p>{' '.join(sentences)}</p>"


def headline(*sentences: str) -> str:
    """The answer in brief, which a screen reader announces."""
    return f'<p class="headline" role="status">{" ".join(sentences)}</p>'


def table(data: pd.DataFrame, digits: tables.Digits = ",.2f") -> str:
    return tables.as_html(tables.formatted(data, digits))


def columns(*pieces: str) -> str:
    """In equal columns, or one under another in a narrow window."""
    cells = "".join(f"<div>{piece}</div>" for piece in pieces)
    return f'<div class="columns">{cells}</div>'
