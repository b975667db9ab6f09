"""What static/search.js searches: the text of every section, the ledger's rows and the glossary's words.

Sphinx's own index leaves out numbers and the tables that code made, and knows no synonyms.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lxml.html

# How much a match counts, by the start of its page's address. Essays answer questions. The ledger
# and the gallery repeat them, and the reference is for programmers.
WEIGHTS = {
    "notebooks/12_": 0.6,
    "notebooks/": 1.0,
    "docs/": 0.5,
    "reference/": 0.1,
    "": 0.3,
}
_NOT_PROSE = ("headerlink", "cell_input", "hide", "math", "toctree-wrapper", "kept", "solution")


def write_index(site: Path) -> None:
    addresses = sorted(file.relative_to(site).as_posix() for file in site.rglob("*.html"))
    articles = {a: _article(site / a) for a in addresses if a not in ("search.html", "index.html")}
    pages = [
        {
            "address": address,
            "weight": next(WEIGHTS[start] for start in WEIGHTS if address.startswith(start)),
            "rows": list(_take_rows(article)),
            "sections": list(_sections(article)),
        }
        for address, article in articles.items()
    ]
    index = {"pages": pages, "glossary": list(_glossary(_article(site / "docs/glossary.html")))}
    # A script, since a page that is opened from disk may not fetch a file.
    (site / "searchindex.js").write_text(f"const BOOK = {json.dumps(index)};\n", "utf-8")


def _article(file: Path) -> Any:
    """A page's own text, without its code, formulas, folded answers and notes on kept results."""
    (article,) = lxml.html.fromstring(file.read_text("utf-8")).iter("article")
    for kind in _NOT_PROSE:
        for element in article.find_class(kind):
            element.drop_tree()
    for cell in article.iter("td", "th"):
        cell.tail = " "
    return article


def _text(element: Any) -> str:
    return " ".join(element.text_content().split())


def _take_rows(article: Any) -> Iterator[dict[str, str]]:
    """The rows of the ledger. Each is found by itself, so they leave the page's text."""
    for table in article.find_class("ledger"):
        for row in table.xpath(".//tr[@id]"):
            claim, printed, ours, verdict = map(_text, row)
            yield {
                "anchor": row.get("id"),
                "heading": claim,
                "text": f"Printed {printed}, ours {ours}, {verdict}",
                "printed": printed,
                "ours": ours.partition("±")[0],
            }
        table.drop_tree()


def _sections(article: Any) -> Iterator[dict[str, str]]:
    """Each heading with the text under it. The first is the page's title, with any short answer."""
    apart = article.xpath(".//*[@id='cheat-sheet' or @id='settings']")
    for part in apart:
        part.drop_tree()
    for section in article.iter("section"):
        heading, *body = section.xpath("*[not(self::section or self::span)]")
        text = " ".join(_text(part) for part in body)
        yield {"anchor": section.get("id"), "heading": _text(heading), "text": text}
    for part in apart:
        heading = part.get("id").replace("-", " ").capitalize()
        yield {"anchor": part.get("id"), "heading": heading, "text": _text(part)}


def _glossary(article: Any) -> Iterator[dict[str, list[str]]]:
    """Each entry's names (its heading, and those after "Also:"), and the essays that it links to."""
    for entry in article.xpath(".//section/section"):
        others = re.findall(r"Also: (.*?)\.(?: |$)", _text(entry))
        names = ", ".join([_text(entry[0]), *others]).split(", ")
        links = [link.removeprefix("../").partition("#")[0] for link in entry.xpath(".//a/@href")]
        yield {"names": names, "essays": [link for link in links if link.startswith("notebooks/")]}
