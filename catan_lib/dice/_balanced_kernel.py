"""The fast twin of `balanced.weights_in` and `balanced.state_after`. Read those first.

Games go in step, one to a lane and 64 lanes at a time, so that the loops over them vectorise and
their state stays in the processor's nearest cache. For the same reason it multiplies by a
condition where plain code would branch. The tests hold it to the plain version's weights and rolls.
"""

import numpy as np

from catan_lib.compiled import kernel
from catan_lib.dice.model import LOWEST, SEVEN, WAYS
from catan_lib.simulation import Array

LANES = 64
COLUMNS = len(WAYS)
LAST = COLUMNS - 1
NEVER = -1
# These stand for None, which would make numba compile another version for each.
NO_LUCK = NO_CHANCES = np.empty((0, 0))
NO_WEIGHTS = np.empty((0, 0, 0))


@kernel
def _at_least_zero(factor: float) -> float:
    return factor if factor > 1e-9 else 0.0


@kernel
def _seven_factor(
    own_sevens: float, all_sevens: float, players_so_far: int, sharing: bool, streak_push: float
) -> float:
    factor = 1 + sharing * (1 - players_so_far * own_sevens / max(all_sevens, 1.0))
    return min(2.0, _at_least_zero(factor + streak_push))


@kernel
def play(
    totals: Array,
    luck: Array,
    chances_out: Array,
    weights_out: Array,
    cycle: int,
    window: int,
    penalty: float,
    players: int,
    streak_step: float,
    shares_sevens: bool,
    waits_for_everyone: bool,
) -> int:
    """Follow the given totals (games × rolls), and draw the last ones, one for each row of `luck`.

    It fills `chances_out` and `weights_out` unless they are empty. It returns the roll at which it
    had nothing to draw from, or NEVER.
    """
    games, rolls = totals.shape
    given = rolls - len(luck)
    for first in range(0, games, LANES):
        lanes = min(LANES, games - first)
        cards = np.zeros((COLUMNS, LANES))
        recent = np.zeros((COLUMNS, LANES))  # times in the last `window` rolls
        weights = np.zeros((COLUMNS, LANES))
        sevens = np.zeros((players, LANES))
        all_sevens = np.zeros(LANES)
        players_with_a_seven = np.zeros(LANES)
        streak = np.zeros(LANES)
        streak_seat = np.zeros(LANES)
        columns = np.zeros((rolls, lanes), np.uint8)  # the column of each roll's total
        for roll in range(given):
            for lane in range(lanes):
                columns[roll, lane] = totals[first + lane, roll] - LOWEST

        for roll in range(rolls):
            roller = roll % players
            players_so_far = min(roll + 1, players)
            came, own_sevens, seven_weight = columns[roll], sevens[roller], weights[SEVEN]

            # Reshuffle, and weigh the totals.
            if roll % cycle == 0:
                for column in range(COLUMNS):
                    for lane in range(lanes):
                        cards[column, lane] = WAYS[column]
            for column in range(COLUMNS):
                for lane in range(lanes):
                    freshness = _at_least_zero(1 - penalty * recent[column, lane])
                    weights[column, lane] = cards[column, lane] * freshness
            if shares_sevens:
                seen = players_with_a_seven if waits_for_everyone else all_sevens
                needed = players if waits_for_everyone else players_so_far
                for lane in range(lanes):
                    sign = 1 - 2 * (streak_seat[lane] == roller)  # -1 for the roller's own streak
                    seven_weight[lane] *= _seven_factor(
                        own_sevens[lane],
                        all_sevens[lane],
                        players_so_far,
                        seen[lane] >= needed,
                        streak_step * (streak[lane] * sign),
                    )

            # Report what was asked for. On the way, the weights become their running sums.
            if weights_out.size:
                for lane in range(lanes):
                    for column in range(COLUMNS):
                        weights_out[first + lane, roll, column] = weights[column, lane]
            if chances_out.size:
                for lane in range(lanes):
                    chances_out[first + lane, roll] = weights[came[lane], lane]
            for column in range(1, COLUMNS):
                for lane in range(lanes):
                    weights[column, lane] += weights[column - 1, lane]
            if chances_out.size:
                for lane in range(lanes):
                    chances_out[first + lane, roll] /= max(weights[LAST, lane], 1e-300)

            # Draw: count the running sums that a random point has passed.
            if roll >= given:
                points = luck[roll - given, first : first + lanes]
                stuck = 0
                for lane in range(lanes):
                    point = points[lane] * weights[LAST, lane]
                    passed = 0
                    for column in range(LAST):
                        passed += weights[column, lane] <= point
                    came[lane] = passed
                    stuck += weights[LAST, lane] == 0
                if stuck:
                    return roll

            # Move the state on.
            for lane in range(lanes):
                dealt = came[lane]
                cards[dealt, lane] = max(0.0, cards[dealt, lane] - 1)
                recent[dealt, lane] += 1
            if roll >= window:
                for lane in range(lanes):
                    recent[columns[roll - window, lane], lane] -= 1
            for lane in range(lanes):
                is_seven = 1.0 * (came[lane] == SEVEN)
                ends_streak = is_seven * (streak_seat[lane] != roller)
                players_with_a_seven[lane] += is_seven * (own_sevens[lane] == 0)
                streak[lane] = streak[lane] * (1 - ends_streak) + is_seven
                streak_seat[lane] += is_seven * (roller - streak_seat[lane])
                own_sevens[lane] += is_seven
                all_sevens[lane] += is_seven

        for lane in range(lanes):
            new_totals, drawn = totals[first + lane, given:], columns[given:, lane]
            for roll in range(len(new_totals)):
                new_totals[roll] = drawn[roll] + LOWEST
    return NEVER
