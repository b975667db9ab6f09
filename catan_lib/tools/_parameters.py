"""A notebook's parameters, read from its tagged cell, and values checked against them.

A line of that cell is ``name = default  # meaning [1 to 100]`` or ``... [this | that]``. The
comment may stand on the line above instead. The default's type is the parameter's.
"""

import ast
import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from catan_lib._checks import MAX_TEXT, choice, items, number, whole
from catan_lib.tools._places import unknown

_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTH |= dict.fromkeys(("false", "no", "off", "0"), False)
MOST_ITEMS = 12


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
        value = [
            key for key, n in value.items() for _ in range(whole(f"cards on {key}", n, 0, 100))
        ]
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
    for name in given:
        if name not in parameters:
            raise unknown("parameter", str(name), parameters)
    return {name: parameters[name].read(value) for name, value in given.items()}
