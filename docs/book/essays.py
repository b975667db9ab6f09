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
    Part(
        "The six studies",
        "Fair dice, balanced dice, the cost of points, the robber, harbors and building times.",
        (1, 2, 3, 4, 5, 6, 7),
    ),
    Part(
        "At the table",
        "What wins whole games between simulated players, and how far to trust them.",
        (18, 13, 9, 14, 15, 10, 16, 17),
    ),
    Part(
        "Fair play",
        "Testing the dice, counting them, and designing a better game.",
        (8, 11, 19, 20),
    ),
]
OTHERS = Part("More studies", "Essays that belong to no part yet.", ())
APPENDIX = Part("Appendix", "Other people's numbers, worked out again.", (12,))


def number(essay: Path) -> int:
    return int(essay.stem[:2])


def by_part(essays: list[Path]) -> list[tuple[Part, list[Path]]]:
    """The parts that have any of these essays, numbered, and then the appendix."""

    def within(part: Part) -> list[Path]:
        return [essay for wanted in part.numbers for essay in essays if number(essay) == wanted]

    placed = [essay for part in (*PARTS, APPENDIX) for essay in within(part)]
    parts = [(part, within(part)) for part in PARTS]
    parts.append((OTHERS, [essay for essay in essays if essay not in placed]))
    filled = [(part, found) for part, found in parts if found]
    numbered = [
        (part._replace(title=f"Part {place}. {part.title}"), found)
        for place, (part, found) in enumerate(filled, 1)
    ]
    return [*numbered, (APPENDIX, within(APPENDIX))] if within(APPENDIX) else numbered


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
