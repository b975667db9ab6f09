"""A parameter that only a formula needs must not replay a game, or compile one."""

import nbformat
import pytest


@pytest.mark.parametrize(
    ("essay", "settings", "said"),
    [
        # (4 − 2 + 1) × 5/6 + 1 cards, and 3 pips at gains of a quarter and a twelfth.
        ("robber", ["onto_rivals=4"], "Its swing is **3.50 cards**"),
        ("harbors", ["extra_pips=3"], "break even at **12** and **36**"),
        ("robber", ["off_number=0", "onto_mine=1", "knight_rate=0.25"], "before 25% of rolls"),
        ("harbors", ["spare_pips=29", "item=road", "low=8", "high=15"], "29 pips of spare brick"),
    ],
)
def test_a_new_machine_computes_and_compiles_nothing(catan, tmp_path, essay, settings, said):
    kernels, results = tmp_path / "kernels", tmp_path / "results"
    ran = catan(
        "run",
        essay,
        *(f"-p{setting}" for setting in settings),
        NUMBA_CACHE_DIR=str(kernels),
        CATAN_CACHE=str(results),
        CATAN_EXPERIMENTS="",
    )
    assert (ran.returncode, ran.stderr) == (0, "")

    cells = nbformat.read(next(tmp_path.glob("runs/*.ipynb")), 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    sources = [output.data["text/plain"] for output in outputs if "experiment" in output.metadata]
    assert said in " ".join(" ".join(output.data["text/plain"] for output in outputs).split())
    assert len(sources) >= 4
    assert [source for source in sources if "kept from a long run" not in source] == []
    assert not results.exists()
    assert kernels.is_dir()  # numba did look there, and would have saved what it compiled
    assert [file.name for file in kernels.rglob("*.nb[ic]")] == []
