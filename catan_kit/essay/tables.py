"""Tables as a page shows them and as files. Text stays text in all of them."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from catan_lib.simulation import Estimate

Table: TypeAlias = "pd.Series[Any] | pd.DataFrame"
Digits = str | Mapping[Any, str]
# An underscore inside a word is no markup.
_MARKUP = r"[&<>*`\[\]|~{}#\\$@\"]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\."


def plain(text: object) -> str:
    """Text made safe to put in a sentence or table: no markup, links or math come of it."""
    line = " ".join(str(text).split())
    escaped = re.sub(_MARKUP, lambda m: f"&#{ord(m[0])};", line)
    return re.sub(r"&#(36|92);", r"<span>\g<0></span>", escaped)  # MathJax looks for $ and \


def formatted(table: pd.DataFrame, digits: Digits) -> pd.DataFrame:
    """Every cell as the text to show, with the index as the first columns."""

    def cell(value: Any, spec: str) -> str:
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if isinstance(value, int | np.integer):
            return f"{value:,}"
        if pd.isna(value):
            return "–"
        if isinstance(value, float):
            # Rounding first keeps a tie such as 2.125 from tipping with a processor's last bit.
            value = float(f"{value:.11g}") if abs(value) > 1e-11 else 0.0
        if not isinstance(value, float | Estimate):
            return str(value)
        return format(value, spec).replace("-", "−").replace("inf", "∞")

    flat = _flat(table)
    labels = flat.shape[1] - table.shape[1]
    specs = dict.fromkeys(table, digits) if isinstance(digits, str) else digits
    text = {
        str(name): [cell(value, specs.get(name, "g" if i < labels else ",.2f")) for value in column]
        for i, (name, column) in enumerate(flat.items())
    }
    return pd.DataFrame(text)


def as_html(text: pd.DataFrame) -> str:
    def row(cells: Any, tag: str) -> str:
        aligned = zip(cells, _sides(text), strict=True)
        inner = (f'<{tag} style="text-align: {side}">{plain(c)}</{tag}>' for c, side in aligned)
        return f"<tr>{''.join(inner)}</tr>\n"

    body = "".join(row(cells, "td") for cells in text.to_numpy())
    head = row(text.columns, "th")
    return f'<table class="dataframe">\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>'


def as_markdown(text: pd.DataFrame) -> str:
    rule = [":--" if side == "left" else "--:" for side in _sides(text)]
    rows = [map(plain, text.columns), rule, *(map(plain, row) for row in text.to_numpy())]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def as_latex(text: pd.DataFrame) -> str:
    """A booktabs table."""
    sides = "".join(side[0] for side in _sides(text))
    latex = text.to_latex(index=False, escape=True, column_format=sides)
    symbols = {"−": "-", "∞": r"\infty", "≤": r"\le", "≥": r"\ge", "<": "<", ">": ">", "|": "|"}
    latex = re.sub(r"(?m)^[\[*]", r"{}\g<0>", latex)  # or it would be an option of the last \\
    return latex.translate({ord(symbol): f"${name}$" for symbol, name in symbols.items()})


def as_csv(table: pd.DataFrame) -> str:
    """Eight digits, with a `stderr` column after each column of estimates."""

    def inert(value: Any) -> Any:  # a spreadsheet would run it as a formula
        risky = isinstance(value, str) and re.match(r"\s*[=+@-]", value)
        return f"'{value}" if risky else f"{value:.8g}" if isinstance(value, float) else value

    columns = {}
    for name, column in _flat(table).items():
        values = [cell.value if isinstance(cell, Estimate) else cell for cell in column]
        columns[inert(name)] = ["" if pd.isna(value) else inert(value) for value in values]
        errors = [inert(cell.stderr) if isinstance(cell, Estimate) else "" for cell in column]
        if any(errors):
            columns[inert(f"{name} stderr")] = errors
    return pd.DataFrame(columns, dtype=object).to_csv(index=False, lineterminator="\n")


def _flat(table: pd.DataFrame) -> pd.DataFrame:
    if isinstance(table.index, pd.RangeIndex) and not table.index.name:
        return table
    return table.reset_index(names=[name or " " * i for i, name in enumerate(table.index.names)])


def _sides(text: pd.DataFrame) -> list[str]:
    numeric = r"[-+−–∞\d,.%± ]*"
    return ["right" if text[name].str.fullmatch(numeric).all() else "left" for name in text]
