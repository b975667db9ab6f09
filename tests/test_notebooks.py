"""nbval compares outputs, but passes on outputs that are missing or hidden. These tests do not."""

import csv
import io
import os
import re
from itertools import pairwise
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from catan_kit import places
from catan_kit.essay import tables
from catan_kit.run import parameters, publish, reading, runner

ROOT = places.HOME
each_notebook = pytest.mark.parametrize("path", places.notebooks(), ids=lambda path: path.stem)
ESCAPE = re.compile(
    r"nbval[-_](skip|ignore[-_]output|raises[-_]exception|variable)|raises-exception", re.I
)
SOURCE = re.compile(
    r"(Exact|Simulated|Real games?|A given)\b"
)  # "A given board" is a plain picture
MACHINE = re.compile(r"(?<![\w.])/(home|Users|root|tmp|work|var|opt|usr)/|\b[A-Z]:\\|site-packages")


def faults(notebook):
    """What in a notebook would let nbval pass without checking it, or gives a machine away."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if [cell.execution_count for cell in code] != list(range(1, len(code) + 1)):
        yield "not executed from top to bottom"
    for cell in code:
        marked = ESCAPE.search(cell.source + " ".join(cell.metadata.get("tags", [])))
        kinds = [output.get("metadata", {}).get("answer") for output in cell.outputs]
        if "reserved" in kinds:
            if len(kinds) > 1:
                yield "the cell that reserves the answer shows something else, which is not compared"
        elif marked and not re.search(r"# not compared: \w", cell.source):
            yield "a comparison is skipped without a `# not compared: reason`"
        if re.search(r"^(say|show|table|essay\.answer)\(", cell.source, re.M) and not cell.outputs:
            yield "outputs are stripped"
        for output in cell.outputs:
            shown = [value for kind, value in output.get("data", {}).items() if kind != "image/png"]
            text = "\n".join([output.get("text", ""), *map(str, shown)])
            if output.output_type == "error" or output.get("name") == "stderr":
                yield "an error or warning"
            if re.search(r"(^|[\s>])\.\.\.($|[\s<,])", text):
                yield "hidden rows"
            if MACHINE.search(text):
                yield "a machine's path"
            if re.search(r"\d\.\d{9}", text):
                yield "more digits than another processor would repeat"
            if "image/png" in output.get("data", {}) and "figure" not in output.metadata:
                yield "a figure whose numbers are not exported"


@each_notebook
def test_a_committed_notebook_gives_nbval_everything_to_compare(path):
    assert list(faults(nbformat.read(path, 4))) == []


def shown(data):
    return {"outputs": [nbformat.v4.new_output("display_data", data)]}


@pytest.mark.parametrize(
    ("spoilt", "fault"),
    [
        ({"execution_count": None}, "not executed"),
        ({"source": "say('hello')"}, "stripped"),
        ({"source": "# NBVAL_IGNORE_OUTPUT"}, "skipped"),
        ({"metadata": {"tags": ["nbval-skip"]}}, "skipped"),
        ({"outputs": [nbformat.v4.new_output("stream", name="stderr", text="hm")]}, "warning"),
        (
            {"outputs": [nbformat.v4.new_output("error", ename="E", evalue="", traceback=[])]},
            "error",
        ),
        (shown({"text/html": pd.DataFrame({"x": range(99)})._repr_html_()}), "hidden rows"),
        (shown({"text/plain": "saved /home/ann/a.png"}), "path"),
        (shown({"text/plain": "0.30000000000000004"}), "digits"),
        (shown({"image/png": ""}), "not exported"),
    ],
)
def test_each_fault_is_caught(spoilt, fault):
    cell = nbformat.v4.new_code_cell(**{"source": "1", "execution_count": 1, **spoilt})
    (found,) = faults(nbformat.v4.new_notebook(cells=[cell]))
    assert fault in found


@each_notebook
def test_every_parameter_is_explained_and_its_default_is_allowed(path):
    declared = parameters.declared(path).values()
    assert declared
    for parameter in declared:
        assert parameter.meaning
        assert parameter.read(parameter.default) == parameter.default


@each_notebook
def test_an_essay_has_one_short_answer_and_nbval_compares_it(path):
    cells = nbformat.read(path, 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    answers = [output for output in outputs if "answer" in output.get("metadata", ())]
    assert [output.metadata.answer for output in answers] in (["here"], ["reserved", "copy"])
    assert len({output.data["text/plain"] for output in answers}) == 1


def unnamed_columns(text):
    headings = next(csv.reader(io.StringIO(text)))
    return [name for name in headings if name.strip() in ("", "0", "None")]


@each_notebook
def test_every_exported_column_has_a_name(path):
    """Give the Series or column a name, and the index too (`rename`, `rename_axis`)."""
    files = [
        *ROOT.glob(f"figures/{path.stem}/*.csv"),
        *ROOT.glob(f"data/results/{path.stem}/*.csv"),
    ]
    assert [file.name for file in files if unnamed_columns(file.read_text("utf-8"))] == []


def test_a_series_or_index_with_no_name_is_noticed():
    series = pd.Series({"ore": 1.5})
    assert unnamed_columns(tables.as_csv(series.to_frame())) == ["", "0"]
    assert not unnamed_columns(tables.as_csv(series.rename_axis("resource").to_frame("cards")))


def assert_same_numbers(fresh, committed):
    fresh, committed = (pd.read_csv(io.StringIO(text)) for text in (fresh, committed))
    pd.testing.assert_frame_equal(fresh, committed, check_dtype=False, rtol=1e-6, atol=1e-9)


@each_notebook
def test_committed_tables_and_figure_data_match_the_code(path, tmp_path):
    # `make test` points CATAN_FRESH at what its nbval run exported, to save running everything twice.
    fresh = Path(os.environ.get("CATAN_FRESH", tmp_path))
    if fresh == tmp_path:
        runner.execute(path, {}, fresh, parameters.Export())
    for kind, home in (("figures", ROOT / "figures"), ("tables", ROOT / "data/results")):
        made, kept = (sorted((folder / path.stem).glob("*.csv")) for folder in (fresh / kind, home))
        assert [file.name for file in made] == [file.name for file in kept] != []
        for new, old in zip(made, kept, strict=True):
            assert_same_numbers(new.read_text("utf-8"), old.read_text("utf-8"))
    figures = ROOT / "figures" / path.stem
    assert {f.stem for f in figures.glob("*.png")} == {f.stem for f in figures.glob("*.csv")}


def test_the_comparison_notices_a_changed_number_but_not_the_last_bit():
    assert_same_numbers("x\n0.12345678\n", "x\n0.12345679\n")
    with pytest.raises(AssertionError):
        assert_same_numbers("x\n0.12345\n", "x\n0.12346\n")


@each_notebook
def test_every_figure_says_whether_it_is_exact_simulated_or_real(path):
    outputs = [
        output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", ())
    ]
    figures = [output.metadata for output in outputs if "figure" in output.get("metadata", ())]
    assert figures
    assert [one.figure for one in figures if not SOURCE.match(one.get("subtitle", ""))] == []


def test_the_gallery_is_up_to_date():
    assert (ROOT / "figures/README.md").read_text("utf-8") == publish.gallery()


@each_notebook
def test_a_page_gives_the_short_answer_before_any_code(path):
    title, paragraph, answer, *_ = reading.arranged(path, nbformat.read(path, 4), {}).cells
    assert title.source == f"# {places.title(path)}"
    assert paragraph.cell_type == "markdown"
    assert answer.source.startswith("> **The short answer.**")


@each_notebook
def test_a_page_gathers_folded_code_and_loses_none(path):
    def code(cells):
        kept = [c for c in cells if "remove-input" not in c.metadata.get("tags", ())]
        return "\n\n".join(cell.source for cell in kept)

    before = nbformat.read(path, 4).cells
    after = reading.gather_folds(before)
    assert code(after) == code(before)
    assert [c.outputs for c in after if c.get("outputs")] == [
        c.outputs for c in before if c.get("outputs")
    ]
    silent = [("hide-input" in c.metadata.get("tags", ()), not c.get("outputs")) for c in after]
    assert not [1 for one, other in pairwise(silent) if all(one) and other[0]]
