"""The whole review of one game."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from catan_lib import game
from catan_lib.checks import at_most, whole
from catan_lib.progress import one_bar
from catan_lib.review import _losers, _mistakes, _swings
from catan_lib.review._accounts import accounts, thefts
from catan_lib.review._measuring import seeds
from catan_lib.review._moments import knows_own_cards, moments_of

GAMES = 960  # from each step; a review then takes about a minute on two cores
FEWEST_GAMES, MOST_GAMES = 20, 20_000
MOST_ROLLS = 500  # a real game has under 150


@dataclass(frozen=True, eq=False, repr=False)
class Review:
    """What `analyse` finds. Chances are estimates from 0 to 1, and players go by name.

    :chances: turns × players: the chance of winning as each turn ends; turn 0 is the draft
    :parts: the chance at the `start`; what the `draft`, `dice`, `cards`, `steals` and `decisions`
        added to it; what unnamed cards leave `unattributed`; and their sum, at the `finish`
    :luck: by player, the dice, the cards and the steals together
    :ranks: by loser: the `usual` luck of a simulated loser, and the `rank`, which is the share of
        those who had better luck, between `low` and `high`. It is empty unless the record runs from
        the draft to a win and names every card
    :turning_points: up to three turns, with the `gainer`'s chance `before` and `after`, and `what`
        helped them most in it; `move` is the place of that in the record's moves, and `moves`
        has all its places
    :mistakes: up to three decisions, each with what was `played`, a `better` turn and the `cost`;
        `played_moves` and `better_moves` are tuples of `Move`
    :accounts: as `accounts` gives them, and `thefts` likewise
    :judged: how many decisions were screened
    :unjudged: how many could not be, since the record does not name their player's cards
    :has_unknown_cards: whether the record ever gives a card only as a count

    >>> found = analyse(game.Record(game.positions(games=1)[0], ["end", "roll 8"]), games=20)
    >>> found.parts.index.tolist()
    ['start', 'draft', 'dice', 'cards', 'steals', 'decisions', 'unattributed', 'finish']
    """

    record: game.Record
    games: int
    seed: int
    chances: pd.DataFrame
    parts: pd.DataFrame
    turning_points: pd.DataFrame
    mistakes: pd.DataFrame
    accounts: pd.DataFrame
    thefts: pd.DataFrame
    judged: int
    unjudged: int
    has_unknown_cards: bool
    luck: "pd.Series[Any]"
    ranks: pd.DataFrame = field(default_factory=pd.DataFrame)

    def __repr__(self) -> str:
        return f"<Review of {len(self.record.moves):,} moves, to {self.record.end!r}>"


def analyse(record: game.Record, *, games: int = GAMES, seed: int = 0) -> Review:
    """The Review of a game, or of part of one. It stops short of a resignation.

    A chance is the share of `games` that a player wins when standard simulated players finish the
    game from there. Four times the games halve every margin.

    >>> record = game.Record(game.positions(games=1)[0], ["end", "roll 8"])
    >>> parts = analyse(record, games=20).parts["Red"].map(float)
    >>> bool(abs(parts.drop("finish").sum() - parts["finish"]) < 1e-9)
    True
    """
    games, seed = whole("games", games, FEWEST_GAMES, MOST_GAMES), whole("seed", seed)
    moments = moments_of(record)
    if not moments:
        raise ValueError(
            "this is a position with no moves to review; list them under `moves:`, "
            "or ask `catan advise` what to do next"
        )
    at_most("the number of rolls", sum(m.move.kind == "roll" for m in moments), MOST_ROLLS)
    step_luck, turning_luck, mistake_luck, rank_luck = seeds(seed, 4)

    with one_bar("reviewing") as advance:
        steps = _swings.steps_of(moments)
        won = _swings.play_steps(steps, games, step_luck, advance, share=0.5)
        turning_points = _swings.turning_points(steps, won, turning_luck, advance, share=0.05)
        decisions = _mistakes.decisions_of(moments)
        judged = [decision for decision in decisions if decision.can_be_judged]
        mistakes = _mistakes.mistakes(judged, games, mistake_luck, advance, share=0.4)

        luck, seats = _swings.luck_in_all(steps, won), range(record.start.players)
        is_named = all(knows_own_cards(step.state, seat) for step in steps for seat in seats)
        is_whole = _swings.is_empty(record.start) and moments[-1].after.winner is not None
        can_rank = is_named and is_whole
        ranks = _losers.ranks(record, luck, games, rank_luck) if can_rank else pd.DataFrame()
        advance(0.05)

    return Review(
        record=record,
        games=games,
        seed=seed,
        chances=_swings.chances_by_turn(steps, won),
        parts=_swings.parts(steps, won),
        luck=luck,
        ranks=ranks,
        turning_points=turning_points,
        mistakes=mistakes,
        accounts=accounts(record),
        thefts=thefts(record),
        judged=len(judged),
        unjudged=len(decisions) - len(judged),
        has_unknown_cards=not is_named,
    )
