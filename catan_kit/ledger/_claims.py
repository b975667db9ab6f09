"""Our value for each claim in data/published, by its id, through the public library alone."""

import math
from typing import Any, NamedTuple

import numpy as np
from empiricaldist import Pmf

from catan_lib import boards, dev_cards, dice, income, robber, rules, trade, victories
from catan_lib.robber import Hex
from catan_lib.simulation import Estimate

Values = dict[str, Any]


class Either(NamedTuple):
    """The value as the claim reads, and under the assumption that the ledger states for it."""

    plainly: Any
    assumed: Any


def computed(*, games: int, seed: int) -> Values:
    cards = _cards() | _points() | _victories() | _victory_rows()
    return _dice_odds() | _balanced(games, seed) | cards | _quantifying() | _building_times()


def _dice_odds() -> Values:
    fair = dice.Fair().forecast()
    pairs = {f"no_{n}_or_{14 - n}": dice.p_missing([n, 14 - n], rolls=50) for n in range(2, 7)}
    no_3, no_7 = dice.p_missing(3, rolls=50), dice.p_missing(7, rolls=50)
    day = Pmf({"both": 0.1, "rain": 0.2 - 0.1, "oversleep": 0.3 - 0.1})
    return {
        **{f"odds_{n}": fair[n] for n in range(2, 8)},
        **pairs,
        **{f"{name}_percent": pairs[name] for name in ("no_2_or_12", "no_5_or_9")},
        **{f"{name}_games": 1 / pairs[name] for name in ("no_3_or_11", "no_5_or_9", "no_6_or_8")},
        "outcomes": rules.OUTCOMES,
        "ways_4": rules.PIPS[4],
        "dots": (rules.PIPS[2], rules.PIPS[3]),
        "not_3": dice.p_missing(3, rolls=1),
        "no_3": no_3,
        "no_3_per_1000": 1000 * no_3,
        "tempting": 2 * no_3,
        "tempting_games": 1 / (2 * no_3),
        "rain": day.sum(),
        "oversleep": day["both"] + day["oversleep"],
        "no_3_and_11": 2 * no_3 - pairs["no_3_or_11"],
        "no_7": no_7,
        "no_7_games": 1 / no_7,
    }


def _balanced(games: int, seed: int) -> Values:
    model, run = dice.Balanced(), {"games": games, "seed": seed}
    naive, informed, edge = dice.edge(model, **run).estimates
    sample = model.roll(games=min(games, 20_000), seed=seed)
    windows = np.lib.stride_tricks.sliding_window_view(sample[:1000], 5, axis=1).reshape(-1, 5)
    kept = dice.Balanced(reshuffle_below=36)  # a full deck for every roll shows recency alone

    def seven_factor(history: list[int], players: int = 2, sevens: str = "controller") -> float:
        on, off = (
            dice.Balanced(players=players, sevens=s).weights(history) for s in (sevens, "off")
        )
        return float(on[7] / off[7])

    def measures(totals: Any) -> Any:
        after = dice.divergence(model.forecasts(totals[:, : model.cycle + 1])[:, -1])
        share = (totals[:, ::2] == 7).sum(axis=1) / (totals == 7).sum(axis=1)
        return np.column_stack([after, share, (2 ** dice.bits(model, totals)).mean(axis=1) - 1])

    after, share, higher = dice.average(model, measures, **run)
    factor, bankroll = _doubled(edge), _doubled(edge * 70)
    return {
        "deck_cards": int(model.weights().sum()),
        "cards_at_reshuffle": rules.OUTCOMES - model.cycle,
        "cycle": model.cycle,
        "window": next(
            n for n in range(9) if kept.weights([2, 3, 4, 5, 6, 8, 9, 10][: n + 1])[2] == 1
        ),
        "penalty": 1 - kept.weights([2])[2],
        "zero_at": next(n for n in range(9) if kept.weights([8] * n)[8] == 0),
        "most_in_window": int(dice.tally(windows).max()),
        "only_two": seven_factor([7], players=4) == 1,
        "clamp": (seven_factor([7, 5, 7, 6]), seven_factor([7, 5, 7])),
        "streak_step": seven_factor([7]) - 1,
        "seven_share": share,
        "both_rolled": seven_factor([7, 5, 7]) == seven_factor([7, 5, 7], sevens="article"),
        "after_reshuffle": after,
        "naive": naive,
        "informed": informed,
        "edge": edge,
        "edge_rounded": edge,
        "factor": factor,
        "higher": Either(higher, factor - 1),
        "naive_6": dice.Fair().forecast()[6],
        "informed_6": factor * dice.Fair().forecast()[6],
        "game_bits": edge * 70,
        "kelly_factor": bankroll,
        "kelly_speed": Either(math.inf if dice.edge("fair", games=2).edge == 0 else 0, bankroll),
    }


