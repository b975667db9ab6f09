"""Where the notebooks and data are: inside an installed wheel, or beside the package in a clone."""

import difflib
import json
import re
from collections.abc import Iterable
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
HOME = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def notebooks() -> list[Path]:
    """The essays in order. A working copy's own, in ./notebooks, take the place of the packaged."""
    by_name = {}
    for home in (HOME, Path.cwd()):
        for path in home.glob("notebooks/[0-9][0-9]_*.ipynb"):
            by_name[path.stem] = path
    return [by_name[name] for name in sorted(by_name)]


def title(path: Path) -> str:
    """A notebook's first heading, or else its name."""
    cells = json.loads(path.read_bytes())["cells"]
    prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return heading[1] if heading else path.stem


def notebook(name: str) -> Path:
    """The notebook that "07", "building_times", "07_building_times" or a path stands for."""
    if Path(name).is_file() and Path(name).suffix == ".ipynb":
        return Path(name).resolve()
    wanted = name.strip().lower().removesuffix(".ipynb").replace("-", "_").replace(" ", "_")
    for path in notebooks():
        number, _, words = path.stem.partition("_")
        if wanted.zfill(2) in (path.stem, number, words):
            return path
    raise unknown("notebook", name, [path.stem.partition("_")[2] for path in notebooks()])


def candidates(name: str) -> list[Path]:
    """Where a file or folder of this name is looked for, in order."""
    folders = Path(), Path("data"), Path("../data"), HOME / "data", HOME
    return [folder / Path(name).expanduser() for folder in folders]


def data_file(name: str) -> Path:
    """The path of a file of the reader's, or else of one in `data/`."""
    for path in candidates(name):
        if path.is_file():
            return path
    raise ValueError(f"there is no file {name!r}, here or in the data folder")


def unknown(kind: str, name: str, accepted: Iterable[str]) -> ValueError:
    """An error for a name that is not among the accepted ones, with a guess at what was meant."""
    names = list(accepted)
    guess = difflib.get_close_matches(name.lower(), names, 1)
    hint = f"did you mean `{guess[0]}`?" if guess else f"use one of: {', '.join(names) or '(none)'}"
    return ValueError(f"unknown {kind} {name[:60]!r}; {hint}")
