"""The essays in the book: which part each belongs to, and each as myst-nb should get it."""

from pathlib import Path
from typing import NamedTuple

import nbformat

from catan_kit.run import reading


class Part(NamedTuple):
    title: str
    about: str
    numbers: tuple[int, ...]  # of its essays, in the order of reading


PARTS = [
    Part("The dice", "What to expect of fair and balanced dice, and of your own.", (1, 2, 8, 11)),
    Part("What things cost", "Cards, points, the robber, harbors and time.", (3, 4, 5, 6, 7)),
    Part(
        "At the table", "From the first settlement to the last turn.", (9, 13, 10, 14, 15, 16, 17)
    ),
    Part("Checking", "Other people's numbers, worked out again.", (12,)),
]
OTHERS = Part("More studies", "Essays that belong to no part yet.", ())


def number(essay: Path) -> int:
    return int(essay.stem[:2])


def by_part(essays: list[Path]) -> list[tuple[Part, list[Path]]]:
    """The parts that have any of these essays, each numbered and with its essays in order."""
    parts = [
        (part, [essay for wanted in part.numbers for essay in essays if number(essay) == wanted])
        for part in PARTS
    ]
    placed = [essay for _, found in parts for essay in found]
    parts.append((OTHERS, [essay for essay in essays if essay not in placed]))
    filled = [(part, found) for part, found in parts if found]
    return [
        (part._replace(title=f"Part {place}. {part.title}"), found)
        for place, (part, found) in enumerate(filled, 1)
    ]


def for_the_book(essay: Path) -> reading.Notebook:
    """The committed notebook in the order of reading, with its figures' alt text."""
    notebook = reading.arranged(essay, nbformat.read(essay, 4), {})
    cells = []
    for cell in notebook.cells:
        cells.append(cell)
        if cell.cell_type != "code":
            continue
        # myst-nb takes alt text from the cell, so each output gets a cell of its own.
        outputs, cell.outputs = cell.outputs, []
        for output in outputs:
            own = nbformat.v4.new_code_cell("# myst-nb skips an empty cell", outputs=[output])
            own.metadata["tags"] = ["remove-input"]
            if image := output.get("metadata", {}).pop("image/png", None):
                own.metadata["mystnb"] = {"image": {"alt": image.get("alt", "A figure")}}
            cells.append(own)
    notebook.cells = cells
    notebook.metadata.setdefault("language_info", {"name": "python", "pygments_lexer": "ipython3"})
    return notebook
