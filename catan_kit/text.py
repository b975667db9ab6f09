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


def as_shown(number: object, digits: str) -> str:
    """A number in a format such as ".1f", with a true minus sign, and none if it rounds to zero.

    >>> as_shown(-0.26, ".1f"), as_shown(-0.04, ".1f"), as_shown(-0.04, "+.1f")
    ('−0.3', '0.0', '0.0')
    """
    return unsigned_zeros(format(number, digits).replace("-", "−"))


def unsigned_zeros(text: str) -> str:
    """The text with 0.0 in place of −0.0 and +0.0, which claim a direction that they do not show."""
    return re.sub(r"(?<![\w.)}])[−+](?=0(\.0+)?(?![.,]?\d))", "", text)


def printable_lines(text: str) -> str:
    """Like `printable`, but line breaks stay."""
    return "\n".join(printable(line) for line in text.split("\n"))
