"""The static site has everything that needs no second device."""

import gzip
import json
import re

from playwright.sync_api import expect

from skipbo import Game
from tests.support.browser_player import play_round
from tests.support.server import wait_for
from tests.support.site_player import Seat

SHORT = {"preset": "open", "changes": {"stock": 3}, "bots": ["expert"], "starter": 0}
# Every position of each bar, which is -1 while it is indeterminate.
WATCH_BARS = """window.bars = {};
new MutationObserver(() => {
  for (const bar of document.querySelectorAll("progress"))
    (bars[bar.ariaLabel ?? "loading"] ??= []).push(bar.position);
}).observe(document, {subtree: true, childList: true, attributeFilter: ["value"]})"""


def saved(tab, control, path):
    with tab.page.expect_download() as download:
        tab.click(control)
    download.value.save_as(path)
    return download.value.suggested_filename


def imported(tab, path):
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Import")
    chooser.value.set_files(path)
    expect(tab.dialog).to_contain_text("1 round was added.")
    tab.press("Close")


def test_a_round_its_review_and_the_rest_of_the_coach(host, browser, server, tmp_path):
    device, asked = browser().store("setup", SHORT), []
    device.context.on("request", lambda request: asked.append(request.url))
    device.context.add_init_script(WATCH_BARS)
    tab = device.open(host.url)
    tab.press("Play")
    tab.ready().press("Hint")
    expect(tab.page.locator(".speech")).to_be_visible()
    state = play_round([(tab, Seat(tab))])
    expect(tab.dialog).to_contain_text(f"{state['result']['points']} points")

    tab.press("Review")
    expect(tab.page.locator(".headline")).to_be_visible()
    bars = tab.page.evaluate("bars")
    assert set(bars["Reviewing the round…"]) == {-1}
    assert len(set(bars["loading"])) > 1 and bars["loading"] == sorted(bars["loading"])
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)
    name = saved(tab, tab.page.get_by_role("link", name="Download the record"), tmp_path / "record.json")
    replayed = Game.from_record(json.loads((tmp_path / "record.json").read_text()))
    assert name.endswith(".json") and list(replayed.result.winners) == state["result"]["winners"]

    tab.press("Start screen", "Learn to play", re.compile("Open rules"))
    expect(tab.board).to_be_visible()
    tab.press("Start screen", "Daily puzzle")
    tab.ready()
    tab.press("Start screen", "My games")
    saved(tab, tab.button("Export"), tmp_path / "from-site.json")
    assert [url for url in asked if not url.removeprefix("blob:").startswith(host.url[:22])] == []

    there = device.open(f"{server.url}/p/history")
    imported(there, tmp_path / "from-site.json")
    saved(there, there.button("Export"), tmp_path / "from-server.json")
    tab.press("Delete my history", "Delete")
    expect(tab.page.get_by_role("main")).to_contain_text("Nothing here yet.")
    imported(tab, tmp_path / "from-server.json")
    expect(tab.page.locator(".games li")).to_have_count(1)


def test_the_start_screen_is_small_and_does_not_wait_for_python(host, browser):
    device, held = browser(service_workers="block"), []
    device.context.route("**/python/**", lambda route: held.append(route))
    tab = device.open(host.url)
    expect(tab.button("Play")).to_be_visible()
    expect(tab.page.get_by_role("progressbar", name="Getting the game ready…")).to_be_visible()
    wait_for(lambda: tab.page.evaluate("0") or held, "the downloads")
    tab.page.workers[0].evaluate("for (let id = 0; id < 99; id++) clearInterval(id)")  # This is no stall.
    expect(tab.button("Join with a code")).to_have_count(0)
    tab.assert_accessible()
    assert sum(len(gzip.compress(content)) for _, content in host.sent) < 100_000
    assert not any(b"Nothing here yet." in content for _, content in host.sent)  # Other screens come later.

    tab.click(tab.page.get_by_text("Short game"))
    tab.page.wait_for_timeout(600)  # The page saves the choice a moment later.
    expect(tab.page.get_by_role("progressbar", name="Getting the game ready…")).to_be_visible()
    tab.press("Play")
    expect(
        tab.page.get_by_role("progressbar", name="One moment: the game is loading.", exact=True)
    ).to_be_visible()
    tab.press("My games")
    for route in held:
        route.continue_()
    device.context.unroute_all()
    expect(tab.page.get_by_role("main")).to_contain_text("Nothing here yet.")
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)
    tab.press("Start screen")
    expect(tab.button("Play")).to_be_visible()
    expect(tab.page.locator(".unfinished li")).to_have_count(0)  # Leaving the screen called the game off.


def test_an_iphone_is_told_once_about_the_home_screen(host, browser):
    device = browser(has_touch=True)
    device.context.add_init_script("navigator.standalone = false")
    tab = device.open(host.url)
    expect(tab.page.get_by_text("Add to Home Screen")).to_be_visible()
    tab.press("Close")
    tab.page.reload()
    expect(tab.button("Play")).to_be_visible()
    expect(tab.page.get_by_text("Add to Home Screen")).to_have_count(0)
