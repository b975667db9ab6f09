"""Ask the library for its advice, and gather all that there is to say about each move."""

from collections.abc import Sequence
from dataclasses import dataclass

from catan_kit.essay.advising._moment import Moment
from catan_kit.essay.advising._phrases import leads_to, notation
from catan_lib import game
from catan_lib.checks import choice
from catan_lib.game import Move, State
from catan_lib.game.advice.outlook import Outlook, outlook
from catan_lib.simulation import Estimate

SKILLS = ("standard", "casual")
_MOST_ADDED = 4  # moves of the rest of a turn, in its heading


@dataclass(frozen=True)
class Option:
    """A measured move. Its tuples are as in `game.advise`, and `behind` is against the best move."""

    move: str  # with the players' names
    steps: tuple[Move, ...]
    wins: tuple[Estimate, ...]
    behind: tuple[Estimate, ...]
    level: bool
    played: bool
    outlook: Outlook
    leads_to: str
    same_as: int | None  # the place of an earlier move that leads to the very same turn
    certain: bool = False
    threats: tuple[Estimate, ...] = ()
    blocks: tuple[int, ...] = ()
    helps: tuple[int, ...] = ()

    @property
    def whole_turn(self) -> list[Move]:
        """Its steps, and those that a simulated player would add if nobody traded."""
        return list(self.outlook.moves)

    @property
    def turn(self) -> str:
        """The whole turn as text, without a last `end`. A long one is only begun."""
        added = [step.move for step in self.outlook.added if step.move.kind != "end"]
        if len(added) > _MOST_ADDED:
            return f"{self.move}, and so on"
        return notation([*self.steps, *added], self.outlook.start)


@dataclass(frozen=True)
class Advice:
    """The measured moves, best first, out of so many `tried`."""

    moment: Moment
    options: tuple[Option, ...]
    tried: int
    games: int
    skill: str
    seed: int
    threats: tuple[Estimate, ...] = ()  # before any move; there are none before a certain win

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
    """The best moves at a moment, with those in `also` and the one that was played."""
    state, skill = moment.state, choice("skill", skill, SKILLS)
    asked = [*also, moment.played] if moment.played else list(also)
    if state.phase == "answer_offer":  # even with one move on top, both answers are measured
        asked += map(str, state.moves())
    rows = game.advise(state, also=asked, top=top, seats=skill, games=games, seed=seed)
    view = state.view(state.to_move)

    options: list[Option] = []
    for text, row in rows[rows.finalist].iterrows():
        ahead = outlook(view, row.steps, skill, seed)
        twins = (
            place for place, other in enumerate(options, 1) if ahead.effect == other.outlook.effect
        )
        twin = next(twins, None)
        reordered = f"If nobody trades, this turn comes to the same as number {twin}."
        options.append(
            Option(
                move=notation(row.steps, state),
                steps=row.steps,
                wins=row.all_wins,
                behind=row.all_behind,
                level=row.level,
                played=text == moment.played,
                outlook=ahead,
                leads_to=reordered if twin else leads_to(ahead),
                same_as=twin,
                certain=row.certain,
                threats=row.threats,
                blocks=row.blocks,
                helps=row.helps,
            )
        )
    before = rows.threats_before.iloc[0] or ()
    return Advice(moment, tuple(options), len(rows), games, skill, seed, before)


def in_words(state: State, move: str) -> str:
    """What a typed move, or several joined by ", then", leads to.

    >>> from catan_lib import boards
    >>> in_words(game.start(boards.beginner()), "settlement A1")[:52]
    'Red builds a settlement at A1 (it collects ore on 10'
    """
    steps = game.Record(state, [move]).moves  # type: ignore[arg-type]
    return leads_to(outlook(state.view(state.to_move), steps, "standard", seed=0))
