"""What the panels do with entries, tried on the widgets themselves. test_browser.py has the rest."""

import html
import re

import ipywidgets as widgets
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html as markup

from catan_kit import panels, places
from catan_kit.panels._chart import Bars, Line, chart
from catan_kit.panels._page import Page
from catan_kit.panels._position import HARBORS, Position, read_position
from catan_kit.panels._target import read_target
from catan_lib import building, dev_cards, dice, income, robber
from catan_lib.dice.tracking import track
from catan_lib.rules import NUMBERS, RESOURCES

LINE = "The same as text, to copy or paste"
ROLLS = "Rolls so far"
CARD = "The next card"
RANKED = pd.read_csv(places.HOME / "data/games/ranked-1v1.csv").total.tolist()


class Player:
    """Finds a panel's controls by their labels, and reads what it shows."""

    def __init__(self, view):
        self.widgets = list(self.within(view))

    def within(self, widget):
        yield widget
        for child in getattr(widget, "children", ()):
            yield from self.within(child)

    def __getitem__(self, label):
        (control,) = [w for w in self.widgets if getattr(w, "description", "") == label]
        return control

    def enter(self, label, value):
        self[label].value = " ".join(map(str, value)) if isinstance(value, list) else value

    def tap_roll(self, number):
        (tiles,) = [w for w in self.widgets if isinstance(w, widgets.ToggleButtons)]
        tiles.index = number - 1

    def press(self, *labels):
        for label in labels:
            self[label].click()

    def markup(self, part):
        return " ".join(w.value for w in self.widgets if part in w._dom_classes)

    def reads(self, part="answer"):
        spaced = re.sub(r"</(td|th|p|li|figcaption)>", " ", self.markup(part))
        return " ".join(html.unescape(re.sub(r"<[^>]*>", "", spaced)).split())

    def outlined(self):
        return [w.children[0].description for w in self.widgets if "bad" in w._dom_classes]


# Building times


def test_the_waits_follow_the_grid_and_the_harbors():
    player = Player(panels.building_times("grain 5; ore 8"))
    player.press("Pin to compare")
    player.enter("ore on 6", "2")
    player.enter("2:1 ore", True)
    before = building.expected("grain 5; ore 8")["city"]
    after = building.expected("grain 5; ore 6 6 8", harbors="ore")["city"]
    assert f"city {before:.2f} {after:.2f} {before - after:.2f}" in player.reads()
    assert player[LINE].value == "grain 5; ore 6 6 8; harbors ore"
    assert "brick never, lumber never, wool never, grain 9.0, ore 2.4" in player.reads()
    assert 'catan run 07 -p production="grain 5; ore 6 6 8; harbors ore"' in player.reads()

    player.press("Simulate again")
    runs = building.simulate("grain 5; ore 6 6 8", harbors="ore", seed=1)
    assert (
        f"City: simulated mean {building.summary(runs)['mean rolls']['city']:.2f}" in player.reads()
    )


def test_a_mean_is_not_given_for_tries_that_were_cut_short():
    said = Player(panels.building_times("Sheep 2")).reads()
    assert "city 720.00" in said
    assert "City: 1,000 of the tries took over 120 rolls" in said


@given(
    st.dictionaries(st.sampled_from(RESOURCES), st.lists(st.sampled_from(NUMBERS), max_size=4)),
    st.sets(st.sampled_from(HARBORS)),
)
def test_any_position_reads_back_from_its_line(production, owned):
    position = Position(income.text(production), tuple(h for h in HARBORS if h in owned))
    assert read_position(str(position)) == position


@pytest.mark.parametrize(
    "line",
    [
        "Pinned: ore 8; harbors 3:1, ore",
        "ore 8; Harbours: 3:1 and stone",
        "ore 8 harbors ore 3:1",
        "3:1 port; 8 ore; 2:1 ore",
    ],
)
def test_a_pasted_line_brings_its_harbors(line):
    player = Player(panels.building_times())
    player.enter("2:1 wool", True)
    player.enter(LINE, line)
    ticked = [w.description for w in player.widgets if isinstance(w, widgets.Checkbox) and w.value]
    assert ticked == ["3:1", "2:1 ore"]
    assert (player["ore on 8"].value, player["brick on 6"].value) == ("1", "")
    assert f"road {building.expected('ore 8', harbors='3:1 ore')['road']:.2f}" in player.reads()


