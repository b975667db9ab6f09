"""`make tune`: search for each player's best habits, on boards and rolls that no essay uses."""

from dataclasses import replace
from typing import Any

import pandas as pd

from catan_kit import places
from catan_lib import counting, race, simulation

SEED = 2**40
CHOICES: dict[str, list[Any]] = {
    "order": list(race.ORDERS),
    "caution": [0, 0.8, 1.3, 1.6, 2, 99],
    "waste": [-99, 0, 0.5, 1, 2, 4, 99],
    "hold": [-99, 1, 2, 3, 99],
}


def tuned(forecaster: counting.Forecaster, rules: race.Rules, rival: race.Plan | None) -> race.Plan:
    """Change one habit at a time while that clearly wins more, against `rival` or else itself."""
    positions, best = race.duels(boards=2000, seed=SEED), rival or race.Plan()
    for lap in range(2):
        for habit, values in CHOICES.items():
            terms: Any = {"rival_plan": rival or best, "rules": rules, "seed": SEED + lap}
            plans = [best, *(replace(best, **{habit: value}) for value in values)]
            duels = (counting.duel(forecaster, positions, plan=p, games=5, **terms) for p in plans)
            now, *others = (duel.wins for duel in duels)
            gains = [simulation.mean(wins - now) for wins in others]
            surest = [0, *(gain.value - gain.margin for gain in gains)]
            best = plans[surest.index(max(surest))]
    return best


if __name__ == "__main__":
    counter, rows = counting.learn(counting.LADDER["everything"], seed=SEED), []
    for setting, rules in {"ranked": race.RANKED, "standard": race.STANDARD}.items():
        fair = tuned(counting.FAIR, rules, None)
        for player, plan in {"fair": fair, "counter": tuned(counter, rules, fair)}.items():
            habits = {habit: getattr(plan, habit) for habit in CHOICES}
            rows.append({"setting": setting, "player": player, **habits})
            print(rows[-1], flush=True)
    pd.DataFrame(rows).to_csv(places.HOME / "data/policies/habits.csv", index=False)
