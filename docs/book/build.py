"""Gather the essays, gallery and manual, and build them into a site that works offline.

Usage: python docs/book/build.py FOLDER
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
import pages
import search
from essays import APPENDIX, PARTS, for_the_book, number
from gallery import gallery, write_saving_scripts

from catan_kit import places
from catan_kit.run import page

HERE = Path(__file__).parent
ROOT = places.HOME


def gather(source: Path) -> None:
    """Lay out everything that Sphinx reads, at the paths that it has in the project."""
    skipped = shutil.ignore_patterns("book", ".*", "*.ipynb")
    for folder in ("docs", "data", "figures", "notebooks"):
        shutil.copytree(ROOT / folder, source / folder, ignore=skipped)
    for name in ("docs/book/conf.py", "README.md", "CHANGELOG.md", "LICENSE", "CITATION.cff"):
        shutil.copy(ROOT / name, source)
    shutil.copytree(HERE / "templates", source / "_templates")
    shutil.copytree(HERE / "static", source / "_static")
    for file in (page.mathjax(), page.HERE / "reading.css", page.HERE / "reading.js"):
        shutil.copy(file, source / "_static")

    essays = places.notebooks()
    for essay in essays:
        nbformat.write(for_the_book(essay), source / "notebooks" / essay.name)
    written = {
        "index.md": pages.front_page(essays),
        "victories.md": pages.victories_page(),
        "figures/README.md": gallery(source / "figures"),
        **pages.reference_pages(),
    }
    for name, text in written.items():
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(text, "utf-8")
    unlink_absent(source, essays)


def unlink_absent(source: Path, essays: list[Path]) -> None:
    """An essay may be left out of a copy of the project. Links to it then become plain words."""
    placed = {n for part in (*PARTS, APPENDIX) for n in part.numbers}
    absent = placed - {number(essay) for essay in essays}
    for missing in absent:
        link = rf"\[([^\[\]]*)\]\([./\w]*?\b{missing:02}_\w+\.ipynb[^)]*\)"
        for file in (*source.rglob("*.md"), *source.rglob("*.ipynb")):
            file.write_text(re.sub(link, r"\1", file.read_text("utf-8")), "utf-8")


def build(out: Path) -> None:
    """Any warning is an error, and then an earlier book stays as it was."""
    with tempfile.TemporaryDirectory() as scratch:
        source, site, trees = (Path(scratch, name) for name in ("source", "site", "trees"))
        gather(source)
        command = [sys.executable, "-m", "sphinx", "-q", "-W", "-d", trees, source, site]
        if status := subprocess.call([str(word) for word in command]):
            sys.exit(status)
        search.write_index(site)
        write_saving_scripts(site)
        if (out / "searchindex.js").exists():
            shutil.rmtree(out)
        shutil.copytree(site, out, dirs_exist_ok=True)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
    print(f"The book is at {Path(sys.argv[1], 'index.html')}")
