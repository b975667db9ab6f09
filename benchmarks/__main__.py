"""`make bench`, or `python -m benchmarks rolls memory` for some sections. Nothing here can fail."""

import sys
import time

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import baselines, served
from benchmarks.timing import alone, ratio, seconds, threads
from catan_lib import dice


def rolls() -> None:
    plain = 3000 * 70 / seconds(lambda: baselines.balanced_rolls(3000))
    with threads(1):
        ours = 300_000 * 70 / seconds(lambda: dice.Balanced().roll(games=300_000))
    ratio("balanced rolls, one core", "rolls", ours, "plain Python", plain, 50)


def memory() -> None:
    took, peak = alone("dice.edge(dice.Balanced(), games=10**6)", "from catan_lib import dice")
    print(f"the edge over a million games: {took:.1f} s, {peak:.0f} MB at peak (goal 500)")


def audits() -> None:
    setup = """from catan_lib import dice
games = [dice.Fair().roll(games=1, rolls=50 + n % 71, seed=n)[0] for n in range(1000)]"""
    alone("dice.audit(games[0])", setup)  # so that nothing is left to compile
    for count, goal in ((1, 1), (1000, 10)):
        took, _ = alone(f"[dice.audit(game) for game in games[:{count}]]", setup)
        print(f"{count:,} of 50 to 120 rolls, calibration included: {took:.2f} s (goal {goal})")


def panels() -> None:
    """From a keystroke in a real browser to the new picture."""
    if not (path := served.chromium()):
        print("skipped: no Chromium on PATH")
        return
    edits = {
        "building-times": ("input", "12345"),
        "development-cards": ("input", "12456"),
        "dice-tracker": ("input", "34568"),
        "robber-and-harbor": ("[role=slider] >> nth=-1", ["ArrowRight"] * 5),
    }
    with served.panels() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=path).new_page()
        page.goto(address, timeout=120_000)
        page.locator(".robber-and-harbor img").wait_for(timeout=120_000)
        for name, (control, values) in edits.items():
            box, times = page.locator(f".{name} >> {control}").first, []
            picture = f"document.querySelector('.{name} img').src"
            for value in values:
                page.evaluate(f"window.before = {picture}, 0")
                start = time.perf_counter()
                (box.fill if control == "input" else box.press)(value)
                page.wait_for_function(f"{picture} != window.before", polling=5)
                times.append(time.perf_counter() - start)
            print(f"{name}: median {np.median(times):.2f} s, slowest {max(times):.2f} s (goal 0.5)")


SECTIONS = {section.__name__: section for section in (rolls, memory, audits, panels)}
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}", flush=True)
    SECTIONS[name]()
