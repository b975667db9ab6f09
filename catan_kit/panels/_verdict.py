"""The tracker's verdict on the dice, from the audit's evidence.

A roll that balanced dice cannot give does not make the dice fair. The player may have missed a roll,
or left the table at the wrong size. So each such story is weighed against fair dice, and the best
one decides.
"""

import math
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from catan_kit.essay.verdict import NAMES
from catan_lib import dice
from catan_lib.dice.auditing import suspects
from catan_lib.dice.auditing.suspects import CONVINCING, LATE_START, LEFT_OUT, USUAL_TABLES
from catan_lib.simulation import Array

_MOST_SUGGESTIONS = 2


class Wrong(IntEnum):
    """What a story supposes to be wrong, with what is easiest to check first."""

    NOTHING = 0
    ONE_ENTRY = 1
    THE_KIND_OF_DICE = 2
    SEVERAL_ENTRIES = 3


class Story(NamedTuple):
    """One way that balanced dice could have given the log."""

    bits: float  # its evidence over fair dice
    wrong: Wrong = Wrong.NOTHING
    words: str = ""


def verdict(rolls: list[int], players: int, impossible: Mapping[int, str]) -> tuple[str, list[str]]:
    """A headline, and paragraphs of reasons and advice, all as HTML.

    >>> verdict([8], 2, {})
    ('<b>Too early to tell</b> fair dice from balanced ones (+0.0 bits).', [])
    """
    if not rolls:
        return "No rolls yet.", []
    stories = _stories(np.array(rolls), players)
    best = max(story.bits for story in stories)
    advice = [_first_impossible(rolls, players, impossible)] if impossible else []
    if best <= -CONVINCING:
        advice.append(
            "No one slip, late start or other size of table makes these rolls look balanced, though "
            "several slips might. With fair dice, ignore the balanced forecast."
        )
        return "<b>Probably fair dice.</b>", advice

    likely = [story for story in stories if story.bits > best - CONVINCING]
    likely.sort(key=lambda story: (story.wrong, -story.bits))
    as_entered = likely[0].wrong is Wrong.NOTHING
    convincing = best >= CONVINCING
    if not as_entered and (convincing or impossible):
        advice.append(_suggestions(likely))

    bits = f"{best:+z.1f} bits"
    if not convincing:
        return f"<b>Too early to tell</b> fair dice from balanced ones ({bits}).", advice
    but = "" if as_entered else ", but check the entries"
    return f"<b>Probably balanced dice{but}</b> ({bits}; each bit doubles the odds).", advice


def _stories(log: Array, players: int) -> list[Story]:
    stories = _at_table(log, players)
    for size in USUAL_TABLES:
        if size != players:
            stories += [_at_another_table(story, size) for story in _at_table(log, size)]
    for kind, model in suspects.rivals().items():
        if kind != "balanced":
            bits = suspects.weigh(model, log).bits
            stories.append(Story(bits, Wrong.THE_KIND_OF_DICE, f"they are {NAMES[kind]}"))
    return stories


def _at_table(log: Array, players: int) -> list[Story]:
    """The log as it stands or, if these dice cannot give it, with each kind of fault."""
    model = dice.Balanced(players=players)
    bits, ruled_out_at = suspects.weigh(model, log)
    if ruled_out_at is None:
        return [Story(bits)]
    stories = []
    for fault, bits in suspects.bits_given_a_fault(model, log, ruled_out_at).items():
        if bits > -2 * CONVINCING:  # any weaker, and it would never be told
            stories.append(Story(bits, Wrong.ONE_ENTRY, _fault(fault, model, log, ruled_out_at)))

    # What the rolls had shown by then still counts, shared among the rolls where it might have ended.
    until_then = suspects.weigh(model, log[: ruled_out_at - 1]).bits - math.log2(len(log))
    if until_then > 0:
        words = f"<b>several rolls are wrong</b> from about roll {ruled_out_at} on"
        stories.append(Story(until_then, Wrong.SEVERAL_ENTRIES, words))
    return stories


def _at_another_table(story: Story, size: int) -> Story:
    # A story that tries every size of table shares its odds among them, as in the audit.
    bits = story.bits - math.log2(len(USUAL_TABLES))
    words = f"<b>{size} are playing</b> (set <i>Players at the table</i>)"
    if story.wrong is Wrong.NOTHING:
        return Story(bits, Wrong.ONE_ENTRY, words)
    return Story(bits, Wrong.SEVERAL_ENTRIES, f"{words} and {story.words}")


def _fault(fault: str, model: dice.Balanced, log: Array, ruled_out_at: int) -> str:
    """The fault in words, with the stretch of rolls where a slip lies nine times in ten."""
    if fault == LATE_START:
        return "<b>the game's first rolls are missing</b>"
    chances = suspects.slip_chances(model, log, ruled_out_at, fault)
    by_then = chances.sum(axis=1).cumsum()
    first, last = (by_then > 0.05).idxmax(), (by_then >= 0.95).idxmax()
    what = "left out" if fault == LEFT_OUT else "mistyped"
    where = f"at roll {first}" if first == last else f"between rolls {first} and {last}"
    return f"<b>a roll was {what}</b> {where}"


def _suggestions(likely: list[Story]) -> str:
    simple = [story for story in likely if story.wrong is not Wrong.SEVERAL_ENTRIES]
    told = simple[:_MOST_SUGGESTIONS] or likely[:1]
    return (
        f"If the dice are balanced, perhaps {', or '.join(story.words for story in told)}. "
        "The forecast takes the entries as they stand, so do not trust it yet."
    )


def _first_impossible(rolls: list[int], players: int, impossible: Mapping[int, str]) -> str:
    roll = min(impossible)
    return (
        f"With {players} players, balanced dice cannot give the {rolls[roll - 1]} at roll {roll}: "
        f"{impossible[roll]}."
    )
