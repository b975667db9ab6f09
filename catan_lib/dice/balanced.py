"""Colonist's balanced dice: a deck of the 36 outcomes, weighted against what came lately.

Two functions are the whole model: `weights_in` weighs the next roll in a state, and `state_after`
moves the state on by a roll. Simulations run their fast twin, in `_balanced_kernel`.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from catan_lib.checks import choice, number, settle, whole
from catan_lib.dice import _balanced_kernel
from catan_lib.dice.model import Dice
from catan_lib.rules import OUTCOMES, PIPS, TOTALS
from catan_lib.simulation import Array

MAX_PLAYERS = 8
RULES_FOR_SEVENS = ("off", "controller", "article")
# A deck dealt down to so few cards is refused at once if it can get stuck, as it does in 1 game
# of 1,000. With more cards left that is rare enough to let the dice try.
_FEW_CARDS = 3


@dataclass(frozen=True)
class State:
    """All that balanced dice remember."""

    rolls: int  # how many there have been
    cards: Mapping[int, int]  # how many of each total are left in the deck
    recent: tuple[int, ...]  # the last few totals
    sevens_by: tuple[int, ...]  # the seat that rolled each 7, in order


START = State(rolls=0, cards=PIPS, recent=(), sevens_by=())


def weights_in(state: State, dice: "Balanced") -> dict[int, float]:
    """Each total's weight for the next roll: its cards left, marked down if it came lately.

    >>> weights_in(START, Balanced())[8]
    5.0
    """
    weights = {}
    for total in TOTALS:
        freshness = _at_least_zero(1 - dice.penalty * state.recent.count(total))
        weights[total] = state.cards[total] * freshness
    if dice.sevens != "off":
        weights[7] *= seven_factor(state, dice)
    return weights


def state_after(state: State, total: int, dice: "Balanced") -> State:
    """The state once `total` is rolled. A reshuffle restores the deck, and forgets nothing else.

    >>> state_after(START, 8, Balanced()).cards[8]
    4
    """
    roller = state.rolls % dice.players
    cards = dict(state.cards)
    cards[total] = max(0, cards[total] - 1)  # a mistyped log may name a card that is gone
    if (state.rolls + 1) % dice.cycle == 0:
        cards = dict(PIPS)
    return State(
        rolls=state.rolls + 1,
        cards=cards,
        recent=(*state.recent, total)[-dice.window :] if dice.window else (),
        sevens_by=(*state.sevens_by, roller) if total == 7 else state.sevens_by,
    )


def seven_factor(state: State, dice: "Balanced") -> float:
    """What the weight of the 7 is multiplied by, from 0 to 2, to share the sevens out evenly.

    >>> seven_factor(state_after(START, 7, Balanced()), Balanced())  # after the other player's 7
    1.4
    """
    sevens_by = state.sevens_by
    if not sevens_by:
        return 1.0
    roller = state.rolls % dice.players
    players_so_far = min(state.rolls + 1, dice.players)

    # Above 1 for a roller with less than an even share of the sevens, and below 1 with more.
    if dice.sevens == "article":
        sharing_has_begun = len(set(sevens_by)) == dice.players
    else:
        sharing_has_begun = len(sevens_by) >= players_so_far
    factor = 1.0
    if sharing_has_begun:
        factor += 1 - players_so_far * sevens_by.count(roller) / len(sevens_by)

    # A streak is the latest sevens, for as far back as one player rolled them all.
    streak = 0
    for seat in reversed(sevens_by):
        if seat != sevens_by[-1]:
            break
        streak += 1
    if sevens_by[-1] == roller:
        factor -= dice.streak_step * streak
    else:
        factor += dice.streak_step * streak
    return min(2.0, _at_least_zero(factor))


def _at_least_zero(factor: float) -> float:
    return factor if factor > 1e-9 else 0.0  # rounding must not make the impossible possible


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
            sevens=choice("rule for sevens", self.sevens, RULES_FOR_SEVENS),
        )

    @property
    def cycle(self) -> int:
        """Rolls from one reshuffle to the next.

        >>> Balanced().cycle
        24
        """
        return OUTCOMES + 1 - self.reshuffle_below

    def next_weights(self, history: tuple[int, ...]) -> dict[int, float]:
        state = START
        for total in history:
            state = state_after(state, total, self)
        return weights_in(state, self)

    # The rest gives the same answers for many games at once, through the fast twin.

    def all_weights(self, totals: Array) -> Array:
        weights = np.empty((*totals.shape, len(TOTALS)))
        self._run_kernel(totals, weights=weights)
        return weights

    def draw_after(self, rng: np.random.Generator, history: Array, games: int, rolls: int) -> Array:
        if rolls >= self.cycle and self.reshuffle_below <= min(_FEW_CARDS, self._most_stranded()):
            raise ValueError(f"these dice can leave no total any weight: {self._why_stuck()}")
        totals = np.empty((games, len(history) + rolls), dtype=np.int16)
        totals[:, : len(history)] = history
        self._run_kernel(totals, luck=rng.random((rolls, games)))
        return totals

    def _chances(self, totals: Array) -> Array:
        chances = np.empty(totals.shape)
        self._run_kernel(totals, chances=chances)
        return chances

    def _run_kernel(
        self,
        totals: Array,
        luck: Array = _balanced_kernel.NO_LUCK,
        chances: Array = _balanced_kernel.NO_CHANCES,
        weights: Array = _balanced_kernel.NO_WEIGHTS,
    ) -> None:
        stuck_at = _balanced_kernel.play(
            totals,
            luck,
            chances,
            weights,
            cycle=self.cycle,
            window=self.window,
            penalty=self.penalty,
            players=self.players,
            streak_step=self.streak_step,
            shares_sevens=self.sevens != "off",
            waits_for_everyone=self.sevens == "article",
        )
        if stuck_at != _balanced_kernel.NEVER:
            raise self._stuck(stuck_at)

    # When every card left in the deck has lost all its weight, the dice are stuck.

    def _stuck(self, roll: int) -> ValueError:
        if type(self).next_weights is not Balanced.next_weights:  # the cause may be a reader's rule
            return super()._stuck(roll)
        return ValueError(f"{super()._stuck(roll)}: {self._why_stuck()}")

    def _why_stuck(self) -> str:
        causes, cures = [], []
        if self._can_bar_sevens():
            causes.append("sharing out the sevens can rule out a 7")
            cures.append('sevens="off"')
        if self._repeats_that_bar():
            causes.append("the penalty can rule out a total that came lately")
            cures.append(f"a penalty below 1/{self.window}")
        advice = f"Use {' with '.join(cures)}"
        if self._most_stranded() + self.window < OUTCOMES:  # or the window outlasts a reshuffle
            advice += f", or a reshuffle_below of at least {self._most_stranded() + 1}"
        return (
            f"with reshuffle_below={self.reshuffle_below}, {', and '.join(causes)}, "
            f"when the deck has no other card left. {advice}"
        )

    def _can_bar_sevens(self) -> bool:
        # Two players who have each had a 7 cannot have twice their share; only a streak bars them.
        if self.sevens == "article" and self.players == 2:
            return self.streak_step > 0
        return self.sevens != "off"

    def _repeats_that_bar(self) -> int:
        """How often a total must come within the window to lose all its weight; 0 if it cannot."""
        counts = range(1, self.window + 1)
        return next((count for count in counts if not _at_least_zero(1 - self.penalty * count)), 0)

    def _most_stranded(self) -> int:
        """The most cards that can be left near the end of the deck with no weight."""
        piles = sorted(PIPS.values(), reverse=True)
        stranded = piles.pop(0) if self._can_bar_sevens() else 0
        if repeats := self._repeats_that_bar():
            stranded += sum(max(0, pile - repeats) for pile in piles[: self.window // repeats])
        return stranded
