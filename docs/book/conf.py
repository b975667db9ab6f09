"""Sphinx settings for the book. build.py gathers the pages."""

import re
from typing import Any

project = html_title = "The Mathematics of Catan"
extensions = ["myst_nb", "sphinx.ext.autodoc"]
suppress_warnings = ["toc.not_included"]  # a page may be reached by a link alone

nb_execution_mode = "off"  # the committed outputs are the tested ones
nb_render_markdown_format = "myst"
nb_code_prompt_show = "code"
nb_code_prompt_hide = "hide code"
myst_enable_extensions = ["attrs_block", "attrs_inline", "dollarmath"]
myst_heading_anchors = 3
smartquotes = False

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "none"
default_role = "literal"

html_theme = "furo"
templates_path = ["_templates"]
html_static_path = ["_static"]
html_css_files = ["reading.css", "book.css"]
html_js_files = ["reading.js", "saving.js", "sortable.js"]
html_show_copyright = html_show_sphinx = html_copy_source = html_use_index = False
html_domain_indices = False
html_theme_options: dict[str, list[str]] = {"top_of_page_buttons": []}
mathjax_path = "tex-svg.js"


def label_essays(app: Any, name: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """In the menu an essay's number is a small label, since the parts take them out of order."""
    menu = context.get("furo_navigation_tree", "")
    context["furo_navigation_tree"] = re.sub(r"\((essay \d+)\)", r"<small>\1</small>", menu)


def setup(app: Any) -> None:
    app.connect("html-page-context", label_essays, priority=900)  # after the theme makes its menu
