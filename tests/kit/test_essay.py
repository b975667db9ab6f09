"""The conventions in docs/development.md, tried on the study that it shows."""

import math
import os
import re
import subprocess
import sys
import textwrap

import lxml.html
import nbformat
import pandas as pd
import pytest
from waiting import PATIENCE

from catan_kit import essay, places
from catan_kit.essay import plain, tables
from catan_kit.run import page, publish, reading
from catan_kit.run.parameters import Export
from catan_kit.run.runner import execute
from catan_lib import simulation
from catan_lib.simulation import Estimate


def write_study(folder, *, before_answer=""):
    manual = (places.HOME / "docs/development.md").read_text("utf-8").partition("## Add a study")[2]
    cells = [nbformat.v4.new_markdown_cell("# Will it come?\n\nIt matters.\n\nMore on that.")]
    for block in re.findall(r"(?s)```python\n(.*?)\n *```", manual):
        source = textwrap.dedent(block).replace("essay.answer(", f"{before_answer}\nessay.answer(")
        tags = re.findall(r"# tag: (\S+)", source)
        cells.append(nbformat.v4.new_code_cell(source, metadata={"tags": tags}))
    path = folder / "notebooks/21_name.ipynb"
    path.parent.mkdir()
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_a_rerun_leads_with_what_changed_and_the_answer(tmp_path):
    path = write_study(tmp_path)
    notebook = execute(path, {"rolls": 2}, tmp_path, Export(formats="svg"))
    page.write(notebook, path, {"rolls": 2}, tmp_path)
    (article,) = lxml.html.parse(tmp_path / "21_name.html").iter("article")
    text = " ".join(article.text_content().split())
    in_order = [
        "Will it come?",
        "rolls is 2 (usually 50)",
        "It matters.",
        "The short answer. No 7 in 2 rolls has a chance of 69.444%",  # 25/36
        "More on that.",
        "import pandas",
        "rolls = 2 (changed)",
        "catan run 21_name.ipynb -p rolls=2",
    ]
    assert sorted(in_order, key=text.index) == in_order
    assert text.count("69.444%") == 2  # the answer and the table, but not nbval's copy
    assert "rolls = 50" not in text
    assert "essay.answer" not in text
    assert ">Exact, for 2 rolls<" in (tmp_path / "figures/21_name/missing.svg").read_text()


def test_a_stop_fills_the_place_of_the_answer(tmp_path):
    path = write_study(tmp_path, before_answer="essay.stop('No dice.')")
    notebook = execute(path, {}, tmp_path, Export())
    assert reading.short_answer(notebook) == "**The short answer.** No dice."


@pytest.mark.parametrize(("words", "status"), [("has a chance", 0), ("has odds", 1)])
def test_nbval_compares_an_answer_that_was_filled_in_later(tmp_path, words, status):
    path = write_study(tmp_path)
    publish.publish(path)
    path.write_text(path.read_text().replace("')} has a chance", f"')}} {words}"))
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", path]
    ran = subprocess.run(nbval, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode == status, ran.stdout


def test_plain_papermill_refuses_a_misspelt_name(tmp_path):
    path = places.notebook("01")
    command = [
        sys.executable,
        "-m",
        "papermill",
        path,
        "out.ipynb",
        "-k",
        "python3",
        "-p",
        "rols",
        "5",
    ]
    environment = os.environ | {"JUPYTER_PREFER_ENV_PATH": "1"}
    ran = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )
    assert ran.returncode == 1
    assert "unknown parameter 'rols'; did you mean `rolls`?" in ran.stderr


@pytest.mark.parametrize(
    "cells",
    [
        ["rolls = 50", '# Parameters\nrolls = 5\nPAPERMILL_INPUT_PATH = "a = 1"\n'],
        ["rolls = 50\nmine: int = 1", "# Parameters\nmine = 2\n"],
        ["import math", "# Parameters\nrolls = 50\nmine = 1", "# Parameters\nmine = 2\n"],
    ],
)
def test_a_copy_of_an_essay_may_have_parameters_of_its_own(cells, monkeypatch):
    monkeypatch.setattr(simulation, "screen", simulation.screen)  # which `begin` changes
    namespace = {"In": cells, "rolls": "5"}
    essay.begin("01_dice_variance", namespace)
    assert namespace["rolls"] == 5


@pytest.mark.parametrize("path", places.notebooks(), ids=lambda path: path.stem)
def test_every_headline_has_a_label_of_its_own_and_a_unit(path):
    results = places.HOME / "data/results" / path.stem
    labelled = pd.read_csv(results / "headline_labelled.csv")
    columns = pd.read_csv(results / "headline.csv").columns
    assert list(labelled.name) == [name for name in columns if not name.endswith(" stderr")]
    assert labelled[["label", "unit"]].notna().all(axis=None)
    assert labelled.label.is_unique


def test_a_control_character_is_spelt_out_in_every_kind_of_table():
    data = pd.DataFrame({"a\x1bb": ["c\x00d"]}, pd.Index(["e\u202ef"], name="g\x07"))
    text = tables.formatted(data, ".2f")
    forms = tables.as_html(text), tables.as_markdown(text), tables.as_latex(text)
    for written in (*forms, tables.as_csv(data), plain("a\x1bb")):
        assert written.replace("\n", "").isprintable()
        assert "x1bb" in written


@pytest.mark.parametrize("digits", [".0%", ".1%", ".2f"])
@pytest.mark.parametrize("value", [0, 0.0004, 0.006, 0.3, 0.994, 1])
@pytest.mark.parametrize("stderr", [0, 0.0001, 0.004, 0.4, math.inf])
def test_a_chance_is_never_shown_with_an_impossible_interval(value, stderr, digits):
    shown = essay.chance(Estimate(value, stderr), digits)
    whole = 100 if "%" in digits else 1
    middle, *rest = map(float, re.findall(r"[\d.]+|inf", shown))
    low, high = rest if " to " in shown else (middle - rest[0], middle + rest[0])
    assert -1e-9 <= low <= middle <= high <= whole + 1e-9
    assert (high > low) == (stderr > 0)


def test_a_table_stops_a_share_at_zero_but_not_a_difference():
    rare, below = Estimate(0.001, 0.002), Estimate(-0.01, 0.002)
    data = pd.DataFrame({"share": [rare, rare], "gain": [rare, rare], "change": [rare, below]})
    text = tables.formatted(data, {"share": ".1%", "gain": "+.1%", "change": ".1%"})
    assert list(text.iloc[0]) == ["0.1% (0.0% to 0.5%)", "+0.1% ± 0.4%", "0.1% ± 0.4%"]