def _doubled(bits: Estimate) -> Estimate:
    return Estimate(1, math.log(2) * bits.stderr) * 2**bits.value


def _cards() -> Values:
    deck, after_three = dev_cards.remaining(), dev_cards.remaining(hand="knight 3")
    army, both = dev_cards.draws_for(knight=3), dev_cards.draws_for(knight=3, victory_point=1)
    # The article's fifth-draw hands hold one card of another kind, in any of the first four places.
    one_other = dev_cards.outcomes("knight 3, victory_point 1").query("draws == 5")
    one_other = one_other.query("knight == 3 and victory_point == 1").chance.sum()
    left = dev_cards.remaining(hand="knight 2, monopoly 1")
    returns = ("knight", "road_building", "year_of_plenty", "monopoly")
    free = dict.fromkeys(returns, 0)
    price = dev_cards.net_cost(rules.DECK, values=free)
    return {
        "deck": deck.sum(),
        "deck_kinds": tuple(deck),
        "first_knight": dev_cards.draws_for(knight=1)[1],
        "knight_sets": (math.comb(deck["knight"], 3), math.comb(deck.sum(), 3)),
        "three_straight": army[3],
        "four_straight": both[4],
        "toy_mean": Pmf({1: 0.25, 2: 0.5, 3: 0.25}).mean(),
        "third_on_fourth": army[4],
        "knights_left": (left["knight"], left.sum()),
        "fifth_by_knight": one_other
        * 3
        / 4,  # each of the four wanted cards is as likely to be last
        "fifth_by_point": one_other / 4,
        "on_fifth": both[5],
        "tree": (len(deck), len(deck) ** 2),
        "army_draws": army.mean(),
        "side_effects": (
            rules.FREE_ROADS * rules.PRICES["road"],
            dev_cards.VALUES["year_of_plenty"],
        ),
        "knight_worth": Either(
            robber.knight_value(onto=Hex(6, rivals=1)),
            robber.knight_value(onto=Hex(None, rivals=1)),
        ),
        "deck_price": price,
        "deck_returns": tuple(deck[card] * dev_cards.VALUES[card] for card in returns),
        "deck_net": dev_cards.net_cost(rules.DECK, road_cards=2),
        "fourth_knight": after_three["knight"] / after_three.sum(),
        "card_price": rules.PRICES["dev_card"],
    }


def _overshoot(points: int) -> float:
    return float(dev_cards.outcomes(points).query("extra_points > 0").chance.sum())


def _points() -> Values:
    draws = {n: dev_cards.draws_for_points(n) for n in range(1, 8)}
    net = {n: dev_cards.net_cost(n) for n in draws}
    return {
        **{f"draws_{n}": draws[n].mean() for n in draws},
        **{f"price_{n}": rules.PRICES["dev_card"] * draws[n].mean() for n in draws},
        **{f"net_{n}": net[n] for n in draws},
        **{f"per_point_{n}": net[n] / n for n in draws},
        **{f"overshoot_{n}": _overshoot(n) for n in draws},
        "no_road_cost": dev_cards.net_cost(1, road_cards=0),
        "best_targets": tuple(sorted(sorted(net, key=lambda n: net[n] / n)[:2])),
        "half_the_time": np.mean([pmf[pmf.qs <= pmf.mean()].sum() for pmf in draws.values()]),
        "three_on_fourth": draws[3][4],
        "three_on_fifth": draws[3][5],
    }


