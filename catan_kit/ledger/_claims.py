"""Our value for each claim in data/published, by its id. Each article has a module of its own."""

from catan_kit.ledger import (
    _balanced_dice,
    _building_times,
    _dice_odds,
    _quantifying,
    _victory_cost,
)
from catan_kit.ledger._values import Means, Values


def computed(*, games: int, seed: int, simulated: Means | None = None) -> Values:
    return {
        **_dice_odds.computed(),
        **_balanced_dice.computed(games=games, seed=seed, simulated=simulated),
        **_victory_cost.computed(),
        **_quantifying.computed(),
        **_building_times.computed(),
    }
