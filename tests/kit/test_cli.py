import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from waiting import PATIENCE, started, until

from catan_kit import digest, places
from catan_kit.run import publish

NASTY = """=1+"it's" {x} $a$ \\(b\\) <script>window.broken = 1</script> *c* [d](e) 龍"""
STUDY = [
    "import pathlib, sys, time\nimport pandas as pd\nfrom catan_kit import plots\n"
    "from catan_kit.essay import *",
    'name = "Ann"  # who\nheight = 2  # how high [0 to 9]\nwait = 0  # seconds [0 to 99]',
    'begin("study", globals())\ndata = pd.DataFrame({name: [height]}, pd.Index([name], name="who"))',
    'say(f"Hello {plain(name)}, $x^2$.")\ntable(data, "heights")',
    'show(plots.bars(data, title=f"Title {name}", colour="fair"), "heights", name)',
    'if wait:\n    pathlib.Path("waiting").touch()\n    time.sleep(wait)',
    "1 / height",
]


@pytest.fixture
def study(tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in STUDY]
    cells[1].metadata.tags = ["parameters"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "study.ipynb")
    return "study.ipynb"


def files(folder):
    return {
        file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


def test_help_imports_nothing_heavy():
    script = "import sys, catan_kit.cli; assert not {'numpy', 'nbformat'} & set(sys.modules)"
    assert subprocess.call([sys.executable, "-c", script]) == 0


def test_list_reads_the_notebooks(catan):
    listed = catan("list").stdout
    assert "02_balanced_dice: How predictable" in listed
    assert "penalty = 0.34" in listed
    assert "weight that a total loses" in listed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["balanced_dice", "-p", "player=4"], "did you mean `players`?"),
        (["2", "-p", "games=1e12"], "games must be a whole number from 100 to"),
        (["balancd_dice"], "did you mean `balanced_dice`?"),
        (["01", "--format", "png,gif"], "unknown format 'gif'"),
        (["01", "--colours", "gold=red"], "unknown thing to colour 'gold'"),
        (["01", "--style", "fancy"], "or a .mplstyle file"),
        (["01", "--params", "missing.yml"], "cannot open missing.yml"),
        (["01", "--out", places.HOME], "not from an earlier `catan run`"),
        (["01", "--out", places.HOME / "notebooks"], "not from an earlier `catan run`"),
    ],
)
def test_a_bad_run_is_refused_in_one_line(catan, tmp_path, arguments, message):
    refused = catan("run", *arguments)
    assert refused.returncode == 1
    assert message in refused.stderr
    assert refused.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_a_record_repeats_the_run_byte_for_byte_on_this_interpreter(catan, study, tmp_path):
    look = "--format", "svg,pdf,PNG", "--style", "paper", "--no-titles", "--colours=fair=#123456"
    assert catan("run", study, "-p", "height=3", "--out", "{a}", *look).returncode == 0
    decoy = tmp_path / "jupyter/kernels/python3"
    decoy.mkdir(parents=True)
    (decoy / "kernel.json").write_text(
        '{"argv": ["false"], "display_name": "x", "language": "python"}'
    )
    catan(
        "run", study, "--params", "{a}/study.json", "--out", "b", JUPYTER_PATH=str(decoy.parents[1])
    )
    made = files(tmp_path / "{a}")
    assert made == files(tmp_path / "b")
    assert {file.suffix for file in made} == {
        ".ipynb",
        ".html",
        ".json",
        ".png",
        ".svg",
        ".pdf",
        ".csv",
        ".md",
        ".tex",
    }
    svg = made[Path("figures/study/heights.svg")]
    assert b">Ann</text>" in svg
    assert b"Title" not in svg
    assert b"#123456" in svg
    assert b"/FontFile2" in made[Path("figures/study/heights.pdf")]
    assert json.loads(made[Path("study.json")])["parameters"] == {
        "name": "Ann",
        "height": 3,
        "wait": 0,
    }


def test_text_stays_text(catan, study, tmp_path, page):
    assert catan("run", study, "-p", f"name={NASTY}", "--format", "svg").returncode == 0
    page.goto((tmp_path / "runs/study.html").as_uri())
    page.locator("mjx-container").wait_for()
    assert page.locator("mjx-container").count() == 1
    assert page.evaluate("window.broken") is None
    assert NASTY in page.locator("p", has_text="Hello").inner_text()
    assert (
        page.locator(".dataframe td").first.inner_text()
        == page.locator("img").get_attribute("alt")
        == NASTY
    )
    assert "$a$" in (tmp_path / "runs/figures/study/heights.svg").read_text()
    assert "\"'=1+" in (tmp_path / "runs/tables/study/heights.csv").read_text()
    assert r"\{x\} \$a\$" in (tmp_path / "runs/tables/study/heights.tex").read_text()


def test_a_failed_or_interrupted_run_leaves_the_earlier_one_whole(catan, study, tmp_path, ctrl_c):
    catan("run", study, "--format", "svg")
    (tmp_path / "runs/figures/study/mine.txt").write_text("keep")
    before = files(tmp_path / "runs")

    failed = catan("run", study, "-p", "height=0")
    assert failed.returncode == 1
    assert (
        failed.stderr
        == "Error: study failed in code cell 7 (`1 / height`): ZeroDivisionError: division by zero\n"
    )

    command = [Path(sys.executable).with_name("catan"), "run", study, "-p", "wait=99"]
    with started(*command, cwd=tmp_path, stderr=subprocess.PIPE) as running:
        until((tmp_path / "waiting").exists, running)
        running.send_signal(signal.SIGINT)
        _, said = running.communicate(timeout=PATIENCE)
    assert said == "Error: study was interrupted in code cell 6 (`if wait:`)\n"
    assert files(tmp_path / "runs") == before


