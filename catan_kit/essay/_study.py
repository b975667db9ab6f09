"""The notebook that is running: its start, and the folder for what it exports."""

import json
import os
import re
import warnings
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from catan_kit import places
from catan_kit.essay._output import progress_screen
from catan_kit.run import parameters
from catan_lib import simulation

_name = "study"


def begin(name: str, namespace: dict[str, Any]) -> None:
    """Start the notebook called `name`: check and convert its parameters, and set the theme.

    A `dice_model` such as "my_dice.py:Nudge" becomes the dice in that file.
    """
    from catan_kit import plots
    from catan_lib import dice

    global _name
    source = os.environ.get("CATAN_NOTEBOOK", f"{name}.ipynb")
    path = Path(source) if Path(source).is_file() else places.notebook(name)
    _name = path.stem
    known = parameters.declared(path)
    _refuse_unknown(known, namespace.get("In", ()))
    for parameter in known.values():
        if parameter.name in namespace:
            value = parameter.read(namespace[parameter.name])
            is_own_dice = parameters.dice_file(parameter.name, value)
            namespace[parameter.name] = dice.load(value) if is_own_dice else value
    colours = json.loads(os.environ.get("CATAN_COLOURS", "{}"))
    plots.use(os.environ.get("CATAN_STYLE", "blog"), colours=colours)
    # A name in a script that the font lacks is still right in SVG, and is no fault of the essay's.
    warnings.filterwarnings("ignore", "Glyph .* missing from font")
    simulation.screen = progress_screen


def _refuse_unknown(known: Collection[str], cells_so_far: Iterable[str]) -> None:
    """papermill only warns of a misspelt name, and the essay would answer for the default.

    It sets the parameters in a cell headed "# Parameters", after the notebook's own. That one may
    have more than are `known`, if the notebook is a reader's copy.
    """
    earlier: set[str] = set()
    for cell in cells_so_far:
        names = re.findall(r"(?m)^(\w+) *(?::.*?)?=", cell)
        if cell.startswith("# Parameters\n") and earlier.intersection(known):
            for name in names:
                if name not in {*known, *earlier} and not name.startswith("PAPERMILL_"):
                    raise places.unknown("parameter", name, known)
        earlier.update(names)


def name() -> str:
    """That of the notebook's file, such as "05_robber"."""
    return _name


def is_exporting() -> bool:
    """Whether the runner has asked for files."""
    return "CATAN_OUT" in os.environ


def write(kind: str, name: str, content: bytes) -> None:
    """Export a file among this study's "figures", "tables" or "experiments"."""
    if not re.fullmatch(r"[\w-]+\.\w+", name):
        raise ValueError(f"name a figure or table with letters, digits and _, not {name!r}")
    folder = Path(os.environ["CATAN_OUT"], kind, _name)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(content)