def test_the_pin_outlasts_an_empty_table_and_unpinning_can_be_undone():
    player = Player(panels.building_times("ore 8"))
    player.press("Pin to compare")
    player.enter(LINE, "")
    player.press("Pin to compare")
    assert "was not pinned" in player.reads("message")
    assert player.reads() == "With no production, you can never buy anything. Pinned: ore 8"
    player.press("Unpin")
    assert "Pinned" not in player.reads()
    player.press("Undo", "Undo")
    assert "Pinned: ore 8" in player.reads()
    assert player["ore on 8"].value == "1"


def test_undo_takes_back_a_bad_cell_before_any_good_one():
    player = Player(panels.building_times("ore 8"))
    player.enter("ore on 6", "2")
    player.enter("ore on 8", "101")
    player.press("Undo")
    assert (player["ore on 6"].value, player["ore on 8"].value, player.outlined()) == ("2", "1", [])


# Every panel


@pytest.mark.parametrize(
    ("panel", "label"),
    [
        (panels.building_times, "wool on 4"),
        (panels.building_times, LINE),
        (panels.development_cards, "Target"),
        (panels.development_cards, "Resources that a spare point is worth"),
        (panels.dice_tracker, ROLLS),
    ],
)
def test_a_bad_entry_is_outlined_and_stays_text(panel, label):
    player = Player(panel())
    good, answer = player[label].value, player.reads()
    player.enter(label, "<img/src=x>")
    assert player.outlined() == [label]
    assert player.reads("outdated") == answer
    assert "<" in player.reads("fault")
    assert "<img" not in player.markup("fault")
    player.enter(label, good)
    assert (player.outlined(), player.reads("message"), player.reads("outdated")) == ([], "", "")


def played_page():
    page = Page()
    for name, entries, buttons in [
        ("building", {"ore on 6": "2", "3:1": True}, ["Pin to compare", "Simulate again"]),
        ("cards", {"Target": "largest army & 1 VP", CARD: "knight"}, ["I draw it"]),
        ("dice", {ROLLS: RANKED[:40], "Players at the table": "3"}, []),
        ("robber", {"I would move it to": "2", "My buildings where it is": 4}, []),
        ("harbor", {"Pips that the inland spot has over the harbor": 5}, []),
    ]:
        player = Player(page.panels[name].view)
        for label, value in entries.items():
            player.enter(label, value)
        player.press(*buttons)
    return page


def test_a_saved_page_comes_back_whole():
    played, fresh = played_page(), Page()
    new = Player(fresh.view).reads()
    assert fresh.saved() == ""
    fresh.play(played.saved(), [])
    assert Player(fresh.view).reads() == Player(played.view).reads() != new
    assert Player(fresh.view)["ore on 6"].value == "2"
    fresh.play("", [])
    assert Player(fresh.view).reads() == new


def test_every_step_of_undo_outlasts_a_reload():
    page = Page()
    acts = [
        ("link", "dice.rolls=7+4+8"),
        ("dice.New-game", ""),
        ("dice.6", ""),
        ("dice.rolls", "5 5"),
    ]
    page.play("", acts)
    reloaded = Page()
    reloaded.play(page.saved(), [])
    player = Player(reloaded.panels["dice"].view)
    for rolls in ("6", "", "7 4 8", "7 4"):
        player.press("Undo")
        assert player[ROLLS].value == rolls


def test_a_link_changes_only_the_panels_that_it_names():
    page = Page()
    page.play("cards.draws=mine:knight&dice.rolls=7+4&dice.players=3", [("link", "dice.rolls=6")])
    assert "You hold 1 knight" in Player(page.panels["cards"].view).reads("hands")
    player = Player(page.panels["dice"].view)
    assert (player[ROLLS].value, player["Players at the table"].value) == ("6", "2")
    player.press("Undo")
    assert (player[ROLLS].value, player["Players at the table"].value) == ("7 4", "3")


