"""Tap, drag and keyboard."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.positions import position

WAYS = ["tap", "drag", "keys"]
MIDGAME = {"building": "4|6|6|10", "hand": "2 5 7 7 W", "discards": "3 11|8", "hand1": "1 2", "turns": 4}


def lit(tab):
    return tab.page.locator(".lit").evaluate_all("piles => piles.map(pile => pile.dataset.to).sort()")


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
    for card in ["HW", "H2", "H7"]:
        # Sent from the page itself, so that a busy machine cannot stretch the pause between the taps.
        tab.source(card).evaluate(
            "pile => [1, 2].map(detail => new MouseEvent('click', {bubbles: true, detail}))"
            ".forEach(tap => pile.dispatchEvent(tap))"
        )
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
    clock = tab.page.clock
    clock.install(time=0)
    clock.pause_at(1000)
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
