"""What all dice can do. A model says how it weighs the next roll, and the rest follows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from catan_lib import simulation
from catan_lib.checks import at_most, quoted, whole
from catan_lib.rules import OUTCOMES, PIPS, TOTALS
from catan_lib.simulation import Array, Result
from catan_lib.typed import items

if TYPE_CHECKING:
    from empiricaldist import Pmf

# An array "by total" has a column for each of 2..12, so a total's column is `total - LOWEST`.
LOWEST, HIGHEST = TOTALS[0], TOTALS[-1]
SEVEN = TOTALS.index(7)  # the column of the 7
WAYS = np.array([PIPS[total] for total in TOTALS], dtype=float)
FAIR = WAYS / OUTCOMES
BY_TOTAL = pd.Index(TOTALS, name="total")
_TOTALS = frozenset(TOTALS)

MAX_ROLLS = 10_000_000  # in one game
MAX_KEPT = 1_000_000_000  # rolls returned as an array
MAX_SIMULATED = 100_000_000_000  # rolls summarised as they go by
BLOCK_ROLLS, BLOCK_GAMES = 2**17, 2048  # the most that one block of a simulation holds

Weights = Mapping[int, float] | Sequence[float] | Array


class Dice:
    """A way of producing totals. Players roll in turn, from the first roll of the game.

    To make dice of your own, subclass this and write `next_weights`. They can then roll, forecast,
    and be the `dice_model` of any simulation.

    >>> class NoRepeats(Dice):
    ...     def next_weights(self, history):
    ...         return {total: PIPS[total] for total in TOTALS if total not in history[-1:]}
    >>> float(NoRepeats().forecast([7])[8]) == 5 / 30
    True
    """

    _loaded_as = ""  # their name in a reader's file, if `load` found them there

    def next_weights(self, history: tuple[int, ...]) -> Weights:
        """Each total's weight for the roll after `history`, the totals of the game so far.

        Return a dict by total, in which a missing total has no weight, or eleven numbers for
        2..12. Only their proportions matter. The answer must depend on `history` alone, since
        many games are rolled side by side. It is asked only of histories that these dice can roll.

        >>> from catan_lib.dice import Balanced
        >>> Balanced().next_weights((2,))[2]  # the deck's only 2 is gone
        0.0
        """
        raise ValueError(
            f"a {type(self).__name__} has no next_weights method, "
            "so it knows nothing of new rolls and cannot make them"
        )

    def roll(self, *, games: int = 1000, rolls: int = 70, seed: int = 0) -> Array:
        """Simulated totals, as an integer array of games × rolls.

        >>> from catan_lib.dice import Balanced
        >>> Balanced().roll(games=3, rolls=70).shape
        (3, 70)
        """
        games = whole("games", games, 1)
        rolls = whole("rolls", rolls, 0, MAX_ROLLS)
        at_most("games × rolls", games * rolls, MAX_KEPT)
        totals = np.empty((games, rolls), dtype=np.int16)
        if rolls == 0:
            return totals
        filled = 0
        for block in self.blocks(lambda block: block, games, rolls, seed):
            totals[filled : filled + len(block)] = block
            filled += len(block)
        return totals

    def weights(self, totals: ArrayLike = ()) -> "pd.Series[float]":
        """Each total's weight for the next roll, before the weights are scaled to sum to 1.

        >>> from catan_lib.dice import Balanced
        >>> round(float(Balanced().weights([8])[8]), 2)  # four cards, each of weight 0.66
        2.64
        """
        history = as_totals(totals, one_game=True)
        # `all_weights` looks before each roll, so add one more. Its total makes no difference.
        game = np.append(history, np.int16(7))[None]
        weights = self._weights_if_possible(game, rolled=len(history))
        return pd.Series(weights[0, -1], index=BY_TOTAL, name="weight")

    def forecast(self, totals: ArrayLike = ()) -> "Pmf":
        """The distribution of the next roll after these totals.

        >>> from catan_lib.dice import Balanced
        >>> round(float(Balanced().forecast([8])[8]), 3)
        0.078
        """
        from empiricaldist import Pmf  # slow to import, since it loads matplotlib

        weights = self.weights(totals)
        return Pmf(weights / weights.sum(), name="chance")

    def forecasts(self, totals: ArrayLike) -> Array:
        """The chances before each roll: the shape of `totals`, and a last axis for 2..12."""
        history = as_totals(totals)
        weights = self._weights_if_possible(np.atleast_2d(history), rolled=history.shape[-1])
        forecasts: Array = weights / weights.sum(axis=-1, keepdims=True)
        return forecasts.reshape(*history.shape, len(TOTALS))

    def chances(self, totals: ArrayLike) -> Array:
        """The chance that each roll had, given those before it; 0 for an impossible one.

        >>> from catan_lib.dice import Balanced
        >>> Balanced().chances([2, 2]).round(3).tolist()
        [0.028, 0.0]
        """
        history = as_totals(totals)
        return self._chances(np.atleast_2d(history)).reshape(history.shape)

    def log2_likelihood(self, totals: ArrayLike) -> float:
        """log2 of the chance of exactly these totals; -inf if the model cannot produce them.

        >>> from catan_lib.dice import Fair
        >>> round(2 ** Fair().log2_likelihood([7, 7]), 4)  # 1 in 36
        0.0278
        """
        with np.errstate(divide="ignore"):
            return float(np.log2(self.chances(as_totals(totals, one_game=True))).sum())

    # What simulators call. These take checked arrays, and a model may replace them with quicker
    # versions.

    def all_weights(self, totals: Array) -> Array:
        """For totals of games × rolls, the weights before each roll, as games × rolls × 11.

        >>> from catan_lib.dice import Fair
        >>> Fair().all_weights(np.array([[8, 6]]))[0, :, SEVEN].tolist()
        [6.0, 6.0]
        """
        weights = np.empty((*totals.shape, len(TOTALS)))
        weights[:] = WAYS  # these stand in for the rest of a game after an impossible roll
        rolled = [tuple(game) for game in totals.tolist()]
        possible = np.arange(len(totals))
        for roll in range(totals.shape[1]):
            # Continuations of one history begin alike, and need be weighed only once.
            places: dict[tuple[int, ...], int] = {}
            rows = [places.setdefault(rolled[game][:roll], len(places)) for game in possible]
            weights[possible, roll] = self._checked_weights(list(places))[rows]
            possible = possible[weights[possible, roll, totals[possible, roll] - LOWEST] > 0]
        return weights

    def draw(self, rng: np.random.Generator, games: int, rolls: int) -> Array:
        """The totals of new games, as games × rolls."""
        return self.draw_after(rng, np.empty(0, np.int16), games, rolls)

    def draw_after(self, rng: np.random.Generator, history: Array, games: int, rolls: int) -> Array:
        """The totals of games that begin with `history`, and go on for `rolls` more rolls.

        >>> from catan_lib.dice import Fair
        >>> totals = Fair().draw_after(np.random.default_rng(0), np.array([8, 6]), games=1, rolls=3)
        >>> totals.shape, totals[0, :2].tolist()
        ((1, 5), [8, 6])
        """
        histories = [tuple(history.tolist())] * games
        for luck in rng.random((rolls, games)):
            totals = self._next_totals(histories, luck)
            histories = [(*rolled, total) for rolled, total in zip(histories, totals, strict=True)]
        return np.array(histories, dtype=np.int16).reshape(games, len(history) + rolls)

    def blocks(
        self, use: Callable[[Array], Result], games: int, rolls: int, seed: int
    ) -> Iterator[Result]:
        """What `use` makes of each block of simulated games (games × rolls), in constant memory.

        >>> from catan_lib.dice import Fair
        >>> list(Fair().blocks(len, games=3000, rolls=10, seed=0))  # the games in each block
        [2048, 952]
        """
        games = whole("games", games, 1)
        rolls = whole("rolls", rolls, 1, MAX_ROLLS)
        at_most("games × rolls", games * rolls, MAX_SIMULATED)

        def work(rng: np.random.Generator, block: range) -> Result:
            return use(self.draw(rng, len(block), rolls))

        games_in_a_block = min(BLOCK_GAMES, max(1, BLOCK_ROLLS // rolls))
        return simulation.blocks(work, games, games_in_a_block, seed)

    def _chances(self, totals: Array) -> Array:
        weights = self.all_weights(totals)
        return np.asarray(_weight_of_each_roll(weights, totals) / weights.sum(axis=-1))

    def __init_subclass__(cls, **options: Any) -> None:
        """Dice with new weights must not inherit the shortcuts that were written for the old."""
        super().__init_subclass__(**options)
        if "next_weights" in vars(cls):
            for shortcut in ("all_weights", "draw", "draw_after", "_chances"):
                if shortcut not in vars(cls):
                    setattr(cls, shortcut, getattr(Dice, shortcut))

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def __str__(self) -> str:
        return self._loaded_as or repr(self)

    def _next_totals(self, histories: Sequence[tuple[int, ...]], luck: Array) -> list[int]:
        """The total after each history, decided by its number from 0 up to 1."""
        # Lay the weights end to end, and see on which of them a random point falls.
        ends = self._checked_weights(histories).cumsum(axis=1)
        passed = (ends <= (luck * ends[:, -1])[:, None]).sum(axis=1)
        totals: list[int] = (LOWEST + passed).tolist()
        return totals

    def _checked_weights(self, histories: Sequence[tuple[int, ...]]) -> Array:
        """A row of weights for each history. Checking them all at once is most of the speed."""
        rows = [_by_total(self.next_weights(history)) for history in histories]
        weights = _as_weights(rows)
        if weights is None:
            bad = next(index for index, row in enumerate(rows) if _as_weights([row]) is None)
            history = histories[bad]
            raise ValueError(
                f"{type(self).__name__}.next_weights must give the totals 2 to 12 finite weights "
                f"of at least 0, but at roll {len(history) + 1} it gave "
                f"{quoted(self.next_weights(history))}"
            )
        has_weight = weights.any(axis=1)
        if not has_weight.all():
            raise self._stuck(len(histories[int(has_weight.argmin())]))
        return weights

    def _weights_if_possible(self, totals: Array, rolled: int) -> Array:
        """`all_weights`, provided that the first `rolled` rolls could have happened."""
        weights = self.all_weights(totals)
        impossible = np.argwhere(_weight_of_each_roll(weights, totals)[:, :rolled] == 0)
        if len(impossible):
            game, roll = impossible[0]
            raise ValueError(f"{self} cannot produce the {totals[game, roll]} at roll {roll + 1}")
        stuck = np.argwhere(weights.sum(axis=-1) == 0)
        if len(stuck):
            game, roll = stuck[0]
            raise self._stuck(roll)
        return weights

    def _stuck(self, roll: int) -> ValueError:
        return ValueError(f"{self} leaves no total any weight at roll {roll + 1}")


DiceModel = str | Dice  # a model, or the name "fair" or "balanced"


def as_totals(totals: ArrayLike, *, one_game: bool = False) -> Array:
    """Checked totals: one game's, or an array of games × rolls.

    >>> as_totals("7, 8 6").tolist()
    [7, 8, 6]
    """
    given = totals if isinstance(totals, np.ndarray) else np.array(items(totals), dtype=object)
    if given.ndim not in ((1,) if one_game else (1, 2)):
        wanted = "one game's list" if one_game else "one game's list or an array of games × rolls"
        raise ValueError(f"totals must be {wanted}, not an array of shape {given.shape}")
    clean = np.issubdtype(given.dtype, np.integer) and (
        given.size == 0 or (given.min() >= LOWEST and given.max() <= HIGHEST)
    )
    if not clean:
        rolls = given.shape[-1]
        checked = [
            whole(f"roll {place % rolls + 1}", total, LOWEST, HIGHEST)
            for place, total in enumerate(given.flat)
        ]
        given = np.reshape(checked, given.shape)
    return np.ascontiguousarray(given, dtype=np.int16)


def _weight_of_each_roll(weights: Array, totals: Array) -> Array:
    return np.take_along_axis(weights, totals[..., None] - LOWEST, axis=-1)[..., 0]


def _by_total(given: Any) -> list[Any]:
    """A copy of a reader's weights as a list for 2..12, which is empty if they cannot be one."""
    if isinstance(given, (dict, Mapping, pd.Series)):
        has_only_totals = _TOTALS.issuperset(given.keys())
        return [given.get(total, 0) for total in TOTALS] if has_only_totals else []
    if isinstance(given, np.ndarray):
        given = given.tolist()
    return list(given) if isinstance(given, Sequence) and not isinstance(given, str) else []


def _as_weights(rows: list[list[Any]]) -> Array | None:
    """The rows as an array, or None unless each is eleven finite numbers of at least 0."""
    try:
        weights = np.array(rows, dtype=float)
    except (TypeError, ValueError, OverflowError):
        return None
    if not rows:
        return weights.reshape(0, len(TOTALS))
    if weights.shape[1:] == WAYS.shape and weights.min() >= 0 and weights.max() < np.inf:
        return weights
    return None
