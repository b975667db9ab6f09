"""A player's edits in a real browser, against the real server."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks import served
from catan_lib import building, dev_cards, dice, robber

expect.set_options(timeout=30_000)
SCRIPT = "<img src=x onerror='throw 1'>"


@pytest.fixture(scope="module")
def server():
    with served.panels() as address:
        yield address


@pytest.fixture
def panel(server, page):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto(server, timeout=120_000)
    page.locator(".robber-and-harbor img").wait_for(timeout=120_000)
    return lambda name: page.locator(f".catan.{name}")


def press(panel, *labels):
    for label in labels:
        panel.get_by_role("button", name=label, exact=True).click()


def test_building_times(panel, page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 768
    assert "import" not in page.inner_text("body")
    panel = panel("building-times")
    city = panel.locator("tr", has_text="city")
    before = building.expected("brick 6; lumber 3 9; wool 10; grain 5; ore 8")["city"]
    expect(city).to_contain_text(f"{before:.2f}")

    press(panel, "Pin this table")
    panel.get_by_label("ore on 6", exact=True).fill("2")
    panel.get_by_label("2:1 ore").focus()
    page.keyboard.press("Space")
    production = "brick 6; lumber 3 9; wool 10; grain 5; ore 6 6 8"
    after = building.expected(production, harbors="ore")["city"]
    expect(city).to_contain_text(re.compile(f"{after:.2f}.*{before:.2f}{before - after:.2f}"))
    expect(panel.get_by_label("As text")).to_have_value(production)
    expect(panel.locator(".ore")).to_have_text(re.compile("2.4"))
    expect(panel.locator("code")).to_have_text(
        f'catan run 07 -p production="{production}" -p harbors="ore"'
    )

    press(panel, "Simulate again")
    again = building.summary(building.simulate(production, harbors="ore", seed=1))["mean rolls"][
        "city"
    ]
    expect(city).to_contain_text(f"{again:.2f}")

    panel.get_by_label("wool on 4", exact=True).fill(SCRIPT)
    expect(panel.get_by_role("alert")).to_contain_text(re.compile("wool on 4 must be .*<img"))
    expect(city).to_contain_text(f"{after:.2f}")

    panel.get_by_label("As text").fill("Sheep 2")
    expect(city).to_contain_text("720.00")
    expect(panel.get_by_label("ore on 6", exact=True)).to_have_value("")
    panel.get_by_label("As text").fill("")
    expect(panel).to_contain_text("never buy anything")


def test_development_cards(panel):
    panel = panel("development-cards")
    discounted = panel.locator("tr", has_text="discounted")
    expect(discounted).to_contain_text(f"{dev_cards.net_cost(3, road_cards=2):.2f}")

    panel.get_by_label("Card", exact=True).select_option(label="knight")
    press(panel, "Draw for me", "Draw for me", "Draw for an opponent")
    cost = dev_cards.net_cost(3, road_cards=2, hand="knight 2", gone="knight")
    expect(discounted).to_contain_text(f"{cost / 3:.2f}{cost:.2f}")

    panel.get_by_label("Target").fill("1")
    press(panel, "Draw for me")
    expect(panel).to_contain_text("The target is overshot")
    panel.get_by_label("Target").fill("3 knights")
    expect(panel).to_contain_text("The target is met")

    press(panel, "Reset", "Opponent draws face down")
    panel.get_by_label("Target").fill("7 points")
    expect(panel).to_contain_text("out of reach with chance 20.0%")
    panel.get_by_label("Card", exact=True).select_option(label="victory point")
    press(panel, "Turn one up")
    expect(panel).to_contain_text("The target is out of reach")
    press(panel, "Turn one up")
    expect(panel.get_by_role("alert")).to_have_text("No card is face down.")
    press(panel, "Undo")
    expect(panel).to_contain_text("Face down with opponents: 1")


def test_dice_tracker(panel):
    panel = panel("dice-tracker")
    panel.get_by_label("Rolls so far").fill("7, 8 6")
    expect(panel).to_contain_text("Roll 4 is")
    panel.get_by_label("Players").select_option(label="3")
    press(panel, "7", "2")
    model, totals = dice.Balanced(players=3), [7, 8, 6, 7, 2]
    forecast = "".join(f"{chance:.1%}" for chance in model.forecast(totals))
    expect(panel.locator("tr", has_text="balanced")).to_contain_text(forecast)
    expect(panel).to_contain_text("reshuffle: 19. Cannot come: 2.")
    expect(panel).to_contain_text(f"{dice.bits(model, totals).sum():+.1f} bits")

    press(panel, "2")
    expect(panel).to_contain_text("cannot give the 2 at roll 6: the deck has no such card left")
    press(panel, "Undo", "Roll for us")
    expect(panel.get_by_label("Rolls so far")).to_have_value(re.compile(r"^7 8 6 7 2 ([3-9]|1\d)$"))
    panel.get_by_label("Rolls so far").fill("7 13")
    expect(panel.get_by_role("alert")).to_contain_text("roll 2 must be")
    expect(panel).to_contain_text("Roll 7 is")


def test_robber_and_harbor(panel):
    panel = panel("robber-and-harbor")

    def nudge(label, times):
        for _ in range(times):
            panel.locator(".widget-slider", has_text=label).get_by_role("slider").press(
                "ArrowRight"
            )

    nudge("Onto: rivals", 3)
    value = robber.knight_value(onto=robber.Hex(6, rivals=6), off=robber.Hex(8, rivals=2, mine=1))
    expect(panel).to_contain_text(f"worth {value:.2f} cards")
    nudge("Onto: my", 1)
    expect(panel.get_by_role("alert")).to_contain_text("room for three cities")
    expect(panel).to_contain_text(f"worth {value:.2f} cards")
    expect(panel).to_contain_text("2:1 harbor wins")
    nudge("Extra pips", 1)
    expect(panel).to_contain_text(
        "2:1 harbor loses, 5.00 useful pips against 5.50, and breaks even at 12"
    )
