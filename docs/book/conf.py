"""Sphinx settings for the book. build.py gathers the pages."""

project = html_title = "The Mathematics of Catan"
extensions = ["myst_nb", "sphinx.ext.autodoc"]

nb_execution_mode = "off"  # the committed outputs are the tested ones
nb_render_markdown_format = "myst"
nb_code_prompt_show = "code"
nb_code_prompt_hide = "hide code"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
smartquotes = False

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "none"
default_role = "literal"

html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["book.css"]
html_js_files = ["sortable.js"]
html_show_copyright = html_show_sphinx = html_copy_source = False
html_show_search_summary = False  # summaries are fetched, which a page opened from disk cannot do
html_theme_options: dict[str, list[str]] = {"top_of_page_buttons": []}
mathjax_path = "tex-svg.js"
