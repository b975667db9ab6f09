"""The pages that only the book has: its front page, the victories and the library's reference."""

import importlib
import pkgutil
import re
from pathlib import Path

from essays import by_part, number

import catan_kit
import catan_lib
from catan_kit import places
from catan_kit.essay import tables
from catan_lib import victories

LOOK_UP = ["docs/ideas", "docs/glossary", "figures/README", "victories", "data/README"]


def menu(caption: str, entries: list[str]) -> str:
    return "\n".join(["", "```{toctree}", ":hidden:", f":caption: {caption}", *entries, "```", ""])


def front_page(essays: list[Path]) -> str:
    """front.md, with each part's questions in their place, and the menu."""
    questions, menus = [], []
    for part, found in by_part(essays):
        questions += [f"## {part.title}", "", part.about, "", "{.questions}"]
        questions += [f"- [{places.title(essay)}](notebooks/{essay.name})" for essay in found]
        questions += [""]
        entries = [
            f"{places.title(essay)} (essay {number(essay)}) <notebooks/{essay.stem}>"
            for essay in found
        ]
        menus.append(menu(part.title, entries))
    menus.append(menu("Look up", LOOK_UP))
    menus.append(menu("Manual", ["Install and run <README>", *manual(), "CHANGELOG"]))
    front = Path(__file__).with_name("front.md").read_text("utf-8")
    return front.replace("<!-- questions -->", "\n".join(questions)) + "".join(menus)


def manual() -> list[str]:
    """The pages under docs/, in the order of the README's table and then any others."""
    readme = (places.HOME / "README.md").read_text("utf-8")
    listed = re.findall(r"(?m)^\| \[.*?\]\(docs/([\w-]+)\.md\)", readme)
    present = sorted(page.stem for page in places.HOME.glob("docs/*.md"))
    pages = [f"docs/{name}" for name in dict.fromkeys(listed + present)]
    return [page for page in pages if page not in LOOK_UP]


def victories_page() -> str:
    ways = victories.table().loc[:, :"expected_cost"]
    ways = ways.rename(columns=lambda name: name.replace("_", " "))
    table = tables.as_html(tables.formatted(ways, {"minimum cost": ".0f"}))
    return (
        f"# The {len(ways)} victories\n\n"
        "Costs are in resource cards; [the essay](notebooks/04_victory_cost.ipynb) explains them. "
        "Choose a heading to sort, or type words to filter, such as `2C LR`.\n\n"
        f'<div class="sortable">\n{table}\n</div>\n'
    )


def public_modules() -> list[str]:
    """The modules that export names, without the released paths that forward to the kit."""
    names = [
        found.name
        for package in (catan_lib, catan_kit)
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        if "._" not in found.name
    ]
    modules = {name: importlib.import_module(name) for name in names}
    return [
        name
        for name, module in modules.items()
        if module.__name__ == name and hasattr(module, "__all__")
    ]


def reference_pages() -> dict[str, str]:
    """docs/reference.md with a list of the modules, and a page for each from its docstrings."""
    modules = public_modules()
    contents = ["", "```{toctree}", ":titlesonly:", *(f"/reference/{m}" for m in modules), "```"]
    opening = (places.HOME / "docs/reference.md").read_text("utf-8")
    pages = {"docs/reference.md": opening + "\n".join(contents)}
    for name in modules:
        heading = f"{name}\n{'=' * len(name)}"
        pages[f"reference/{name}.rst"] = f"{heading}\n\n.. automodule:: {name}\n   :members:\n"
    return pages
