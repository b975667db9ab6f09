"""What `make` runs: execute a notebook of the clone, and replace its committed outputs.

Usage: python -m catan_kit.run.publish NOTEBOOK [FORMATS], or with no arguments for the gallery
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat

from catan_kit import places
from catan_kit.run.output import uninterrupted
from catan_kit.run.parameters import Export
from catan_kit.run.runner import execute


def publish(path: Path, formats: str = "") -> None:
    """Nothing is replaced unless the whole notebook runs."""
    root = path.parents[1]
    (root / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root / "build") as temporary:
        scratch = Path(temporary)
        export = Export(formats=f"png {formats}")
        experiments = "fresh" if os.environ.get("CATAN_COMPUTE") else "publish"
        notebook = execute(path, {}, scratch, export, progress=False, experiments=experiments)
        nbformat.write(notebook, scratch / path.name)
        for table in scratch.glob("tables/*/*"):
            if table.suffix in (".md", ".tex"):
                table.unlink()
        with uninterrupted():
            for kind, home in (("figures", root / "figures"), ("tables", root / "data/results")):
                for old in (home / path.stem).glob("*"):
                    if old.suffix in (".png", ".csv", ".txt"):
                        old.unlink()
                if (made := scratch / kind / path.stem).is_dir():
                    shutil.copytree(made, home / path.stem, dirs_exist_ok=True)
            (scratch / path.name).replace(path)


def credit(study: str) -> str:
    """The line that credits a figure of an essay such as "05_robber"."""
    return f"The Mathematics of Catan, essay {int(study[:2])} (MIT licence)"


def gallery() -> str:
    """figures/README.md, from the captions in the committed notebooks."""
    page = [
        "# Gallery",
        "Every figure, with its data, its credit line and the command that remakes it. Add `-p name=value` "
        "for your own parameters, `--style paper` or `slides` for another look, and `--no-titles` to write "
        "your own captions. If a link only shows a picture, right-click the picture or hold a finger on it "
        "to save it. `make` writes this page.",
    ]
    for path in places.notebooks():
        page.append(f"## [{places.title(path)}](../notebooks/{path.name})")
        for name, caption in _figures(path):
            file = f"{path.stem}/{name}"
            page += [
                f"![{caption}]({file}.png)",
                caption,
                f"[Save it]({file}.png) · [Data]({file}.csv) · Credit: *{credit(path.stem)}*",
                f"`catan run {path.stem[:2]} --format svg` writes `runs/figures/{file}.svg`.",
            ]
    return "\n\n".join(page) + "\n"


def _figures(path: Path) -> Iterator[tuple[str, str]]:
    """The name and caption of each figure that a notebook shows."""
    for cell in nbformat.read(path, 4).cells:
        for output in cell.get("outputs", ()):
            if "figure" in output.get("metadata", ()):
                yield output.metadata["figure"], output.metadata["image/png"]["alt"]


if __name__ == "__main__":
    try:
        if len(sys.argv) > 1:
            publish(Path(sys.argv[1]).resolve(), " ".join(sys.argv[2:]))
        else:
            (places.HOME / "figures/README.md").write_text(gallery(), encoding="utf-8")
    except ValueError as error:
        sys.exit(str(error))
