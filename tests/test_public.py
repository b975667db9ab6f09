"""What programs and saved files rely on. Run this file to record new names in public.txt."""

import ast
import dataclasses
import importlib
import inspect
import json
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import catan_kit
import catan_lib
from catan_kit import cli, logs, places
from catan_kit.essay import advising, report
from catan_kit.run import parameters, sweep
from catan_lib import boards, building, dev_cards, dice, game, income, victories

RECORD, SAMPLES = Path(__file__).with_name("public.txt"), Path(__file__).with_name("samples")


def arguments(name, function):
    """A line for each argument, so that adding one leaves the other lines standing."""
    yield name
    for place, p in enumerate(inspect.signature(function).parameters.values()):
        if p.name != "self" and not p.name.startswith("_"):
            default = "" if p.default is p.empty else f" = {p.default!r}"
            where = place if p.kind is p.POSITIONAL_OR_KEYWORD else p.kind.description
            yield f"{name}({p.name}{default[:60]}) {where}"


def exported(modules):
    """Each public name with what it stands for. The record leaves out the prefix `catan_lib.`."""
    for module in modules:
        loaded = importlib.import_module(module)
        for name in getattr(loaded, "__all__", ()):
            yield f"{module.removeprefix('catan_lib.')}.{name}", getattr(loaded, name)


def names():
    found = [
        module.name
        for package in (catan_lib, catan_kit)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    ]
    return exported(name for name in found if "._" not in name)


def described(path, thing):
    is_record = inspect.isclass(thing) and dataclasses.is_dataclass(thing)
    yield from arguments(path, thing) if is_record or inspect.isfunction(thing) else [path]
    for part, member in inspect.getmembers(thing) if is_record else ():
        if not part.startswith("_"):
            yield from described(f"{path}.{part}", member)


def columns():
    board, audit = boards.beginner(), dice.audit([6, 8])
    data = report.as_data({"game": audit}, "ore 6", 0)
    advice = advising.as_data(advising.consult(advising.Moment(game.start(board)), games=2))
    return {
        "Audit.bits": audit.bits.index,
        "Audit.parts": audit.parts,
        "Board.hexes": board.hexes(),
        "Board.intersections": board.intersections(),
        "boards.next_buildings": boards.next_buildings(board, "C9"),
        "boards.robber_targets": boards.robber_targets(board),
        "boards.spots": boards.spots(board),
        "building.simulate": building.simulate("ore 6"),
        "catan audit --json": [*data, *(f"games.{key}" for key in data["games"][0])],
        "catan advise --json": [*advice, *(f"moves.{key}" for key in advice["moves"][0])],
        "dev_cards.outcomes": dev_cards.outcomes(1),
        "game.advise": game.advise(game.positions(games=1)[0], games=2),
        "game.play": game.play(games=1),
        "logs.read": logs.read(SAMPLES / "rolls.csv"),
        "victories.routes": victories.routes(),
        "victories.table": victories.table(),
    }


def public():
    for path, thing in names():
        yield from described(path, thing)
    for source, table in columns().items():
        yield from (f"{source} gives {column}" for column in table)
    for notebook in places.notebooks():
        for parameter in parameters.declared(notebook).values():
            yield f"{notebook.stem}: {parameter.name} = {parameter.default!r}"
        for figure in (places.HOME / "figures" / notebook.stem).glob("*.png"):
            yield f"{notebook.stem} draws {figure.stem}"
    for name, command in cli.main.commands.items():
        for option in command.params:
            yield from (f"catan {name} {flag}" for flag in option.opts + option.secondary_opts)
    targets = re.findall(r"(?m)^(\w+):.*##", (places.HOME / "Makefile").read_text())
    yield from (f"make {target}" for target in targets)


@pytest.mark.parametrize("path", places.notebooks(), ids=lambda path: path.stem)
def test_an_essay_uses_only_public_names(path):
    """Readers keep copies of the essays, and those must run on every later release."""
    cells = json.loads(path.read_bytes())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    nodes, imported = list(ast.walk(ast.parse(code))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("catan_"):
            imported |= {
                a.name: f"{node.module}.{a.name}".removeprefix("catan_lib.") for a in node.names
            }
    known = dict(names())
    modules = {name: full for name, full in imported.items() if full not in known}
    used = [(ast.unparse(n.value), n.attr) for n in nodes if isinstance(n, ast.Attribute)]
    assert set(modules.values()) <= {name.rpartition(".")[0] for name in known}
    assert {f"{modules[owner]}.{part}" for owner, part in used if owner in modules} <= set(known)
    assert not [part for _, part in used if part.startswith("_")]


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
    notebook = places.notebook("07")
    for file in ("parameters.yml", "record.json"):
        given, export = parameters.from_file(SAMPLES / file, notebook)
        values = parameters.checked(notebook, given)
        assert (income.text(values["production"]), values["harbors"], values["runs"]) == (
            "grain 8; ore 6 6 9",
            "3:1, ore",
            10_000,
        )
    assert parameters.Export(**export) == parameters.Export("svg", "paper", False, "fair=grey")
    assert sweep._axes(notebook, SAMPLES / "grid.yml") == {
        "harbors": ["3:1", "ore"],
        "runs": ["100", "1000"],
    }


def loaded_by(code):
    """The top-level packages that some code imports, in a new interpreter."""
    listing = "import sys; print(*{name.partition('.')[0] for name in sys.modules})"
    command = [sys.executable, "-c", f"{code}\n{listing}"]
    return set(subprocess.check_output(command, text=True).splitlines()[-1].split())


def test_the_mathematics_loads_none_of_the_kit():
    assert "catan_kit" not in loaded_by("from catan_lib import game, dice, boards")


def test_an_audit_loads_nothing_that_draws():
    arguments = ["audit", str(SAMPLES / "tally.csv"), "--json"]
    loaded = loaded_by(f"from catan_kit.cli import main; main({arguments}, standalone_mode=False)")
    assert "pandas" in loaded
    assert not loaded & {"matplotlib", "IPython"}


def test_a_released_notebook_runs_as_it_did(catan, tmp_path):
    """The sample is essay 05 as the first release's `catan init` gave it, without its pictures.

    Its imports have taken the step that the changelog gives.
    """
    released = SAMPLES / "05_robber.ipynb"
    ran = catan("run", released)
    assert (ran.returncode, ran.stderr) == (0, "")

    def shown(path):
        cells = json.loads(path.read_bytes())["cells"]
        outputs = [output for cell in cells for output in cell.get("outputs", ())]
        return [output.get("text") or output["data"]["text/plain"] for output in outputs]

    assert shown(tmp_path / "runs/05_robber.ipynb") == shown(released)


if __name__ == "__main__":
    kept = RECORD.read_text("utf-8").splitlines() if RECORD.exists() else []
    RECORD.write_text("".join(f"{line}\n" for line in sorted({*kept, *public()})), "utf-8")
