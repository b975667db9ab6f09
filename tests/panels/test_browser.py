"""A player's evening in a real browser, against the real server.

Every page that is opened starts a kernel, which takes seconds, so each test does much on few pages.
"""

import http.client
import re
import time
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks import served
from catan_lib import building, robber

expect.set_options(timeout=served.PATIENCE_MS)
LINE = "The same as text"
ROLLS = "Rolls so far"
RED = "rgb(198, 47, 36)"
GAME = "7 4 8 5 10 9 7 8 11 6 5 9"


@pytest.fixture(scope="module")
def server():
    with served.panels() as server:
        yield server


def visit(page, address):
    page.set_default_timeout(served.PATIENCE_MS)
    page.goto(address)
    served.wait_for_panels(page)


def reload(page):
    page.reload()
    served.wait_for_panels(page)


def press(panel, *labels):
    for label in labels:
        panel.get_by_role("button", name=label, exact=True).click()


def type_over(box, text):
    box.select_text()
    box.press_sequentially(text, delay=30)


def eventually(holds):
    deadline = time.monotonic() + served.PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_entries_count_when_finished_and_not_key_by_key(server, page):
    visit(page, server.address)
    assert "import" not in page.inner_text("body")
    panel = page.locator(".building-times")
    answer = panel.locator(".answer")
    before = answer.inner_text()

    # On the way to "ore 7" come "ore", which is no production, and on the way to 101 comes 10.
    for label, bad, good in [(LINE, "ore 7", None), ("wool on 4", "101", "0")]:
        box = panel.get_by_label(label)
        good = good or box.input_value()
        type_over(box, bad)
        expect(answer).to_have_css("opacity", "0.4")
        box.press("Enter")
        expect(panel.get_by_role("alert")).to_contain_text(bad.split()[-1])
        expect(box).to_have_css("outline-color", RED)
        expect(panel.get_by_label("brick on 6")).to_have_value("1")
        assert answer.inner_text() == before
        type_over(box, good)
        box.press("Tab")
        expect(answer).to_have_css("opacity", "1")

    type_over(panel.get_by_label("ore on 6"), "2")
    panel.get_by_label("2:1 ore").check()
    production = "brick 6; lumber 3 9; wool 10; grain 5; ore 6 6 8"
    expect(panel.get_by_label(LINE)).to_have_value(f"{production}; harbors ore")
    expect(answer).to_contain_text(
        f"road{building.expected(production, harbors='ore')['road']:.2f}"
    )

    tracker = page.locator(".dice-tracker")
    type_over(tracker.get_by_label(ROLLS), "7 4 8 1")
    press(tracker, "Undo")
    expect(tracker.get_by_label(ROLLS)).to_have_value("7 4 8")
    expect(tracker.get_by_label("Latest rolls")).to_have_text("#1 7#2 4#3 8")

    knight = page.locator(".robber")
    knight.get_by_label("I would move it to").press("2")
    knight.get_by_role("slider", name="Rivals' buildings where it would go").press("ArrowRight")
    type_over(knight.locator(".widget-readout").first, "5\n")
    value = robber.knight_value(onto=robber.Hex(2, rivals=4), off=robber.Hex(8, rivals=5, mine=1))
    expect(knight).to_contain_text(f"worth {value:.2f} resources")


def test_everything_is_in_view_in_a_narrow_window(server, page):
    page.set_viewport_size({"width": 360, "height": 740})
    state = f"building.mine=ore+2;harbors+3:1&building.pinned=wool+12&dice.rolls={GAME}+2+2"
    visit(page, f"{server.address}#{state}")
    faults = page.evaluate(
        """() => [...document.querySelectorAll(".catan *:not(.noUi-origin)")].filter((element) => {
            const box = element.getBoundingClientRect();
            const outside = box.left < 0 || box.right > innerWidth;
            const tiny = element.matches("text, td, th, input[type=text]") && box.height < 12;
            const cramped = element.matches(".sheet input") && (
              element.clientWidth < 20 || element.scrollWidth > element.clientWidth);
            return element.checkVisibility() && (outside || tiny || cramped);
        }).map((element) => element.outerHTML.slice(0, 80))"""
    )
    assert faults == []
    expect(page.locator(".plot")).to_have_count(7)

    page.get_by_role("link", name="Dice tracker").click()
    tracker = page.locator(".dice-tracker")
    for part in (".keypad", ".headline", "[aria-label='Latest rolls']"):
        expect(tracker.locator(part)).to_be_in_viewport(ratio=1)
    expect(page).to_have_url(re.compile("dice.rolls="))


