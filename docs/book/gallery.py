"""The book's gallery, where each figure can also be saved with its credit line written under it."""

import base64
import json
import re
from pathlib import Path

from matplotlib.font_manager import findfont
from PIL import Image, ImageDraw, ImageFont

from catan_kit.run import publish


def gallery(figures: Path) -> str:
    """The gallery's page. Writes a credited copy beside each picture in `figures`."""

    def links(found: re.Match[str]) -> str:
        study, name = found["study"], found["name"]
        credited = f"{study}/{name}-credited.png"
        _write_credited(figures / study / f"{name}.png", publish.credit(study), figures / credited)
        return f"[Save it with its credit line]({credited}), or [without]({study}/{name}.png)"

    return re.sub(
        r"\[Save it\]\((?P<study>[^/]+)/(?P<name>[\w-]+)\.png\)", links, publish.gallery()
    )


def write_saving_scripts(site: Path) -> None:
    """Beside each file that a link saves, the script that static/saving.js needs for it."""
    for file in sorted(site.glob("_downloads/*/*")):
        arguments = json.dumps([file.name, base64.b64encode(file.read_bytes()).decode()])
        file.with_name(f"{file.name}.js").write_text(f"save(...{arguments});\n", "utf-8")


def _write_credited(picture: Path, credit: str, copy: Path) -> None:
    with Image.open(picture) as figure:
        letter = figure.width // 64
        page = Image.new("RGB", (figure.width, figure.height + 2 * letter), "white")
        page.paste(figure)
    font = ImageFont.truetype(findfont("DejaVu Sans"), letter)
    corner = (page.width - letter, page.height - letter)
    ImageDraw.Draw(page).text(corner, credit, fill="#6B7078", font=font, anchor="rm")
    page.save(copy)
