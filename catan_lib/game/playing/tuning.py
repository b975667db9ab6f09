"""Self-play among many sets of weights, for an optimiser to work on. `make tune` uses it."""

import csv
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from catan_lib import simulation
from catan_lib.dice import Fair
from catan_lib.game.players.player import WEIGHTS_FILE, new_minds, tuned
from catan_lib.game.players.weights import TUNED, Weights
from catan_lib.game.playing.batches import BLOCK, batch, new_games, play_on
from catan_lib.game.state.setup import RANKED, USUAL, Rules
from catan_lib.simulation import Array

SIZE = len(TUNED)
_ROLLS = 300
OWN_SEEDS = 2**80  # far above any seed that an essay, a test or a reader would type
_NO_TRADE = Rules(trading=False)
# The games to be good at, taken in turn.
_RULES = {2: (RANKED, USUAL, RANKED, _NO_TRADE), 4: (USUAL, USUAL, USUAL, _NO_TRADE)}
# A pip's worth for any resource can be moved into `pip`, and a step in these moves much else.
_FINE_STEPS = {"brick", "lumber", "wool", "grain", "ore", "card", "dev_card", "late_dev_card"}


def weights() -> pd.DataFrame:
    """The standard player's weights for tables of two and of four, with what each means.

    >>> weights().loc["caution", "meaning"]
    'how much a card that a 7 would take counts'
    """
    meanings = {name: about["meaning"] for name, about in TUNED.items()}
    columns = {"two": tuned(2), "four": tuned(4), "meaning": meanings}
    return pd.DataFrame(columns, pd.Index(list(TUNED), name="weight"))


def weights_at(steps: Array) -> dict[str, Array]:
    """The weights that lie so many steps from their starting values. Any steps are in range."""
    found = {}
    for (name, about), step in zip(TUNED.items(), steps.T, strict=True):
        start = getattr(Weights, name)
        if about["is_share"]:
            found[name] = expit(logit(start) + 2 * step)
        else:
            found[name] = start * np.exp(step * (0.35 if name in _FINE_STEPS else 1))
    return found


def win_rates(steps: Array, players: int, games: int, seed: int) -> Array:
    """How often each set of weights (a row of `steps`) wins, at tables drawn from all the sets.

    Each board is played once for each rotation of its table, with the same luck.
    """
    minds = new_minds(len(steps))
    for name, values in weights_at(steps).items():
        minds["weights"][name] = values
    as_bytes = minds.view(np.uint8).reshape(len(minds), -1)  # which copy faster than fields

    def block(rng: np.random.Generator, part: range) -> Array:
        rules = _RULES[players][part.start // size % len(_RULES[players])]
        seated = rng.permutation(np.arange(len(part) * players) % len(minds)).reshape(-1, players)
        luck, tally = rng.integers(2**63), np.zeros((2, len(minds)))
        for _ in range(players):
            seated = np.roll(seated, 1, axis=1)
            same = np.random.default_rng(luck)
            tables, rolls = new_games(same, len(part), players, rules, None, Fair(), _ROLLS)
            play_on(batch(tables, as_bytes[seated].view(minds.dtype)[..., 0]), rolls)
            np.add.at(tally[0], seated, tables["winner"][:, None] == np.arange(players))
            np.add.at(tally[1], seated, 1)
        return tally

    size = BLOCK // 2
    won, played = np.sum(
        list(simulation.blocks(block, games // players, size, OWN_SEEDS + seed)), 0
    )
    return np.asarray(won / played)


def save(two: Mapping[str, float], four: Mapping[str, float]) -> None:
    """Make these the standard player's weights."""
    with WEIGHTS_FILE.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["weight", "two", "four"])
        writer.writerows([name, f"{two[name]:.4g}", f"{four[name]:.4g}"] for name in TUNED)
    tuned.cache_clear()
