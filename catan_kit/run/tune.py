"""`make tune`: the standard player's weights, and the racers' habits, on seeds of their own.

`python -m catan_kit.run.tune game` (or `race`) does one of the two.
"""

import sys
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from catan_kit import places
from catan_lib import counting, race, simulation
from catan_lib.game.playing import tuning

SEED = 2**40
BOARDS = 2000
LAPS = 2  # through all the habits
CHOICES: dict[str, list[Any]] = {
    "order": list(race.ORDERS),
    "caution": [0, 0.8, 1.3, 1.6, 2, 99],
    "waste": [-99, 0, 0.5, 1, 2, 4, 99],
    "hold": [-99, 1, 2, 3, 99],
}

GENERATIONS = 90
POPULATION = 48
GAMES = 9600  # in each generation
STEP = 0.35
PULL = 0.001  # toward the starting values, so that a weight which hardly matters does not drift


def standard_weights(players: int) -> dict[str, float]:
    """Weights for a table of this size, by Hansen's CMA-ES. Each generation plays itself.

    The games are noisy, so the step stays fixed, and the answer is the mean of the last third.
    """
    import cma  # only developers have it

    options = {
        "popsize": POPULATION,
        "CMA_diagonal": True,
        "CMA_cmean": 0.7,
        "AdaptSigma": False,
        "seed": players,
        "verbose": -9,
    }
    search = cma.CMAEvolutionStrategy(np.zeros(tuning.SIZE), STEP, options)
    means = []
    for generation in tqdm(range(GENERATIONS), f"{players} players"):
        steps = np.array(search.ask())
        won = tuning.win_rates(steps, players, GAMES, seed=1000 * players + generation)
        search.tell(list(steps), list(PULL * (steps**2).sum(axis=1) - won))
        means.append(search.mean.copy())
    settled = np.mean(means[-GENERATIONS // 3 :], axis=0)
    return {name: float(value) for name, value in tuning.weights_at(settled).items()}


def tuned(forecaster: counting.Forecaster, rules: race.Rules, rival: race.Plan | None) -> race.Plan:
    """Change one habit at a time while that clearly wins more, against `rival` or else itself."""
    positions = race.duels(boards=BOARDS, seed=SEED)

    def wins(plan: race.Plan, against: race.Plan, seed: int) -> "pd.Series[float]":
        return counting.duel(
            forecaster, positions, plan=plan, rival_plan=against, rules=rules, games=5, seed=seed
        ).wins

    best = rival or race.Plan()
    for lap in range(LAPS):
        for habit, values in CHOICES.items():
            against = rival or best
            wins_now = wins(best, against, SEED + lap)
            surest_gain = 0.0
            for plan in [replace(best, **{habit: value}) for value in values]:
                gain = simulation.mean(wins(plan, against, SEED + lap) - wins_now)
                if gain.value - gain.margin > surest_gain:
                    best, surest_gain = plan, gain.value - gain.margin
    return best


def racers_habits() -> pd.DataFrame:
    """The best habits of a fair player, and of a counter who faces them, in each setting."""
    counter = counting.learn(counting.LADDER["everything"], seed=SEED)
    rows = []
    for setting, rules in {"ranked": race.RANKED, "standard": race.STANDARD}.items():
        fair_plan = tuned(counting.FAIR, rules, rival=None)
        counters_plan = tuned(counter, rules, rival=fair_plan)
        for player, plan in {"fair": fair_plan, "counter": counters_plan}.items():
            habits = {habit: getattr(plan, habit) for habit in CHOICES}
            rows.append({"setting": setting, "player": player, **habits})
            print(rows[-1], flush=True)
    return pd.DataFrame(rows)


if __name__ == "__main__":
    wanted = sys.argv[1:] or ["game", "race"]
    if "game" in wanted:
        tuning.save(two=standard_weights(2), four=standard_weights(4))
    if "race" in wanted:
        racers_habits().to_csv(places.HOME / "data/policies/habits.csv", index=False)