def test_another_format_adds_its_files_and_another_run_moves_the_first_aside(
    catan, study, tmp_path
):
    runs = tmp_path / "runs"
    catan("run", study, "-p", "height=3")
    assert (
        catan("run", study, "-p", "height=3", "--format", "svg").stdout
        == f"Wrote {Path('runs/study.html')}\n"
    )
    first = files(runs)
    assert {file.name for file in runs.glob("figures/*/*")} == {
        "heights.png",
        "heights.svg",
        "heights.csv",
    }
    assert json.loads(first[Path("study.json")])["export"]["formats"] == ["png", "svg"]

    (runs / "figures/study/mine.txt").write_text("keep")
    assert (
        f"moved to {Path('runs/earlier/study-1')}" in catan("run", study, "--format", "pdf").stdout
    )
    assert files(runs / "earlier/study-1") == first
    assert {file.name for file in runs.glob("figures/*/*")} == {
        "heights.pdf",
        "heights.csv",
        "mine.txt",
    }

    # The same settings, but other results, as after an edit of the notebook or of an input file.
    (tmp_path / study).write_text(
        (tmp_path / study).read_text().replace("[height]", "[height + 1]")
    )
    catan("run", study)
    assert (runs / "earlier/study-2/figures/study/heights.pdf").exists()
    assert not (runs / "figures/study/heights.pdf").exists()
    assert files(runs / "earlier/study-1") == first


def write_notebook(path, settings, *code):
    cells = [nbformat.v4.new_code_cell(source) for source in (settings, *code)]
    cells[0].metadata.tags = ["parameters"]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)


def test_a_crashed_kernel_is_not_called_an_interruption(catan, tmp_path):
    write_notebook(tmp_path / "crash.ipynb", "size = 1", "import os; os._exit(1)")
    assert catan("run", "crash.ipynb").stderr == (
        "Error: crash failed in code cell 2 (`import os; os._exit(1)`): "
        "its kernel crashed or was killed, as happens when memory runs out\n"
    )


def test_a_dict_or_a_tuple_is_repeated_from_its_record(catan, tmp_path):
    settings = "cards = {6: 2}\npair = (1, 2)\nusual = {(1, 2): {3}}"
    write_notebook(tmp_path / "mine.ipynb", settings, "print(cards, pair, usual)")
    catan("run", "mine.ipynb", "-p", "cards={8: 1, -1: 2}", "-p", "pair=(3, '4')", "--out", "a")
    catan("run", "mine.ipynb", "--params", "a/mine.json", "--out", "b")
    (printed,) = nbformat.read(tmp_path / "b/mine.ipynb", 4).cells[-1].outputs
    assert printed.text == "{8: 1, -1: 2} (3, '4') {(1, 2): {3}}\n"
    assert files(tmp_path / "a") == files(tmp_path / "b")


def test_a_failed_notebook_leaves_the_committed_one_whole(tmp_path):
    (tmp_path / "notebooks").mkdir()
    path = tmp_path / "notebooks/13_broken.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("1 / 0")]), path)
    before = files(tmp_path)
    assert subprocess.run(
        [sys.executable, "-m", publish.__name__, path], capture_output=True
    ).returncode
    assert files(tmp_path) == before


def test_the_wheel_works_in_an_empty_folder(tmp_path):
    def uv(*arguments):
        subprocess.run([sys.executable, "-m", "uv", "-q", *arguments], cwd=places.HOME, check=True)

    uv("build", "--wheel", "--out-dir", tmp_path)
    uv("export", "--frozen", "--no-emit-project", "--output-file", tmp_path / "locked.txt")
    uv("venv", "--python", sys.executable, tmp_path / "env")
    uv("pip", "install", "--python", tmp_path / "env", "-r", tmp_path / "locked.txt")
    uv("pip", "install", "--python", tmp_path / "env", *tmp_path.glob("*.whl"))
    (empty := tmp_path / "empty").mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    for arguments in (["run", "dice_variance", "-p", "games=100"], ["init", "my-study"]):
        subprocess.run(
            [tmp_path / "env/bin/catan", *arguments], cwd=empty, env=environment, check=True
        )
    asked = [tmp_path / "env/bin/python", "-m", "catan_kit.digest"]
    said = subprocess.check_output(asked, cwd=empty, env=environment, text=True)
    assert said.strip() == digest.project()
    assert (empty / "runs/figures/01_dice_variance/wall.png").exists()
    assert (empty / "my-study/data/games/ranked-1v1.csv").exists()
    assert (empty / "my-study/docs/formats.md").exists()
    assert len(list(empty.glob("my-study/notebooks/*.ipynb"))) == len(places.notebooks())
    shutil.rmtree(tmp_path / "env")


def test_init_never_overwrites(catan):
    assert catan("init", "mine").returncode == 0
    assert "already exists" in catan("init", "mine").stderr
