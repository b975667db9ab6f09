"""Read a JSON or YAML file of names and values, leaving each value as it was typed."""

import json
import re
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
        found = _parsed(text)
    except (yaml.YAMLError, ValueError) as error:
        raise ValueError(f"cannot read {file}: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise ValueError(f"cannot read {file}: it is nested too deeply") from None
    if not isinstance(found, dict):
        raise ValueError(f"{file} must give names and values, such as `players: 4`")
    return found


def as_name(typed: str) -> str:
    """A name with underscores for its spaces and hyphens."""
    return re.sub(r"[\s-]+", "_", typed.strip())


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_once_each)
    except json.JSONDecodeError:
        return yaml.load(text.expandtabs(2), _AsTyped) or {}


class _AsTyped(yaml.BaseLoader):
    """Leaves every value as text, where YAML would make 181 of 3:1 and False of off."""

    def construct_document(self, node: yaml.Node) -> Any:
        _refuse_if_too_large(node)
        return super().construct_document(node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        return _once_each(self.construct_pairs(node, deep=True))

    def construct_scalar(self, node: Any) -> Any:
        is_null = node.value in ("null", "~") and not node.style  # the style is its quotes
        return None if is_null else node.value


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
    for typed, value in pairs:
        if not isinstance(typed, str):
            raise ValueError(f"{quoted(typed)} stands where a name should")
        name = as_name(typed)
        if name in found and found[name] != value:
            raise ValueError(f"{quoted(typed)} is given twice")
        found[name] = value
    return found
