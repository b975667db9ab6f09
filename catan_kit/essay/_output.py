"""A cell's output: what is shown there once, and a line that shows progress."""

import io
import os
from pathlib import Path
from typing import Any, TextIO


def display(forms: dict[str, str], **options: Any) -> Any:
    """Show one thing, given in each form by media type. With `display_id`, return its handle."""
    import IPython.display

    return IPython.display.display(forms, raw=True, **options)


class _LiveLine(io.StringIO):
    """One line of a cell's output that a progress bar rewrites, and empties when it is done."""

    handle: Any = None
    encoding = "utf-8"  # so that tqdm draws a solid bar

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        shown = {"text/plain": text.strip()} if text.strip() else {}
        if self.handle:
            self.handle.update(shown, raw=True)
        elif shown:
            self.handle = display(shown, display_id=True)
        return len(text)


def progress_screen() -> TextIO | None:
    """Where progress goes: the runner's terminal, a live JupyterLab cell, or nowhere."""
    if terminal := os.environ.get("CATAN_TERMINAL"):
        return Path(terminal).open("w", encoding="utf-8")
    live = "JPY_SESSION_NAME" in os.environ and "CATAN_OUT" not in os.environ
    return _LiveLine() if live else None
