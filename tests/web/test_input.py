"""Tap, drag and keyboard."""

import re
import time
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.positions import position
from tests.support.server import wait_for

WAYS = ["tap", "drag", "keys"]
MIDGAME = {"building": "4|6|6|10", "hand": "2 5 7 7 W", "discards": "3 11|8", "hand1": "1 2", "turns": 4}
FREEZE_GLIDES = """
const animate = Element.prototype.animate;
Element.prototype.animate = function (...args) {
  const glide = animate.apply(this, args);
  glide.pause();
  return glide;
};
"""
CARD_OVER_PILE = """pile => {
  const under = pile.getBoundingClientRect();
  const card = document.querySelector(".held .card");
  for (let time = 0; time < 560; time += 10) {
    card.getAnimations()[0].currentTime = time;
    const { x, y, width, height } = card.getBoundingClientRect();
    if (y > under.top && y + height / 2 < under.bottom) return [x + width / 2, y + height / 2];
  }
}"""
TOAST = """async text => {
  const { toast } = await import(new URL("ui/elements.js", document.querySelector("script").src));
  toast(text);
}"""
COUNT_NOTES = """
window.notes = 0;
window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this } };
window.OscillatorNode = class extends OscillatorNode { start(time) { notes++; super.start(time) } };
"""


def lit(tab):
    return tab.page.locator(".lit").evaluate_all("piles => piles.map(pile => pile.dataset.to).sort()")


def stopped_clock(tab):
    expect(tab.button("Chat")).to_be_visible()  # The jump in time would end any request under way.
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(1000)
    return tab.page.clock


def made(seat, count=1):
    seat.wait(lambda state: state["moves"] >= count)
    return [event["move"] for event in seat.get("/log").json()["events"]]


@pytest.mark.parametrize("how", WAYS)
def test_every_way_offers_every_kind_of_move(sit, how):
    start = position(
        {"players": 4, "teams": True},
        building="4",
        hand="2 6 W W",
        stock="12 5",
        discards="7",
        stock2="12 8",
        discards2="|9",
        turns=8,
    )
    tab, ann = sit(start, names=["Ann", "Ben", "Cy", "Di"], size=PHONE)
    moves = ["S-B1", "H6-B1", "D1-B1", "PS-B1", "PD2-B1", "HW-B3=7", "HW-D4"]
    version = ann.state()["version"]
    for number, move in enumerate(moves):
        getattr(tab.shows(version + number), how)(move)
    assert made(ann, len(moves)) == moves
    expect(tab.button("Building pile 3, top card wild as 7, needs 8")).to_be_visible()
    expect(tab.button("Discard pile 4, top card wild, 1 card")).to_be_visible()


def test_choosing_a_card_lights_exactly_its_targets(sit):
    tab, _ = sit(position(**MIDGAME))
    tab.source("H7").click()
    assert lit(tab) == ["B2", "B3", "D1", "D2", "D3", "D4"]
    tab.source("S").click()
    assert lit(tab) == []
    expect(tab.prompt).to_have_text("That card fits nowhere just now.")
    tab.page.keyboard.press("Escape")
    tab.source("D1").click()
    assert lit(tab) == ["B4"]


def test_an_illegal_drop_returns_the_card_and_says_why(sit):
    tab, ann = sit(position(**MIDGAME))
    before, place = ann.state(), tab.source("H5").locator(".card").bounding_box()
    for move, reason in [
        ("H5-B2", "Pile 2 needs 7 next."),
        ("S-D3", "Only a card from your hand can be discarded."),
    ]:
        tab.drag(move)
        expect(tab.prompt).to_have_text(reason)
    assert ann.state() == before
    assert tab.source("H5").locator(".card").bounding_box() == pytest.approx(place, abs=1)


def test_a_double_tap_plays_only_where_the_choice_makes_no_difference(sit):
    tab, ann = sit(position(**MIDGAME))
    mouse = tab.page.context.new_cdp_session(tab.page)
    for card in ["HW", "H2", "H7"]:
        # Both taps carry their own time, so that a busy machine cannot stretch the pause between them.
        x, y = tab.centre(tab.source(card))
        tap = {"x": x, "y": y, "button": "left", "timestamp": time.time()}
        for count, kind in product([1, 2], ["mousePressed", "mouseReleased"]):
            mouse.send("Input.dispatchMouseEvent", {**tap, "type": kind, "clickCount": count})
    assert made(ann) == ["H7-B2"]


def test_arrows_and_enter_are_enough(sit):
    tab, ann = sit(position(**MIDGAME))
    tab.tab_to(tab.source("H2"))
    for key in ["ArrowRight", "ArrowRight", "Enter", "ArrowRight", "Enter"]:
        tab.page.keyboard.press(key)
    assert made(ann) == ["H7-B3"]


