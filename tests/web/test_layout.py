"""Every table fits every screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import LAPTOP, PHONE, SIZES
from tests.support.browser_scenes import NAMES, deep_piles

FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def resize(tab, size):
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    tab.page.evaluate(TWO_FRAMES)


def assert_fits(tab, sizes=SIZES):
    found = {}
    for size in sizes:
        resize(tab, size)
        found[size] = tab.page.evaluate(FIND_FAULTS)
    assert {size: faults[:4] for size, faults in found.items() if faults} == {}


def with_longer_words(device):
    """Every message a third longer, as in German."""

    def stretch(text):
        if isinstance(text, dict):
            return {key: stretch(value) for key, value in text.items()}
        return re.sub(r"\{\w+\}|([A-Za-z]+)", lambda m: m[0] + m[0][1 : 1 + len(m[1] or "") // 3], text)

    device.context.route("**/messages/**", lambda route: route.fulfill(json=stretch(route.fetch().json())))
    return device


@pytest.mark.parametrize(
    ("players", "teams"), [(2, False), (3, False), (4, False), (4, True), (5, False), (6, False), (6, True)]
)
def test_deep_piles_fit(sit, players, teams):
    tab, _ = sit(deep_piles(players, teams), names=NAMES[:players])
    assert_fits(tab)


@pytest.mark.parametrize("players", [2, 5, 6])
def test_a_watcher_sees_every_seat_and_no_hand(server, device, players):
    tab = device().open(server.plant(NAMES[:players], position=deep_piles(players)).link())
    expect(tab.page.locator(".seat")).to_have_count(players)
    expect(tab.page.locator(".held, .fan .card:not(.back)")).to_have_count(0)
    assert_fits(tab, [*SIZES, (1920, 1080)])


def test_large_cards_fit_and_are_larger(sit):
    tab, _ = sit(deep_piles(6, teams=True), names=NAMES, size=(360, 640))
    card = tab.source("H6").locator(".card")
    usual = card.bounding_box()["width"]
    tab.press("Menu", "Settings")
    tab.page.get_by_label("Large cards").check()
    tab.press("Close")
    assert card.bounding_box()["width"] > usual
    assert_fits(tab)


def test_longer_words_fit(server, device):
    table = server.plant(NAMES, position=deep_piles(6, teams=True), moves=["H6-B1"], target=500)
    phone = with_longer_words(device(PHONE))
    tab = phone.open(table.link(0)).ready()
    expect(tab.page.locator(".prompt button:visible")).to_have_count(2)
    assert_fits(tab)
    for url, last in [(server.url, ".setup"), (server.plant(NAMES[:3], deal=False).link(0), ".start button")]:
        tab = phone.open(url)
        expect(tab.page.locator(last)).to_be_visible()
        for size in SIZES:
            resize(tab, size)
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_open_chat_covers_no_card(sit):
    tab, ann = sit(deep_piles(4), names=NAMES[:4])
    tab.press("Chat")
    ann.do("/chat", text="A long message, " * 10)
    expect(tab.page.get_by_role("list", name="Chat")).to_contain_text("A long message")
    assert_fits(tab, [PHONE, (768, 1024), LAPTOP])


def test_buried_cards_show_as_far_as_there_is_room(sit):
    tab, _ = sit(deep_piles(2), size=PHONE)
    cards = tab.target("D1").locator(".card")
    tops = cards.evaluate_all("cards => cards.map(card => card.getBoundingClientRect().top)")
    assert len(tops) >= 5
    assert tops[1] - tops[0] >= 14
    assert cards.evaluate_all("cards => cards.slice(-3).map(card => card.dataset.index)") == ["11", "10", "9"]
    expect(tab.target("D1").locator(".note")).to_have_attribute("data-text", "40")
