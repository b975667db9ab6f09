import io
import json
import runpy
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import lxml.html
import pytest
from PIL import Image

from catan_kit import places

PHONE = {"width": 390, "height": 800}
CUT_OFF_WITH_NO_CUE = """async () => {
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const right = document.querySelector("article").getBoundingClientRect().right;
    return [...document.querySelectorAll("article table, article mjx-container > svg")]
        .filter((wide) => wide.getBoundingClientRect().right > right + 2)
        .filter((wide) => !wide.closest(".scrolls")?.previousElementSibling.checkVisibility())
        .map((wide) => wide.outerHTML.slice(0, 200));
}"""
each_essay = pytest.mark.parametrize("essay", places.notebooks(), ids=lambda path: path.stem)


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    site = tmp_path_factory.mktemp("book")
    subprocess.run([sys.executable, places.HOME / "docs/book/build.py", site], check=True)
    return site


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
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path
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
    assert asked[:3] == [places.title(places.notebook(number)) for number in ("1", "2", "8")]
    assert root.xpath("//*[@class='sidebar-tree']//small/text()")[:3] == [
        "essay 1",
        "essay 2",
        "essay 8",
    ]


def test_a_readers_own_essay_gets_a_part_and_an_empty_part_goes():
    by_part = runpy.run_path(places.HOME / "docs/book/essays.py")["by_part"]
    mine, ledger = Path("18_mine.ipynb"), Path("12_replication.ipynb")
    parts = [(part.title, found) for part, found in by_part([ledger, mine])]
    assert parts == [("Part 1. Checking", [ledger]), ("Part 2. More studies", [mine])]


@pytest.mark.parametrize(
    ("query", "essays"),
    [
        ("Kelly", "02"),
        ("0.2608", "02"),
        ("16.44%", "03 12"),
        ("0.1644", "03 12"),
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


def test_search_says_when_it_finds_nothing(book, page):
    page.goto((book / "search.html").as_uri() + f"?q={quote('<b>xylophone (')}")
    assert page.locator("#search-results").inner_text().startswith("No page")


def test_a_figure_can_be_enlarged_and_saved_with_its_credit(book, page):
    page.set_viewport_size(PHONE)
    page.goto((book / "figures/README.html").as_uri())
    page.locator("button.enlarge").first.click()
    assert page.locator("dialog img").bounding_box()["width"] > 2 * PHONE["width"]
    page.keyboard.press("Escape")
    page.locator("dialog").wait_for(state="detached")

    def saved(words):
        link = page.get_by_role("link", name=words).first.get_attribute("href")
        return Image.open(io.BytesIO((book / "figures" / link).read_bytes()))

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