def test_hand_cards_keep_their_places_through_a_play_and_its_undo(sit):
    tab, ann = sit(position(**MIDGAME))
    tab.page.locator(".held").nth(3).click()
    tab.target("B2").click()
    expect(tab.button("Undo")).to_be_visible()
    assert tab.hand() == ["H2", "H5", "H7", None, "HW"]
    tab.press("Undo")
    expect(tab.button("Building pile 2, top card 6, needs 7")).to_be_visible()
    assert tab.hand() == ["H2", "H5", "H7", "H7", "HW"]
    assert ann.state()["moves"] == 0


def test_a_move_that_revealed_a_card_cannot_be_undone(sit):
    tab, _ = sit(position(**MIDGAME, stock="3 5"))
    tab.tap("S-B1")
    expect(tab.button("Stock, top card 3, 1 card")).to_be_visible()
    expect(tab.button("End turn")).to_be_visible()
    expect(tab.button("Undo")).to_be_hidden()


def test_a_discard_can_be_taken_back_for_a_moment(sit):
    tab, ann = sit(position(**MIDGAME), settings={"speed": "normal"})
    clock = stopped_clock(tab)
    tab.tap("H2-D3")
    expect(tab.button("Discard pile 3, top card 2, 1 card")).to_be_visible()
    clock.run_for(1000)
    tab.press("Take back")
    expect(tab.button("Discard pile 3, empty")).to_be_visible()
    tab.tap("H5-D3")
    clock.run_for(2000)
    assert made(ann) == ["H5-D3"]


def test_any_pile_opens_in_full(sit):
    deep = " ".join(["12 6 9 W 1 3 4"] * 4)
    tab, _ = sit(position(**{**MIDGAME, "discards": f"{deep} 5"}, discards1=f"|{deep}"), size=PHONE)
    tab.press("Ben: discard pile 2, top card 4, 28 cards")
    expect(tab.dialog.get_by_role("listitem")).to_have_text(["4", "3", "1", "wild", "9", "6", "12"] * 4)
    tab.press("Close", "Discard pile 1, top card 5, 29 cards", "Show the whole pile")
    expect(tab.dialog.get_by_role("listitem")).to_have_count(29)


def test_a_touch_drag_survives_a_second_finger_and_a_cancel_and_never_scrolls(sit):
    tab, ann = sit(position(**MIDGAME), size=(768, 1024), has_touch=True, is_mobile=True)
    session = tab.page.context.new_cdp_session(tab.page)

    def touch(kind, *places):
        points = [dict(zip("xy", tab.centre(place), strict=True), id=n) for n, place in enumerate(places)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    touch("Start", tab.source("H7"))
    touch("Move", tab.target("B2"))
    expect(tab.page.locator(".dragged")).to_have_count(1)
    touch("Cancel")
    expect(tab.page.locator(".dragged, .selected")).to_have_count(0)

    touch("Start", tab.source("H5"))
    touch("Move", tab.target("D3"))
    touch("Start", tab.target("D3"), tab.source("HW"))
    touch("Move", tab.target("B1"), tab.target("B4"))
    touch("End")
    assert made(ann) == ["H5-B1"]
    assert tab.page.evaluate("[scrollY, visualViewport.pageTop, visualViewport.scale]") == [0, 0, 1]


def test_a_gliding_card_lets_a_tap_through_to_the_pile_beneath(server, device):
    table = server.plant(position=position(**MIDGAME))
    phone = device(PHONE, settings={"speed": "slow"}, reduced_motion="no-preference")
    phone.context.add_init_script(FREEZE_GLIDES)
    tab = phone.open(table.link(0)).ready()
    # Stop the deal where a card is over the stock, and tap the spot that they share.
    spot = tab.source("S").evaluate(CARD_OVER_PILE)
    tab.page.mouse.click(*spot)
    expect(tab.page.locator(".selected")).to_have_attribute("data-from", "S")


def test_arrows_work_after_the_deal_an_undo_and_a_take_back(sit):
    tab, ann = sit(position(**MIDGAME), settings={"speed": "normal"})
    clock = stopped_clock(tab)

    def arrows_reach_the_hand():
        for place in ["H2", "H5"]:
            tab.page.keyboard.press("ArrowRight")
            expect(tab.source(place)).to_be_focused()

    arrows_reach_the_hand()
    tab.tap("H2-D3")
    expect(tab.button("Take back")).to_be_visible()
    clock.run_for(500)
    tab.press("Take back")
    expect(tab.button("Discard pile 3, empty")).to_be_visible()
    clock.run_for(500)
    arrows_reach_the_hand()
    clock.resume()
    tab.tap("H7-B2")
    tab.press("Undo")
    expect(tab.button("Building pile 2, top card 6, needs 7")).to_be_visible()
    arrows_reach_the_hand()
    assert ann.state()["moves"] == 0


def test_keys_in_the_dock_stay_there(sit):
    tab, _ = sit(position(**MIDGAME))
    tab.source("H7").click()
    tab.press("Moves")
    for key in ["ArrowDown", "2", "q"]:
        tab.page.keyboard.press(key)
    expect(tab.button("Close")).to_be_focused()
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator(".dock")).to_be_hidden()
    expect(tab.page.locator(".selected")).to_have_attribute("data-from", "H7")


