"""No address and no button of the static site is a dead end."""

import pytest
from playwright.sync_api import expect

from tests.support.static_host import StaticHost

NOT_HERE = "That game is not on this device."
# What is typed, where it leads, and a heading there.
ADDRESSES = [
    ("t/XATJME/", "t/XATJME", NOT_HERE),
    ("p/history/", "p/history", "My games"),
    ("p/devices/and/more?from=chat#top", "p/devices?from=chat#top", "Several devices"),
    ("p/histroy", "", "skipbo"),
    ("t/", "", "skipbo"),
    ("histroy", "", "skipbo"),
    ("a/b/c/d/", "", "skipbo"),
    ("index.html", "", "skipbo"),
]


@pytest.mark.parametrize("kept", ["never", "online", "offline"])
def test_any_address_leads_to_a_screen(host, browser, kept):
    tab = browser(service_workers="block" if kept == "never" else "allow").open(host.url)
    if kept != "never":
        expect(tab.page.get_by_role("contentinfo")).to_contain_text("Ready to play without a network.")
    host.down = kept == "offline"
    for typed, address, heading in ADDRESSES:
        tab.page.goto(host.url + typed, wait_until="commit")
        expect(tab.page.get_by_role("heading", level=1)).to_contain_text(heading)
        expect(tab.page).to_have_url(host.url + address)
        expect(tab.page.get_by_text("too old")).to_be_hidden()


def test_an_address_outside_the_site_does_not_blame_the_browser(host, browser):
    tab = browser().open(host.url.replace("/skipbo/", "/skibpo/t/XATJME"))
    expect(tab.page.get_by_text("There is nothing at this address")).to_be_visible()
    expect(tab.page.get_by_text("too old")).to_be_hidden()


def test_a_guest_is_refused_without_a_download_and_told_what_to_do(host, browser):
    tab = browser().open(f"{host.url}t/XATJME")
    expect(tab.page.get_by_role("heading")).to_contain_text(NOT_HERE)
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)
    host.down = True
    tab.press("Several devices")
    expect(tab.page.get_by_role("main")).to_contain_text("scripts/play --lan")
    expect(tab.page.get_by_role("link")).to_have_count(0)
    tab.assert_accessible()
    assert tab.page.workers == [] and [path for path, _ in host.sent if "python/" in path] == []

    host.down = False
    tab.press("Start screen", "Play")
    expect(tab.board).to_be_visible()


def test_pass_and_play_leads_to_the_instructions_and_back(host, browser):
    tab = browser().open(host.url)
    tab.press("Several devices")
    expect(tab.page.get_by_role("heading")).to_have_text("Several devices")
    tab.press("Start screen", "Pass and play")
    tab.enter("Your name", "Ann")
    expect(tab.page.locator(".inviting")).to_contain_text("This page's address is not an invitation.")
    tab.press("Several devices")
    expect(tab.page.get_by_role("main")).to_contain_text("scripts/play --lan")
    tab.page.go_back()
    expect(tab.button("Add a player")).to_be_visible()


def test_a_site_built_with_a_server_leads_there(family_site, server, browser):
    with StaticHost(family_site) as host:
        device = browser()
        for address in ("p/devices", ""):
            tab = device.open(host.url + address)
            tab.click(tab.page.get_by_role("link", name="Play on our server"))
            expect(tab.button("Join with a code")).to_be_visible()
            expect(tab.page).to_have_url(f"{server.url}/?from=site&to=play")
