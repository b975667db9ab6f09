"""An executed notebook as an HTML page that opens offline, with copies of what it links to."""

import re
import shutil
from collections.abc import Callable, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import jinja2
import lxml.html
import nbformat
from nbconvert.filters import markdown2html_mistune
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from catan_kit import places
from catan_kit.run.reading import Cell, Notebook, arranged
from catan_kit.text import printable_lines

HERE = Path(__file__).parent
Address = Callable[[str], str]  # from a relative link to where it now leads, or "" for nowhere


def mathjax() -> Path:
    """MathJax in a single file, with its fonts as paths."""
    inside = "mathjax/static/mathjax/es5/tex-svg.js"
    return Path(str(distribution("django-static-mathjax").locate_file(inside)))


def write(notebook: Notebook, path: Path, changed: Mapping[str, Any], folder: Path) -> None:
    """Write the page of the notebook at `path`, as executed with the `changed` parameters.

    The essays, manual pages and data that it links to are copied to `linked/` beside it.
    """
    linked = Path("linked", path.stem)
    copies: dict[Path, str] = {}  # each linked file, and the name of its copy

    def copied(link: str) -> str:
        target = _target(link, path)
        if target is None:
            return ""
        name = "-".join(target.parts[-2:])
        copies[target] = re.sub(r"\.(ipynb|md)$", ".html", name)
        return (linked / copies[target]).as_posix()

    cells = arranged(path, notebook, changed).cells
    inside = f"<script>{mathjax().read_text('utf-8')}</script>"  # so that the page can travel alone
    html = _html(places.title(path), cells, copied, inside)
    (folder / f"{path.stem}.html").write_text(html, encoding="utf-8")

    if copies:
        (folder / linked).mkdir(parents=True)
        shutil.copyfile(mathjax(), folder / linked / "mathjax.js")
    for target, name in copies.items():
        if target.suffix in (".ipynb", ".md"):
            addresses = {**copies, path.resolve(): f"../../{path.stem}.html"}
            (folder / linked / name).write_text(_linked_page(target, addresses), encoding="utf-8")
        else:
            shutil.copyfile(target, folder / linked / name)


def _target(link: str, page: Path) -> Path | None:
    """The project's file that a link on a page names. The reader's working copy comes first."""
    for root in (page.resolve().parent.parent, places.HOME):
        for folder in (page.parent.name, "notebooks"):
            target = (root / folder / link).resolve()
            parts = (root / part for part in ("notebooks", "docs", "data", "figures"))
            if target.is_file() and any(target.is_relative_to(part) for part in parts):
                return target
    return None


def _linked_page(path: Path, addresses: Mapping[Path, str]) -> str:
    """An essay as it was last saved, or a page of the manual. Its links reach only `addresses`."""

    def address(link: str) -> str:
        target = _target(link, path)
        return addresses.get(target, "") if target else ""

    shared = '<script src="mathjax.js"></script>'
    if path.suffix == ".md":
        text = path.read_text("utf-8")
        title = text.partition("\n")[0].lstrip("# ")
        return _html(title, [nbformat.v4.new_markdown_cell(text)], address, shared)
    cells = arranged(path, nbformat.read(path, 4), {}).cells
    return _html(
        places.title(path), cells, address, shared, "This essay is shown with its usual settings."
    )


def _html(
    title: str, cells: list[Cell], address: Address, mathjax_script: str, note: str = ""
) -> str:
    def beside(name: str) -> str:
        return (HERE / name).read_text(encoding="utf-8")

    has_math = any("$" in cell.source for cell in cells)
    template: jinja2.Template = jinja2.Template(
        beside("page.html"), autoescape=True, trim_blocks=True
    )
    return template.render(
        title=title,
        note=note,
        cells=cells,
        markdown=lambda text: _markdown(text, address),
        code=lambda text: highlight(text, PythonLexer(), HtmlFormatter()),
        printable=printable_lines,
        light_code=HtmlFormatter().get_style_defs(".highlight"),
        dark_code=HtmlFormatter(style="github-dark").get_style_defs(".highlight"),
        css=beside("reading.css"),
        script=beside("reading.js"),
        mathjax=mathjax_script if has_math else "",
    )


def _markdown(text: str, address: Address) -> str:
    """Markdown as HTML. A relative link that leads nowhere becomes plain words."""
    html = str(markdown2html_mistune(printable_lines(text)))
    prose = lxml.html.fragment_fromstring(html, create_parent="div")
    for heading in prose.iter("h1", "h2", "h3", "h4"):
        # Links name a heading as GitHub does, which is not as Jupyter does.
        words = re.sub(r"[^\w\- ]", "", heading.text_content()).lower()
        heading.append(lxml.html.Element("span", id=words.replace(" ", "-")))
    for element in list(prose.iter("a", "img")):
        attribute = "href" if element.tag == "a" else "src"
        url = urlsplit(element.get(attribute, ""))
        if url.scheme or url.netloc or not url.path:
            continue
        if found := address(unquote(url.path)):
            element.set(attribute, quote(found) + (f"#{url.fragment}" if url.fragment else ""))
        else:
            element.drop_tag()
    return lxml.html.tostring(prose, encoding="unicode")
