"""Ask the library for its advice, and gather all that there is to say about each move."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from catan_kit.essay.advising._moment import Moment
from catan_kit.essay.advising._outlook import Outlook, outlook
from catan_kit.essay.advising._phrases import leads_to
from catan_lib import game
from catan_lib.checks import choice
from catan_lib.game import Move, State
from catan_lib.simulation import Estimate

SKILLS = ("standard", "casual")


@dataclass(frozen=True)
class Option:
    """A measured move. `wins` and `behind` are by seat, and `behind` is against the best move."""

    move: str  # with the players' names
    steps: tuple[Move, ...]
    wins: tuple[Estimate, ...]
    behind: tuple[Estimate, ...]
    level: bool
    played: bool
    outlook: Outlook
    leads_to: str
    same_as: int | None  # the place of an earlier move that leads to the very same turn

    @property
    def whole_turn(self) -> list[Move]:
        """Its steps, and those that a simulated player would add if nobody traded."""
        return [step.move for step in self.outlook.chosen + self.outlook.added]


@dataclass(frozen=True)
class Advice:
    """The measured moves, best first, out of so many `tried`."""

    moment: Moment
    options: tuple[Option, ...]
    tried: int
    games: int
    skill: str
    seed: int

    @property
    def state(self) -> State:
        """The position that the advice is for."""
        return self.moment.state


def consult(
    moment: Moment,
    *,
    also: Sequence[str] = (),
    top: int = 3,
    games: int = 9600,
    skill: str = "standard",
    seed: int = 0,
) -> Advice:
    """The best moves at a moment, with those in `also` and the one that was played.

    >>> len(consult(Moment(game.positions(games=1, phase="robber")[0]), top=2, games=2).options)
    2
    """
    state, skill = moment.state, choice("skill", skill, SKILLS)
    asked = [*also, moment.played] if moment.played else list(also)
    rows = game.advise(state, also=asked, top=top, seats=skill, games=games, seed=seed)
    view = state.view(state.to_move)

    options: list[Option] = []
    for text, row in rows[rows.finalist].iterrows():
        ahead = outlook(view, row.steps, skill, seed)
        twins = (place for place, other in enumerate(options, 1) if ahead.ends_as(other.outlook))
        twin = next(twins, None)
        reordered = f"If nobody trades, this turn comes to the same as number {twin}."
        options.append(
            Option(
                move=", then ".join(step.text(state.names) for step in row.steps),
                steps=row.steps,
                wins=row.all_wins,
                behind=row.all_behind,
                level=row.level,
                played=text == moment.played,
                outlook=ahead,
                leads_to=reordered if twin else leads_to(ahead),
                same_as=twin,
            )
        )
    return Advice(moment, tuple(options), len(rows), games, skill, seed)


def in_words(state: State, move: str) -> str:
    """What a typed move, or several joined by ", then", leads to.

    >>> from catan_lib import boards
    >>> in_words(game.start(boards.beginner()), "settlement A1")[:52]
    'Red builds a settlement at A1 (it collects ore on 10'
    """
    steps = game.Record(state, re.split(r"(?i),\s*then\s", move)).moves  # type: ignore[arg-type]
    return leads_to(outlook(state.view(state.to_move), steps, "standard", seed=0))
