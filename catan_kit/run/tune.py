"""`make tune`: the standard player's weights, on seeds of their own."""

import numpy as np
from tqdm import tqdm

from catan_lib.game.playing import keeping, tuning
from catan_lib.game.state.setup import KEPT_FILE

GENERATIONS = 90
POPULATION = 48
GAMES = 9600  # in each generation
KEEPING_GAMES = 4000  # for the rates at which cards are kept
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


if __name__ == "__main__":
    tuning.save(two=standard_weights(2), four=standard_weights(4))
    rates = keeping.kept_cards(KEEPING_GAMES, seed=tuning.OWN_SEEDS)
    rates.to_csv(KEPT_FILE, float_format="%.2f", lineterminator="\n")
