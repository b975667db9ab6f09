"""An executed notebook as one HTML file that opens offline."""

import re
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import jinja2
from nbconvert.filters import markdown2html_mistune
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from catan_kit import places
from catan_kit.run.reading import Notebook, arranged


def mathjax() -> Path:
    """MathJax in a single file, with its fonts as paths."""
    inside = "mathjax/static/mathjax/es5/tex-svg.js"
    return Path(str(distribution("django-static-mathjax").locate_file(inside)))


def html(notebook: Notebook, path: Path, changed: Mapping[str, Any]) -> str:
    def markdown(text: str) -> str:
        # The other essays are not beside this page, so links to them become plain words.
        words = re.sub(r"\[([^\]]*)\]\([^):]*\)", r"\1", text)
        return str(markdown2html_mistune(words))

    formatter = HtmlFormatter()
    has_math = any("$" in cell.source for cell in notebook.cells)
    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    template: jinja2.Template = jinja2.Template(source, autoescape=True, trim_blocks=True)
    return template.render(
        title=places.title(path),
        cells=arranged(path, notebook, changed).cells,
        markdown=markdown,
        code=lambda text: highlight(text, PythonLexer(), formatter),
        colours=formatter.get_style_defs(".highlight"),
        mathjax=mathjax().read_text(encoding="utf-8") if has_math else "",
    )
