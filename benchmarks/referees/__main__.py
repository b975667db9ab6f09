"""Play random games in step with an outside engine, and fail if a disagreement is not a known departure.

python -m benchmarks.referees catanatron --games 300
"""

import argparse

from benchmarks import bridge
from benchmarks.referees.catanatron import Catanatron
from benchmarks.referees.fastcatan import Fastcatan
from benchmarks.referees.in_step import Disagreement, Tally, play_in_step

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("peer", choices=["catanatron", "catanatron-checkout", "fastcatan"])
parser.add_argument("--games", type=int, default=300)
parser.add_argument("--seed", type=int, default=0, help="of the first game")
options = parser.parse_args()
if options.peer == "catanatron-checkout":
    bridge.use_checkout()

tally, unexplained = Tally(), 0
for seed in range(options.seed, options.seed + options.games):
    referee = Fastcatan(seed) if options.peer == "fastcatan" else Catanatron(2 + seed % 3, seed)
    try:
        play_in_step(referee, seed, tally)
    except Disagreement as disagreement:
        unexplained += 1
        print(f"seed {seed}: {disagreement}", flush=True)

print(f"{tally.games} games, {tally.finished} with the same winner, {tally.moves.total():,} moves")
print(", ".join(f"{kind} {count:,}" for kind, count in tally.moves.most_common()))
for departure, games in tally.departures.most_common():
    print(f"{games:5} games: {departure}")
if unexplained:
    raise SystemExit(f"{unexplained} more games stopped at a disagreement")
