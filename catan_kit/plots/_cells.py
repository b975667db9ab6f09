"""Tables drawn as pictures."""

import textwrap
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from catan_kit.plots._canvas import canvas
from catan_kit.plots._chart import split
from catan_kit.plots._theme import INK, colours, faint, legible
from catan_kit.text import as_shown, printable_lines


def _tick(name: object) -> object:
    return printable_lines(name) if isinstance(name, str) else name


def heatmap(
    data: pd.DataFrame,
    *,
    title: str = "",
    digits: str = ".2f",
    colour: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Axes with the table as shaded cells, each with its number. Missing ones are left blank.

    >>> ax = heatmap(pd.DataFrame({"fair": [0.25, 0.5]}), digits=".0%")
    >>> [cell.get_text() for cell in ax.texts]
    ['25%', '50%']
    """
    import seaborn as sns  # slow to import, and needed only here

    ax = canvas(ax, data, title, 0.2 + 0.065 * len(data))
    data = data.rename(index=_tick, columns=_tick)
    values = data.apply(lambda column: split(column)[0])
    labels = data.map(lambda cell: "" if pd.isna(cell) else as_shown(cell, digits))
    _, paler = colours(["", ""], colour or colours([""])[0])  # so that dark text reads on any cell
    shades = sns.light_palette(paler, as_cmap=True)
    style: Any = {"annot_kws": {"color": INK}, "linewidths": 1, "linecolor": ax.get_facecolor()}
    sns.heatmap(values, annot=labels, fmt="", cmap=shades, cbar=False, ax=ax, **style)
    ax.tick_params(length=0, rotation=0)
    return ax


def sheet(
    data: pd.DataFrame, *, title: str = "", digits: str = "g", ax: Axes | None = None
) -> Axes:
    """Axes with each row's first column in bold and its second as text, headed by the index.

    `digits` is the format of numbers in the first column.

    >>> facts = pd.DataFrame({"number": ["1 in 6"], "fact": ["rolls is a 7"]}, index=["Dice"])
    >>> [line.get_text() for line in sheet(facts).texts]
    ['Dice', '1 in 6', 'rolls is a 7']
    """
    texts = [textwrap.wrap(str(text).replace(" ± ", "\xa0±\xa0"), 78) for text in data.iloc[:, 1]]
    height = sum(len(lines) + 0.45 for lines in texts) + 2.1 * data.index.nunique()
    ax = canvas(ax, data, title, 0.06 + 0.0265 * height)
    ax.set(xlim=(0, 1), ylim=(height, 0))
    ax.axis("off")
    y, last = 0.0, None
    for heading, number, lines in zip(data.index, data.iloc[:, 0], texts, strict=True):
        if heading != last:
            ax.axhline(y + 1.8, color=faint(), lw=1.2)
            ax.text(
                0,
                y + 1.5,
                str(heading),
                weight="bold",
                color=legible(*colours([str(heading).lower()])),
            )
            y, last = y + 2.1, heading
        shown = number if isinstance(number, str) else as_shown(number, digits)
        ax.text(0.2, y + 0.8, shown, ha="right", weight="bold", size="small")
        for line in lines:
            ax.text(0.225, y + 0.8, line, parse_math=False, size="small")
            y += 1
        y += 0.45
    return ax
