"""A player's evening in a real browser, against the real server.

Every page that is opened starts a kernel, which takes seconds. So the tests share one tab, which is
wiped between them.
"""

import http.client
import json
import re
import shlex
import stat
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from benchmarks import served
from catan_lib import building, income, robber
from catan_lib.dice.tracking import track

expect.set_options(timeout=served.PATIENCE_MS)
LINE = "The same as text"
ROLLS = "Rolls so far"
CARD = "The next card"
RED = "rgb(198, 47, 36)"
GAME = "7 4 8 5 10 9 7 8 11 6 5 9"
SAMPLE = "brick 6; lumber 3 9; wool 10; grain 5; ore 8"
PHONE = {"width": 360, "height": 740}
# What version 0.1 kept, both in the browser's storage and after the # of a link. Never edit it.
RELEASED = (
    "building.mine=wool+4;+grain+8;+ore+6+6+9;+harbors+3:1,+ore"
    "&building.pinned=grain+8;+ore+6+6+9;+harbors+3:1,+ore&building.seed=1"
    "&building.undo-mine=ore+6+6+9;+grain+8;+harbors+3:1,+ore"
    "&cards.target=2+knights+and+1+monopoly&cards.draws=mine:knight+hidden"
    "&dice.rolls=7+4&dice.players=3&dice.undo-rolls=6+6+9&robber.new=2&harbor.extra=5"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It starts among Voilà settings that must not count, with a browser that notes its argument."""
    folder = tmp_path_factory.mktemp("panels")
    (folder / "settings").mkdir()
    for place in (folder, folder / "settings"):
        (place / "voila.json").write_text(json.dumps({"Voila": {"token": "", "ip": "localhost"}}))
    note = "import pathlib, sys; pathlib.Path('opened.txt').write_text(sys.argv[1])"
    server = served.Server(folder, "--browser")
    server.environment["JUPYTER_CONFIG_DIR"] = str(folder / "settings")
    server.environment["BROWSER"] = shlex.join([sys.executable, "-c", note, "%s"])
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def shared_tab(server, browser):
    with browser.new_context(permissions=["clipboard-read"]) as context:
        context.set_default_timeout(served.PATIENCE_MS)
        faults = []
        context.on("weberror", lambda error: faults.append(str(error.error)))
        yield visit(context.new_page(), server.address), faults


@pytest.fixture
def tab(shared_tab):
    """A page as a new player finds it. A script's error fails the test."""
    tab, faults = shared_tab
    tab.set_viewport_size({"width": 1000, "height": 800})
    tab.evaluate("document.activeElement.blur(), localStorage.clear()")
    tab.evaluate("dispatchEvent(new Event('storage'))")
    expect(tab).to_have_url(re.compile("/#?$"))
    faults.clear()
    yield tab
    assert faults == []


def visit(page, address):
    page.set_default_timeout(served.PATIENCE_MS)
    page.goto(address)
    served.wait_for_panels(page)
    return page


def follow(tab, entries):
    """Paste a link over the open page."""
    tab.goto(urljoin(tab.url, f"#{entries}"))


def reload(page):
    page.reload()
    served.wait_for_panels(page)


def press(panel, *labels):
    for label in labels:
        panel.get_by_role("button", name=label, exact=True).click()


def enter(box, text):
    box.fill(text)
    box.press("Enter")


def eventually(holds):
    deadline = time.monotonic() + served.PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@contextmanager
def frozen(processes):
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


# Nothing lost


def test_moving_about_the_page_changes_no_game(tab):
    tracker, cards = tab.locator(".dice-tracker"), tab.locator(".development-cards")
    press(tracker, "7", "4")
    expect(tab).to_have_url(re.compile(r"rolls=7\+4"))
    tab.get_by_role("link", name="Development cards").click()
    press(cards, "A rival draws unseen")
    press(tracker, "8", "5")
    expect(tracker).to_contain_text("Roll 5 is")
    tab.go_back()
    press(tracker, "9")
    expect(tab.get_by_label(ROLLS)).to_have_value("7 4 8 5 9")
    expect(cards).to_contain_text("Rivals hold 1 unseen")
    expect(tab).to_have_url(re.compile(r"rolls=7\+4\+8\+5\+9"))


def test_an_older_tab_follows_a_newer_one_and_overwrites_nothing(server, tab):
    press(tab.locator(".dice-tracker"), "7")
    with visit(tab.context.new_page(), server.address) as newer:
        press(newer.locator(".dice-tracker"), "4", "8")
        expect(tab.get_by_label(ROLLS)).to_have_value("7 4 8")
        enter(tab.get_by_label("Target"), "2 points")
        press(tab.locator(".dice-tracker"), "5")
        expect(newer.get_by_label(ROLLS)).to_have_value("7 4 8 5")
        expect(newer.get_by_label("Target")).to_have_value("2 points")
    eventually(lambda: len(server.kernels()) == 1)  # though it closed without a word


def test_pasting_a_longer_game_can_be_undone(tab):
    tracker = tab.locator(".dice-tracker")
    press(tracker, "6", "6")
    expect(tracker).to_contain_text("Roll 3 is")
    enter(tab.get_by_label(ROLLS), GAME)
    expect(tracker).to_contain_text("Roll 13 is")
    press(tracker, "Undo")
    expect(tab.get_by_label(ROLLS)).to_have_value("6 6")


@pytest.mark.parametrize("after_leaving", [False, True])
def test_a_link_wins_over_text_left_in_a_box_which_undo_brings_back(server, tab, after_leaving):
    tracker, rolls = tab.locator(".dice-tracker"), tab.get_by_label(ROLLS)
    rolls.fill("5 5 9")  # and no Enter
    link = urljoin(server.address, "/#dice.rolls=8+3")
    if after_leaving:
        tab.goto("about:blank")
        eventually(lambda: not server.kernels())
    visit(tab, link)
    expect(rolls).to_have_value("8 3")
    expect(tracker).to_contain_text("Undo brings yours back")
    press(tracker, "Undo")
    expect(rolls).to_have_value("5 5 9")


def test_a_link_that_arrives_together_with_an_answer_is_opened(tab):
    # The browser changes the address first and says so later. Here the answer comes in between.
    tab.evaluate("history.replaceState(null, '', '#dice.rolls=8+3')")
    press(tab.locator(".development-cards"), "A rival draws unseen")
    expect(tab.locator(".hands")).to_contain_text("Rivals hold 1 unseen")
    expect(tab.get_by_label(ROLLS)).to_have_value("8 3")


def test_taps_made_while_the_connection_hangs_count_once(server, tab):
    tracker, banner = tab.locator(".dice-tracker"), tab.locator("#catan-banner")
    with frozen(server.kernels()):
        press(tracker, "7", "4")
        expect(banner).to_contain_text("Entries waiting: 2")
    expect(tab.get_by_label(ROLLS)).to_have_value("7 4")
    expect(banner).to_be_hidden()

    (kernel,) = server.kernels()
    kernel.suspend()
    try:
        press(tracker, "8", "5", "Undo", "9")
    finally:
        kernel.kill()
    expect(banner).to_contain_text("its calculations stopped")
    with tab.expect_event("load"):
        press(banner, "Reconnect")
    served.wait_for_panels(tab)
    expect(tab.get_by_label(ROLLS)).to_have_value("7 4 8 9")
    expect(banner).to_be_hidden()


def test_a_page_carries_on_when_its_server_is_back(server, tab):
    press(tab.locator(".dice-tracker"), "8")
    kernels = server.kernels()
    server.stop()
    assert not [kernel for kernel in kernels if kernel.is_running()]
    expect(tab.locator("#catan-banner")).to_contain_text("Run “catan panels” again")
    expect(tab.locator("#rendered_cells")).to_have_js_property("inert", True)
    with tab.expect_event("load"):
        server.start()
    served.wait_for_panels(tab)
    press(tab.locator(".dice-tracker"), "5")
    expect(tab.get_by_label(ROLLS)).to_have_value("8 5")


def test_a_bad_cell_stays_marked_with_its_message_beside_it(tab):
    tab.set_viewport_size(PHONE)
    panel, cell = tab.locator(".building-times"), tab.get_by_label("wool on 4")
    answer = panel.locator(".answer")
    before = answer.inner_text()
    enter(cell, "l")
    enter(panel.get_by_label("ore on 6"), "2")
    panel.get_by_label("2:1 ore").check()
    expect(panel.get_by_label(LINE)).to_have_value(re.compile("ore 6 6 8; harbors ore"))
    press(panel, "Pin to compare")
    expect(panel).to_contain_text("was not pinned")

    expect(cell).to_have_value("l")
    expect(cell).to_have_css("outline-color", RED)
    expect(answer).to_have_css("opacity", "0.4")
    assert answer.inner_text() == before
    said = panel.get_by_text("Cards of wool on 4 must be").bounding_box()
    assert 0 < said["y"] - cell.bounding_box()["y"] < 60
    assert said["x"] + said["width"] <= PHONE["width"]

    enter(cell, "1")
    waits = building.expected("brick 6; lumber 3 9; wool 4 10; grain 5; ore 6 6 8", harbors="ore")
    expect(answer).to_contain_text(f"road{waits['road']:.2f}")
    expect(panel.get_by_role("alert")).to_have_count(0)


def test_a_reload_keeps_bad_entries_the_grid_the_next_card_and_unfinished_text(tab):
    panel, cards = tab.locator(".building-times"), tab.locator(".development-cards")
    line = panel.get_by_label(LINE)
    enter(line, "ore 9")
    enter(line, "ore 9; wool 7")
    enter(panel.get_by_label("wool on 4"), "l")
    cards.get_by_label(CARD).select_option(label="Monopoly card")
    tab.get_by_label(ROLLS).fill(GAME)  # and no Enter
    reload(tab)

    expect(tab.locator(".dice-tracker")).to_contain_text("Roll 13 is")
    expect(tab.get_by_label(ROLLS)).to_be_in_viewport()
    press(cards, "I draw it")
    expect(cards).to_contain_text("You hold 1 Monopoly card")
    for label, text in {"ore on 9": "1", "brick on 6": "", "wool on 4": "l"}.items():
        expect(panel.get_by_label(label)).to_have_value(text)
    enter(panel.get_by_label("wool on 4"), "1")
    expect(panel.get_by_role("alert")).to_have_text([re.compile("No hex has the number 7")])
    expect(line).to_have_value("ore 9; wool 7")
    expect(line).to_have_css("outline-color", RED)
    expect(panel.locator(".answer")).to_have_text("")


@pytest.mark.parametrize("kept_in", ["storage", "a link"])
def test_what_the_last_release_kept_opens_whole(server, tab, kept_in):
    if kept_in == "storage":
        tab.evaluate("kept => localStorage.setItem('catan-panels', kept)", RELEASED)
        visit(tab, server.address)
    else:
        follow(tab, RELEASED)
    panel, tracker = tab.locator(".building-times"), tab.locator(".dice-tracker")
    expect(panel.get_by_label("wool on 4")).to_have_value("1")
    expect(panel.get_by_label("2:1 ore")).to_be_checked()
    expect(panel.get_by_label("Pinned")).to_have_value("grain 8; ore 6 6 9; harbors 3:1, ore")
    runs = building.simulate("wool 4; grain 8; ore 6 6 9", harbors="3:1 ore", seed=1)
    expect(panel).to_contain_text(f"City: simulated mean {runs['city'].mean():.2f}")
    expect(tab.locator(".development-cards")).to_contain_text("hold 2 knights and 1 Monopoly")
    expect(tab.locator(".hands")).to_contain_text("You hold 1 knight. Rivals hold 1 unseen")
    expect(tracker).to_contain_text("Roll 3 is player 3's")
    expect(tab.get_by_label("I would move it to")).to_have_value("2")
    expect(tab.locator(".harbor")).to_contain_text("breaks even at 20")
    press(tracker, "Undo", "Undo", "Undo")
    expect(tab.get_by_label(ROLLS)).to_have_value("6 6 9")
    press(panel, "Undo")
    expect(panel.get_by_label("wool on 4")).to_have_value("")


# Right on the screen


def test_an_entry_counts_on_enter_and_its_answer_is_not_faded(tab):
    assert "import" not in tab.inner_text("body")
    panel = tab.locator(".building-times")
    answer, line = panel.locator(".answer"), panel.get_by_label(LINE)
    line.select_text()
    line.press_sequentially("ore 10")  # on the way come "or" and "ore 1", which are bad
    expect(answer).to_have_css("opacity", "0.4")
    expect(panel.get_by_role("alert")).to_have_count(0)
    line.press("Enter")
    expect(answer).to_contain_text("ore 12.0")
    expect(answer).to_have_css("opacity", "1")
    expect(line).to_be_focused()
    hint = panel.locator(".message").evaluate("it => getComputedStyle(it, '::before').content")
    assert hint == "none"


def test_sliders_count_however_they_are_moved(tab):
    knight = tab.locator(".robber")
    knight.get_by_label("I would move it to").press("2")
    knight.get_by_role("slider", name="Rivals' buildings where it would go").press("ArrowRight")
    enter(knight.locator(".widget-readout").first, "5")
    value = robber.knight_value(onto=robber.Hex(2, rivals=4), off=robber.Hex(8, rivals=5, mine=1))
    expect(knight).to_contain_text(f"worth {value:.2f} resources")


def test_a_line_is_read_with_its_harbors_and_drops_no_resource(tab):
    panel = tab.locator(".building-times")
    enter(panel.get_by_label(LINE), "ore 6 6 9, grain 8 4, wool 11, a 3:1 harbor")
    expect(panel.get_by_label("3:1", exact=True)).to_be_checked()
    expect(panel.get_by_label("ore on 6")).to_have_value("2")
    enter(panel.get_by_label(LINE), "ore grain 8")
    expect(panel.get_by_role("alert")).to_contain_text("Ore has no number")


def test_the_pinned_line_and_the_command_are_copied_by_keyboard(tab):
    panel = tab.locator(".building-times")
    panel.get_by_label("2:1 ore").check()
    press(panel, "Pin to compare")
    expect(panel.get_by_label("Pinned")).to_be_visible()
    tab.get_by_role("button", name="Simulate again").focus()
    copied = []
    for _ in range(2):
        tab.keyboard.press("Tab")
        tab.keyboard.press("ControlOrMeta+c")
        copied.append(tab.evaluate("navigator.clipboard.readText()"))
    line = f"{SAMPLE}; harbors ore"
    assert copied == [line, f'catan run 07 -p production="{line}"']
    assert income.with_harbors(line) == (SAMPLE, ["ore"])  # as essay 7 reads it


def test_tab_passes_the_grid_and_the_arrows_move_in_it(tab):
    tab.get_by_role("link", name="Harbor").focus()
    for key in ("Tab", "ArrowDown", "ArrowRight", "2"):
        tab.keyboard.press(key)
    expect(tab.get_by_label("lumber on 3")).to_have_value("2")
    tab.keyboard.press("Tab")
    expect(tab.get_by_label("3:1", exact=True)).to_be_focused()
    expect(tab.get_by_label(LINE)).to_have_value(re.compile("lumber 3 3 9"))


def test_number_cells_ask_a_phone_for_digits(tab):
    expect(tab.locator(".sheet input[inputmode=numeric]")).to_have_count(50)
    expect(tab.get_by_label("a spare point")).to_have_attribute("inputmode", "decimal")


def test_an_army_that_cannot_be_won_does_not_count(tab):
    cards = tab.locator(".development-cards")
    draws = ["mine:knight"] * 3 + ["mine:victory_point"] + ["theirs:knight"] * 11
    follow(tab, f"cards.draws={'+'.join(draws)}")
    expect(cards).to_contain_text("Largest Army cannot be won")
    expect(cards).to_contain_text("Expect to buy 4.4 more cards")  # 2 of 4 among 10: 2 × 11 / 5


def test_no_card_is_invented_and_a_draw_shows_even_under_a_bad_target(tab):
    cards = tab.locator(".development-cards")
    press(cards, "I draw it")
    expect(cards.get_by_role("alert")).to_contain_text("say which card")
    enter(cards.get_by_label("Target"), "longest road")
    cards.get_by_label(CARD).select_option(label="knight")
    press(cards, "I draw it")
    expect(cards.locator(".hands")).to_contain_text("You hold 1 knight. Rivals hold no card")
    expect(cards.locator(".hands")).to_have_css("opacity", "1")
    expect(cards.get_by_role("alert")).to_contain_text("Cannot read the target")


def test_a_numbered_roll_is_tapped_to_correct_it(tab):
    tracker, tiles = tab.locator(".dice-tracker"), tab.locator(".rolls button")
    follow(tab, "dice.rolls=7+2+2+8")
    expect(tiles.nth(2)).to_have_css("color", RED)
    tiles.nth(2).click()
    expect(tracker).to_contain_text("Tap the right total for roll 3")
    press(tracker, "12", "5")
    expect(tiles).to_have_text(["#1 7", "#2 2", "#3 12", "#4 8", "#5 5"])
    expect(tab.get_by_label(ROLLS)).to_have_value("7 2 12 8 5")
    expect(tracker.locator(".mod-active")).to_have_count(0)
    expect(tracker.get_by_role("button", name="Remove it")).to_be_hidden()
    press(tracker, "New game")
    expect(tiles.first).to_be_hidden()


def test_the_verdict_names_its_dice_and_impossible_rolls_are_not_too_early(tab):
    verdict = tab.locator(".dice-tracker .headline")
    follow(tab, "dice.rolls=8")
    expect(verdict).to_contain_text("bits for Colonist's balanced dice with 2 players")
    # Its first rolls lean toward balanced dice, so the evidence alone convinces of neither kind.
    game = (
        "8 7 4 7 6 11 8 5 10 6 7 7 2 5 5 10 12 9 6 10 8 6 9 4 2 5 11 8 12 12 5 8 7 4 5 7 "
        "5 8 9 10 7 4 7 3 7 9 7 7 7 9 9 4 7 10 3 6 8 10 12 10 10 2 11 8 7 11 7 5 10 6 4 5"
    )
    follow(tab, f"dice.rolls={game}")
    assert len(track(game).impossible) == 8
    expect(verdict).to_contain_text("Not Colonist's balanced dice, as entered: 8 rolls are")


def test_everything_is_in_view_in_a_narrow_window(tab):
    tab.set_viewport_size(PHONE)
    follow(tab, f"building.mine=ore+2;harbors+3:1&building.pinned=wool+12&dice.rolls={GAME}+2+2")
    expect(tab.locator(".dice-tracker")).to_contain_text("Roll 15 is")
    faults = tab.evaluate(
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
    expect(tab.locator(".plot")).to_have_count(7)

    tab.get_by_role("link", name="Dice tracker").click()
    for part in (".keypad", ".headline b", ".rolls"):
        expect(tab.locator(f".dice-tracker {part}")).to_be_in_viewport(ratio=1)


# The server


def get(server, path, **headers):
    """The status and text of the server's answer, with no redirection followed."""
    place = urlsplit(server.address).netloc
    connection = http.client.HTTPConnection(place, timeout=served.PATIENCE_MS / 1000)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    answer = response.status, response.read().decode()
    connection.close()
    return answer


def test_the_server_wants_its_token_and_its_own_name_whatever_voila_json_says(server, page):
    assert urlsplit(server.address).hostname == "127.0.0.1"
    page.goto(urljoin(server.address, "/#dice.rolls=7"), timeout=served.PATIENCE_MS)
    expect(page.locator("body")).to_contain_text("“catan panels” printed")
    token = urlsplit(server.address).query
    kernel = "/api/kernels/0-0-0-0-0"
    assert get(server, f"{kernel}?{token}")[0] == 404  # let in, to find no such kernel
    for path in ("/", kernel, f"{kernel}/channels"):
        assert get(server, path)[0] in (302, 403)
        assert get(server, f"{path}?token=wrong")[0] in (302, 403)
        assert get(server, f"{path}?{token}", Host="elsewhere.invalid")[0] == 403


def test_the_token_is_neither_on_the_browsers_command_line_nor_in_the_address(server, page):
    token = server.address.partition("token=")[2]
    note = server.folder / "opened.txt"
    eventually(lambda: note.exists() and Path(url2pathname(note.read_text()[7:])).is_file())
    opened = note.read_text()
    assert opened.startswith("file://")
    assert token not in opened
    assert stat.S_IMODE(Path(url2pathname(opened[7:])).stat().st_mode) == 0o600
    page.goto(opened, wait_until="commit", timeout=served.PATIENCE_MS)
    served.wait_for_panels(page)
    assert page.url.rstrip("#") == server.address.partition("?")[0]


def test_a_page_that_wakes_to_find_its_kernel_gone_leaves_the_terminal_clean(server, tab):
    before = server.printed()
    tab.evaluate(
        """() => new Promise((resolve) => {
            new WebSocket(`ws://${location.host}/api/kernels/0-0-0-0-0/channels`).onclose = resolve;
        }).then(() => null)"""
    )
    assert "Traceback" not in server.printed().removeprefix(before)


def test_a_closing_pages_request_to_end_its_kernel_is_granted(server, browser):
    with browser.new_context() as context:
        text = context.request.get(server.address, timeout=served.PATIENCE_MS).text()
        kernel_id = re.search(r'"kernelId": "([^"]+)"', text)[1]
        cookies = {cookie["name"]: cookie["value"] for cookie in context.cookies()}
        request = urljoin(server.address, f"/voila/api/shutdown/{kernel_id}")
        form = {"_xsrf": cookies["_xsrf"]}
        assert context.request.post(request, form=form, timeout=served.PATIENCE_MS).status == 204


def test_an_idle_kernel_ends():
    with served.panels("--idle-minutes=0.05") as server:
        _, text = get(server, f"/?{urlsplit(server.address).query}")
        assert '"kernelId"' in text
        eventually(lambda: not server.kernels())
