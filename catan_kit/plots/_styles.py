"""A writer's own style: one of matplotlib's, or a .mplstyle file."""

import logging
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
    """What matplotlib reads in the file. It passes over a bad line, which we refuse."""
    text = decoded(file, MAX_FILE)
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "own.mplstyle")  # matplotlib reads only files, and only UTF-8
        copy.write_text(text, encoding="utf-8")
        logging.disable(logging.WARNING)
        try:
            settings = mpl.rc_params_from_file(copy, use_default_template=False)
        finally:
            logging.disable(logging.NOTSET)
    for number, line in enumerate(text.split("\n"), 1):
        name = line.partition("#")[0].partition(":")[0].strip()
        if name and name not in settings:
            why = "is not a setting that matplotlib can read (put a #colour in double quotes)"
            raise ValueError(f"{file}, line {number}: {quoted(line)} {why}")
    return {str(name): value for name, value in settings.items()}