def test_a_mangled_link_gives_messages_and_no_answer_to_something_else():
    page = Page()
    link = "dice.rolls=7+x+8&robber.old=7&harbor.spare=99&cards.draws=mine:ace&no.such=1&%"
    page.play("", [("link", link)])
    said = {name: Player(panel.view).reads("message") for name, panel in page.panels.items()}
    assert "Roll 2 must be" in Player(page.panels["dice"].view).reads("fault")
    assert "“The robber is on” was left out" in said["robber"]
    assert "was left out" in said["harbor"]
    assert "ace" in said["cards"]
    assert Player(page.panels["dice"].view).reads() == ""
    assert "dice.rolls=7+x+8" in page.saved()


def test_a_chart_is_drawn_to_scale():
    heights = pd.Series([0.05, 0.15, 0.1], [3, 4, 5])
    drawn = chart("title", across="x", bars=Bars("a", heights, "red"), lines=[Line("b", heights)])
    (plot,) = markup.fromstring(drawn).find_class("plot")

    def percent(shape, name):
        return float(shape.get(name).removesuffix("%"))

    ticks = {text.text: text for text in plot.iter("text")}
    points = plot.find(".//polyline").get("points").split()
    for bar, point, (total, height) in zip(plot.iter("rect"), points, heights.items(), strict=True):
        place = [percent(ticks[str(total)], "x"), percent(ticks[f"{height:.0%}"], "y")]
        middle = percent(bar, "x") + percent(bar, "width") / 2
        assert [middle, percent(bar, "y")] == pytest.approx(place, abs=0.02)
        assert [float(part) for part in point.split(",")] == pytest.approx(place)
    tall = [percent(bar, "height") for bar in plot.iter("rect")]
    assert [height / tall[0] for height in tall] == pytest.approx([1, 3, 2], abs=0.01)


# Development cards

ARMY = {"knight": 3}
MIXED = {"knight": 2, "monopoly": 1}
TARGETS = [
    *[(said, 3) for said in ("3", "3 points", "3 VP", "3vps", " Three victory points. ", "VP: 3")],
    *[(said, 1) for said in ("a point", "1 pt")],
    *[(said, {"victory_point": 3}) for said in ("3 VP cards", "3 victory point cards")],
    *[(said, ARMY) for said in ("largest army", "the Largest Army", "LA", "3x knight", "knight 3")],
    *[(said, MIXED) for said in ("2 knights and 1 monopoly", "two soldiers + a mono")],
    *[
        (said, MIXED)
        for said in ("knight: 2, monopoly: 1", "monopoly, 2 knights", "knight x2 & mono")
    ],
    ("3 knights, 1 victory point", ARMY | {"victory_point": 1}),
    ("largest army and 2 VP", ARMY | {"victory_point": 2}),
    ("largest army with 4 knights", {"knight": 4}),
    ("a road building card and YoP", {"road_building": 1, "year_of_plenty": 1}),
    ("2 year of plenty", {"year_of_plenty": 2}),
]


@pytest.mark.parametrize(("said", "meant"), TARGETS)
def test_a_target_is_read_as_players_say_it(said, meant):
    assert read_target(said) == meant


@pytest.mark.parametrize(
    "said",
    ["", "longest road", "knight or monopoly", "-1", "2.5 points", "3 cards", "and", "x" * 999],
)
def test_an_unclear_target_is_refused(said):
    with pytest.raises(ValueError, match="target"):
        read_target(said)


def test_the_target_is_said_back_beside_its_cost():
    player = Player(panels.development_cards())
    player.enter("Target", "3 VP")
    assert "Target: 3 points from victory point cards and Largest Army" in player.reads()
    cards = dev_cards.draws_for_points(3).mean()
    assert f"full price {cards:.2f} {3 * cards:.2f}" in player.reads()
    player.enter("Target", "3 VP cards")
    assert "Target: hold 3 victory point cards." in player.reads()
    assert "full price 13.00 39.00" in player.reads()  # 3 × 26 / 6


