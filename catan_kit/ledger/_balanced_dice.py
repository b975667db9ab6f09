"""The article on balanced dice, "Exploiting the law of small numbers in Catan"."""

import math

import numpy as np

from catan_kit.ledger._values import Either, Means, Values
from catan_lib import dice, rules
from catan_lib.simulation import Array, Estimate

ROLLS = 70  # in the article's game
MEANS = ("naive", "informed", "edge", "higher", "seven_share", "after_reshuffle")


def computed(*, games: int, seed: int, simulated: Means | None) -> Values:
    means = simulate(games, seed) if simulated is None else simulated
    return _deck() | _recency(seed) | _sevens() | _from_simulation(means)


def _deck() -> Values:
    model = dice.Balanced()
    return {
        "deck_cards": int(model.weights().sum()),
        "cards_at_reshuffle": rules.OUTCOMES - model.cycle,
        "cycle": model.cycle,
    }


def _recency(seed: int) -> Values:
    # With a full deck for every roll, only recent rolls change the weight of 1 that a 2 has.
    full_deck = dice.Balanced(reshuffle_below=rules.OUTCOMES)
    others = [3, 4, 5, 6, 8, 9, 10]
    remembered = next(n for n in range(8) if full_deck.weights([2, *others[:n]])[2] == 1)
    games = dice.Balanced().roll(games=1000, seed=seed)
    fives = np.lib.stride_tricks.sliding_window_view(games, 5, axis=1).reshape(-1, 5)
    return {
        "window": remembered,
        "penalty": 1 - full_deck.weights([2])[2],
        "zero_at": next(n for n in range(8) if full_deck.weights([8] * n)[8] == 0),
        "most_in_window": int(dice.tally(fives).max()),
    }


def _seven_factor(history: list[int], players: int = 2, sevens: str = "controller") -> float:
    """What the balancing of sevens multiplies the next roller's weight of 7 by."""
    balanced = dice.Balanced(players=players, sevens=sevens).weights(history)
    unbalanced = dice.Balanced(players=players, sevens="off").weights(history)
    return float(balanced[7] / unbalanced[7])


def _sevens() -> Values:
    first_has_two = [7, 5, 7]  # and the second player is about to roll
    return {
        "only_two": _seven_factor([7], players=4) == 1,
        "clamp": (_seven_factor([*first_has_two, 6]), _seven_factor(first_has_two)),
        "streak_step": _seven_factor([7]) - 1,
        "both_rolled": _seven_factor(first_has_two)
        == _seven_factor(first_has_two, sevens="article"),
    }


def simulate(games: int, seed: int) -> Means:
    """The means that the simulated claims rest on."""
    model = dice.Balanced()

    def measures(totals: Array) -> Array:
        just_reshuffled = model.forecasts(totals[:, : model.cycle + 1])[:, -1]
        first_players_share = (totals[:, ::2] == 7).sum(axis=1) / (totals == 7).sum(axis=1)
        extra_chance = (2 ** dice.bits(model, totals)).mean(axis=1) - 1
        columns = [dice.divergence(just_reshuffled), first_players_share, extra_chance]
        return np.column_stack(columns)

    after_reshuffle, seven_share, higher = dice.average(model, measures, games=games, seed=seed)
    naive, informed, edge = dice.edge(model, games=games, seed=seed).estimates
    means = naive, informed, edge, higher, seven_share, after_reshuffle
    return dict(zip(MEANS, means, strict=True))


def _from_simulation(means: Means) -> Values:
    if missing := [name for name in MEANS if name not in means]:
        raise ValueError(f"`simulated` needs an estimate of {', '.join(missing)}")
    naive, informed, edge, higher, seven_share, after_reshuffle = (means[name] for name in MEANS)
    factor, bankroll = _two_to_the(edge), _two_to_the(edge * ROLLS)
    fair_6 = dice.Fair().forecast()[6]
    # Betting by the fair chances at fair odds returns the stake, and any growth beats none.
    times_faster = math.inf if edge.value > 0 else 0.0
    return {
        "seven_share": seven_share,
        "after_reshuffle": after_reshuffle,
        "naive": naive,
        "informed": informed,
        "edge": edge,
        "edge_rounded": edge,
        "factor": factor,
        "higher": Either(higher, assumed=factor - 1),
        "naive_6": fair_6,
        "informed_6": factor * fair_6,
        "game_bits": edge * ROLLS,
        "kelly_factor": bankroll,
        "kelly_speed": Either(times_faster, assumed=bankroll),
    }


def _two_to_the(bits: Estimate) -> Estimate:
    value = 2**bits.value
    return Estimate(value, value * math.log(2) * bits.stderr)
