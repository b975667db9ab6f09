"""What a notebook uses to check its parameters, say computed sentences, and show its results.

Files are written only where the runner asks for them, through the environment: CATAN_OUT (the
folder), CATAN_FORMAT, CATAN_STYLE, CATAN_COLOURS and CATAN_TITLES. So playing changes no file.
"""

import base64
import inspect
import io
import json
import os
import re
import warnings
from pathlib import Path
from typing import Any, NoReturn, TextIO

import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import DisplayHandle, display

from catan_kit import places, plots
from catan_kit.essay import tables
from catan_kit.essay.tables import Digits, Table, plain
from catan_kit.essay.words import by_sign, listing, once_in, percent, plural
from catan_kit.places import data_file
from catan_kit.plots import figure_of, render
from catan_kit.run import parameters
from catan_lib import simulation

__all__ = [
    "begin",
    "by_sign",
    "data_file",
    "export",
    "headline",
    "listing",
    "once_in",
    "percent",
    "plain",
    "plural",
    "say",
    "show",
    "stop",
    "table",
]

_study = "study"


def begin(name: str, namespace: dict[str, Any]) -> None:
    """Start the notebook called `name`: check and convert its parameters, and set the theme."""
    global _study
    source = os.environ.get("CATAN_NOTEBOOK", f"{name}.ipynb")
    path = Path(source) if Path(source).is_file() else places.notebook(name)
    _study = path.stem
    for parameter in parameters.declared(path).values():
        if parameter.name in namespace:
            namespace[parameter.name] = parameter.read(namespace[parameter.name])
    colours = json.loads(os.environ.get("CATAN_COLOURS", "{}"))
    plots.use(os.environ.get("CATAN_STYLE", "blog"), colours=colours)
    # A name in a script that the font lacks is still right in SVG, and is no fault of the essay's.
    warnings.filterwarnings("ignore", "Glyph .* missing from font")
    simulation.screen = _screen


def say(markdown: str) -> None:
    """Show prose whose numbers or conclusions are computed. Pass readers' text through `plain`."""
    text = re.sub(r"(?<![\w$])-(?=\d)", "−", inspect.cleandoc(markdown))
    display({"text/markdown": text.replace(" ± ", "\xa0±\xa0"), "text/plain": text}, raw=True)


def stop(markdown: str) -> NoReturn:
    """Say why there is nothing more to compute, and end the notebook without failing."""
    say(markdown)
    # papermill takes an error of this name as a clean end. The real one makes IPython complain.
    raise type("SystemExit", (Exception,), {"_render_traceback_": lambda _: []})


def show(drawn: Any, name: str, caption: str) -> None:
    """Show a chart with `caption` as its alt text, and export it with its data as `name`."""
    figure, caption = figure_of(drawn), " ".join(caption.split())
    if os.environ.get("CATAN_TITLES") == "off" and figure.get_suptitle():
        figure.suptitle("").set_in_layout(False)
    png = render(drawn, "png")
    if "CATAN_OUT" in os.environ:
        _write("figures", f"{name}.csv", tables.as_csv(plots.data_behind(drawn)).encode())
        for kind in os.environ.get("CATAN_FORMAT", "png").split(","):
            _write("figures", f"{name}.{kind}", png if kind == "png" else render(drawn, kind))
    plt.close(figure)
    image = {"image/png": base64.b64encode(png).decode(), "text/plain": f"Figure: {caption}"}
    display(image, metadata={"image/png": {"alt": caption, "width": 720}, "figure": name}, raw=True)


def table(data: Table, name: str = "", digits: Digits = ",.2f") -> None:
    """Show every row of a table, and export it if it has a `name`.

    `digits` is a format for all fractional numbers, or a mapping from columns to formats.
    """
    text = tables.formatted(pd.DataFrame(data), digits)
    if name:
        export(data, name, digits)
    rows = text.to_csv(sep="|", index=False, lineterminator="\n")
    display({"text/html": tables.as_html(text), "text/plain": rows}, raw=True)


def export(data: Table, name: str, digits: Digits = ",.2f") -> None:
    """Export a table as CSV, Markdown and LaTeX without showing it."""
    if "CATAN_OUT" in os.environ:
        text = tables.formatted(pd.DataFrame(data), digits)
        _write("tables", f"{name}.csv", tables.as_csv(pd.DataFrame(data)).encode())
        _write("tables", f"{name}.md", tables.as_markdown(text).encode())
        _write("tables", f"{name}.tex", tables.as_latex(text).encode())


def headline(**numbers: Any) -> None:
    """Export the essay's main numbers, as a table of one row."""
    export(pd.DataFrame([numbers]), "headline", ".4g")


def _write(kind: str, name: str, content: bytes) -> None:
    if not re.fullmatch(r"[\w-]+\.\w+", name):
        raise ValueError(f"name a figure or table with letters, digits and _, not {name!r}")
    folder = Path(os.environ["CATAN_OUT"], kind, _study)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)


class _LiveLine(io.StringIO):
    """One line of a cell's output that a progress bar rewrites, and empties when it is done."""

    handle: DisplayHandle | None = None
    encoding = "utf-8"  # so that tqdm draws a solid bar

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        shown = {"text/plain": text.strip()} if text.strip() else {}
        if self.handle:
            self.handle.update(shown, raw=True)
        elif shown:
            self.handle = display(shown, raw=True, display_id=True)
        return len(text)


def _screen() -> TextIO | None:
    """Where progress goes: the runner's terminal, a live JupyterLab cell, or nowhere."""
    if terminal := os.environ.get("CATAN_TERMINAL"):
        return Path(terminal).open("w", encoding="utf-8")
    live = "JPY_SESSION_NAME" in os.environ and "CATAN_OUT" not in os.environ
    return _LiveLine() if live else None