def _victories() -> Values:
    ways, traded = victories.table(), victories.table(multiplier=1.5).expected_cost
    cost, luckiest = ways.expected_cost, str(ways.minimum_cost.idxmin())
    parts = ways[["cities", "settlements", "card_points"]]
    return {
        "least_cost": ways.minimum_cost.min(),
        "least_parts": tuple(parts.loc[luckiest])[1:],
        "least_cards": dev_cards.draws_for_points(parts.card_points[luckiest]).qs.min(),
        "extra_saving": (victories.table(extra_point=0).expected_cost - cost).max(),
        "eleven": (ways.query("points == 11 and not longest_road").card_points >= 2).all(),
        "luckiest_rank": (cost <= cost[luckiest]).sum(),
        "with_road": ways.longest_road.argmin(),
        "first_without_cards": (ways.card_points == 0).argmax() + 1,
        "cheapest": cost.min(),
        "cheapest_parts": tuple(parts.iloc[0]),
        "dearest": cost.max(),
        "dearest_parts": tuple(parts.iloc[-1]),
        "victories": len(ways),
        "cheapest_again": cost.min(),
        "cheapest_traded": traded.min(),
        "dearest_traded": traded.max(),
        "gap": cost.max() - cost.min(),
        "gap_traded": traded.max() - traded.min(),
        "same_order": traded.index.equals(cost.index),
    }


def _victory_rows() -> Values:
    credit = [4 / rules.PRICES["dev_card"] * _overshoot(points) for points in range(8)]
    return {
        str(name): Either(
            *(
                (int(way.points == 12), round(way.minimum_cost), cards, way.expected_cost)
                for cards in (way.expected_cards, way.expected_cards - credit[way.card_points])
            )
        )
        for name, way in victories.table().iterrows()
    }


def _quantifying() -> Values:
    value = robber.knight_value(onto=Hex(6, rivals=3), off=Hex(8, rivals=2, mine=1))
    army, routes, board = dev_cards.outcomes("knight 3"), victories.routes(), boards.beginner()
    with_road, no_cards = routes.index.str.endswith("LR"), routes.query("cards == 0")
    others, price = routes.total[~with_road], rules.PRICES["dev_card"]
    six_roads = others + rules.PRICES["road"] * (6 - routes.roads["4C 2S"]) * (
        others.index == "4C 2S"
    )
    hexes, even = len([n for n in board.numbers if n]), [trade.break_even(2, n) for n in (2, 3)]
    return {
        "seven_every": 1 / dice.Fair().forecast()[7],
        "stay": robber.stay().mean(),
        "swing": value - 1,
        "knight_value": value,
        "below_price": value < price,
        "placement": robber.blocked(5, buildings=4) > robber.blocked(6, buildings=3),
        "late_game": robber.knight_value(onto=Hex(6, rivals=4), off=Hex(8, mine=2)) > price,
        "knight_share": dev_cards.draws_for(knight=1)[1],
        "army_cards": army.draws @ army.chance,
        "point_share": dev_cards.draws_for(victory_point=1)[1],
        "point_on_the_way": army.victory_point @ army.chance,
        "building_points": rules.WINNING_POINTS - rules.AWARD_POINTS - 1,
        "plain_routes": len(no_cards) - with_road.sum(),
        "road_routes": with_road.sum(),
        "six_buildings": 2 * (6 - 1),  # the distance rule puts two roads between neighbours
        "route_roads": routes.roads["2C 4S LR"] + rules.OPENING_SETTLEMENTS,
        "six_cards": dev_cards.draws_for(knight=3, victory_point=1).mean(),
        "little_wool": (no_cards[list(rules.RESOURCES)].idxmin(axis=1) == "wool").all(),
        "road_cheapest": Either(
            *(routes.total[with_road].max() < t.min() for t in (others, six_roads))
        ),
        "tokens": hexes,
        "pips": board.pips().sum(),
        "marks": 10 < board.pips().mean() < 13,
        "harbor_2": even[0],
        "harbor_3": even[1],
        "harbor_settlements": Either(
            *([x / p for x in even] for p in (board.pips().sum() / hexes, 4))
        ),
        "generic_harbor": trade.effective_pips(12, ratio=3)
        < trade.effective_pips(12, extra_pips=2),
    }


def _building_times() -> Values:
    board = boards.beginner()
    pairs = board.pairs()
    return {
        "bank": trade.ratios()["ore"],
        "harbors": (trade.ratios("3:1")["ore"], trade.ratios("ore")["ore"]),
        "opening_tally": max(income.by_total(board.production(pair)).max() for pair in pairs),
    }
