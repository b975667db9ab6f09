"""`make bench`, or `python -m benchmarks rolls exact` for some sections. Nothing here can fail."""

import sys
import tempfile
import time

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import baselines, served, whole_game
from benchmarks.reruns import reruns
from benchmarks.timing import alone, ratio, seconds, threads
from catan_lib import boards, building, dice, income
from catan_lib.rules import COSTS
from catan_lib.simulation import Array

PRODUCTIONS = {
    "opening": "brick 6; lumber 9 3; wool 10; grain 5; ore 8",
    "mid-game": "brick 6 6; lumber 9 9 3; wool 10 4; grain 5 11; ore 8 8 10",
    "late": "brick 6 6 11; lumber 9 9 3 3; wool 10 10 4 4; grain 5 5 11 9 9; ore 8 8 10 10 6",
}


def rolls() -> None:
    rng, games = np.random.default_rng(0), 500_000

    def rolled(count: int) -> Array:
        with threads(count):
            return dice.Balanced().roll(games=games)

    slow, bare, cpu = seconds(
        lambda: baselines.balanced_rolls(3000),
        lambda: baselines.random_numbers(rng, games * 70),
        lambda: rolled(1),
    )
    one, two = seconds(lambda: rolled(1), lambda: rolled(2), clock=time.perf_counter)
    name, many = "balanced rolls, one core", games * 70
    ratio(name, "rolls", many / cpu, "plain Python", 3000 * 70 / slow)
    ratio(name, "rolls", many / cpu, "random numbers alone", many / bare)
    ratio("balanced rolls, two cores", "rolls", many / two, "one core", many / one)
    print(f"identical numbers on one core and on two: {np.array_equal(rolled(1), rolled(2))}")


def exact() -> None:
    """Each side in a new interpreter, so that no cache is warm."""
    setup = (
        "from catan_lib import dev_cards, dice; from benchmarks import baselines; import icepool"
    )
    works = {
        "three knights and a point": (
            "dev_cards.draws_for(knight=3, victory_point=1)",
            "baselines.icepool_draws()",
        ),
        "a streak of 3 in 50 rolls": (
            "dice.p_streak(3, rolls=50)",
            "baselines.icepool_streak(3, 50)",
        ),
    }
    for name, sides in works.items():
        ours, theirs = (min(alone(work, setup)[0] for _ in range(2)) for work in sides)
        ratio(name, "answers", 1 / ours, "icepool", 1 / theirs)


def building_times() -> None:
    tables = [income.by_total(production).tolist() for production in PRODUCTIONS.values()]
    with threads(1):
        ours, plain = seconds(
            lambda: [building.exact(p, item) for p in PRODUCTIONS.values() for item in COSTS],
            lambda: list(map(baselines.exact_building, tables)),
            repeats=2,
        )
        ratio("exact building times", "answers", 12 / ours, "a dictionary solver", 12 / plain)
        ours, plain = seconds(
            lambda: building.simulate(PRODUCTIONS["opening"], runs=500_000),
            lambda: baselines.simulated_building(tables[0], 10_000),
        )
        ratio("Monte Carlo building", "runs", 500_000 / ours, "plain Python", 10_000 / plain)


def openings() -> None:
    (ranking,) = seconds(lambda: boards.openings(boards.beginner()))
    print(f"all opening pairs of a board: {ranking:.2f} s")


def growth() -> None:
    setup = f"""import pathlib, tempfile
from catan_lib import building
from catan_lib import dice
from catan_kit import logs
model, production = dice.Balanced(), {PRODUCTIONS["opening"]!r}
dice.edge(model, games=9), building.simulate(production)
folder = tempfile.TemporaryDirectory()
log = pathlib.Path(folder.name, "log.csv")
log.write_text("player,total\\n" + "Red,6\\nBlue,8\\n" * 50_000 * n)"""
    works = {
        "the edge, 100,000 games": "dice.edge(model, games=100_000 * n)",
        "the edge, 700 rolls a game": "dice.edge(model, games=10_000, rolls=700 * n)",
        "building times, 200,000 runs, all kept": "building.simulate(production, runs=200_000 * n)",
        "a log of 100,000 rolls, all kept": "logs.read(log)",
    }
    for name, work in works.items():
        (took, peak), (longer, higher) = (alone(work, f"n = {n}\n{setup}") for n in (1, 10))
        tenfold = f"{longer / took:.1f}× the time, {higher:.0f} MB"
        print(f"{name}: {took:.2f} s, {peak:.0f} MB; ten times that: {tenfold}")
    took, peak = alone("dice.edge(model, games=10**7, rolls=100)", f"n = 0\n{setup}")
    print(f"the edge over a billion rolls: {took:.0f} s, {peak:.0f} MB")


def start_up() -> None:
    dependencies = "import numpy, pandas, numba, empiricaldist, tqdm"
    for model in ("dice", "building", "counting"):
        took = min(alone(f"import catan_lib.{model}", dependencies)[0] for _ in range(2))
        print(f"importing {model}, after its dependencies: {took:.2f} s")
    print(f"importing those dependencies: {alone(dependencies)[0]:.2f} s")
    first_calls = {
        "balanced dice": "dice.Balanced().roll(games=1)",
        "building times": "building.exact('ore 6', 'city'), building.simulate('ore 6', runs=1)",
    }
    for name, call in first_calls.items():
        with tempfile.TemporaryDirectory() as cache:
            setup = "from catan_lib import building, dice"
            compiling, loading = (alone(call, setup, NUMBA_CACHE_DIR=cache)[0] for _ in range(2))
        print(f"{name}: {compiling:.1f} s to compile, once; then {loading:.2f} s from a cold start")


def audits() -> None:
    setup = """from catan_lib import dice
games = [dice.Fair().roll(games=1, rolls=50 + n % 71, seed=n)[0] for n in range(1000)]"""
    alone("dice.audit(games[0])", setup)  # so that nothing is left to compile
    for count in (1, 1000):
        took, _ = alone(f"[dice.audit(game) for game in games[:{count}]]", setup)
        print(f"{count:,} of 50 to 120 rolls, calibration included: {took:.2f} s")


def panels() -> None:
    """From an entry in a real browser to the new answer and its charts."""
    if not (path := served.chromium()):
        print("skipped: no Chromium on PATH")
        return
    game = " ".join(map(str, dice.Fair().roll(games=1)[0]))  # fair dice need the most explaining
    edits = {
        "building-times": ("ore on 6", list("123456789")),
        "development-cards": ("Target", list("124567123")),
        "dice-tracker": ("Rolls so far", [f"{game} {total}" for total in range(2, 11)]),
    }
    with served.panels() as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path).new_page()
        page.goto(server.address, timeout=served.PATIENCE_MS)
        served.wait_for_panels(page)
        for panel, (label, texts) in edits.items():
            times = [served.edit(server, page, panel, label, text) for text in texts]
            clock, cpu, kernel = np.median(times, axis=0)
            print(
                f"{panel}: median {clock:.2f} s; CPU time {cpu:.2f} s with the browser's, "
                f"{kernel:.2f} s in the kernel"
            )


MODELS = (rolls, exact, building_times, openings, audits, growth, start_up, panels, reruns)
SECTIONS = {section.__name__: section for section in (*MODELS, *whole_game.SECTIONS)}
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}", flush=True)
    SECTIONS[name]()
