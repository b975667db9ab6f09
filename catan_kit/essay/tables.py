"""Tables as a page shows them and as files. Text stays text in all of them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from catan_kit.essay.words import chance
from catan_kit.text import as_shown, printable, printable_lines
from catan_lib.simulation import Estimate

Table: TypeAlias = "pd.Series[Any] | pd.DataFrame"
Digits = str | Mapping[Any, str]

_MARKUP = re.compile(
    r"""
    [&<>*`\[\]|~{}#\\$@"]
    | (?<![^\W_])_ | _(?![^\W_])  # an underscore, unless it is inside a word
    | :(?=//) | (?<=www)\.        # what would become a link
    """,
    re.VERBOSE,
)


def plain(text: object) -> str:
    """Text made safe to put in a sentence or table: no markup, links or math come of it.

    >>> plain("*Ann*")
    '&#42;Ann&#42;'
    """
    line = printable(" ".join(str(text).split()))
    escaped = _MARKUP.sub(lambda found: f"&#{ord(found[0])};", line)
    return re.sub(r"&#(36|92);", r"<span>\g<0></span>", escaped)  # MathJax looks for $ and \


def formatted(table: pd.DataFrame, digits: Digits) -> pd.DataFrame:
    """Every cell as the text to show, with the index as the first columns."""
    flat = _flat(table)
    index_columns = flat.shape[1] - table.shape[1]
    specs = dict.fromkeys(table, digits) if isinstance(digits, str) else digits
    text = {}
    for place, (name, column) in enumerate(flat.items()):
        spec = specs.get(name, "g" if place < index_columns else ",.2f")
        are_shares = _holds_shares(column, spec)
        text[printable(name)] = [_shown(value, spec, are_shares) for value in column]
    return pd.DataFrame(text)


def _holds_shares(column: "pd.Series[Any]", spec: str) -> bool:
    """Percentages are shares, unless a + in their format or a negative one says not."""
    is_negative = any(float(cell) < 0 for cell in column if isinstance(cell, float | Estimate))
    return spec.endswith("%") and "+" not in spec and not is_negative


def _shown(value: Any, spec: str, is_share: bool) -> str:
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, int | np.integer):
        return f"{value:,}"
    if pd.isna(value):
        return "–"
    if not isinstance(value, float | Estimate):
        return printable(value)
    if isinstance(value, Estimate) and is_share:
        return chance(value, spec)
    if isinstance(value, float):
        # Rounding first keeps a tie such as 2.125 from tipping with a processor's last bit.
        value = float(f"{value:.11g}") if abs(value) > 1e-11 else 0.0
    return as_shown(value, spec).replace("inf", "∞")


def as_html(text: pd.DataFrame) -> str:
    """Each cell carries its alignment. pandas puts that in a style sheet, which viewers drop."""
    sides = _sides(text)

    def row(cells: Iterable[str], tag: str) -> str:
        inner = "".join(
            f'<{tag} style="text-align: {side}">{plain(cell)}</{tag}>'
            for cell, side in zip(cells, sides, strict=True)
        )
        return f"<tr>{inner}</tr>\n"

    head = row(text.columns, "th")
    body = "".join(row(cells, "td") for cells in text.to_numpy())
    return f'<table class="dataframe">\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>'


def as_markdown(text: pd.DataFrame) -> str:
    head = [plain(name) for name in text.columns]
    rule = [":--" if side == "left" else "--:" for side in _sides(text)]
    body = [[plain(cell) for cell in row] for row in text.to_numpy()]
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, rule, *body))


def as_latex(text: pd.DataFrame) -> str:
    """A booktabs table."""
    sides = "".join(side[0] for side in _sides(text))
    latex = text.to_latex(index=False, escape=True, column_format=sides)
    symbols = {"−": "-", "∞": r"\infty", "≤": r"\le", "≥": r"\ge", "<": "<", ">": ">", "|": "|"}
    latex = re.sub(r"(?m)^[\[*]", r"{}\g<0>", latex)  # or it would be an option of the last \\
    return latex.translate({ord(symbol): f"${name}$" for symbol, name in symbols.items()})


def as_csv(table: pd.DataFrame) -> str:
    """Eight digits, with a `stderr` column after each column of estimates."""
    columns = {}
    for name, column in _flat(table).items():
        values = [cell.value if isinstance(cell, Estimate) else cell for cell in column]
        columns[_saved(name)] = [_saved(value) for value in values]
        errors = [_saved(cell.stderr) if isinstance(cell, Estimate) else "" for cell in column]
        if any(isinstance(cell, Estimate) for cell in column):
            columns[_saved(f"{name} stderr")] = errors
    return pd.DataFrame(columns, dtype=object).to_csv(index=False, lineterminator="\n")


def _saved(value: Any) -> Any:
    if pd.api.types.is_scalar(value) and pd.isna(value):  # a sweep's parameter may be a list
        return ""
    if isinstance(value, float):
        return f"{value:z.8g}"
    if not isinstance(value, str):
        return value
    text = printable_lines(value)
    is_formula = re.match(r"\s*[=+@-]", text)  # to a spreadsheet, which would run it
    return f"'{text}" if is_formula else text


def _flat(table: pd.DataFrame) -> pd.DataFrame:
    """The table with its index as columns, unless the index only counts the rows."""
    if isinstance(table.index, pd.RangeIndex) and not table.index.name:
        return table
    # Levels with no name get blank headings, of different lengths so that they stay distinct.
    headings = [name or " " * level for level, name in enumerate(table.index.names)]
    return table.reset_index(names=headings)


def _sides(text: pd.DataFrame) -> list[str]:
    """Columns of numbers align right, and the others left."""
    numeric = r"[-+−–∞\d,.%± ]*(\([\d.%]+ to [\d.%]+\))?"
    text = text.astype(str)  # the columns of a table with no rows may still be numbers
    return ["right" if text[name].str.fullmatch(numeric).all() else "left" for name in text]
