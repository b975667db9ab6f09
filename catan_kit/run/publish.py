"""What `make` runs: execute a notebook of the clone, and replace its committed outputs.

Usage: python -m catan_kit.run.publish NOTEBOOK [FORMATS], or with no arguments for the gallery
"""

import shutil
import sys
import tempfile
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
        notebook = execute(path, {}, scratch, Export(formats=f"png {formats}"), progress=False)
        nbformat.write(notebook, scratch / path.name)
        for table in scratch.glob("tables/*/*"):
            if table.suffix != ".csv":
                table.unlink()
        with uninterrupted():
            for kind, home in (("figures", root / "figures"), ("tables", root / "data/results")):
                for old in (home / path.stem).glob("*"):
                    if old.suffix in (".png", ".csv"):
                        old.unlink()
                if (made := scratch / kind / path.stem).is_dir():
                    shutil.copytree(made, home / path.stem, dirs_exist_ok=True)
            (scratch / path.name).replace(path)


def gallery() -> str:
    """figures/README.md, from the captions in the committed notebooks."""
    page = [
        "# Gallery",
        "Every figure, with the data behind it and the command that remakes it. Add `-p name=value` for "
        "your own parameters, `--style paper` or `slides` for another look, and `--no-titles` to write "
        "your own captions. `make` writes this page.",
    ]
    for path in places.notebooks():
        page.append(f"## [{places.title(path)}](../notebooks/{path.name})")
        outputs = (out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", ()))
        for figure in (out.metadata for out in outputs if "figure" in out.get("metadata", ())):
            file, caption = f"{path.stem}/{figure['figure']}", figure["image/png"]["alt"]
            page += [
                f"![{caption}]({file}.png)",
                f"{caption} [Data]({file}.csv).",
                f"`catan run {path.stem[:2]} --format svg` writes `runs/figures/{file}.svg`.",
            ]
    return "\n\n".join(page) + "\n"


if __name__ == "__main__":
    try:
        if len(sys.argv) > 1:
            publish(Path(sys.argv[1]).resolve(), " ".join(sys.argv[2:]))
        else:
            (places.HOME / "figures/README.md").write_text(gallery(), encoding="utf-8")
    except ValueError as error:
        sys.exit(str(error))
