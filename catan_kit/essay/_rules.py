"""The table at which an essay plays its whole games, in words."""

from typing import TYPE_CHECKING

from catan_kit.essay._prose import say
from catan_lib import simulation
from catan_lib.rules import WINNING_POINTS

if TYPE_CHECKING:
    from catan_lib.game import Rules

_TRIAL_GAMES = 200


def setting(rules: "Rules", players: int) -> str:
    """The rules and the size of the table, for a figure's subtitle."""
    return f"{players} players, {rules.points} points, discard limit {rules.discard_limit}"


def say_rules(rules: "Rules", players: int, *, lead: str = "These games") -> None:
    """Say how the whole games are played, and warn if some of them never end."""
    words = (
        f"{lead} have **{players} players**, who play to **{rules.points} points**. "
        f"On a 7, a hand of more than **{rules.discard_limit} cards** loses half."
    )
    if rules.points > WINNING_POINTS:
        from catan_lib import game  # slow to import

        played = game.play(["standard"] * players, games=_TRIAL_GAMES, rules=rules)
        stalled = simulation.share(~played.finished[played.seat == 0])
        if stalled.value > 0:
            words += (
                f" So high a target can outlast the sites and the deck: **{stalled:.0%} of games "
                "between standard players never end**. Nobody wins those. Where wins are set "
                "against an equal share, such a game is left out or shared as a draw."
            )
    say(words)
