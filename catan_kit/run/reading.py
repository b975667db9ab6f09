"""An executed notebook in the order in which a page shows it, for `catan run` and the book alike.

A page opens with the title, what this run changed, the first paragraph, the short answer and any
cheat sheet. All code comes after them. The parameters are folded, with the command that sets them.
"""

import copy
import re
import shlex
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell

from catan_kit import places
from catan_kit.essay.tables import plain
from catan_kit.run.parameters import Parameter, declared
from catan_kit.text import printable

Cell = Any
Notebook = Any

_GLOSSARY = {"pip": r"\b[Pp]ips?\b", "interval": "±"}  # an entry, and the words that lead to it
_NOT_WORDS = r"`[^`]*`|\$[^$]*\$|<[^>]*>|\[[^\]]*\]\([^)]*\)"  # code, formulas, tags and links


def arranged(path: Path, notebook: Notebook, changed: Mapping[str, Any]) -> Notebook:
    """The notebook at `path`, as executed with the `changed` parameters, ready to be rendered."""
    parameters = declared(path)
    cells = []
    for cell in copy.deepcopy(notebook.cells):
        if "parameters" in _tags(cell) and parameters:
            fold = [
                '<details id="settings"><summary>settings, and how to re-run this page</summary>',
                _settings(parameters, changed),
                _how_to_rerun(path, parameters, changed),
                "</details>",
            ]
            cells.append(new_markdown_cell("\n\n".join(fold)))
        elif "injected-parameters" not in _tags(cell):
            cells.append(cell)
    if not parameters:
        cells.append(new_markdown_cell(_how_to_rerun(path, parameters, changed)))

    answer = textwrap.indent(with_glossary(short_answer(notebook)), "> ", lambda line: True)
    sheets = []
    for cell in cells:
        if cell.cell_type == "code":
            sheets += [out.data["text/html"] for out in cell.outputs if _is(out, "sheet")]
            cell.outputs = [o for o in cell.outputs if not (_is(o, "answer") or _is(o, "sheet"))]

    has_prose_first = cells[0].cell_type == "markdown"
    title, paragraph, rest = opening(cells.pop(0).source if has_prose_first else "")
    top = [title, _what_changed(parameters, changed), paragraph, answer, *sheets, rest]
    cells = [new_markdown_cell(text) for text in top if text] + gather_folds(cells)
    return nbformat.v4.new_notebook(cells=cells, metadata=notebook.metadata)


def short_answer(notebook: Notebook) -> str:
    """What `essay.answer` said, as Markdown, or "" if it was not called."""
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if output.get("metadata", {}).get("answer") in ("here", "reserved"):
                return str(output.data["text/markdown"])
    return ""


def with_glossary(markdown: str) -> str:
    """The text with its first "pips" and its first ± as links to the glossary.

    >>> with_glossary("`pips`, 22 pips and 2 pips")
    '`pips`, 22 [pips](../docs/glossary.md#pip) and 2 pips'
    """
    for entry, words in _GLOSSARY.items():
        markdown = re.sub(rf"\[({words})\]\([^)]*\)", r"\1", markdown)  # it led somewhere else
        pieces = re.finditer(rf"{_NOT_WORDS}|(?P<words>{words})", markdown)
        if first := next((piece for piece in pieces if piece["words"]), None):
            link = f"[{first[0]}](../docs/glossary.md#{entry})"
            markdown = markdown[: first.start()] + link + markdown[first.end() :]
    return markdown


def opening(markdown: str) -> tuple[str, str, str]:
    r"""The title, the first paragraph and the rest. Any of them may be empty.

    >>> opening("# Why?\n\nIt matters.\n\n## More")
    ('# Why?', 'It matters.', '## More')
    """
    title, paragraph, rest = "", "", markdown.strip()
    if rest.startswith("# "):
        title, _, rest = rest.partition("\n")
    if not rest.lstrip().startswith(("#", "```", "$$")):
        paragraph, _, rest = rest.lstrip().partition("\n\n")
    return title, paragraph, rest.strip()


def gather_folds(cells: list[Cell]) -> list[Cell]:
    """Folded cells that follow one another, with nothing shown between them, open as one."""
    gathered: list[Cell] = []
    for cell in cells:
        if "remove-input" in _tags(cell) and not cell.get("outputs"):
            continue
        if gathered and _is_folded(gathered[-1]) and not gathered[-1].outputs and _is_folded(cell):
            cell = copy.copy(cell)
            cell.source = f"{gathered.pop().source}\n\n{cell.source}"
        gathered.append(cell)
    return gathered


def _tags(cell: Cell) -> list[str]:
    return list(cell.metadata.get("tags", ()))


def _is(output: Any, kind: str) -> bool:
    return kind in output.get("metadata", ())


def _is_folded(cell: Cell) -> bool:
    return cell.cell_type == "code" and "hide-input" in _tags(cell)


def _typed(value: Any) -> str:
    """A value as it is typed after `-p name=`."""
    return printable(", ".join(map(str, value)) if isinstance(value, list) else value)


def _code(value: Any) -> str:
    return f"<code>{plain(_typed(value))}</code>" if _typed(value) else "nothing"


def _what_changed(parameters: Mapping[str, Parameter], changed: Mapping[str, Any]) -> str:
    changes = [
        f"`{name}` is {_code(value)} (usually {_code(parameters[name].default)})"
        for name, value in changed.items()
    ]
    return f"**In this run,** {'; '.join(changes)}." if changes else ""


def _settings(parameters: Mapping[str, Parameter], changed: Mapping[str, Any]) -> str:
    rows = ["| setting | meaning |", "|:--|:--|"]
    for name, parameter in parameters.items():
        value = plain(_typed(changed.get(name, parameter.default))) or "(empty)"
        setting = f"<code>{plain(name)}&nbsp;=&nbsp;{value}</code>"
        note = " **(changed)**" if name in changed else ""
        rows.append(f"| {setting}{note} | {plain(parameter.meaning)} |")
    return "\n".join(rows)


def _how_to_rerun(
    path: Path, parameters: Mapping[str, Parameter], changed: Mapping[str, Any]
) -> str:
    is_essay = path.resolve() in (essay.resolve() for essay in places.notebooks())
    command = ["catan", "run", re.sub(r"^\d+_", "", path.stem) if is_essay else path.name]
    example = {name: parameters[name].default for name in list(parameters)[:1]}
    for name, value in (changed or example).items():
        command += ["-p", f"{name}={_typed(value)}"]
    if changed:
        words = "**This command repeats the run.** Add a `-p` for any other setting."
    elif parameters:
        words = "**To re-run this page with your own settings,** give a `-p` for each of them."
    else:
        words = "**This command re-runs the page.**"
    if is_essay:
        words += " [The manual](../docs/rerun.md) says how to install `catan`."
    return f"{words}\n\n    {printable(shlex.join(command))}\n"
