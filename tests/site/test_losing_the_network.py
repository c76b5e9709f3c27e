"""The network may go at any moment of a first visit."""

import threading

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import play_round
from tests.support.server import PATIENCE, wait_for
from tests.support.site_player import Seat

SHORT = {"changes": {"stock": 3}, "bots": ["casual"], "starter": 0}
KEPT = "Ready to play without a network."
NOT_KEPT = "Your games are saved. Until the download ends, opening this page again needs a network."


def only_kept(path):
    """The page itself never asks for this file."""
    return path.endswith("/de/game.json")


def unplug(device, host):
    host.down = True
    device.context.new_cdp_session(device.context.pages[0]).send("Network.clearBrowserCache")


def test_a_page_that_is_not_yet_kept_needs_nothing_more_and_is_kept_later(host, browser):
    host.cuts = only_kept
    device = browser().store("setup", SHORT)
    tab = device.open(host.url)
    tab.press("Play")
    tab.ready()
    unplug(device, host)
    asked = []
    tab.page.on("request", lambda request: asked.append(request.url))
    tab.press("Menu", "Settings", "Close")
    play_round([(tab, Seat(tab))])
    tab.press("Review")
    expect(tab.page.locator(".headline")).to_be_visible()
    tab.press("Start screen", "My games")
    expect(tab.page.locator(".games li")).to_have_count(1)
    tab.press("Start screen", "Pass and play")
    tab.enter("Your name", "Ann")
    expect(tab.button("Add a player")).to_be_visible()
    assert tab.button("Start screen").locator("use").evaluate("icon => icon.getBBox().width") > 0
    tab.press("Start screen")
    expect(tab.page.get_by_role("complementary", name=NOT_KEPT)).to_be_in_viewport(ratio=1)
    tab.assert_accessible()
    assert [
        url for url in asked if not url.endswith("/icon.svg")
    ] == []  # The tab's icon is the browser's affair.

    device.context.set_offline(True)
    host.down, host.cuts = False, lambda path: False
    device.context.set_offline(False)
    expect(tab.page.get_by_role("contentinfo")).to_contain_text(KEPT)
    expect(tab.page.get_by_role("complementary", name=NOT_KEPT)).to_have_count(0)
    unplug(device, host)
    tab.click(tab.page.get_by_role("link", name="Licences"))
    expect(tab.page.locator("body")).to_contain_text("The site runs on Pyodide")


@pytest.mark.parametrize("fault", ["cuts", "stalls"])
def test_a_copy_that_fails_is_told_of_at_the_table_and_tried_again(host, browser, fault):
    device, dealt, tries = browser().store("setup", SHORT), threading.Event(), threading.Semaphore(0)

    def fails(path):
        if only_kept(path):
            dealt.wait(PATIENCE)
            tries.release()
        return only_kept(path)

    setattr(host, fault, fails)
    tab = device.open(host.url)
    tab.press("Play")
    tab.ready()
    dealt.set()
    expect(tab.page.locator(".toast")).to_have_text(NOT_KEPT)
    for _ in range(2 if fault == "cuts" else 1):  # A cut file is asked for again at once.
        assert tries.acquire(timeout=PATIENCE)
    setattr(host, fault, lambda path: False)
    expect(tab.page.locator(".toast")).to_have_text(KEPT)
    unplug(device, host)
    tab.page.reload()
    tab.ready()


def test_a_language_chosen_while_the_other_screens_come_is_theirs_too(host, browser):
    device, held = browser(service_workers="block"), []
    device.context.route("**/en/screens.json", lambda route: held.append(route))
    tab = device.open(host.url)
    tab.press("Settings")
    wait_for(lambda: tab.page.evaluate("0") or held, "the text")
    tab.choose("Language", "Deutsch")
    held[0].continue_()
    tab.press("Schließen")
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)
    unplug(device, host)
    tab.press("Meine Spiele")
    expect(tab.button("Importieren")).to_be_visible()


def test_a_page_whose_script_never_came_is_not_blank(host, browser):
    host.cuts = lambda path: path.endswith("/start.js")
    tab = browser().open(host.url)
    expect(tab.page.get_by_text("The game did not finish downloading")).to_be_visible()
    expect(tab.page.get_by_text("too old")).to_be_hidden()
    host.cuts = lambda path: False
    tab.click(tab.page.get_by_role("link", name="Try again"))
    expect(tab.button("Play")).to_be_visible()
    expect(tab.page.get_by_text("The game did not finish downloading")).to_have_count(0)


def test_a_stopped_page_is_not_loaded_again_without_a_network(host, browser):
    device = browser(service_workers="block").store("setup", SHORT)
    first = device.open(host.url)
    first.press("Play")
    second = device.open(first.ready().page.url).ready()
    play_round([(second, Seat(second))], most=1)
    unplug(device, host)
    first.press("Play here")
    expect(first.page.get_by_role("alert")).to_have_text("The game did not finish downloading")
    with first.page.expect_event("requestfailed") as failure:
        first.press("Start screen")
    assert not failure.value.is_navigation_request()
    host.down = False
    first.press("Try again")
    expect(first.board).to_be_visible()
