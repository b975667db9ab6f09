import subprocess
import sys
from urllib.parse import unquote, urlsplit

import lxml.html
import pytest

from catan_kit import places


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
    page.set_viewport_size({"width": 390, "height": 800})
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
    assert formulas > 5


def test_search_finds_an_essay(book, page):
    page.goto((book / "search.html").as_uri() + "?q=Kelly")
    page.locator("#search-results a", has_text="How predictable").first.wait_for()


def test_the_victories_sort_and_filter(book, page):
    page.goto((book / "victories.html").as_uri())
    rows = page.locator("tbody tr:visible")
    assert rows.count() == 98
    for _ in range(2):
        page.get_by_role("button", name="expected cost").click()
    assert rows.first.inner_text().startswith("1C 2S 7P")
    page.get_by_label("Filter").fill("4c lr")
    assert rows.count() == 5
