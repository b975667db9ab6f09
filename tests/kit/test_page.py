"""The page that `catan run` writes, made here from committed outputs."""

from urllib.parse import unquote, urlsplit

import lxml.html
import nbformat
import pandas as pd
import pytest
from playwright.sync_api import expect

from catan_kit import essay, places
from catan_kit.run.page import write
from catan_lib.simulation import Estimate


def written(folder, *paragraphs, changed=None, outputs=()):
    """The robber essay's page, with more prose and outputs at its end."""
    path = places.notebook("robber")
    notebook = nbformat.read(path, 4)
    notebook.cells += [nbformat.v4.new_markdown_cell(text) for text in paragraphs]
    notebook.cells.append(nbformat.v4.new_code_cell(outputs=list(outputs)))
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


@pytest.fixture
def outputs(monkeypatch):
    """What the essay's functions show, as a notebook would keep it."""
    shown = []

    def keep(forms, raw, metadata=None):
        shown.append(nbformat.v4.new_output("display_data", forms, metadata=metadata or {}))

    monkeypatch.setattr("IPython.display.display", keep)
    return shown


def test_a_cheat_sheet_from_the_end_of_an_essay_is_text_under_its_answer(tmp_path, page, outputs):
    lines = {"gain": [Estimate(2.5, 0.5), -0.01], "rule": ["Rob <b>Ann</b>", "Count"]}
    lines = pd.DataFrame(lines, pd.Index(["Robbing", "Dice"], name="topic"))
    essay.cheat_sheet(lines, title="To keep", caption="Two rules.")
    page.goto(written(tmp_path, outputs=outputs).as_uri())
    sheet = page.locator("div:has(> blockquote) + div .sheet")
    expect(sheet.locator("td")).to_have_text(["+2.5 ± 1.0", "Rob <b>Ann</b>", "0.0", "Count"])
    expect(page.get_by_alt_text("Two rules.")).to_be_visible()


def test_a_number_that_rounds_to_zero_shows_no_sign(tmp_path, page, outputs):
    gains = [-0.04, Estimate(-0.04, 0.5), -0.06]
    essay.table(pd.DataFrame({"gain": gains}), digits=".1f")
    essay.say(f"It gains {gains[1]:.1f}, not {-0.04:.2f}.")
    page.goto(written(tmp_path, outputs=outputs).as_uri())
    expect(page.locator("table").last.locator("td")).to_have_text(["0.0", "0.0 ± 1.0", "−0.1"])
    expect(page.locator("p").last).to_have_text("It gains 0.0 ± 1.0, not −0.04.")


def test_its_settings_are_folded_and_its_folded_code_wraps(tmp_path, page):
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto(written(tmp_path).as_uri())
    expect(page.locator("#settings table")).to_be_hidden()
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    expect(page.locator("#settings table")).to_be_visible()
    hidden = "blocks => blocks.map(block => block.scrollWidth - block.clientWidth)"
    assert set(page.locator("pre").evaluate_all(hidden)) == {0}
