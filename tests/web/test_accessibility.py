import pytest
from playwright.sync_api import expect

from tests.support.browser_player import LAPTOP, PHONE
from tests.support.browser_scenes import NAMES, deep_piles
from tests.support.positions import position

LOOKS = pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", LAPTOP)])
COUNT_GLIDES = """
window.glides = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...args) { window.glides++; return animate.apply(this, args) };
"""


@LOOKS
def test_axe_finds_nothing_on_any_screen(server, device, scheme, size):
    lobby = server.plant(["Ann"], rules={"players": 4}, bots={1: "casual"}, deal=False)
    finished = server.plant(rules={"stock": 2}, play_out=500, target=500)
    screens = [
        (server.url, ".setup"),
        (lobby.link(), ".ask"),
        (lobby.link(0), ".seating"),
        (server.plant(NAMES, position=deep_piles(6, teams=True)).link(0), ".active"),
        (finished.link(0), ".result"),
    ]
    tab = device(size, color_scheme=scheme).open("about:blank")
    for url, landmark in screens:
        tab.page.goto("about:blank")
        tab.page.goto(url)
        expect(tab.page.locator(landmark)).to_be_visible()
        tab.assert_accessible()


def test_every_dialog_passes_axe_and_closes_by_escape_and_by_a_button(sit):
    tab, _ = sit(deep_piles(2), size=(360, 560))
    ways_in = [
        ["How to play"],
        ["Menu"],
        *[
            ["Menu", item]
            for item in ["Settings", "Players", "Continue on another device", "Was the deal fair?"]
        ],
        ["Ben: discard pile 3, top card wild, 1 card"],
        ["Hand card wild", "Building pile 3, empty, any card starts it"],
    ]
    for *first, last in ways_in:
        for by_escape in [True, False]:
            tab.press(*first, last)
            dialog = tab.page.locator("dialog[open]:not(.menu)" if first else "dialog[open]")
            expect(dialog.get_by_role("button", name="Close")).to_be_in_viewport(ratio=1)
            if by_escape:
                tab.assert_accessible()
                tab.page.keyboard.press("Escape")
            else:
                tab.press("Close")
            expect(tab.page.locator("dialog")).to_have_count(0)


def test_moves_and_turns_are_announced(server, api, device):
    table = server.plant(position=position(building="4", hand="5 9", hand1="2", turns=4))
    tab = device().open(table.link(1))
    expect(tab.prompt).to_have_text("Waiting for Ann, who is away.")
    for move in ["H5-B1", "H9-D2"]:
        api.seats(table)[0].move(move)
    expect(tab.page.get_by_role("log").locator("p")).to_contain_text(
        ["Ann: 5 from the hand to pile 1.", "Ann: 9 to discard pile 2.", "Your turn."]
    )
    expect(tab.page).to_have_title("● Your turn – skipbo")


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_motion_is_reduced(server, api, device, motion, glides):
    table = server.plant(position=position(building="4", hand="5 9", turns=4))
    watcher = device(settings={"speed": "fast"}, reduced_motion=motion)
    watcher.context.add_init_script(COUNT_GLIDES)
    tab = watcher.open(table.link())
    expect(tab.board).to_be_visible()
    tab.shows(api.seats(table)[0].move("H5-B1")["version"])
    assert (tab.page.evaluate("glides") > 0) == glides
