"""A notebook's parameters, read from its tagged cell, and values checked against them.

A line of that cell is ``name = default  # meaning [1 to 100]`` or ``... [this | that]``. The
comment may stand on the line above instead. The default's type is the parameter's.
"""

import ast
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from catan_kit.places import unknown
from catan_kit.run._mappings import as_name, read_mapping
from catan_kit.run._upgrade import upgraded
from catan_lib.checks import at_most, choice, flag, number, quoted, whole
from catan_lib.typed import MAX_TEXT, items

MOST_ITEMS = 12  # in a parameter that is a list
FORMATS = ("png", "svg", "pdf")
DICE = "dice_model"  # the one parameter that may name Python code of the reader's
RECORD = "catan_record"  # the key that marks a run's record, and holds its format's version


@dataclass
class Export:
    """How figures are written. Formats and colours may be given as text."""

    formats: Any = "png"
    style: str = "blog"
    titles: bool = True
    colours: Any = ""

    def __post_init__(self) -> None:
        wanted = {choice("format", str(kind).lstrip("."), FORMATS) for kind in items(self.formats)}
        self.formats = [kind for kind in FORMATS if kind in wanted] or ["png"]
        self.style = str(self.style)
        self.titles = flag("titles", self.titles)
        if not isinstance(self.colours, Mapping):
            self.colours = _colours_in(str(self.colours or ""))
        if self.style != "blog" or self.colours:
            from catan_kit.plots import use  # slow to import

            use(self.style, colours=self.colours)  # says what is wrong before anything runs
        if self.style.lower().endswith(".mplstyle"):
            self.style = str(Path(self.style).absolute())


def _colours_in(text: str) -> dict[str, str]:
    """The colours in "fair=grey, ore=#446", by the name of what they colour."""
    colours = {}
    for pair in re.split("[,;]", text):
        if pair.strip():
            name, _, colour = pair.partition("=")
            colours[name.strip()] = colour.strip()
    return colours


@dataclass(frozen=True)
class Parameter:
    """One line of a notebook's parameters cell."""

    name: str
    default: Any
    meaning: str

    def read(self, value: Any) -> Any:
        """The value in the parameter's own type, however it was typed."""
        if self.is_structured:
            return _shaped_like(self.default, self._from_python(value))
        if not isinstance(self.default, list):
            return self._read_one(value)
        values = self.separate(value)
        if not values:
            raise ValueError(f"{self.name} needs at least one value")
        at_most(f"the number of values in {self.name}", len(values), MOST_ITEMS)
        return [self._read_one(item) for item in values]

    def separate(self, typed: Any) -> list[Any]:
        """Several values for this parameter, from a list or from text such as "2, 3, 4"."""
        if isinstance(self._example, bool) or not isinstance(self._example, int | float):
            return items(typed)
        if isinstance(typed, str):
            if re.fullmatch(r"(\s*-?\d+([.,]\d+)?\s*(;|$))+", typed) and ";" in typed:
                return typed.replace(";", " ").split()  # "0,1; 0,2" has decimal commas
            if isinstance(self._example, float) and re.fullmatch(r"\s*-?0,\d+\s*", typed):
                raise ValueError(
                    f"{self.name} is {quoted(typed)}, which reads two ways; "
                    "use a decimal point, or put a space after the comma"
                )
        values = items(typed)
        for value in values:
            if isinstance(value, str) and re.fullmatch(r"0\d\d", value):
                raise ValueError(
                    f"{self.name} has the value {value}. Commas and spaces separate values "
                    "here, so write 20000 or 2e4, not 20,000"
                )
        return values

    @property
    def is_structured(self) -> bool:
        """Whether it is a dict, a tuple or a set, or a list of collections. JSON loses those."""
        return isinstance(self._example, dict | tuple | set | list)

    def _from_python(self, value: Any) -> Any:
        """Text such as "{6: 2}" as what it is in Python. Other values stay as they are."""
        if not (isinstance(value, str) and value.lstrip().startswith(("{", "(", "["))):
            return value
        at_most(f"the length of {self.name}", len(value), MAX_TEXT)
        try:
            return ast.literal_eval(value.strip())
        except (SyntaxError, TypeError, ValueError, MemoryError, RecursionError):
            raise ValueError(
                f"write {self.name} as in Python, like {quoted(self.default)}, not {quoted(value)}"
            ) from None

    @property
    def _example(self) -> Any:
        """A single value of the right type."""
        if isinstance(self.default, list):
            return self.default[0] if self.default else ""
        return self.default

    @property
    def _allowed(self) -> str:
        """What the meaning's closing brackets hold: "1 to 100", "this | that", or nothing."""
        brackets = re.search(r"\[([^\]]*)\]$", self.meaning)
        return brackets[1] if brackets else ""

    def _bounds(self) -> tuple[float, float]:
        if span := re.fullmatch(r"(-?[\d.,_e-]+) to (-?[\d.,_e-]+)", self._allowed.strip()):
            low, high = (ast.literal_eval(end.replace(",", "")) for end in span.groups())
            return low, high
        return (0 if self.name == "seed" else -math.inf), math.inf

    def _read_one(self, value: Any) -> Any:
        if own_dice := dice_file(self.name, value):
            if not own_dice.expanduser().is_file():
                raise ValueError(f"{self.name} names the file {own_dice}, which does not exist")
            return value.strip()
        if self.name == DICE and hasattr(value, "next_weights"):  # dice made in JupyterLab
            return value
        if isinstance(self._example, bool):
            return flag(self.name, value)
        if isinstance(self._example, int):
            count = whole(self.name, value, *self._bounds())
            if re.fullmatch(r"\d+( \| \d+)+", self._allowed):
                choice(f"value of {self.name}", count, self._allowed.split(" | "))
            return count
        if isinstance(self._example, float):
            return number(self.name, value, *self._bounds())
        if "|" in self._allowed:
            return choice(f"value of {self.name}", value, self._allowed.split(" | "))
        is_table = hasattr(value, "columns")  # a reader in JupyterLab may give a DataFrame
        if is_table or not isinstance(self._example, str):
            return value
        text = _as_text(value)
        at_most(f"the length of {self.name}", len(text), MAX_TEXT)
        return text


