"""Colonist's balanced dice: a deck of the 36 outcomes, weighted against what came lately."""

from dataclasses import dataclass

import numpy as np

from catan_lib._checks import choice, number, whole
from catan_lib._compiled import kernel
from catan_lib.dice._fair import Fair
from catan_lib.dice._model import WAYS, Dice
from catan_lib.rules import OUTCOMES
from catan_lib.simulation import Array

_SEVENS = ("off", "controller", "article")
_OFF, _CONTROLLER, _ARTICLE = range(3)
MAX_PLAYERS = 8


@dataclass(frozen=True, kw_only=True)
class Balanced(Dice):
    """Balanced dice. The defaults are those of the controller that Colonist published.

    The deck is rebuilt when fewer than `reshuffle_below` cards remain. A total loses the share
    `penalty` of its weight for each time it came in the last `window` rolls. `sevens` says when
    the sevens start to be shared out evenly: once there has been one per player ("controller"),
    once every player has had one ("article"), or never, with no streak rule either ("off").
    Each seven in a player's streak moves the seven's factor by `streak_step`.

    >>> float(Balanced().forecast([2])[2])  # the deck's only 2 is gone
    0.0
    """

    players: int = 2
    reshuffle_below: int = 13
    window: int = 5
    penalty: float = 0.34
    streak_step: float = 0.4
    sevens: str = "controller"

    def __post_init__(self) -> None:
        checked = {
            "players": whole("players", self.players, 2, MAX_PLAYERS),
            "reshuffle_below": whole("reshuffle_below", self.reshuffle_below, 1, OUTCOMES),
            "window": whole("window", self.window, 0, 1000),
            "penalty": number("penalty", self.penalty, 0, 1),
            "streak_step": number("streak_step", self.streak_step, 0, 2),
            "sevens": choice("rule for sevens", self.sevens, _SEVENS),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def cycle(self) -> int:
        """Rolls from one reshuffle to the next."""
        return OUTCOMES + 1 - self.reshuffle_below

    def _play(
        self, totals: Array, luck: Array, chances: Array | None, weights: Array | None
    ) -> None:
        # Empty arrays in place of None keep the kernel to one compiled version.
        chances = np.empty((0, 0)) if chances is None else chances
        weights = np.empty((0, 0, 0)) if weights is None else weights
        settings = self.cycle, self.window, self.penalty, self.players, self.streak_step
        stuck = _play(totals, luck, chances, weights, *settings, _SEVENS.index(self.sevens))
        if stuck >= 0:
            raise self._stuck(stuck)

    def _draw(self, rng: np.random.Generator, games: int, rolls: int) -> Array:
        return self._continue(rng, np.empty(0, np.int16), games, rolls)

    def _continue(self, rng: np.random.Generator, history: Array, games: int, rolls: int) -> Array:
        totals = np.empty((games, len(history) + rolls), dtype=np.int16)
        totals[:, : len(history)] = history
        self._play(totals, rng.random((rolls, games)), None, None)
        return totals

    def _weights(self, totals: Array) -> Array:
        weights = np.empty((*totals.shape, len(WAYS)))
        self._play(totals, np.empty((0, 0)), None, weights)
        return weights

    def _chances(self, totals: Array) -> Array:
        chances = np.empty(totals.shape)
        self._play(totals, np.empty((0, 0)), chances, None)
        return chances


def named(dice_model: "str | Dice") -> Dice:
    """The model called "fair" or "balanced". A model stands for itself.

    >>> named("Fair")
    Fair()
    """
    if isinstance(dice_model, Dice):
        return dice_model
    models = {"fair": Fair(), "balanced": Balanced()}
    return models[choice("dice model", dice_model, models)]


@kernel
def _floored(factor: float) -> float:
    return factor if factor > 1e-9 else 0.0  # rounding must not make the impossible possible


@kernel
def _seven_factor(
    mine: float, everyone: float, seated: int, active: bool, streak: float, streak_step: float
) -> float:
    """`streak` counts one player's sevens in a row: negative if they are the roller's own."""
    balance = 2 - seated * mine / everyone if active else 1.0
    return min(2.0, _floored(balance + streak_step * streak))


@kernel
def _play(
    totals: Array,
    luck: Array,
    chances: Array,
    kept: Array,
    cycle: int,
    window: int,
    penalty: float,
    players: int,
    streak_step: float,
    rule: int,
) -> int:
    """Step all the games together, one roll at a time, so that the loops over games vectorise.

    It follows the given totals, and draws the last ones, one for each row of `luck`. It
    fills `chances` and `kept` (the weights) unless they are empty. It returns the roll at which
    it had nothing to draw from, or -1.
    """
    games, rolls = totals.shape
    given = rolls - len(luck)
    cards, recent, weights = np.zeros((11, games)), np.zeros((11, games)), np.zeros((11, games))
    sevens, all_sevens, with_a_seven = np.zeros((players, games)), np.zeros(games), np.zeros(games)
    streak, streaker = np.zeros(games), np.zeros(games)
    weight_sum, left, drawn = np.zeros(games), np.zeros(games), np.zeros(games, np.int64)

    for roll in range(rolls):
        roller, seated = roll % players, min(roll + 1, players)
        if roll % cycle == 0:
            for k in range(11):
                cards[k, :] = WAYS[k]
        for k in range(11):
            for g in range(games):
                weights[k, g] = cards[k, g] * _floored(1 - penalty * recent[k, g])
        if rule != _OFF:
            seen, needed = (all_sevens, seated) if rule == _CONTROLLER else (with_a_seven, players)
            for g in range(games):
                signed = -streak[g] if streaker[g] == roller else streak[g]
                weights[5, g] *= _seven_factor(
                    sevens[roller, g], all_sevens[g], seated, seen[g] >= needed, signed, streak_step
                )
        weight_sum[:] = 0
        for k in range(11):
            for g in range(games):
                weight_sum[g] += weights[k, g]

        if roll >= given:
            for g in range(games):
                left[g], drawn[g] = 0, 2
            for k in range(10):
                for g in range(games):
                    left[g] += weights[k, g]
                    drawn[g] += left[g] <= luck[roll - given, g] * weight_sum[g]
            for g in range(games):
                if weight_sum[g] == 0:
                    return roll
                totals[g, roll] = drawn[g]

        for g in range(games):
            k = totals[g, roll] - 2
            if kept.size:
                for other in range(11):
                    kept[g, roll, other] = weights[other, g]
            if chances.size:
                chances[g, roll] = weights[k, g] / weight_sum[g] if weights[k, g] else 0.0
            cards[k, g] = max(0.0, cards[k, g] - 1)
            recent[k, g] += 1
            if roll >= window:
                recent[totals[g, roll - window] - 2, g] -= 1
            drawn[g] = k + 2
        for g in range(games):
            seven = drawn[g] == 7
            with_a_seven[g] += seven & (sevens[roller, g] == 0)
            sevens[roller, g] += seven
            all_sevens[g] += seven
            streak[g] = (streak[g] * (streaker[g] == roller) + 1) if seven else streak[g]
            streaker[g] = roller if seven else streaker[g]
    return -1
