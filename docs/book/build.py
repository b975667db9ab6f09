"""Gather the README, notebooks, gallery and docs, and build them into a site that works offline."""

import importlib
import pkgutil
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

import catan_lib
from catan_kit.essay import tables
from catan_kit.run import page, reading
from catan_lib import victories

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def contents(caption: str, pages: list[str]) -> str:
    return "\n".join(["", "```{toctree}", ":hidden:", f":caption: {caption}", *pages, "```", ""])


def victories_page() -> str:
    ways = victories.table().loc[:, :"expected_cost"].rename(columns=lambda c: c.replace("_", " "))
    table = tables.as_html(tables.formatted(ways, {"minimum cost": ".0f"}))
    return (
        f"# The {len(ways)} victories\n\n"
        "Costs are in resource cards; [the essay](notebooks/04_victory_cost.ipynb) explains them. "
        "Choose a heading to sort, or type words to filter, such as `2C LR`.\n\n"
        f'<div class="sortable">\n{table}\n</div>\n'
    )


def reference_page() -> str:
    names = [module.name for module in pkgutil.walk_packages(catan_lib.__path__, "catan_lib.")]
    public = [n for n in names if "._" not in n and hasattr(importlib.import_module(n), "__all__")]
    sections = (
        f"{name}\n{'-' * len(name)}\n\n.. automodule:: {name}\n   :members:\n" for name in public
    )
    return "Library reference\n=================\n\n" + "\n".join(sections)


def gather(source: Path) -> None:
    for folder in ("docs", "data", "figures", "notebooks"):
        skipped = shutil.ignore_patterns("book", ".*", "*.svg", "*.pdf")
        shutil.copytree(ROOT / folder, source / folder, ignore=skipped)
    shutil.copytree(HERE / "static", source / "_static")
    shutil.copy(page.mathjax(), source / "_static")
    for file in (HERE / "conf.py", ROOT / "LICENSE", ROOT / "CITATION.cff"):
        shutil.copy(file, source)

    essays = sorted(source.glob("notebooks/*.ipynb"))
    for path in essays:  # myst-nb takes alt text from the cell, and not from the output
        notebook = reading.arranged(ROOT / "notebooks" / path.name, nbformat.read(path, 4), {})
        for cell in notebook.cells:
            for output in cell.get("outputs", ()):
                if image := output.get("metadata", {}).pop("image/png", None):
                    cell.metadata["mystnb"] = {"image": {"alt": image["alt"]}}
        nbformat.write(notebook, path)

    readme = (ROOT / "README.md").read_text("utf-8")
    manual = re.findall(
        r"^\| \[.*\]\((docs/\w+)\.md\)", readme, re.MULTILINE
    )  # in the README's order
    pages = {
        "index.md": readme
        + contents("Essays", [f"notebooks/{path.stem}" for path in essays])
        + contents("Look up", ["figures/README", "victories", "data/README"])
        + contents("Manual", [*manual, "reference"]),
        "victories.md": victories_page(),
        "reference.rst": reference_page(),
    }
    for name, text in pages.items():
        (source / name).write_text(text, "utf-8")


if __name__ == "__main__":
    out = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        source, site = Path(scratch, "source"), Path(scratch, "site")
        gather(source)
        sphinx = [
            sys.executable,
            "-m",
            "sphinx",
            "-q",
            "-W",
            "-d",
            f"{scratch}/trees",
            source,
            site,
        ]
        if status := subprocess.call(list(map(str, sphinx))):
            sys.exit(status)
        if (out / "searchindex.js").exists():
            shutil.rmtree(out)
        shutil.copytree(site, out, dirs_exist_ok=True)
    print(f"The book is at {out / 'index.html'}")
