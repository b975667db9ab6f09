"""What a competent programmer would write in plain Python, to time the library against."""

import random
from collections import defaultdict, deque
from functools import cache

import icepool
import numpy as np

from catan_lib.compiled import kernel

WAYS = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
OUTCOMES = [a + b for a in range(1, 7) for b in range(1, 7)]
Hand = tuple[int, ...]
COSTS: list[Hand] = [(1, 1, 0, 0, 0), (1, 1, 1, 1, 0), (0, 0, 0, 2, 3), (0, 0, 1, 1, 1)]


def balanced_rolls(games: int, rolls: int = 70) -> list[list[int]]:
    draw, played = random.Random(0).random, []
    for _ in range(games):
        recent: deque[int] = deque()
        seen, sevens, streak, streaker, totals = [0] * 11, [0, 0], 0, 0, []
        for roll in range(rolls):
            if roll % 24 == 0:
                cards = WAYS.copy()
            roller, all_sevens = roll % 2, sevens[0] + sevens[1]
            weights = [c * (1 - 0.34 * n) if n < 3 else 0 for c, n in zip(cards, seen, strict=True)]
            balance = 2 - 2 * sevens[roller] / all_sevens if all_sevens >= 2 else 1
            weights[5] *= min(
                2, max(0, balance + 0.4 * (-streak if streaker == roller else streak))
            )
            left, k = draw() * sum(weights) - weights[0], 0
            while left >= 0 and k < 10:
                k += 1
                left -= weights[k]
            cards[k] -= 1
            seen[k] += 1
            recent.append(k)
            if len(recent) > 5:
                seen[recent.popleft()] -= 1
            if k == 5:
                sevens[roller] += 1
                streak, streaker = streak * (streaker == roller) + 1, roller
            totals.append(k + 2)
        played.append(totals)
    return played


@kernel
def random_numbers(rng: np.random.Generator, count: int) -> float:
    total = 0.0
    for _ in range(count):
        total += rng.random()
    return total


def _affordable(hand: Hand | list[int], cost: Hand) -> bool:
    balance = 0
    for have, need in zip(hand, cost, strict=True):
        balance += (have - need) // 4 if have > need else have - need
    return balance >= 0


def exact_building(cards: list[list[int]]) -> list[list[float]]:
    """Each item's chance of finishing on each roll, to a tail of 1e-12, with steps remembered."""
    moves: dict[Hand, float] = defaultdict(float)
    for total in OUTCOMES:
        moves[tuple(cards[total])] += 1 / 36

    @cache
    def steps(hand: Hand, cost: Hand) -> list[tuple[Hand | None, float]]:
        after = [(tuple(map(sum, zip(hand, gain, strict=True))), p) for gain, p in moves.items()]
        return [(None if _affordable(held, cost) else held, p) for held, p in after]

    found = []
    for cost in COSTS:
        hands: dict[Hand | None, float] = {(0,) * 5: 1.0}
        chances = []
        while sum(hands.values()) > 1e-12:
            following: dict[Hand | None, float] = defaultdict(float)
            for hand, chance in hands.items():
                for held, p in steps(hand, cost):
                    following[held] += chance * p
            chances.append(following.pop(None, 0))
            hands = following
        found.append(chances)
    return found


def simulated_building(cards: list[list[int]], runs: int) -> list[dict[Hand, int]]:
    roll, times = random.Random(0).choice, []
    pays = [[(resource, n) for resource, n in enumerate(row) if n] for row in cards]
    for _ in range(runs):
        hand, waiting, done = [0] * 5, COSTS, {}
        for count in range(1, 121):
            if gains := pays[roll(OUTCOMES)]:
                for resource, n in gains:
                    hand[resource] += n
                done.update({cost: count for cost in waiting if _affordable(hand, cost)})
                if not (waiting := [cost for cost in waiting if cost not in done]):
                    break
        times.append(done)
    return times


def icepool_draws() -> list[float]:
    """The chance of holding three knights and a point after each number of draws."""
    deck, wanted = icepool.Deck({"knight": 14, "point": 5, "other": 6}), ["knight"] * 3 + ["point"]
    return [float((deck.deal(drawn) >= wanted).probability(True)) for drawn in range(4, 24)]


def icepool_streak(length: int, rolls: int) -> float:
    def step(state: tuple[int, int], total: int) -> tuple[int, int]:
        run = state[1] if state[1] == length else state[1] + 1 if total == state[0] else 1
        return (0 if run == length else total), run

    states = icepool.map(step, (0, 0), 2 @ icepool.d6, repeat=rolls, star=False)
    return float(states.probability((0, length)))
