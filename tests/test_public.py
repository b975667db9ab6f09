"""What programs and saved files rely on. Run this file to record new names in public.txt."""

import ast
import dataclasses
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import catan_lib
from catan_lib import boards, income, logs
from catan_lib.tools import _parameters, _places, _sweep, cli

RECORD, SAMPLES = Path(__file__).with_name("public.txt"), Path(__file__).with_name("samples")
LAYERS = (
    "rules _checks _compiled _progress simulation dice dev_cards victories robber trade "
    "income building boards race counting logs plots tools"
)


def arguments(name, function):
    """A line for each argument, so that adding one leaves the other lines standing."""
    yield name
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        if p.name != "self" and not p.name.startswith("_"):
            default = "" if p.default is p.empty else f" = {p.default!r}"
            where = place if p.kind is p.POSITIONAL_OR_KEYWORD else p.kind.description
            yield f"{name}({p.name}{default[:60]}) {where}"


def public():
    for found in pkgutil.walk_packages(catan_lib.__path__, "catan_lib."):
        module = None if "._" in found.name else importlib.import_module(found.name)
        for name in getattr(module, "__all__", ()):
            thing, path = getattr(module, name), f"{found.name.removeprefix('catan_lib.')}.{name}"
            yield from (
                arguments(path, thing)
                if inspect.isfunction(thing)
                or (inspect.isclass(thing) and dataclasses.is_dataclass(thing))
                else [path]
            )
            for part, member in (
                inspect.getmembers(thing)
                if inspect.isclass(thing) and not issubclass(thing, Warning)
                else ()
            ):
                if not part.startswith("_"):
                    yield from (
                        arguments(f"{path}.{part}", member)
                        if inspect.isfunction(member)
                        else [f"{path}.{part}"]
                    )
    for notebook in _places.notebooks():
        yield from (
            f"{notebook.stem}: {p.name} = {p.default!r}"
            for p in _parameters.declared(notebook).values()
        )
    for name, command in cli.main.commands.items():
        yield from (
            f"catan {name} {flag}" for p in command.params for flag in p.opts + p.secondary_opts
        )
    yield from (
        f"make {t}" for t in re.findall(r"(?m)^(\w+):.*##", (_places.HOME / "Makefile").read_text())
    )


def test_nothing_public_has_gone_or_is_unrecorded():
    recorded, now = set(RECORD.read_text("utf-8").splitlines()), set(public())
    assert not recorded - now, "these would break programs"
    assert not now - recorded, "record these with `python tests/test_public.py`"


def test_saved_files_still_open():
    assert logs.read(SAMPLES / "tally.csv").total.value_counts()[8] == 13
    assert logs.read(SAMPLES / "rolls.csv")[["game", "player", "total"]].to_numpy().tolist()[
        -1
    ] == ["2", "Red", 12]
    assert boards.read(SAMPLES / "board.txt").harbors == (("ore", "A1", "A2"), ("3:1", "F4", "F5"))
    notebook = _places.notebook("07")
    for file in ("parameters.yml", "record.json"):
        given, export = _parameters.from_file(SAMPLES / file, notebook)
        values = _parameters.checked(notebook, given)
        assert (income.text(values["production"]), values["harbors"], values["runs"]) == (
            "grain 8; ore 6 6 9",
            "3:1, ore",
            10_000,
        )
    assert _parameters.Export(**export) == _parameters.Export("svg", "paper", titles=False)
    assert _sweep._axes(notebook, SAMPLES / "grid.yml") == {
        "harbors": ["3:1", "ore"],
        "runs": ["100", "1000"],
    }


@pytest.mark.parametrize("layer", LAYERS.split())
def test_imports_run_one_way(layer):
    package, order = Path(catan_lib.__file__).parent, LAYERS.split()
    assert {module.name for module in pkgutil.iter_modules([str(package)])} == set(order)
    imported = set()
    for file in (*package.glob(f"{layer}.py"), *package.glob(f"{layer}/**/*.py")):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {
                    f"{getattr(node, 'module', '')}.{alias.name}".strip(".") for alias in node.names
                }
    ours = {name.split(".")[1] for name in imported if name.startswith("catan_lib.")}
    assert ours <= set(order[: order.index(layer) + 1])
    if layer not in ("plots", "tools"):
        assert not {name.split(".")[0] for name in imported} & {
            "matplotlib",
            "seaborn",
            "IPython",
            "ipywidgets",
        }


if __name__ == "__main__":
    kept = RECORD.read_text("utf-8").splitlines() if RECORD.exists() else []
    RECORD.write_text("".join(f"{line}\n" for line in sorted({*kept, *public()})), "utf-8")
