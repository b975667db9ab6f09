"""Slow, plain versions of the models. They share no code and no constants with the library."""

import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

OUTCOMES = [a + b for a, b in product(range(1, 7), repeat=2)]
RESOURCES = ["brick", "lumber", "wool", "grain", "ore"]
COSTS = {
    "road": (1, 1, 0, 0, 0),
    "settlement": (1, 1, 1, 1, 0),
    "city": (0, 0, 0, 2, 3),
    "dev_card": (0, 0, 1, 1, 1),
}
CARDS = ["knight", "victory_point", "road_building", "year_of_plenty", "monopoly"]
DECK = (14, 5, 2, 2, 2)


class CardByCard:
    """Balanced dice as an actual list of cards."""

    def __init__(
        self,
        players=2,
        reshuffle_below=13,
        window=5,
        penalty=0.34,
        streak_step=0.4,
        sevens="controller",
    ):
        self.players, self.reshuffle_below, self.window = players, reshuffle_below, window
        self.penalty, self.streak_step, self.sevens = penalty, streak_step, sevens
        self.deck, self.history, self.seven_rollers = list(OUTCOMES), [], []

    def seven_factor(self):
        roller, rollers = len(self.history) % self.players, self.seven_rollers
        if self.sevens == "off" or not rollers:
            return 1
        seated = min(len(self.history) + 1, self.players)
        started = (
            len(set(rollers)) == self.players
            if self.sevens == "article"
            else len(rollers) >= seated
        )
        balance = 2 - seated * rollers.count(roller) / len(rollers) if started else 1
        streak = 0
        while streak < len(rollers) and rollers[-1 - streak] == rollers[-1]:
            streak += 1
        push = self.streak_step * streak * (-1 if rollers[-1] == roller else 1)
        return min(2, max(0, round(balance + push, 12)))

    def card_weights(self):
        recent, seven = self.history[max(0, len(self.history) - self.window) :], self.seven_factor()
        return [
            max(0, 1 - self.penalty * recent.count(card)) * (seven if card == 7 else 1)
            for card in self.deck
        ]

    def forecast(self):
        weights = self.card_weights()
        by_total = dict.fromkeys(range(2, 13), 0)
        for card, weight in zip(self.deck, weights, strict=True):
            by_total[card] += weight / sum(weights)
        return list(by_total.values())

    def see(self, total):
        if total == 7:
            self.seven_rollers.append(len(self.history) % self.players)
        self.history.append(total)
        self.deck.remove(total)
        if len(self.deck) < self.reshuffle_below:
            self.deck = list(OUTCOMES)
        return total

    def roll(self, rng=random):
        return self.see(rng.choices(self.deck, self.card_weights())[0])


@cache
def can_pay(hand, cost, ratios):
    """Try every sequence of bank trades."""
    if all(have >= need for have, need in zip(hand, cost, strict=True)):
        return True
    for give, take in product(range(5), repeat=2):
        if give != take and hand[give] >= ratios[give] and sum(hand) > sum(cost):
            after = list(hand)
            after[give] -= ratios[give]
            after[take] += 1
            if can_pay(tuple(after), cost, ratios):
                return True
    return False


def collect(hand, production, total):
    return tuple(
        have + production.get(r, []).count(total) for have, r in zip(hand, RESOURCES, strict=True)
    )


def building_chances(production, item, ratios, hand, rolls):
    """The chance of first affording the item on each of rolls 0, 1, ..."""
    hands, chances = {hand: 1.0}, []
    for _ in range(rolls):
        chances.append(sum(p for held, p in hands.items() if can_pay(held, COSTS[item], ratios)))
        following = defaultdict(float)
        for held, p in hands.items():
            if not can_pay(held, COSTS[item], ratios):
                for total in OUTCOMES:
                    following[collect(held, production, total)] += p / 36
        hands = following
    return chances


def card_points(held):
    return held[1] + (2 if held[0] >= 3 else 0)


def card_tree(done, value, hand=(0,) * 5, deck=DECK):
    """The exact mean of `value(final hand)`, by walking the tree of draws."""

    @cache
    def walk(held, left):
        if done(held):
            return Fraction(value(held))
        total = 0
        for kind in range(5):
            if left[kind]:
                step = [int(kind == k) for k in range(5)]
                more = tuple(h + s for h, s in zip(held, step, strict=True))
                fewer = tuple(n - s for n, s in zip(left, step, strict=True))
                total += Fraction(left[kind], sum(left)) * walk(more, fewer)
        return total

    return float(walk(tuple(hand), tuple(deck)))