def _shaped_like(example: Any, value: Any) -> Any:
    """Give back what JSON and YAML lose: tuples, sets, and keys that are numbers."""
    if isinstance(example, dict) and isinstance(value, dict):
        has_named_keys = any(isinstance(key, str) for key in example)
        shaped = {}
        for key, item in value.items():
            if not has_named_keys and isinstance(key, str) and re.fullmatch(r"-?\d+", key):
                key = int(key)
            shaped[key] = _shaped_like(example.get(key, next(iter(example.values()), None)), item)
        return shaped
    if isinstance(example, list | tuple | set) and isinstance(value, list):
        first = next(iter(example), None)
        return type(example)(_shaped_like(first, item) for item in value)
    return value


def _as_text(value: Any, depth: int = 0) -> str:
    """Lists and mappings as the text that the library reads: {"ore": [6, 9]} is "ore 6, 9"."""
    if depth > 2:
        raise ValueError("a parameter's value is nested too deeply")
    if isinstance(value, Mapping) and depth > 0:
        value = _each_card(value)
    if isinstance(value, Mapping):
        return "; ".join(f"{key} {_as_text(item, depth + 1)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        at_most("the length of a list", len(value), 100)
        return ", ".join(_as_text(item, depth + 1) for item in value)
    return "" if value is None else str(value)


def _each_card(cards_by_total: Mapping[Any, Any]) -> list[Any]:
    """{6: 2, 9: 1}, two cards on a 6 and one on a 9, as [6, 6, 9]."""
    totals = []
    for total, cards in cards_by_total.items():
        totals += [total] * whole(f"cards on {total}", cards, 0, 100)
    return totals


def declared(notebook: Path) -> dict[str, Parameter]:
    """The parameters of a notebook, by name."""
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        tagged = [cell for cell in cells if "parameters" in cell["metadata"].get("tags", ())]
        source = "".join(tagged[0]["source"]) if tagged else ""
        statements = ast.parse(source).body
    except (KeyError, TypeError, ValueError, SyntaxError) as error:
        raise ValueError(f"cannot read the parameters of {notebook.name}: {error}") from None
    found = {}
    for statement in statements:
        if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
            target = statement.targets[0] if isinstance(statement, ast.Assign) else statement.target
            name = ast.unparse(target)
            found[name] = Parameter(name, _literal(statement.value), _comment(statement, source))
    return found


def _comment(statement: ast.stmt, source: str) -> str:
    """The comment after a statement, or else the one on the line above."""
    lines = ["", *source.split("\n")]  # ast counts lines from 1, and columns in bytes
    last_line = lines[statement.end_lineno or 0].encode()
    after = last_line[statement.end_col_offset :].decode().strip()
    above = lines[statement.lineno - 1]
    comment = after or (above if above.startswith("#") else "")
    return comment.lstrip("# ")


def _literal(node: ast.expr) -> Any:
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return None  # a computed default: the parameter then takes any value as it is


def by_declared_name(given: Mapping[str, Any], known: Mapping[str, Parameter]) -> dict[str, Any]:
    """The given values under the notebook's own spelling of each name. The last of two wins."""
    spelling = {name.lower(): name for name in known}
    values = {}
    for typed, value in given.items():
        name = typed if typed in known else spelling.get(typed.lower())
        if name is None:
            raise unknown("parameter", typed, known)
        values[name] = value
    return values


def checked(notebook: Path, given: Mapping[str, Any]) -> dict[str, Any]:
    """The given values in their parameters' types. A name that the notebook lacks is an error."""
    return converted(given, declared(notebook))


def converted(given: Mapping[str, Any], known: Mapping[str, Parameter]) -> dict[str, Any]:
    """As `checked`, for a notebook whose parameters have been read already."""
    values = by_declared_name(given, known)
    values = {name: known[name].read(value) for name, value in values.items()}
    for name, file in files_in(values).items():
        if values[name] != known[name].default:
            # So that the run's record works from any folder.
            values[name] = with_file(name, values[name], file.absolute())
    return values


def files_in(values: Mapping[str, Any], folder: Path = Path()) -> dict[str, Path]:
    """The parameters that name a file in this folder: those that end in _file, and the dice."""
    files = {}
    for name, value in values.items():
        file = Path(str(value)) if name.lower().endswith("_file") else dice_file(name, value)
        if file and (folder / file.expanduser()).is_file():
            files[name] = folder / file.expanduser()
    return files


def dice_file(name: str, value: Any) -> Path | None:
    """The file in `dice_model=my_dice.py:Nudge`, or None for any other setting."""
    if name.lower() != DICE or not isinstance(value, str):
        return None
    found = re.fullmatch(r"(.+\.py)\s*(:[^:/\\]*)?", value.strip(), re.IGNORECASE)
    return Path(found[1]) if found else None


def with_file(name: str, value: Any, file: Path) -> str:
    """The value of a parameter that names a file, with that file in another place."""
    if dice_file(name, value) and not value.strip().lower().endswith(".py"):
        return f"{file}:{value.rpartition(':')[2].strip()}"
    return str(file)


def files_beside(file: Path, given: dict[str, Any]) -> dict[str, Any]:
    """A file that is named in a parameter file may lie beside it."""
    beside = files_in(given, file.parent)
    return given | {name: with_file(name, given[name], found) for name, found in beside.items()}


def from_settings(settings: Iterable[str]) -> dict[str, str]:
    """Parameters from the command line's NAME=VALUE."""
    given = {}
    for setting in settings:
        name, equals, value = setting.partition("=")
        if not equals:
            raise ValueError(f"-p takes NAME=VALUE, not {quoted(name)}")
        given[as_name(name)] = value.strip()
    return given


def from_file(file: Path, notebook: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    """The parameters in a file, and the way figures were exported if it is a run's record."""
    found = read_mapping(file)
    is_record = RECORD in found
    given, export = _in_record(found, file, notebook) if is_record else (found, {})
    given = upgraded(given, file, notebook.stem, declared(notebook), is_record=is_record)
    return files_beside(file, given), export


def _in_record(
    record: dict[str, Any], file: Path, notebook: Path
) -> tuple[dict[str, Any], dict[str, Any]]:
    given, export = record.get("parameters"), record.get("export", {})
    is_whole = isinstance(given, dict) and isinstance(export, dict)
    options = {field.name for field in fields(Export)}
    if str(record[RECORD]) != "1" or not is_whole or not set(export) <= options:
        raise ValueError(f"{file} is damaged, or is a record from a later release")
    if record.get("notebook") != notebook.stem:
        raise ValueError(f"{file} is a record of {record.get('notebook')}, not {notebook.stem}")
    return record["parameters"], export


def from_grid(file: Path, notebook: Path) -> dict[str, list[Any]]:
    """The values that a sweep's grid gives each parameter, as yet unchecked."""
    known = declared(notebook)
    given = upgraded(read_mapping(file), file, notebook.stem, known, is_record=False)
    grid = {}
    for name, typed in by_declared_name(given, known).items():
        may_hold_commas = isinstance(known[name].default, str | list) or known[name].is_structured
        is_one_value = may_hold_commas and not isinstance(typed, list)
        grid[name] = [typed] if is_one_value else known[name].separate(typed)
        if not grid[name]:
            raise ValueError(f"{file} gives no value for {name}")
    return grid
