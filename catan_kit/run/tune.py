"""`make tune`: search for each player's best habits, on boards and rolls that no essay uses."""

from dataclasses import replace
from typing import Any

import pandas as pd

from catan_kit import places
from catan_lib import counting, race, simulation

SEED = 2**40
BOARDS = 2000
LAPS = 2  # through all the habits
CHOICES: dict[str, list[Any]] = {
    "order": list(race.ORDERS),
    "caution": [0, 0.8, 1.3, 1.6, 2, 99],
    "waste": [-99, 0, 0.5, 1, 2, 4, 99],
    "hold": [-99, 1, 2, 3, 99],
}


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
    racers_habits().to_csv(places.HOME / "data/policies/habits.csv", index=False)