def test_draws_change_the_cost_and_a_new_game_can_be_undone():
    player = Player(panels.development_cards())
    player.enter("The next card", "knight")
    player.press("I draw it", "I draw it", "A rival draws it")
    cost = dev_cards.net_cost(3, road_cards=2, hand="knight 2", gone="knight")
    assert f"give back {cost / 3:.2f} {cost:.2f}" in player.reads()
    played = player.reads()
    player.press("New game", "New game")
    assert "The deck has 25 cards" in player.reads("hands")
    player.press("Undo")
    assert player.reads() == played

    player.enter("Target", "1")
    player.press("I draw it")
    assert "You drew a knight. You hold 3 knights." in player.reads("hands")
    assert "The target is overshot" in player.reads()
    player.enter("Target", "3 knights")
    assert "The target is met" in player.reads()


def test_unseen_cards_may_put_the_target_out_of_reach():
    player = Player(panels.development_cards())
    player.enter("Target", "7 points")
    player.press("A rival draws unseen")
    assert "out of reach with chance 20.0%" in player.reads()
    player.enter("The next card", "victory_point")
    player.press("A rival reveals it", "A rival reveals it")
    assert "The target is out of reach" in player.reads()
    assert player.reads("message") == "No rival has an unseen card to reveal."
    player.press("Undo")
    assert "Rivals hold 1 unseen" in player.reads("hands")


@pytest.mark.parametrize(
    ("mine_first", "theirs", "mine_later", "best_rival", "said"),
    [
        (3, 3, 0, "", "The target is met"),  # a tie stays with the first
        (0, 3, 3, "", "2.2 more"),  # the first of 8 knights among 19 cards: 20 / 9
        (3, 11, 0, "", "The target is out of reach"),
        (0, 6, 3, "2", "The target is met"),
        (3, 11, 0, "2", "The target is out of reach"),  # one of three rivals must have four
    ],
)
def test_largest_army_takes_more_knights_than_any_rival_has(
    mine_first, theirs, mine_later, best_rival, said
):
    player = Player(panels.development_cards())
    player.enter("Target", "largest army")
    player.enter(CARD, "knight")
    player.enter("Most knights that one rival has", best_rival)
    player.press(*["I draw it"] * mine_first, *["A rival draws it"] * theirs)
    player.press(*["I draw it"] * mine_later)
    assert said in player.reads()


def test_random_draws_deal_out_the_whole_deck_and_no_more():
    player = Player(panels.development_cards(seed=0))
    player.enter(CARD, "random")
    player.press(*["I draw it"] * 26)
    assert "knight 14 0 0 victory point 5 0 0 Road Building 2 0 0" in player.reads()
    assert player.reads("message") == "The deck is empty."


# The dice tracker


def test_the_forecast_is_the_models():
    player = Player(panels.dice_tracker(seed=0))
    player.enter(ROLLS, "7, 8 6")
    player.enter("Players at the table", "3")
    player.press("7", "2")
    model, totals = dice.Balanced(players=3), [7, 8, 6, 7, 2]
    for total, chance in model.forecast(totals).items():
        assert f" {total} {chance:.1%} " in player.reads()
    assert "Roll 6 is player 3's" in player.reads()
    assert "reshuffle: 19. Cannot come next: 2." in player.reads()
    player.press("Roll for us")
    assert re.fullmatch(r"7 8 6 7 2 ([3-9]|1\d)", player[ROLLS].value)


@pytest.mark.parametrize(
    ("typed", "left"), [("7 4 8", "7 4"), ("7 4 8 1", "7 4 8"), ("7 x 8, 6", "7 x 8")]
)
def test_undo_takes_off_the_last_entry_and_no_other(typed, left):
    player = Player(panels.dice_tracker())
    player.enter(ROLLS, typed)
    player.press("Undo")
    assert player[ROLLS].value == left


