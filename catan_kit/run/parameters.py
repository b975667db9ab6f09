"""A notebook's parameters, read from its tagged cell, and values checked against them.

A line of that cell is ``name = default  # meaning [1 to 100]`` or ``... [this | that]``. The
comment may stand on the line above instead. The default's type is the parameter's.
"""

import ast
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from catan_kit.places import unknown
from catan_lib.checks import choice, number, quoted, whole
from catan_lib.files import decoded
from catan_lib.typed import MAX_TEXT, items

_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTH |= dict.fromkeys(("false", "no", "off", "0"), False)
MOST_ITEMS = 12
FORMATS = ("png", "svg", "pdf")
MAX_FILE = 1_000_000
RECORD = "catan_record"  # the key that marks a run's record, and holds its format's version


@dataclass
class Export:
    """How figures are written."""

    formats: Any = "png"
    style: str = "blog"
    titles: bool = True
    colours: Any = ""

    def __post_init__(self) -> None:
        kinds = {choice("format", str(kind).lstrip("."), FORMATS) for kind in items(self.formats)}
        self.formats = [kind for kind in FORMATS if kind in kinds] or ["png"]
        if isinstance(self.colours, str):
            pairs = (pair.partition("=") for pair in re.split("[,;]", self.colours) if pair.strip())
            self.colours = {name.strip(): colour.strip() for name, _, colour in pairs}
        if self.style != "blog" or self.colours:
            from catan_kit.plots import use  # slow to import

            use(self.style, colours=self.colours)  # says what is wrong before anything runs
        if self.style.endswith(".mplstyle"):
            self.style = str(Path(self.style).absolute())


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Any
    meaning: str

    def read(self, value: Any) -> Any:
        """The value in the parameter's own type, however it was typed."""
        if not isinstance(self.default, list):
            return self._one(value, self.default)
        values = items(value)
        whole(f"the number of values in {self.name}", len(values), 1, MOST_ITEMS)
        return [self._one(item, [*self.default, ""][0]) for item in values]

    def _one(self, value: Any, like: Any) -> Any:
        allowed = "".join(re.findall(r"\[([^\]]*)\]$", self.meaning))
        if isinstance(like, bool):
            return _TRUTH[choice(f"value of {self.name}", value, _TRUTH)]
        if isinstance(like, int | float):
            bounds = [ast.literal_eval(x.replace(",", "")) for x in allowed.split(" to ") if x]
            low, high = bounds or (0 if self.name == "seed" else -math.inf, math.inf)
            return (whole if isinstance(like, int) else number)(self.name, value, low, high)
        if "|" in allowed:
            return choice(f"value of {self.name}", value, allowed.split(" | "))
        if not isinstance(like, str) or hasattr(value, "columns"):
            return value
        whole(f"the length of {self.name}", len(text := _as_text(value)), 0, MAX_TEXT)
        return text


