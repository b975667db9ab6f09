import bs4.dammit
import pytest

from catan_lib.files import decoded


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        *(("Zoë €\r\n7".encode(e), "Zoë €\n7") for e in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        ("\ufeffZoë".encode("utf-16-be"), "Zoë"),
        (b"Zo\xeb \x81", "Zoë \x81"),  # neither UTF-8 nor Windows-1252
        (b"", ""),
    ],
)
def test_a_file_becomes_text_without_asking_a_detector(monkeypatch, caplog, raw, text):
    monkeypatch.setattr(bs4.dammit, "_chardet_dammit", lambda _: pytest.fail("it was asked"))
    assert decoded(raw, limit=100) == text
    assert not caplog.records
