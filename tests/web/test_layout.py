"""Every table fits every screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import LAPTOP, PHONE
from tests.support.browser_player import SIZES as USUAL_SIZES
from tests.support.browser_scenes import NAMES, deep_piles
from tests.support.positions import position

SIZES = [*USUAL_SIZES, (640, 360)]
ZOOMED = (320, 256)  # a laptop at 400%
ABOVE_A_KEYBOARD = (360, 330)
FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text()
HAS_DEJAVU = "new FontFace('probe', 'local(DejaVu Sans)').load().then(() => true, () => false)"
TWO_FRAMES = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def resize(tab, size):
    tab.page.set_viewport_size({"width": size[0], "height": size[1]})
    tab.page.evaluate(TWO_FRAMES)


def boxes(tab, selector):
    return tab.page.locator(selector).evaluate_all(
        "all => all.map(it => it.getBoundingClientRect().toJSON())"
    )


def meet(a, b):
    return all(a[low] < b[high] and b[low] < a[high] for low, high in [("left", "right"), ("top", "bottom")])


def assert_fits(tab, sizes=SIZES, may_scroll=False):
    found = {}
    for size in sizes:
        resize(tab, size)
        found[size] = tab.page.evaluate(FIND_FAULTS, may_scroll)
    assert [f"{size}: {fault}" for size, faults in found.items() for fault in faults[:3]] == []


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
def test_deep_piles_fit(server, device, players, teams):
    table = server.plant(NAMES[:players], position=deep_piles(players, teams), target=500)
    assert_fits(device().open(table.link(0)).ready())


@pytest.mark.parametrize("players", [2, 5, 6])
def test_a_watcher_sees_every_seat_and_no_hand(server, device, players):
    tab = device().open(server.plant(NAMES[:players], position=deep_piles(players)).link())
    expect(tab.page.locator(".seat")).to_have_count(players)
    expect(tab.page.locator(".held, .fan .card:not(.back)")).to_have_count(0)
    assert_fits(tab, [*SIZES, (1920, 1080)])


def card_widths(tab, size):
    """Of a hand card, and of the smallest stock of the others."""
    resize(tab, size)
    stocks = tab.page.locator(".seat:not(.mine) .stock .card").all()
    hand = tab.source("H6").locator(".card")
    return hand.bounding_box()["width"], min(stock.bounding_box()["width"] for stock in stocks)


@pytest.mark.parametrize(("players", "teams"), [(2, False), (4, False), (6, True)])
def test_large_cards_enlarge_the_hand_and_every_stock_of_the_others(sit, players, teams):
    tab, _ = sit(deep_piles(players, teams), names=NAMES[:players])
    usual = {size: card_widths(tab, size) for size in SIZES}
    tab.press("Menu", "Settings")
    tab.page.get_by_label("Large cards").check()
    tab.press("Close")
    expect(tab.page.locator(".deck")).to_be_hidden()
    for size, (hand, stock) in usual.items():
        large_hand, large_stock = card_widths(tab, size)
        assert min(large_hand / hand, large_stock / stock) >= 1.3, size
    assert_fits(tab, may_scroll=True)


@pytest.mark.parametrize("players", [2, 6])
def test_the_longest_names_are_whole(server, device, players):
    names = ["W" * 40, "Great-grandmother Wilhelmina Charlotte I", "M" * 40, *NAMES[1:]][:players]
    table = server.plant(names, position=deep_piles(players, players == 6), target=500)
    assert_fits(device().open(table.link(0)).ready(), may_scroll=True)


@pytest.mark.parametrize("language", ["de", "es", "fr", "nl"])
def test_labels_are_whole_in_the_widest_usual_font(server, device, language):
    table = server.plant(NAMES[:4], position=deep_piles(4, teams=True), target=500)
    phone = device(settings={"language": language})

    def only_dejavu(route):
        route.fulfill(content_type="text/css", body=route.fetch().text() + ':root { --font: "DejaVu Sans" }')

    phone.context.route("**/base.css", only_dejavu)
    tab = phone.open(table.link(0)).ready()
    assert tab.page.evaluate(HAS_DEJAVU), "This test needs the font DejaVu Sans (Debian's fonts-dejavu-core)."
    assert_fits(tab)


def test_at_400_percent_zoom_the_table_scrolls_and_can_be_played(sit):
    tab, ann = sit(deep_piles(6), names=NAMES, size=ZOOMED)
    assert_fits(tab, [ZOOMED], may_scroll=True)
    assert card_widths(tab, ZOOMED)[0] >= 44
    tab.source("H6").click()
    tab.page.mouse.wheel(0, -2000)
    expect(tab.page.locator(".rival .stock").first).to_be_in_viewport(ratio=0.99)
    tab.target("B1").click()
    ann.wait(lambda state: state["moves"] == 1)


@pytest.mark.parametrize("players", [2, 6])
def test_the_wilds_dialog_moves_nothing_and_covers_no_players_card(sit, players):
    tab, _ = sit(deep_piles(players), names=NAMES[:players])
    sizes = [PHONE, (360, 640), (360, 560), (844, 390), (1366, 680), LAPTOP]
    before = {}
    for size in sizes:
        resize(tab, size)
        before[size] = boxes(tab, ".pile")
    tab.tap("HW-B3")
    expect(tab.dialog).to_be_visible()
    for size in sizes:
        resize(tab, size)
        assert boxes(tab, ".pile") == before[size], size
        for card in tab.page.locator(".stock .card, .held .card").all():
            expect(card).to_be_in_viewport(ratio=0.99)
        spared = ".pile .card" if size[0] > 1000 else ":is(.stock, .held, .discards) .card"
        for cover in boxes(tab, "dialog, .dialog-head"):
            assert not any(meet(cover, card) for card in boxes(tab, spared)), size
        for choice in tab.dialog.get_by_role("button").all():
            expect(choice).to_be_in_viewport(ratio=0.99)
            choice.click(trial=True)
            assert min(choice.bounding_box()[side] for side in ("width", "height")) >= 44, size


@pytest.mark.parametrize(
    ("players", "teams", "least"), [(4, False, 40), (5, False, 40), (6, False, 40), (6, True, 30)]
)
def test_a_small_phone_shows_large_stocks_and_the_next_players_discards(sit, players, teams, least):
    tab, _ = sit(deep_piles(players, teams), names=NAMES[:players])
    assert card_widths(tab, (360, 640))[1] >= least
    expect(tab.page.locator('[data-seat="1"] .discards:visible')).to_have_count(4)
    expect(tab.page.locator('[data-seat="2"] .discards:visible')).to_have_count(0)
    tab.page.mouse.click(*tab.centre(tab.page.locator('[data-seat="2"] bdi')))
    expect(tab.dialog).to_contain_text("Discard piles: Chloé")


@pytest.mark.parametrize("players", [2, 3, 6])
def test_a_laptops_table_is_symmetric(sit, players):
    tab, _ = sit(deep_piles(players), names=NAMES[:players], size=(1366, 680))
    for group in (".rival", ".centre", ".mine, .hand, .prompt"):
        found = boxes(tab, group)
        left, right = min(box["left"] for box in found), max(box["right"] for box in found)
        assert left == pytest.approx(1366 - right, abs=8), group


def test_longer_words_fit(server, device):
    table = server.plant(NAMES, position=deep_piles(6, teams=True), moves=["H6-B1"], target=500)
    phone = with_longer_words(device(PHONE))
    tab = phone.open(table.link(0)).ready()
    expect(tab.page.locator(".prompt button:visible")).to_have_count(2)
    assert_fits(tab)
    for url, last in [
        (server.url, ".setup"),
        (server.plant(NAMES[:3], deal=False).link(0), ".start .primary"),
    ]:
        tab = phone.open(url)
        expect(tab.page.locator(last)).to_be_visible()
        for size in SIZES:
            resize(tab, size)
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= size[0]


@pytest.mark.parametrize("panel", ["Chat", "Moves"])
def test_an_open_panel_covers_no_card_and_leaves_the_hand_in_sight(sit, panel):
    tab, ann = sit(deep_piles(4), names=NAMES[:4])
    ann.do("/chat", text="A long message, " * 10)
    tab.press(panel)
    expect(tab.page.get_by_role("list", name=panel)).to_contain_text(re.compile("A long message|Dealt", re.I))
    assert_fits(tab, [PHONE, (768, 1024), LAPTOP, (844, 390)])
    for size in [(360, 640), (360, 560), ABOVE_A_KEYBOARD]:
        assert_fits(tab, [size], may_scroll=True)
        expect(tab.page.locator(".hand")).to_be_in_viewport(ratio=0.99)


def test_buried_cards_show_as_far_as_there_is_room(sit):
    tab, _ = sit(deep_piles(2), size=PHONE)
    cards = tab.target("D1").locator(".card")
    tops = cards.evaluate_all("cards => cards.map(card => card.getBoundingClientRect().top)")
    assert len(tops) >= 5
    assert tops[1] - tops[0] >= 14
    assert cards.evaluate_all("cards => cards.slice(-3).map(card => card.dataset.index)") == ["11", "10", "9"]
    expect(tab.target("D1").locator(".note")).to_have_attribute("data-text", "40")


def test_a_table_that_scrolls_follows_the_player_to_move(server, api, device):
    names = ["Ann", "Ben", "Cy", "Di", "Ed"]
    table = server.plant(names, position=position({"players": 5}, building="7|7|7|7", hand="5 9", turns=6))
    tab = device((360, 640), settings={"large": True}).open(table.link(0)).ready()
    next_stock = tab.page.locator('[data-seat="1"] .stock')
    expect(next_stock).not_to_be_in_viewport(ratio=1)
    tab.tap("H5-D1")
    expect(next_stock).to_be_in_viewport(ratio=1)