def _as_text(value: Any, depth: int = 0) -> str:
    """Lists and mappings as the text that the library reads: {"ore": [6, 9]} is "ore 6, 9"."""
    if depth > 2:
        raise ValueError("a parameter's value is nested too deeply")
    if isinstance(value, Mapping) and depth:  # {6: 2} is two cards on a 6
        value = [on for on, n in value.items() for _ in range(whole(f"cards on {on}", n, 0, 100))]
    if isinstance(value, Mapping):
        return "; ".join(f"{key} {_as_text(item, depth + 1)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        whole("the length of a list", len(value), 0, 100)
        return ", ".join(_as_text(item, depth + 1) for item in value)
    return "" if value is None else str(value)


def declared(notebook: Path) -> dict[str, Parameter]:
    """The parameters of a notebook, by name."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        tagged = [cell for cell in cells if "parameters" in cell["metadata"].get("tags", ())]
        source = "".join(tagged[0]["source"]) if tagged else ""
        lines, found = ["", *source.split("\n")], {}
        for line in ast.parse(source).body:
            if isinstance(line, ast.Assign | ast.AnnAssign) and line.value:
                name = ast.unparse(line.targets[0] if isinstance(line, ast.Assign) else line.target)
                after = lines[line.end_lineno or 0].encode()[line.end_col_offset :].decode().strip()
                above = lines[line.lineno - 1]
                meaning = after or (above if above.startswith("#") else "")
                found[name] = Parameter(name, _literal(line.value), meaning.lstrip("# "))
    except (KeyError, TypeError, ValueError, SyntaxError) as error:
        raise ValueError(f"cannot read the parameters of {notebook.name}: {error}") from None
    return found


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except ValueError:
        return None  # a computed default: the parameter then takes any value as it is


def checked(notebook: Path, given: Mapping[str, Any]) -> dict[str, Any]:
    """The given values in their parameters' types. A name that the notebook lacks is an error."""
    parameters = declared(notebook)
    given = {name if name in parameters else name.lower(): value for name, value in given.items()}
    for name in given:
        if name not in parameters:
            raise unknown("parameter", str(name), parameters)
    values = {name: parameters[name].read(value) for name, value in given.items()}
    # A whole path, so that the run's record works from any folder.
    mine = {n: file for n, file in files_in(values).items() if values[n] != parameters[n].default}
    return values | {name: str(file.absolute()) for name, file in mine.items()}


def files_in(values: Mapping[str, Any], folder: Path = Path()) -> dict[str, Path]:
    """The parameters that name a file in this folder, by the convention that they end in _file."""
    named = {name: folder / str(value) for name, value in values.items() if name.endswith("_file")}
    return {name: file for name, file in named.items() if file.is_file()}


def from_settings(settings: Iterable[str]) -> dict[str, str]:
    """Parameters from the command line's NAME=VALUE."""
    pairs = [setting.partition("=") for setting in settings]
    for name, equals, _ in pairs:
        if not equals:
            raise ValueError(f"-p takes NAME=VALUE, not {quoted(name)}")
    return {_key(name): value.strip() for name, _, value in pairs}


def from_file(file: Path, notebook: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The parameters in a file, and the way figures were exported if it is a run's record."""
    found, export = read_mapping(file), {}
    if RECORD in found:
        if found[RECORD] != 1 or not isinstance(found.get("parameters"), dict):
            raise ValueError(f"{file} is damaged, or is a record from a later release")
        if found.get("notebook") != notebook.stem:
            raise ValueError(f"{file} is a record of {found.get('notebook')}, not {notebook.stem}")
        found, export = found["parameters"], dict(found.get("export", ()))
    return files_beside(file, found), export


def files_beside(file: Path, given: dict[str, Any]) -> dict[str, Any]:
    """A file that is named in a parameter file may lie beside it."""
    return given | {name: str(found) for name, found in files_in(given, file.parent).items()}


class _AsTyped(yaml.BaseLoader):
    """Leaves every value as text, where YAML would make 181 of 3:1 and False of off."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        return _once_each(self.construct_pairs(node, deep=True))

    def construct_scalar(self, node: Any) -> Any:
        return None if node.value in ("null", "~") and not node.style else node.value


def _once_each(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(_key(name), value) is not value:
            raise ValueError(f"{quoted(name)} is given twice")
    return found


def _key(name: object) -> str:
    return re.sub(r"[\s-]+", "_", str(name).strip()) if isinstance(name, str) else "?"


def read_mapping(file: Path) -> dict[str, Any]:
    """The names and values in a JSON or YAML file."""
    text = decoded(file, MAX_FILE)
    try:
        try:
            found = json.loads(text, object_pairs_hook=_once_each)
        except json.JSONDecodeError:
            found = yaml.load(text.expandtabs(2), _AsTyped) or {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise ValueError(f"cannot read {file}: {' '.join(str(error).split())}") from None
    if not isinstance(found, dict):
        raise ValueError(f"{file} must give names and values, such as `players: 4`")
    return found
