"""Open a file of the reader's, within a limit on its size."""

import codecs
from pathlib import Path


def contents(path: str | Path, limit: int) -> bytes:
    """A file's bytes, unless there are more than `limit`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise ValueError(f"cannot open {path}: {error.strerror}") from None
    if len(raw) > limit:
        raise ValueError(f"{path} is larger than the limit of {limit / 1e6:g} MB")
    return raw


def decoded(source: str | Path | bytes, limit: int) -> str:
    """A file's text, however an editor or a spreadsheet saved it, with plain line ends."""
    raw = source if isinstance(source, bytes) else contents(source, limit)
    even, odd = (raw[start:2000:2].count(0) for start in (0, 1))
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif abs(even - odd) > len(raw[:2000]) / 8:  # UTF-16 without its mark
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    else:
        encoding = "utf-8"
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError:
        text = raw.decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")
    text = text.replace("\ufeff", "").replace("\u200b", "").replace("\xa0", " ").rstrip("\x1a\0")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
