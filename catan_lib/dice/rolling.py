"""Totals for games of unknown length, drawn only as far as each game needs them."""

from collections.abc import Sequence

import numpy as np

from catan_lib.dice.model import Dice
from catan_lib.simulation import Array

_STRETCH = 8  # rolls to draw at a time: fewer waste fewer, and more stop the games less often


class Rolls:
    """The next `most` totals of some games that share a history.

    They are always those that `dice.draw_after` would give, however many are asked for, and in
    whatever order. Dice with array speed draw them all at once.
    """

    def __init__(
        self,
        dice: Dice,
        rng: np.random.Generator,
        games: int,
        most: int,
        history: Sequence[int] = (),
    ) -> None:
        self.dice, self.most, self.history = dice, most, tuple(history)
        self._luck = None
        if type(dice).draw_after is Dice.draw_after and type(dice).draw is Dice.draw:
            self._luck = rng.random((most, games))
            self._totals = np.zeros((games, most), np.int16)
            self._histories = [self.history] * games
        elif self.history:
            totals = dice.draw_after(rng, np.array(self.history, np.int16), games, most)
            self._totals = totals[:, len(self.history) :]
        else:
            self._totals = dice.draw(rng, games, most)

    def next_stop(self, rolled: int) -> int:
        """How far it is worth drawing for a game that has used so many totals."""
        if self._luck is None:
            return self.most
        return min(self.most, rolled + _STRETCH + rolled // _STRETCH)

    def up_to(self, stop: int, games: Sequence[int]) -> Array:
        """Every game's first `stop` totals. Only the rows of `games` are sure to be filled in."""
        if self._luck is not None:
            for roll in range(self._fewest_drawn(games), min(stop, self.most)):
                length = len(self.history) + roll
                behind = [game for game in games if len(self._histories[game]) == length]
                histories = [self._histories[game] for game in behind]
                totals = self.dice._next_totals(histories, self._luck[roll, behind])
                self._totals[behind, roll] = totals
                for game, total in zip(behind, totals, strict=True):
                    self._histories[game] += (total,)
        return self._totals[:, :stop]

    def _fewest_drawn(self, games: Sequence[int]) -> int:
        return min(len(self._histories[game]) for game in games) - len(self.history)
