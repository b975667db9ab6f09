"""Colonist's balanced dice: a deck of the 36 outcomes, weighted against what came lately."""

from dataclasses import dataclass

import numpy as np

from catan_lib.checks import choice, number, settle, whole
from catan_lib.compiled import kernel
from catan_lib.dice.model import WAYS, Dice
from catan_lib.rules import OUTCOMES
from catan_lib.simulation import Array

_SEVENS = ("off", "controller", "article")
_OFF, _CONTROLLER, _ARTICLE = range(3)
MAX_PLAYERS = 8
LANES = 64
_NONE = np.empty((0, 0))  # in place of None, which would make numba compile a second version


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
        settle(
            self,
            players=whole("players", self.players, 2, MAX_PLAYERS),
            reshuffle_below=whole("reshuffle_below", self.reshuffle_below, 1, OUTCOMES),
            window=whole("window", self.window, 0, 1000),
            penalty=number("penalty", self.penalty, 0, 1),
            streak_step=number("streak_step", self.streak_step, 0, 2),
            sevens=choice("rule for sevens", self.sevens, _SEVENS),
        )

    @property
    def cycle(self) -> int:
        """Rolls from one reshuffle to the next."""
        return OUTCOMES + 1 - self.reshuffle_below

    def _play(
        self,
        totals: Array,
        luck: Array = _NONE,
        chances: Array = _NONE,
        weights: Array = _NONE[None],
    ) -> None:
        settings = self.cycle, self.window, self.penalty, self.players, self.streak_step
        stuck = _play(totals, luck, chances, weights, *settings, _SEVENS.index(self.sevens))
        if stuck >= 0:
            raise self._stuck(stuck)

    def draw(self, rng: np.random.Generator, games: int, rolls: int) -> Array:
        return self.draw_after(rng, np.empty(0, np.int16), games, rolls)

    def draw_after(self, rng: np.random.Generator, history: Array, games: int, rolls: int) -> Array:
        totals = np.empty((games, len(history) + rolls), dtype=np.int16)
        totals[:, : len(history)] = history
        self._play(totals, rng.random((rolls, games)))
        return totals

    def all_weights(self, totals: Array) -> Array:
        weights = np.empty((*totals.shape, len(WAYS)))
        self._play(totals, weights=weights)
        return weights

    def _chances(self, totals: Array) -> Array:
        chances = np.empty(totals.shape)
        self._play(totals, chances=chances)
        return chances


@kernel
def _floored(factor: float) -> float:
    return factor if factor > 1e-9 else 0.0  # rounding must not make the impossible possible


@kernel
def _seven_factor(
    mine: float, everyone: float, seated: int, active: bool, streak: float, streak_step: float
) -> float:
    """`streak` counts one player's sevens in a row: negative if they are the roller's own."""
    balance = 1 + active * (1 - seated * mine / max(everyone, 1.0))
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
    """Follow the given totals, and draw the last ones, one for each row of `luck`.

    It fills `chances` and `kept` (the weights) unless they are empty, and returns the roll at
    which it had nothing to draw from, or -1. Games go in step, LANES at a time, so that the loops
    over them vectorise and their state stays in the processor's nearest cache.
    """
    games, rolls = totals.shape
    given = rolls - len(luck)
    for first in range(0, games, LANES):
        lanes = min(LANES, games - first)
        cards, recent, weights = np.zeros((11, LANES)), np.zeros((11, LANES)), np.zeros((11, LANES))
        sevens = np.zeros((players, LANES))
        all_sevens, with_a_seven = np.zeros(LANES), np.zeros(LANES)
        streak, streaker = np.zeros(LANES), np.zeros(LANES)
        drawn = np.zeros((rolls, lanes), np.uint8)  # less 2, so that it indexes the rows above
        for roll in range(given):
            for g in range(lanes):
                drawn[roll, g] = totals[first + g, roll] - 2

        for roll in range(rolls):
            roller, seated = roll % players, min(roll + 1, players)
            now, mine, seven = drawn[roll], sevens[roller], weights[5]
            if roll % cycle == 0:
                for k in range(11):
                    for g in range(lanes):
                        cards[k, g] = WAYS[k]
            for k in range(11):
                for g in range(lanes):
                    weights[k, g] = cards[k, g] * _floored(1 - penalty * recent[k, g])
            if rule != _OFF:
                seen = all_sevens if rule == _CONTROLLER else with_a_seven
                needed = seated if rule == _CONTROLLER else players
                for g in range(lanes):
                    signed = streak[g] * (1 - 2 * (streaker[g] == roller))
                    seven[g] *= _seven_factor(
                        mine[g], all_sevens[g], seated, seen[g] >= needed, signed, streak_step
                    )
            if kept.size:
                for g in range(lanes):
                    for k in range(11):
                        kept[first + g, roll, k] = weights[k, g]
            if chances.size:
                for g in range(lanes):
                    chances[first + g, roll] = weights[now[g], g]
            for k in range(1, 11):  # running sums from here on
                for g in range(lanes):
                    weights[k, g] += weights[k - 1, g]
            if chances.size:
                for g in range(lanes):
                    chances[first + g, roll] /= max(weights[10, g], 1e-300)
            if roll >= given:
                points, stuck = luck[roll - given, first : first + lanes], 0
                for g in range(lanes):
                    point, below = points[g] * weights[10, g], 0
                    for k in range(10):
                        below += weights[k, g] <= point
                    now[g] = below
                    stuck += weights[10, g] == 0
                if stuck:
                    return roll

            for g in range(lanes):
                came = now[g]
                cards[came, g] = max(0.0, cards[came, g] - 1)
                recent[came, g] += 1
            if roll >= window:
                for g in range(lanes):
                    recent[drawn[roll - window, g], g] -= 1
            for g in range(lanes):
                hit = 1.0 * (now[g] == 5)
                with_a_seven[g] += hit * (mine[g] == 0)
                streak[g] = streak[g] * (1 - hit * (streaker[g] != roller)) + hit
                streaker[g] += hit * (roller - streaker[g])
                mine[g] += hit
                all_sevens[g] += hit
        for g in range(lanes):
            rolled, history = totals[first + g, given:], drawn[given:, g]
            for roll in range(len(rolled)):
                rolled[roll] = history[roll] + 2
    return -1
