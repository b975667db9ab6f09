"""A line of a typed board, which knows its place for the sake of errors and warnings."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from catan_lib.checks import quoted

WORD = r"[^\W\d]+"
NUMBER = r"\d+(?:\.\d+)?"


@dataclass(frozen=True)
class Line:
    source: str
    number: int
    text: str

    @contextmanager
    def named_in_errors(self, remark: str = "") -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.source}, line {self.number}{remark}: {error}") from None

    def warn(self, message: str) -> None:
        warnings.warn(f"{self.source}, line {self.number}: {message}", stacklevel=2)

    def warn_left_out(self, text: str, reason: str) -> None:
        self.warn(f"left out {quoted(text)}, {reason}; put # before a remark")
