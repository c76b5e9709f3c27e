"""No press or key meant for one screen acts on what replaces it."""

import secrets

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.client import Api
from tests.support.positions import position

MIDGAME = {"building": "4|7|7|7", "hand": "5 6 9 2", "hand1": "2 3", "stock": "3 3", "turns": 4}


def settled(tab, seat):
    """The state once a later request of the page's has been answered."""
    tab.press("Chat", "Wow")
    expect(tab.page.locator(".news")).to_contain_text("😮")
    return seat.state()


def test_a_double_tap_on_take_back_does_not_end_the_turn(sit):
    tab, ann = sit(position(**MIDGAME), size=PHONE, settings={"speed": "slow"})
    tab.page.clock.install(time=0)
    tab.tap("H5-B1")
    expect(tab.button("End turn")).to_be_visible()
    tab.page.clock.pause_at(600)
    tab.tap("H2-D1")
    expect(tab.button("Take back")).to_be_visible()
    tab.page.clock.run_for(500)
    again = tab.double_tap("Take back")
    tab.page.clock.resume()
    tab.button("End turn").hover()
    again()
    assert settled(tab, ann)["moves"] == 1


def test_a_double_tap_on_undo_takes_no_hint(server, api, device):
    table = server.plant(position=position(**MIDGAME), hints=True, moves=["H5-B1"])
    tab = device(PHONE).open(table.link(0)).ready()
    again = tab.double_tap("Undo")
    expect(tab.button("Undo")).to_be_hidden()
    tab.button("Hint").hover()
    again()
    state = settled(tab, api.seats(table)[0])
    assert (state["moves"], state["helped"]) == (0, [])


def test_a_double_click_on_rematch_does_not_deal_without_the_others(server, api, device):
    table = server.plant(rules={"stock": 2}, play_out=500)
    expect(device().open(table.link(1)).button("Rematch")).to_be_visible()
    ann = device().open(table.link(0))
    again = ann.double_tap("Rematch")
    ann.button("Deal now").hover()
    again()
    ann.press("Close")
    assert settled(ann, api.seats(table)[0])["deal"] == 1


def test_a_double_tap_gives_one_seat_away(impatient_server, device):
    table = impatient_server.plant(["Ann", "Bea", "Cy"])
    ann = device().open(table.link(0)).ready()
    with Api(impatient_server.url) as api:
        for seat in (1, 2):
            api.seat(table.code).do(f"/seats/{seat}/claim", player=secrets.token_hex())
        expect(ann.button("Give the seat")).to_have_count(2)
        ann.page.mouse.click(*ann.centre(ann.button("Give the seat").first))
        expect(ann.button("Give the seat")).to_have_count(1)
        ann.page.mouse.down(click_count=2)
        ann.page.mouse.up(click_count=2)
        assert [seat["claimed"] for seat in settled(ann, api.seat(table.code))["seats"]] == [
            False,
            False,
            True,
        ]


def test_a_double_tap_removes_one_opponent(server, device):
    tab = device().store("setup", {"changes": {}, "bots": ["casual"] * 4}).open(server.url).set_up()
    tab.double_tap("Remove Bot 1")()
    expect(tab.page.locator(".opponent")).to_have_count(3)


def test_two_quick_presses_of_u_undo_two_moves(sit):
    tab, ann = sit(position(**MIDGAME))
    for move in ["H5-B1", "H6-B1"]:
        ann.move(move)
    tab.shows(ann.state()["version"])
    held = []
    tab.page.route("**/undo", lambda route: held.append(route), times=1)
    with tab.page.expect_request("**/undo"):
        tab.page.keyboard.type("uuu")
    while not held:
        tab.page.wait_for_timeout(10)
    held[0].continue_()
    expect(tab.button("Hand card 5")).to_be_visible()
    expect(tab.prompt).to_have_text("Your turn. Build, or discard to finish.")


def test_back_closes_a_dialog_before_it_leaves_the_table(server, device):
    tab = device(PHONE).open(server.url)
    tab.press("Play")
    tab.ready().press("Menu", "Settings")
    expect(tab.dialog).to_contain_text("Theme")
    tab.page.go_back()
    expect(tab.page.locator("dialog")).to_have_count(0)
    tab.ready().press("Moves")
    tab.page.go_back()
    expect(tab.page.locator(".dock")).to_be_hidden()
    tab.ready().press("Menu", "Close")
    tab.page.go_back()
    expect(tab.button("Play")).to_be_visible()


def test_keys_work_in_the_list_of_moves(sit):
    tab, _ = sit(position(**MIDGAME))
    tab.press("Moves")
    tab.page.keyboard.press("Tab")
    expect(tab.page.get_by_role("list", name="Moves")).to_be_focused()
    tab.page.keyboard.press("Shift+Tab")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".dock")).to_be_hidden()


def test_the_end_of_a_round_takes_no_keys_from_a_line_being_typed(server, api, device):
    table = server.plant(position=position(**{**MIDGAME, "stock": "5"}))
    ben = device().open(table.link(1))
    ben.press("Chat")
    ben.page.get_by_role("textbox", name="Message").click()
    ben.page.keyboard.type("well")
    api.seats(table)[0].move("S-B1")
    expect(ben.button("Result")).to_be_visible()
    ben.page.keyboard.type(" played\n")
    expect(ben.page.locator(".news")).to_have_text("Ben: well played")


@pytest.mark.parametrize("by_key", [False, True])
def test_skip_goes_to_the_player_s_turn_and_says_what_happened(server, device, by_key):
    start = position(
        {"players": 3},
        **{**MIDGAME, "hand1": "5 12", "stock1": "2 6", "hand2": "2 2", "stock2": "2", "draw": "12 " * 11},
    )
    table = server.plant(["Ann"], bots={1: "casual", 2: "casual"}, position=start)
    tab = device(PHONE, settings={"speed": "slow"}).open(table.link(0)).ready()
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(600)
    tab.tap("H2-D1")
    expect(tab.button("Take back")).to_be_visible()
    tab.page.clock.run_for(3000)
    expect(tab.button("Skip")).to_be_visible()
    tab.page.clock.run_for(500)
    if by_key:
        tab.page.keyboard.press("n")
    else:
        tab.press("Skip")
    expect(tab.ready().page.locator(".toast")).to_have_text("Pip played 2 cards, 1 from the stock.")


def test_a_click_on_a_pile_that_was_just_dragged_from_counts(server, device):
    table = server.plant(position=position(building="4", stock="9 6 5", hand="2", turns=4))
    tab = device().open(table.link(0)).ready()
    tab.press("Moves", "Close")
    tab.drag("S-B1")
    tab.page.mouse.move(*tab.centre(tab.source("S")))
    tab.page.mouse.down(click_count=2)  # WebKit counts the drag's press as the first.
    tab.page.mouse.up(click_count=2)
    expect(tab.source("S")).to_have_attribute("aria-pressed", "true")