def test_a_game_comes_back_however_it_was_erased():
    player = Player(panels.dice_tracker())
    player.press("Undo")
    assert player.reads("message") == "There is nothing to undo."
    player.enter(ROLLS, "7 4 8")
    player.press("New game", "6", "Undo", "Undo")
    assert player[ROLLS].value == "7 4 8"
    player.enter(ROLLS, "5")
    player.press("9", "Undo", "Undo")
    assert player[ROLLS].value == "7 4 8"


def test_a_roll_is_corrected_or_removed_and_undo_takes_that_back():
    player = Player(panels.dice_tracker())
    player.enter(ROLLS, "7 x 8 8")
    player.tap_roll(2)
    player.press("4", "5")
    assert player[ROLLS].value == "7 4 8 8 5"
    player.tap_roll(3)
    player.press("Remove it")
    player.tap_roll(1)
    player.press("Leave it", "6")
    assert player[ROLLS].value == "7 4 8 5 6"
    player.press(*["Undo"] * 4)
    assert player[ROLLS].value == "7 x 8 8"


def verdict_on(rolls, players="2"):
    player = Player(panels.dice_tracker())
    player.enter("Players at the table", players)
    player.enter(ROLLS, list(rolls))
    return player.reads()


def test_the_verdict_comes_first_with_the_audits_evidence():
    bits = dice.audit(RANKED, players=2).bits.max()
    assert verdict_on(RANKED).startswith(
        f"Probably balanced dice ({bits:+.1f} bits for Colonist's balanced dice with 2 players"
    )
    assert "perhaps" not in verdict_on(RANKED)


def test_a_missed_roll_is_found():
    said = verdict_on(RANKED[:7] + RANKED[8:])
    assert said.startswith("Probably balanced dice, but check the entries")
    first, last = re.search(
        r"perhaps a roll was left out between rolls (\d+) and (\d+)", said
    ).groups()
    assert int(first) <= 8 <= int(last) < 16


def test_slips_do_not_make_balanced_dice_fair():
    assert "the game's first rolls are missing" in verdict_on(RANKED[5:])
    assert verdict_on([7, 8, 6, 7, 2, 2]).startswith("Too early to tell")
    said = verdict_on([*RANKED, 2, 2, 2, 2])
    assert said.startswith("Probably balanced dice, but check the entries")
    assert "several rolls are wrong" in said


def test_the_evidence_for_another_kind_of_dice_is_named_so():
    deck = dice.Balanced(penalty=0, sevens="off", reshuffle_below=1).roll(games=1, rolls=108)[0]
    assert "bits for a deck of 36 dealt to its end" in verdict_on(deck)


def test_a_game_of_four_entered_as_two_is_told_so():
    games = dice.Balanced(players=4).roll(games=20, seed=0)
    ruled_out = [game for game in games if track(game, players=2).impossible]
    said = [verdict_on(game) for game in ruled_out]
    assert len(said) >= 5
    assert all(words.startswith("Probably balanced dice, but check") for words in said)
    assert sum("4 are playing" in words for words in said) >= 0.8 * len(said)
    assert "perhaps" not in verdict_on(ruled_out[0], players="4")


def test_fair_dice_are_called_fair():
    said = [verdict_on(game) for game in dice.Fair().roll(games=20, seed=0)]
    assert sum(words.startswith("Probably fair") for words in said) >= 18


# The robber and the harbor


def test_a_knights_worth_and_a_harbors():
    player = Player(panels.robber_and_harbor())
    player.enter("Rivals' buildings where it would go", 6)
    value = robber.knight_value(onto=robber.Hex(6, rivals=6), off=robber.Hex(8, rivals=2, mine=1))
    assert f"worth {value:.2f} resources" in player.reads()
    player.enter("My buildings where it would go", 1)
    assert "room for three cities" in player.reads("message")
    assert f"worth {value:.2f} resources" in player.reads("outdated")
    assert "2:1 harbor wins" in player.reads()
    player.enter("Pips that the inland spot has over the harbor", 3)
    assert (
        "2:1 harbor loses, 5.00 useful pips against 5.50, and breaks even at 12" in player.reads()
    )