def test_a_reload_a_new_tab_and_a_link_keep_the_game_and_leave_no_kernel(server, page, browser):
    visit(page, server.address)
    cards, rolls = page.locator(".development-cards"), page.get_by_label(ROLLS)
    press(cards, "I draw it", "A rival draws unseen")
    expect(cards).to_contain_text("The deck has 23 cards")
    drawn = cards.locator(".answer").inner_text()
    type_over(rolls, GAME)  # and no Enter

    reload(page)
    expect(page.locator(".dice-tracker")).to_contain_text("Roll 13 is")
    expect(rolls).to_be_in_viewport()
    assert cards.locator(".answer").inner_text() == drawn
    eventually(lambda: len(server.kernels()) == 1)

    link = page.url
    page.goto("about:blank")
    eventually(lambda: not server.kernels())
    visit(page, server.address)
    expect(rolls).to_have_value(GAME)

    with browser.new_context() as another_browser:
        elsewhere = another_browser.new_page()
        visit(elsewhere, link)
        expect(elsewhere.get_by_label(ROLLS)).to_have_value(GAME)
        elsewhere.goto(f"{server.address}#dice.rolls=6+6")  # pasted over an open page
        expect(elsewhere.get_by_label(ROLLS)).to_have_value("6 6")
        elsewhere.close()  # with no word to the server, as in a crash
        eventually(lambda: len(server.kernels()) == 1)


def test_a_lost_connection_is_announced_and_regained(server, page):
    visit(page, f"{server.address}#dice.rolls=7+4")
    banner, tracker = page.locator("#catan-disconnected"), page.locator(".dice-tracker")
    expect(banner).to_be_hidden()
    press(tracker, "8")
    expect(tracker).to_contain_text("Roll 4 is")

    kernels = server.kernels()
    server.stop()
    assert not [kernel for kernel in kernels if kernel.is_running()]
    expect(banner).to_contain_text("Run “catan panels” again")
    expect(page.locator("#rendered_cells")).to_have_js_property("inert", True)
    with page.expect_event("load"):
        server.start()
    served.wait_for_panels(page)
    press(tracker, "5")
    expect(tracker.get_by_label(ROLLS)).to_have_value("7 4 8 5")

    (kernel,) = server.kernels()
    kernel.kill()
    expect(banner).to_contain_text("its calculations stopped")
    with page.expect_event("load"):
        press(banner, "Reconnect")
    served.wait_for_panels(page)
    expect(tracker.get_by_label(ROLLS)).to_have_value("7 4 8 5")
    expect(banner).to_be_hidden()


def get(server, path, **headers):
    """The status and text of the server's answer, with no redirection followed."""
    connection = http.client.HTTPConnection(urlsplit(server.address).netloc)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    answer = response.status, response.read().decode()
    connection.close()
    return answer


def test_the_server_wants_its_token_and_its_own_name(server):
    token = urlsplit(server.address).query
    kernel = "/api/kernels/0-0-0-0-0"
    assert get(server, f"{kernel}?{token}")[0] == 404  # let in, to find no such kernel
    assert "“catan panels” printed" in get(server, "/login")[1]
    for path in ("/", kernel, f"{kernel}/channels"):
        assert get(server, path)[0] in (302, 403)
        assert get(server, f"{path}?token=wrong")[0] in (302, 403)
        assert get(server, f"{path}?{token}", Host="elsewhere.invalid")[0] == 403


def test_a_closing_pages_request_to_end_its_kernel_is_granted(server, browser):
    with browser.new_context() as context:
        text = context.request.get(server.address, timeout=served.PATIENCE_MS).text()
        kernel_id = re.search(r'"kernelId": "([^"]+)"', text)[1]
        cookies = {cookie["name"]: cookie["value"] for cookie in context.cookies()}
        request = urljoin(server.address, f"/voila/api/shutdown/{kernel_id}")
        assert context.request.post(request, form={"_xsrf": cookies["_xsrf"]}).status == 204


def test_an_idle_kernel_ends():
    with served.panels("--idle-minutes=0.05") as server:
        _, text = get(server, f"/?{urlsplit(server.address).query}")
        assert '"kernelId"' in text
        eventually(lambda: not server.kernels())
