"""A blogger's post, made from the manual's files and commands alone."""

import re
import shlex
from xml.etree import ElementTree

from catan_kit import places


def test_a_rerun_a_sweep_and_own_dice_give_three_svgs_in_one_own_style(catan, tmp_path):
    manual = (places.HOME / "docs/rerun.md").read_text("utf-8")
    section = manual.partition("## A post in your own style")[2].partition("\n## ")[0]
    *files, commands = re.findall(r"(?ms)^```\w+\n(.*?)^```", section)
    for text in files:
        (tmp_path / text.splitlines()[0].removeprefix("# ")).write_text(text)
    for command in commands.splitlines():
        ran = catan(*shlex.split(command)[1:])
        assert (ran.returncode, ran.stderr) == (0, "")

    figures = re.findall(r"`(runs/\S+\.svg)`", section)
    for figure, words in zip(figures, ("80 rolls", "penalty 0.2", "Nudge"), strict=True):
        svg = (tmp_path / figure).read_text("utf-8")
        assert words in " ".join(ElementTree.fromstring(svg).itertext())
        assert "fill: #fbf7ee" in svg
        assert "Serif" in svg
        assert (tmp_path / figure).with_suffix(".csv").is_file()
