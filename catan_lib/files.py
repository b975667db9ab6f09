"""Open a file of the reader's, within a limit on its size."""

from pathlib import Path

# Tried in turn, after any byte order mark. Latin-1 takes any bytes, so bs4 never goes on to ask a
# detector, which may or may not be installed, and guesses badly for files that are mostly digits.
_ENCODINGS = ["utf-8", "cp1252", "latin-1"]
_PLAINER = {
    "\ufeff": "",  # a byte order mark, which joining files leaves in the middle
    "\u200b": "",  # a space of no width
    "\xa0": " ",
    "\r\r\n": "\n",
    "\r\n": "\n",
    "\r": "\n",
}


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
    r"""A file's text, however an editor or a spreadsheet saved it, with plain line ends.

    >>> decoded("Zoë\r\n7".encode("utf-16"), limit=100)
    'Zoë\n7'
    """
    from bs4 import UnicodeDammit  # slow to import

    raw = source if isinstance(source, bytes) else contents(source, limit)
    text = (raw and UnicodeDammit(raw, user_encodings=_ENCODINGS).unicode_markup) or ""
    for written, meant in _PLAINER.items():
        text = text.replace(written, meant)
    return text.rstrip("\x1a\0")  # old programs mark or pad the end of a file
