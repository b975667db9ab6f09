"""Write figures so that the same input gives the same bytes."""

import io
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from catan_kit.plots._canvas import figure_of
from catan_kit.text import printable_lines
from catan_lib.checks import choice

_UNDATED = {
    "png": {"Software": None},
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}


def render(drawn: Any, kind: str, *, maker: str = "") -> bytes:
    """The figure as the bytes of a file. Text stays text in SVG, and PDF embeds its fonts.

    A `maker` is written into the file as its creator.
    """
    kind, figure, file = choice("format", kind, _UNDATED), figure_of(drawn), io.BytesIO()
    for text in figure.findobj(Text):  # one control character would make an SVG invalid
        text.set_text(printable_lines(text.get_text()))
    # Each pass of the layout engine shifts things a little. Settle the layout once, so that a
    # format's bytes do not depend on which formats were written before it.
    if figure.get_constrained_layout():
        figure.draw_without_rendering()
        figure.draw_without_rendering()
        for ax in figure.axes:
            ax.set_position(Bbox(ax.get_position().get_points().round(6)))
        figure.set_layout_engine("none")
    with mpl.rc_context({"svg.hashsalt": "catan", "svg.fonttype": "none", "pdf.fonttype": 42}):
        signed = {"Creator": maker} if maker else {}
        figure.savefig(file, format=kind, metadata=_UNDATED[kind] | signed)
    return file.getvalue()


def save(drawn: Any, path: str | Path) -> None:
    """Save what a chart returned as PNG, SVG or PDF, by the file's suffix.

    >>> import tempfile
    >>> import pandas as pd
    >>> from catan_kit.plots import bars
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(bars(pd.Series({"ore": 9, "wool": 4})), f"{folder}/pips.svg")
    ...     [file.name for file in Path(folder).iterdir()]
    ['pips.svg']
    """
    content = render(drawn, Path(path).suffix.lstrip("."))
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)
