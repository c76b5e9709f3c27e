"""What the coach's browser tests share."""

import json
import secrets

from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.positions import position

# Ann's last stock card is a 7, and her 5 and 6 reach it. Any judge sees that.
WIN_AT_HAND = position(
    "classic", building="4", hand="5 9 10 11 12", discards="|6", stock="7", stock1="3 8", hand1="2 3", turns=6
)


def note(tab):
    return tab.page.get_by_role("region", name="Coach")


def follow_the_tutorial(tab, at_each_step=lambda: None):
    """Go through it knowing nothing: tap what the arrow points at, or else the one button by the hand."""
    page = tab.page
    button = page.locator(".prompt button")
    arrow = page.locator(".active .pointed")
    said = []
    while True:
        expect(arrow.or_(button).first).to_be_visible()
        words = page.locator(".speech").inner_text()
        if words not in said:
            said.append(words)
            at_each_step()
        if page.locator(".progress i:not(.reached)").count() == 0 and page.locator(".onward").count():
            return said
        if arrow.count():
            tab.click(arrow)
            page.locator(".pointed.lit").click()
        elif page.locator(".prompt .primary").count():
            tab.click(button)
            expect(page.locator(".speech")).not_to_have_text(words)
        else:
            tab.click(button)


def solo_at(server, device, at=WIN_AT_HAND, **options):
    table = server.plant(["Ann"], bots={1: "casual"}, position=at)
    return device(PHONE, **options).open(table.link(0)).ready()


def blundered_round(server):
    """Ann discards instead of winning, and Ben then wins. Her only decision is the blunder."""
    at = position("classic", building="4", hand="5 6 9", stock="7", stock1="5", hand1="2 3", turns=6)
    return server.plant(position=at, moves=["H9-D1", "S-B1"])


def history_of(server, device, *opponents, **options):
    """The history page of an Ann who has finished a round against each opponent: a name, or a bot's level."""
    key = secrets.token_hex(16)
    for seed, opponent in enumerate(opponents, 7):
        seats = (
            {"names": ["Ann", opponent]} if opponent.istitle() else {"names": ["Ann"], "bots": {1: opponent}}
        )
        server.plant(**seats, rules={"stock": 2}, players=[key], seed=seed, play_out=500)
    tab = device(PHONE, **options).store("player", key).open(server.url)
    tab.press("My games")
    expect(tab.button("Import")).to_be_visible()
    return tab


def rounds(tab):
    return tab.page.locator(".rows li")


def link_from(tab, *way):
    """The link for another device, by default from My games."""
    tab.press(*(way or ["Use on another device"]))
    link = tab.page.get_by_role("textbox", name="Link").input_value()
    tab.press("Close")
    return link


def follow(tab, link, *answers, leaving=None):
    tab.page.goto(link)
    if leaving:
        expect(tab.page.get_by_label(f"Take {leaving} off the other device")).to_be_checked()
    tab.press("Continue here", *answers)
    tab.page.wait_for_url(lambda url: "/p/link" not in url)


def key_of(tab):
    return json.loads(tab.page.evaluate("localStorage['skipbo.player']"))


def downloaded(tab, control):
    with tab.page.expect_download() as download:
        tab.click(control)
    return download.value.path()


def open_file(tab, button, path):
    with tab.page.expect_file_chooser() as chooser:
        tab.press(button)
    chooser.value.set_files(path)
