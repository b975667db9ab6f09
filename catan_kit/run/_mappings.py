"""Read a JSON or YAML file of names and values, leaving each value as it was typed."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from catan_lib.checks import quoted
from catan_lib.files import decoded

MAX_FILE = 1_000_000  # bytes, and also characters once YAML's aliases are written out


def read_mapping(file: Path) -> dict[str, Any]:
    """The names and values in a file."""
    text = decoded(file, MAX_FILE)
    try:
        found = yaml.load(text.expandtabs(2), _AsTyped) or {}  # JSON is YAML too
    except (yaml.YAMLError, ValueError) as error:
        raise ValueError(f"cannot read {file}: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise ValueError(f"cannot read {file}: it is nested too deeply") from None
    if not isinstance(found, dict):
        raise ValueError(f"{file} must give names and values, such as `players: 4`")
    return {as_name(typed): value for typed, value in found.items()}


def as_name(typed: str) -> str:
    """A name with underscores for its spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", typed.strip())


class _AsTyped(yaml.BaseLoader):
    """Leaves a value as text, where YAML would make 181 of 3:1 and False of off.

    Only what is written just as JSON would write it, such as 2, 0.5 or true, is more than text.
    """

    def construct_document(self, node: yaml.Node) -> Any:
        _refuse_if_too_large(node)
        return super().construct_document(node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        return _once_each(self.construct_pairs(node, deep=True))

    def construct_scalar(self, node: Any) -> Any:
        if not node.style:  # the style is its quotes
            if node.value == "~":
                return None
            with suppress(ValueError):
                if json.dumps(value := json.loads(node.value), allow_nan=False) == node.value:
                    return value
        # JSON writes a rare character as two halves, which YAML leaves apart.
        return node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _refuse_if_too_large(document: yaml.Node) -> None:
    """An alias repeats an earlier value, so a few lines of them can stand for gigabytes."""
    size, waiting = 0, [document]
    while waiting:
        node = waiting.pop()
        size += len(node.value)  # a text's characters, or a collection's items
        if size > MAX_FILE:
            raise ValueError(f"its aliases repeat values past the limit of {MAX_FILE / 1e6:g} MB")
        if isinstance(node, yaml.SequenceNode):
            waiting += node.value
        elif isinstance(node, yaml.MappingNode):
            waiting += [part for pair in node.value for part in pair]


def _once_each(pairs: list[tuple[Any, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    seen: dict[str, Any] = {}
    for typed, value in pairs:
        if isinstance(typed, list | dict):
            raise ValueError(f"{quoted(typed)} stands where a name should")
        if seen.setdefault(as_name(str(typed)), value) != value:
            raise ValueError(f"{quoted(typed)} is given twice")
        found[str(typed)] = value
    return found