@pytest.mark.parametrize(
    ("keys", "number"),
    [("7", 7), ("1 Enter", 1), ("1 0", 10), ("1 1", 11), ("0 1 2", 12), ("ArrowRight ArrowDown Enter", 8)],
)
def test_a_wild_is_named_by_digits_or_arrows(sit, keys, number):
    tab, ann = sit(position(hand="2 W", turns=4), size=PHONE)
    tab.keys("HW-B1")
    expect(tab.dialog).to_be_visible()
    for key in keys.split():
        tab.page.keyboard.press(key)
    assert made(ann) == [f"HW-B1={number}"]


def test_the_usual_ways_cancel_a_drag(sit):
    tab, ann = sit(position(**MIDGAME))
    page = tab.page
    # A headless window never loses the focus, so a frame stands in for another program.
    page.evaluate("document.body.append(document.createElement('iframe'))")
    ways = [
        lambda: (page.mouse.down(button="right"), page.mouse.up(button="right")),
        lambda: (page.mouse.down(button="middle"), page.mouse.up(button="middle")),
        lambda: page.keyboard.press("Escape"),
        lambda: page.set_viewport_size({"width": 1280, "height": 700}),
        lambda: page.frames[1].evaluate("focus()"),
    ]
    for cancel in ways:
        page.mouse.move(*tab.centre(tab.source("H7")))
        page.mouse.down()
        page.mouse.move(*tab.centre(tab.target("B2")), steps=2)
        expect(page.locator(".dragged")).to_have_count(1)
        cancel()
        expect(page.locator(".dragged, .selected")).to_have_count(0)
        page.mouse.move(*tab.centre(tab.target("B3")))
        page.mouse.up()
    tab.drag("H5-B1")
    assert made(ann) == ["H5-B1"]


def test_someone_who_only_drags_hears_the_cards(server, device):
    laptop = device(settings={"sound": True})
    laptop.context.add_init_script(COUNT_NOTES)
    tab = laptop.open(server.plant(position=position(**MIDGAME)).link(0)).ready()
    tab.drag("H5-B2")  # refused, and silent: it gives the sound time to start
    wait_for(lambda: tab.page.evaluate("window.audio?.state") == "running", "the sound")
    tab.drag("H5-B1")
    wait_for(lambda: tab.page.evaluate("notes"), "a note")


def test_a_toast_lets_a_tap_through(sit):
    tab, _ = sit(position(**MIDGAME), size=PHONE)
    chat = tab.centre(tab.button("Chat"))
    tab.page.evaluate(TOAST, "A message that is long enough to lie across the whole of the top bar.")
    toast = tab.page.locator(".toast").bounding_box()
    assert toast["x"] < chat[0] < toast["x"] + toast["width"] and toast["y"] < chat[1]
    tab.page.mouse.click(*chat)
    assert tab.page.locator(".dock").is_visible()


def test_an_old_browser_gets_a_sentence(server, device):
    phone = device(PHONE)
    expect(phone.open(server.url).page.get_by_text("too old")).to_be_hidden()

    def without_dvh(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace("dvh", "unknown"))

    phone.context.route("**/base.css", without_dvh)
    tab = phone.open(server.url)
    expect(tab.page.get_by_text("too old")).to_be_in_viewport()
    expect(tab.button("Play")).to_be_hidden()


def test_no_browser_test_takes_a_short_cut_past_keys_and_pointers():
    short_cut = re.compile(r"\.(fill|select_option|dispatch_event|dispatchEvent)\(")
    tests = Path(__file__).parents[1]
    files = [*tests.glob("web/**/*.py"), *tests.glob("browsers/*.py"), *tests.glob("support/*.py")]
    assert Path(__file__) in files
    assert [file.name for file in files if short_cut.search(file.read_text())] == []
