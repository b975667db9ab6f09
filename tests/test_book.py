import io
import json
import re
import runpy
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import lxml.html
import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from catan_kit import places

PHONE = {"width": 360, "height": 800}
LEDGER = "notebooks/12_replication.html"
CUT_OFF_WITH_NO_CUE = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const right = document.querySelector("article").getBoundingClientRect().right;
    return [...document.querySelectorAll("article table, article mjx-container > svg")]
        .filter((wide) => wide.checkVisibility())
        .filter((wide) => wide.getBoundingClientRect().right > right + 2)
        .filter((wide) => !wide.closest(".scrolls")?.previousElementSibling.checkVisibility())
        .map((wide) => wide.outerHTML.slice(0, 200));
}"""
expect.set_options(timeout=60_000)  # a busy machine is no fault of the book's
pytestmark = pytest.mark.xdist_group("book")  # so that only one worker builds it
each_essay = pytest.mark.parametrize("essay", places.notebooks(), ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    site = tmp_path_factory.mktemp("book")
    subprocess.run([sys.executable, places.HOME / "docs/book/build.py", site], check=True)
    return site


@pytest.fixture
def phone(page):
    page.set_viewport_size(PHONE)
    return page


def open_first_result(book, page, query):
    page.goto((book / "search.html").as_uri() + f"?q={quote(query)}")
    page.locator("#search-results a").first.click()
    page.wait_for_url(lambda url: "search.html" not in url)


def expect_marked_on_screen(row):
    expect(row).to_be_in_viewport(ratio=1)
    expect(row).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_no_link_or_image_is_broken(book):
    pages = {path: lxml.html.parse(path).getroot() for path in book.rglob("*.html")}
    ids = {path: {"", *root.xpath("//@id")} for path, root in pages.items()}
    for path, root in pages.items():
        assert all(image.get("alt") for image in root.iter("img")), path
        for *_, link, _ in root.iterlinks():
            if not (url := urlsplit(link)).scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                assert target.exists(), f"{path.name}: {link}"
                assert url.fragment in ids.get(target, {""}), f"{path.name}: {link}"


def test_every_page_works_offline_on_a_phone(book, page):
    page.set_viewport_size(PHONE)
    formulas = 0
    for path in sorted(book.rglob("*.html")):
        page.goto(path.as_uri())
        if count := page.locator(".math").count():
            page.wait_for_function(
                f"document.querySelectorAll('.math mjx-container svg').length >= {count}"
            )
            assert not page.locator("[data-mjx-error]").count(), path
            formulas += count
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
        assert page.evaluate(CUT_OFF_WITH_NO_CUE) == [], path
    assert formulas > 5


@each_essay
def test_an_essay_keeps_every_figure_and_table(book, essay):
    cells = json.loads(essay.read_bytes())["cells"]
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", ())]
    root = lxml.html.parse(book / f"notebooks/{essay.stem}.html").getroot()
    alts = [data["text/plain"] for data in shown if "image/png" in data]
    assert [
        f"Figure: {alt}" for alt in root.xpath("//*[contains(@class, 'cell_output')]//@alt")
    ] == ["".join(alt) for alt in alts]
    tables = sum('class="dataframe"' in "".join(data.get("text/html", "")) for data in shown)
    assert len(root.find_class("dataframe")) == tables
    assert f"catan run {essay.stem[3:]} -p " in root.text_content()


@each_essay
def test_the_short_answer_fits_a_phones_first_screen(book, page, essay):
    page.set_viewport_size(PHONE)
    page.goto((book / f"notebooks/{essay.stem}.html").as_uri())
    box = page.locator("blockquote", has_text="The short answer").bounding_box()
    assert box["y"] + box["height"] <= PHONE["height"]


def test_the_front_page_asks_every_essays_question(book):
    root = lxml.html.parse(book / "index.html").getroot()
    asked = [link.text_content() for link in root.xpath("//ul[contains(@class, 'questions')]//a")]
    assert len(asked) == len(places.notebooks())
    first = (1, 2, 3, 4, 5, 6, 7, 18)
    assert asked[:8] == [places.title(places.notebook(str(number))) for number in first]
    menu = root.xpath("//*[@class='sidebar-tree']//small/text()")
    assert menu[:8] == [f"essay {number}" for number in first]
    assert menu[-1] == "essay 12"


def test_a_readers_own_essay_gets_a_part_and_an_empty_part_goes():
    by_part = runpy.run_path(places.HOME / "docs/book/essays.py")["by_part"]
    mine, ledger = Path("21_mine.ipynb"), Path("12_replication.ipynb")
    parts = [(part.title, found) for part, found in by_part([ledger, mine])]
    assert parts == [("Part 1. More studies", [mine]), ("Appendix", [ledger])]


@pytest.mark.parametrize(
    ("query", "essays"),
    [
        ("Kelly", "02"),
        ("2:1", "06"),
        ("harbour", "06"),
        ("ports", "06"),
        ("robber", "05"),
        ("dev cards", "03"),
        ("Were my dice rigged?", "08"),
    ],
)
def test_search_leads_with_the_essay_that_answers(book, page, query, essays):
    page.goto((book / "search.html").as_uri() + f"?q={quote(query)}")
    first = page.locator("#search-results a").first.get_attribute("href")
    assert first.removeprefix("notebooks/")[:2] in essays.split()


@pytest.mark.parametrize(
    ("query", "essay"),
    [
        ("2:1 harbor", "06"),
        ("port", "06"),
        ("robber", "05"),
        ("what should I do", "14"),
        ("essay 6", "06"),
        ("Essay 07", "07"),
    ],
)
def test_search_opens_at_the_answer_that_matches(book, phone, query, essay):
    open_first_result(book, phone, query)
    expect(phone.locator("h1")).to_contain_text(places.title(places.notebook(essay)))
    expect(phone.locator("blockquote", has_text="The short answer")).to_be_in_viewport(ratio=0.9)


def test_search_opens_at_a_section_when_only_that_matches(book, phone):
    open_first_result(book, phone, "essay 12 slip of the pen")
    expect(phone.get_by_role("heading", name="One slip of the pen")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "claim"),
    [
        ("5.36", "Mean cards drawn for three knights"),
        ("16.44%", "exactly the fifth card"),
        ("0.1644", "exactly the fifth card"),
        ("0.2608", "The informed player's edge"),
        ("49.34", "0C 3S 7P"),
    ],
)
def test_a_number_opens_at_its_row_in_the_ledger_marked(book, phone, query, claim):
    open_first_result(book, phone, query)
    expect(phone.locator("tr:target")).to_contain_text(claim)
    expect_marked_on_screen(phone.locator("tr:target"))


def test_no_verdict_in_the_ledger_is_cut_off_on_a_phone(book, phone):
    phone.goto((book / LEDGER).as_uri())
    edges = "cells => cells.map(cell => cell.getBoundingClientRect().left + cell.scrollWidth)"
    rights = phone.locator("table.ledger td:last-child").evaluate_all(edges)
    assert len(rights) > 250
    assert max(rights) <= PHONE["width"]


def test_back_from_a_reason_returns_to_its_row(book, phone):
    phone.goto((book / LEDGER).as_uri() + "#ledger")
    row = phone.locator("#claim-army_cards")
    row.get_by_role("link").click()
    expect(phone.get_by_role("heading", name="Cards do not go back")).to_be_in_viewport()
    phone.go_back()
    expect_marked_on_screen(row)


def test_a_reproduced_row_gives_its_working_or_leads_to_its_number(book, phone):
    phone.goto((book / LEDGER).as_uri())
    expect(phone.locator("#claim-no_3")).to_contain_text("reproduced: (34/36)⁵⁰")
    assert not phone.locator("table.ledger a:not([href^='#'])").count()
    phone.locator("#claim-net_3 a").click()
    expect(phone.get_by_role("heading", name="Drawing for points")).to_be_in_viewport()
    expect(phone.locator("section:has(> h3:has-text('Drawing for'))")).to_contain_text("10.99")


def test_code_wraps_on_a_phone(book, phone):
    phone.goto((book / LEDGER).as_uri())
    phone.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    hidden = "blocks => blocks.map(block => block.scrollWidth - block.clientWidth)"
    assert set(phone.locator("article pre").evaluate_all(hidden)) == {0}


def test_the_settings_are_folded_and_open_with_a_click(book, phone):
    phone.goto((book / LEDGER).as_uri())
    setting = phone.get_by_text("the same seed gives the same simulated games")
    expect(setting).to_be_hidden()
    phone.get_by_text("settings, and how to re-run").click()
    expect(setting).to_be_visible()
    expect(phone.locator("#settings pre")).to_contain_text("catan run replication -p")


@pytest.mark.parametrize(("words", "entry"), [("pips", "Pip"), ("±", "Interval")])
def test_a_short_answers_terms_lead_to_the_glossary(book, phone, words, entry):
    phone.goto((book / "notebooks/06_harbors.html").as_uri())
    phone.locator("blockquote").get_by_role("link", name=words).click()
    expect(phone.get_by_role("heading", name=re.compile(rf"^{entry}\b"))).to_be_in_viewport()


@pytest.mark.parametrize("essay", ["11_counting_dice", "17_cheat_sheet"])
def test_a_cheat_sheet_is_text_near_the_top_and_numbers_in_its_csv(book, phone, essay):
    saved = pd.read_csv(places.HOME / "figures" / essay / "cheat_sheet.csv")
    assert saved.dtypes.iloc[1].kind == "f"
    phone.goto((book / f"notebooks/{essay}.html").as_uri())
    rules = phone.locator("#cheat-sheet td:last-child")
    assert len(rules.all_inner_texts()) == len(saved)
    assert rules.first.bounding_box()["y"] < 1.5 * PHONE["height"]
    assert rules.first.evaluate("rule => parseFloat(getComputedStyle(rule).fontSize)") >= 14


def test_no_essay_shows_a_negative_zero(book):
    for path in book.glob("notebooks/*.html"):
        text = " ".join(lxml.html.parse(path).getroot().itertext())
        assert not re.search(r"−0(\.0+)?(?![.,]?\d)", text), path.name


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("label", [".cell summary", "#settings summary"])
def test_the_label_of_a_fold_is_easy_to_read(book, page, scheme, label):
    page.emulate_media(color_scheme=scheme)
    page.goto((book / LEDGER).as_uri())
    picture = Image.open(io.BytesIO(page.locator(label).first.screenshot())).convert("L")
    darkest, lightest = ((grey / 255) ** 2.2 + 0.05 for grey in picture.getextrema())
    assert lightest / darkest >= 4.5  # the contrast that WCAG asks of small text


def test_search_says_when_it_finds_nothing(book, page):
    page.goto((book / "search.html").as_uri() + f"?q={quote('<b>xylophone (')}")
    assert page.locator("#search-results").inner_text().startswith("No page")


def test_a_figure_can_be_enlarged_and_saved_from_disk_with_its_credit(book, page):
    page.set_viewport_size(PHONE)
    page.goto((book / "figures/README.html").as_uri())
    page.locator("button.enlarge").first.click()
    assert page.locator("dialog img").bounding_box()["width"] > 2 * PHONE["width"]
    page.keyboard.press("Escape")
    page.locator("dialog").wait_for(state="detached")

    def saved(words):
        with page.expect_download() as download:
            page.get_by_role("link", name=words).first.click()
        assert download.value.suggested_filename.endswith(".png")
        return Image.open(io.BytesIO(download.value.path().read_bytes()))

    credited, plain = saved("with its credit line"), saved("without")
    strip = credited.crop((0, plain.height, *credited.size))
    assert strip.convert("L").getextrema()[0] < 128  # there is writing on it


def test_the_victories_sort_and_filter(book, page):
    page.goto((book / "victories.html").as_uri())
    rows = page.locator("tbody tr:visible")
    assert rows.count() == 98
    for _ in range(2):
        page.get_by_role("button", name="expected cost").click()
    assert rows.first.inner_text().startswith("1C 2S 7P")
    page.get_by_label("Filter").fill("4c lr")
    assert rows.count() == 5
