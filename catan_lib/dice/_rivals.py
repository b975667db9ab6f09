"""The other kinds of dice that might have made a game, and what it takes to be convinced of one."""

import math

import numpy as np
from scipy.special import logsumexp

from catan_lib.dice.balanced import Balanced
from catan_lib.dice.fair import Fair
from catan_lib.dice.model import DiceModel
from catan_lib.dice.names import named
from catan_lib.dice.scoring import bits, edge
from catan_lib.rules import TOTALS
from catan_lib.simulation import Array, Estimate

CONVINCING = math.log2(20)  # bits; fair dice ever reach it in at most one game in 20
_EXPLAINED_ROLLS = 400


def rivals(*, players: int = 2) -> dict[str, Balanced]:
    """The kinds of dice that an audit weighs against fair ones.

    >>> list(rivals())
    ['balanced', 'older balanced', 'deck', 'short deck']
    """
    return {
        "balanced": Balanced(players=players),
        "older balanced": Balanced(penalty=0.3, sevens="off"),
        "deck": Balanced(penalty=0, sevens="off", reshuffle_below=1),
        "short deck": Balanced(penalty=0, sevens="off"),
    }


def excuses(model: Balanced, totals: Array, ruled_out_at: int) -> list[str]:
    """The faults in a log that would make a model convincing, though the log rules it out.

    Each is averaged over every way that it could happen, so trying many earns no credit.
    """
    log = totals[: max(_EXPLAINED_ROLLS, ruled_out_at + model.cycle)]
    if len(log) > 5 * _EXPLAINED_ROLLS:
        return ["one mistyped roll"]  # it has fitted for thousands of rolls
    places = range(max(0, ruled_out_at - 3 * model.cycle), ruled_out_at)
    edits = [(place, total) for place in places for total in TOTALS]

    def chance(games: Array | list[Array], skip: int = 0) -> Array:
        with np.errstate(divide="ignore"):
            return np.asarray(np.log(model.chances(np.array(games))[:, skip:]).sum(axis=1))

    starts, copies = model.roll(games=40, rolls=2 * model.cycle), np.tile(log, (40, 1))
    late = [chance(np.c_[starts[:, :n], copies], n) for n in range(1, 2 * model.cycle)]
    mistyped = chance([np.r_[log[:at], total, log[at + 1 :]] for at, total in edits])
    left_out = chance([np.r_[log[:at], total, log[at:]] for at, total in edits])
    log_chances = {
        "one mistyped roll": logsumexp(mistyped) - math.log(10 * len(log)),
        "one roll left out": logsumexp(left_out) - math.log(len(log)),
        "a log that starts mid-game": logsumexp(late) - math.log(np.size(late)),
    }
    fair = Fair().log2_likelihood(log)
    return [fault for fault, ln in log_chances.items() if ln / math.log(2) - fair >= CONVINCING]


def rolls_to_tell(dice_model: DiceModel, *, games: int = 2000, seed: int = 0) -> Estimate:
    """The rolls after which four games in five have shown odds of 20 to 1 against fair dice.

    This is the best case: the watcher knows exactly which other dice to suspect.

    >>> 20 < rolls_to_tell("balanced").value < 30
    True
    """
    model = named(dice_model)
    gain = edge(model, games=2000, seed=seed).edge
    if gain < 3e-4:
        raise ValueError(f"{model} is too close to fair dice to tell in 20,000 rolls")
    horizon = int(100 + 15 / gain)

    def first_convincing(totals: Array) -> Array:
        convinced = bits(model, totals).cumsum(axis=1) >= CONVINCING
        return np.where(convinced.any(axis=1), convinced.argmax(axis=1) + 1, horizon)

    waits = np.concatenate(list(model.blocks(first_convincing, games, horizon, seed)))
    # A quantile's error is the spread of the quantiles within the error of its share.
    slack = 2 * math.sqrt(0.8 * 0.2 / len(waits))
    low, middle, high = np.quantile(waits, [0.8 - slack, 0.8, min(1, 0.8 + slack)])
    return Estimate(float(middle), max(float(high - low), 1) / 4)
