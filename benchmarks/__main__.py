"""`make bench`, or `python -m benchmarks rolls memory` for some sections. Nothing here can fail."""

import sys

from benchmarks import baselines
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


SECTIONS = {section.__name__: section for section in (rolls, memory)}
for name in sys.argv[1:] or SECTIONS:
    print(f"\n## {name}", flush=True)
    SECTIONS[name]()
