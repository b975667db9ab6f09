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
    kind: str  # the dice that it is about, in words
    wrong: Wrong = Wrong.NOTHING
    words: str = ""


def verdict(rolls: list[int], players: int, impossible: Mapping[int, str]) -> tuple[str, list[str]]:
    """A headline, and paragraphs of reasons and advice, all as HTML.

    >>> print(verdict([8], 2, {})[0])
    <b>Too early to tell</b> (+0.0 bits for Colonist's balanced dice with 2 players, over fair dice).
    """
    if not rolls:
        return "No rolls yet.", []
    stories = _stories(np.array(rolls), players)
    best = max(stories, key=lambda story: round(story.bits, 6))  # of equals, the first
    advice = [_first_impossible(rolls, players, impossible)] if impossible else []
    if best.bits <= -CONVINCING:
        advice.append(
            "No one slip, late start or other size of table makes these rolls look balanced, though "
            "several slips might. With fair dice, ignore the balanced forecast."
        )
        return "<b>Probably fair dice.</b>", advice

    likely = [story for story in stories if story.bits > best.bits - CONVINCING]
    likely.sort(key=lambda story: (story.wrong, -story.bits))
    as_entered = likely[0].wrong is Wrong.NOTHING
    convincing = best.bits >= CONVINCING
    if not as_entered and (convincing or impossible):
        advice.append(_suggestions(likely))

    told = next((story for story in likely if story.bits >= CONVINCING), best)  # the simplest
    evidence = f"{told.bits:+z.1f} bits for {told.kind}, over fair dice"
    if convincing:
        but = "" if as_entered else ", but check the entries"
        return (
            f"<b>Probably balanced dice{but}</b> ({evidence}; each bit doubles the odds).",
            advice,
        )
    if len(impossible) > 1:  # the evidence is weak only because the stories excuse so much
        return (
            f"<b>Not {NAMES['balanced']}, as entered:</b> {len(impossible)} rolls are impossible. "
            "The dice are of another kind, such as fair ones, or the entries are wrong."
        ), advice
    return f"<b>Too early to tell</b> ({evidence}).", advice


def _stories(log: Array, players: int) -> list[Story]:
    stories = _at_table(log, players)
    for size in USUAL_TABLES:
        if size != players:
            stories += [_at_another_table(story, size) for story in _at_table(log, size)]
    for kind, model in suspects.rivals().items():
        if kind != "balanced":
            bits = suspects.weigh(model, log).bits
            stories.append(
                Story(bits, NAMES[kind], Wrong.THE_KIND_OF_DICE, f"they are {NAMES[kind]}")
            )
    return stories


def _at_table(log: Array, players: int) -> list[Story]:
    """The log as it stands or, if these dice cannot give it, with each kind of fault."""
    model = dice.Balanced(players=players)
    kind = f"{NAMES['balanced']} with {players} players"
    bits, ruled_out_at = suspects.weigh(model, log)
    if ruled_out_at is None:
        return [Story(bits, kind)]
    stories = []
    for fault, bits in suspects.bits_given_a_fault(model, log, ruled_out_at).items():
        if bits > -2 * CONVINCING:  # any weaker, and it would never be told
            words = _fault(fault, model, log, ruled_out_at)
            stories.append(Story(bits, f"{kind} and {fault}", Wrong.ONE_ENTRY, words))

    # What the rolls had shown by then still counts, shared among the rolls where it might have ended.
    until_then = suspects.weigh(model, log[: ruled_out_at - 1]).bits - math.log2(len(log))
    if until_then > 0:
        words = f"<b>several rolls are wrong</b> from about roll {ruled_out_at} on"
        kind += f" before roll {ruled_out_at}"
        stories.append(Story(until_then, kind, Wrong.SEVERAL_ENTRIES, words))
    return stories


def _at_another_table(story: Story, size: int) -> Story:
    # A story that tries every size of table shares its odds among them, as in the audit.
    bits = story.bits - math.log2(len(USUAL_TABLES))
    words = f"<b>{size} are playing</b> (set <i>Players at the table</i>)"
    if story.wrong is Wrong.NOTHING:
        return Story(bits, story.kind, Wrong.ONE_ENTRY, words)
    return Story(bits, story.kind, Wrong.SEVERAL_ENTRIES, f"{words} and {story.words}")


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
