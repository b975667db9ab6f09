"""The page that `catan run` writes, made here from committed outputs."""

from urllib.parse import unquote, urlsplit

import lxml.html
import nbformat
import pytest

from catan_kit import places
from catan_kit.run.page import write


def written(folder, *paragraphs, changed=None):
    """The robber essay's page, with more prose at its end."""
    path = places.notebook("robber")
    notebook = nbformat.read(path, 4)
    notebook.cells += [nbformat.v4.new_markdown_cell(text) for text in paragraphs]
    write(notebook, path, changed or {}, folder)
    return folder / "05_robber.html"


def test_every_link_leads_somewhere(tmp_path):
    links = {
        "an essay": "06_harbors.ipynb",
        "a section": "../docs/formats.md#parameter-files",
        "some data": "../data/boards/beginner.txt",
    }
    prose = [f"[{words}]({link})" for words, link in links.items()]
    first = written(tmp_path, *prose, "[nothing](99_none.ipynb) [not ours](../pyproject.toml)")

    pages = {path: lxml.html.parse(path).getroot() for path in tmp_path.rglob("*.html")}
    ids = {path: {"", *root.xpath("//@id")} for path, root in pages.items()}
    for path, root in pages.items():
        for link in root.xpath("//a/@href | //@src"):
            if not (url := urlsplit(link)).scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                assert target.exists(), f"{path.name}: {link}"
                # A browser looks for the fragment as it is written, and then decoded.
                spellings = {url.fragment, unquote(url.fragment)}
                assert spellings & ids.get(target, {""}), f"{path.name}: {link}"
    assert pages[first].xpath("//a/text()")[-3:] == list(links)
    assert "nothing not ours" in pages[first].text_content()


@pytest.mark.parametrize(("scheme", "is_dark"), [("light", False), ("dark", True)])
def test_it_follows_the_readers_choice_of_dark_or_light(tmp_path, page, scheme, is_dark):
    page.emulate_media(color_scheme=scheme)
    page.goto(written(tmp_path).as_uri())
    red = "style => +getComputedStyle(document.body)[style].match(/\\d+/)[0]"
    assert (page.evaluate(red, "backgroundColor") < 128) == is_dark
    assert (page.evaluate(red, "color") > 128) == is_dark


def test_on_a_phone_a_wide_formula_says_that_it_scrolls(tmp_path, page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(written(tmp_path, "$$" + " + ".join("x" * 30) + "$$").as_uri())
    page.locator(".cue:visible + .has-more mjx-container").last.wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator("button.enlarge").count() == page.locator("img").count() > 0


def test_a_changed_value_stays_text(tmp_path):
    nasty = "<img src=x> | [a](b) `c` \x1b[0m\n# d"
    (article,) = lxml.html.parse(written(tmp_path, changed={"seed": nasty})).iter("article")
    assert article.text_content().count("<img src=x> | [a](b) `c` \\x1b[0m # d") == 3
