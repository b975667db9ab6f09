"""A writer's own style: one of matplotlib's, or a .mplstyle file."""

import logging
import re
import tempfile
from pathlib import Path
from typing import Any

import matplotlib as mpl
import matplotlib.style
from matplotlib.font_manager import font_family_aliases, fontManager

from catan_lib.checks import quoted
from catan_lib.files import decoded

MAX_FILE = 1_000_000


def own_style(style: str) -> dict[str, Any]:
    """The style's settings. A fault in them is an error here, and not a log line in an essay."""
    if style in mpl.style.available:
        return {str(name): value for name, value in mpl.style.library[style].items()}
    if not style.lower().endswith(".mplstyle"):
        ways = "blog, paper, slides, one of matplotlib's, or a .mplstyle file"
        raise ValueError(f"unknown style {quoted(style)}; use {ways}")

    settings = _read(style)
    if fonts := settings.get("font.family"):
        installed = {font.name for font in fontManager.ttflist} | font_family_aliases
        settings["font.family"] = [font for font in fonts if font in installed]
        if not settings["font.family"]:
            raise ValueError(f"{style}: the font {quoted(fonts[0])} is not installed")
    return settings


def _read(file: str) -> dict[str, Any]:
    """What matplotlib reads in the file, which may be in any usual encoding."""
    text = decoded(file, MAX_FILE)

    def refuse(complaint: logging.LogRecord) -> bool:
        message = complaint.getMessage()
        found = re.search(r", line (\d+) \(", message)
        if found and not message.startswith("Duplicate"):
            line = text.split("\n")[int(found[1]) - 1]
            why = "is not a setting that matplotlib can read (put a #colour in double quotes)"
            raise ValueError(f"{file}, line {found[1]}: {quoted(line)} {why}") from None
        return False

    log = logging.getLogger("matplotlib")
    level = log.level
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "own.mplstyle")
        copy.write_text(text, encoding="utf-8")
        log.addFilter(refuse)
        log.setLevel(logging.WARNING)
        try:
            settings = mpl.rc_params_from_file(copy, use_default_template=False)
        finally:
            log.removeFilter(refuse)
            log.setLevel(level)
    return {str(name): value for name, value in settings.items()}
