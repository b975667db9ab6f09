"""Imports run one way, and a name with a leading underscore stays in its own package."""

import ast
import pkgutil
from collections import namedtuple
from pathlib import Path

import pytest

import catan_lib

ROOT = Path(catan_lib.__file__).parents[1]
# A part of the library imports only from those before it. Add a new part on a line of its own.
LAYERS = [
    "rules",
    "checks",
    "files",
    "typed",
    "decks",
    "simulation",
    "progress",
    "compiled",
    "dice",
    "dev_cards",
    "victories",
    "robber",
    "trade",
    "income",
    "building",
    "discards",
    "boards",
    "game",
    "review",
    "counting",
]
ROOMS = ["engine", "state", "players", "playing", "advice", "formats"]  # likewise, inside `game`
APPARATUS = {"catan_kit", "matplotlib", "seaborn", "IPython", "ipywidgets"}
PARTS = [part.name for part in pkgutil.iter_modules(catan_lib.__path__)]


def sources(root, *patterns):
    files = (file for pattern in patterns for file in root.glob(pattern))
    return {file.relative_to(root): ast.parse(file.read_text("utf-8")) for file in files}


def imports(file, tree):
    """Everything that a file imports, each as the list of its dotted name's parts."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = list(file.parts[: -node.level]) if node.level else []
            module = start + (node.module.split(".") if node.module else [])
            yield from ([*module, alias.name] for alias in node.names)


@pytest.mark.parametrize("part", PARTS)
def test_the_library_imports_one_way_and_never_draws(part):
    assert part in LAYERS, "give it a place in LAYERS"
    allowed = LAYERS[: LAYERS.index(part) + 1]
    for file, tree in sources(ROOT, f"catan_lib/{part}.py", f"catan_lib/{part}/**/*.py").items():
        for package, *inside in imports(file, tree):
            assert package not in APPARATUS, file
            if package == "catan_lib" and inside:
                assert inside[0] in allowed, file


def test_the_rooms_of_the_game_import_one_way_and_from_plainly_named_modules():
    for file, tree in sources(ROOT, "catan_lib/game/**/*.py").items():
        if file == Path("catan_lib/game/__init__.py"):
            continue
        home = file.parts[2]
        assert home in ROOMS, f"give {file} a room"
        for _, _, room, module, *_ in (p for p in imports(file, tree) if p[1:2] == ["game"]):
            assert ROOMS.index(room) <= ROOMS.index(home), file
            assert file.name != "__init__.py", "a room's __init__.py only says what it is for"
            assert (ROOT / "catan_lib/game" / room / f"{module}.py").is_file(), file


def package_of(file):
    """The rooms of `game` share the private attributes of its State and Move."""
    return file.parents[1] if file.parents[1].name == "game" else file.parent


def is_private(name):
    return (
        name.startswith("_") and not name.endswith("__") and name not in dir(namedtuple("Any", ""))
    )


def defined(file, tree):
    """The names that a file gives to itself, or to functions, classes, variables and attributes."""
    yield file.stem
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr


def crossings(root):
    """Each use of a private name from outside the folder that it belongs to."""
    trees = sources(root, "catan_lib/**/*.py", "catan_kit/**/*.py", "docs/book/*.py")
    homes = {}
    for file, tree in trees.items():
        for name in filter(is_private, defined(file, tree)):
            homes.setdefault(name, set()).add(package_of(file))

    for file, tree in trees.items():
        for parts in imports(file, tree):
            for place, name in enumerate(parts):
                if is_private(name) and parts[0].startswith("catan_"):
                    owner = Path(*parts[:place])
                    if file.parent != (owner if (root / owner).is_dir() else owner.parent):
                        yield f"{file.as_posix()}: {name}"
        # An attribute's owner is known only by its name: it crosses if only others define it.
        home = package_of(file)
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and home not in homes.get(node.attr, [home]):
                yield f"{file.as_posix()}: {node.attr}"


def test_no_private_name_crosses_from_one_package_to_another():
    assert sorted(crossings(ROOT)) == []


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("from catan_lib.dice._deck import Deck", "_deck"),
        ("from catan_lib.dice import _deck", "_deck"),
        ("import catan_lib.dice._deck", "_deck"),
        ("from ..dice._deck import Deck", "_deck"),
        ("from catan_lib.rules import _SIDES", "_SIDES"),
        ("rules._SIDES", "_SIDES"),
        ("deck._shuffle()", "_shuffle"),
    ],
)
def test_each_kind_of_crossing_is_caught(tmp_path, line, name):
    files = {
        "rules.py": "_SIDES = 6",
        "dice/_deck.py": "class Deck:\n    def _shuffle(self): ...",
        "dice/fair.py": "from catan_lib.dice._deck import Deck\nDeck()._shuffle()",
        "robber/play.py": line,
    }
    for file, text in files.items():
        (tmp_path / "catan_lib" / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "catan_lib" / file).write_text(text)
    assert list(crossings(tmp_path)) == [f"catan_lib/robber/play.py: {name}"]
