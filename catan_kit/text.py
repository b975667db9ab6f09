"""Readers' text, made fit to write into a terminal, table, figure or page."""

import re

# Control characters, marks that reverse the direction of what follows, and what XML forbids.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: object) -> str:
    r"""The text on one line, with any control character spelt out so that nothing obeys it.

    >>> print(printable("Ann\tand \x1b[31mBob"))
    Ann and \x1b[31mBob
    """

    def spelt(found: re.Match[str]) -> str:
        return " " if found[0].isspace() else ascii(found[0])[1:-1]

    return _UNPRINTABLE.sub(spelt, str(text))


def printable_lines(text: str) -> str:
    """Like `printable`, but line breaks stay."""
    return "\n".join(printable(line) for line in text.split("\n"))
