"""The compiled twin of `chances_to_afford` in ``_model.py``. Three ideas make it fast.

1. Four spare bricks are only ever good for one card of any kind, and so are four spare wool. So a
   *state* keeps a count of such trades, and the cards left over. There are few states.
2. Where each roll leads from each state is worked out once, as a Markov chain. Its states are
   numbered so that a roll always leads to a higher one, and so one pass solves it.
3. Which cards arrive is independent of when they do. So the chain moves only on *paying* rolls,
   those that bring a card, and the idle rolls are put back afterwards.
"""

import numpy as np

from catan_lib.compiled import kernel
from catan_lib.rules import OUTCOMES, PIPS, TOTALS
from catan_lib.simulation import Array
from catan_lib.trade import shortfall

_NEGLIGIBLE = 1e-13  # the chance of all the waits that are too long to list
_CHANCE_OF_TOTAL = np.array([PIPS.get(total, 0) / OUTCOMES for total in range(max(TOTALS) + 1)])


def chances_to_afford(cards: Array, held: Array, cost: Array, ratios: Array) -> Array:
    """The chance that the hand can first pay after 0, 1, 2, ... fair rolls."""
    successors, chances = _chain(cards, held, cost, ratios)
    return _with_idle_rolls(_paying_rolls_needed(successors, chances), chances)


def mean_rolls(cards: Array, held: Array, cost: Array, ratios: Array) -> float:
    """The mean of that distribution, found without listing it."""
    successors, chances = _chain(cards, held, cost, ratios)
    return _mean_rolls(successors, chances)


@kernel
def _chain(cards: Array, held: Array, cost: Array, ratios: Array) -> tuple[Array, Array]:
    """The state that follows each state on each paying total, and the chances of those totals.

    State 0 is the starting hand. One past the last state stands for "bought".
    """
    paying_totals = np.flatnonzero(cards.sum(axis=1))
    # A state's code is a number with a digit for the cards kept of each resource, in that
    # resource's base, and a leading digit for the trades. Every new card raises the code.
    bases = cost + ratios
    bought = bases.prod() * cost.sum()  # above every code, since that many trades pay for anything

    def encode(hand: Array, trades: int) -> int:
        if shortfall(hand, cost, ratios) <= trades:
            return int(bought)
        code, place_value = 0, 1
        for resource in range(len(hand)):
            kept = hand[resource]
            while kept >= bases[resource]:
                kept -= ratios[resource]
                trades += 1
            code += kept * place_value
            place_value *= bases[resource]
        return code + trades * place_value

    def decode(code: int, hand: Array) -> int:
        """Fill in the hand, and return the trades."""
        for resource in range(len(hand)):
            code, hand[resource] = divmod(code, bases[resource])
        return code

    reached = np.zeros(bought + 1, dtype=np.bool_)
    reached[encode(held, 0)] = True
    next_codes = np.empty((bought, len(paying_totals)), dtype=np.int32)
    state_of_code = np.empty(bought + 1, dtype=np.int32)  # only the codes reached become states
    before, after = held.copy(), held.copy()
    states = 0
    for code in range(bought):
        if not reached[code]:
            continue
        trades = decode(code, before)
        for column, total in enumerate(paying_totals):
            for resource in range(len(held)):
                after[resource] = before[resource] + cards[total, resource]
            next_code = encode(after, trades)
            next_codes[states, column] = next_code
            reached[next_code] = True
        state_of_code[code] = states
        states += 1
    state_of_code[bought] = states

    successors = state_of_code[next_codes[:states].ravel()].reshape(states, len(paying_totals))
    return successors, _CHANCE_OF_TOTAL[paying_totals]


@kernel
def _mean_rolls(successors: Array, chances: Array) -> float:
    """From any state, the wait is that for a paying roll, plus the wait from where it leads."""
    p_paying = chances.sum()
    rolls_from = np.zeros(len(successors) + 1)
    for state in range(len(successors) - 1, -1, -1):
        rolls = 1.0
        for column in range(len(chances)):
            rolls += chances[column] * rolls_from[successors[state, column]]
        rolls_from[state] = rolls / p_paying
    return float(rolls_from[0])


@kernel
def _paying_rolls_needed(successors: Array, chances: Array) -> Array:
    """The chance that the purchase takes 0, 1, 2, ... paying rolls."""
    p_paying = chances.sum()
    bought = len(successors)
    chance_of_state = np.zeros(bought + 1)
    chance_of_state[0] = 1
    needed = [chance_of_state[bought]]
    while chance_of_state[:bought].any():
        chance_of_state[bought] = 0
        # Highest state first, so that no chance moves twice on one roll.
        for state in range(bought - 1, -1, -1):
            if chance_of_state[state]:
                for column in range(len(chances)):
                    moved = chance_of_state[state] * chances[column] / p_paying
                    chance_of_state[successors[state, column]] += moved
                chance_of_state[state] = 0
        needed.append(chance_of_state[bought])
    return np.array(needed)


@kernel
def _with_idle_rolls(paying_rolls_needed: Array, chances: Array) -> Array:
    """The chance that the purchase takes 0, 1, 2, ... rolls of any kind."""
    p_paying = chances.sum()
    still_needed = paying_rolls_needed.copy()
    finished = [still_needed[0]]
    while still_needed[1:].sum() > _NEGLIGIBLE:
        still_needed[0] = 0
        for count in range(1, len(still_needed)):
            still_needed[count - 1] += still_needed[count] * p_paying
            still_needed[count] *= 1 - p_paying
        finished.append(still_needed[0])
    return np.array(finished)
