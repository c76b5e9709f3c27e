"""Nobody sees or takes another's hand."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.positions import position

HANDS = {"hand": "5 9", "hand1": "2 3", "hand2": "11", "building": "7|7|7|7", "stock": "4 8", "turns": 6}


@pytest.fixture
def shared(server, api, device):
    """Ann and Bea share a phone, and Cy is elsewhere. Gives the phone's tab, and the seats over HTTP."""

    def share(**table):
        planted = server.plant(
            ["Ann", "Bea", "Cy"], **(table or {"position": position({"players": 3}, **HANDS)})
        )
        seats = api.seats(planted)
        ids = [seat["id"] for seat in api.seat(planted.code).state()["seats"]]
        held = {ids[seat]: planted.tokens[seat] for seat in (0, 1)}
        return device(PHONE).store(f"seats.{planted.code}", held).open(planted.link()), seats

    return share


def assert_concealed(tab):
    expect(tab.page.locator(".held .card:not(.back)")).to_have_count(0)


def test_the_curtain_follows_a_turn_that_moves_on_behind_it(shared):
    tab, (ann, bea, _) = shared()
    expect(tab.dialog).to_contain_text("Pass the device to Ann.")
    ann.move("H5-D1")
    expect(tab.dialog).to_contain_text("Pass the device to Bea.")
    expect(tab.button("I am Ann: show my cards")).to_have_count(0)
    assert_concealed(tab)
    bea.move("H2-D1")
    expect(tab.page.locator("dialog")).to_have_count(0)
    assert_concealed(tab)


def test_a_new_round_begins_behind_the_curtain(shared):
    tab, (_ann, _, _cy) = shared(position=position({"players": 3}, **{**HANDS, "stock": "8"}))
    tab.press("I am Ann: show my cards")
    tab.ready().tap("S-B1")
    tab.press("Rematch")
    expect(tab.dialog).to_contain_text("Pass the device to")
    assert_concealed(tab)


def test_chat_a_seat_link_and_leaving_each_ask_who(shared):
    tab, (_ann, bea, cy) = shared()
    tab.press("I am Ann: show my cards", "Chat")
    tab.enter("Message", "hello")
    tab.press("Bea")
    expect(tab.page.locator(".news")).to_have_text("Bea: hello")

    tab.press("Menu", "Continue on another device", "Bea")
    expect(tab.dialog).to_contain_text("Bea on another device")
    assert tab.dialog.get_by_label("Link", exact=True).input_value().endswith(f"#{bea.token}")

    tab.press("Close", "Menu", "Leave this game", "Ann")
    expect(tab.dialog).to_contain_text("A bot will play for Ann.")
    tab.press("Leave")
    expect(tab.button("I am Bea: show my cards").or_(tab.button("Rematch"))).to_be_visible()
    assert_concealed(tab)
    assert [seat["left"] for seat in cy.state()["seats"]] == [True, False, False]


def test_a_guest_who_is_removed_does_not_trouble_the_others(shared):
    tab, (_, _, cy) = shared(deal=False)
    tab.press("Remove Bea")
    expect(tab.page.locator(".seating")).not_to_contain_text("Bea")
    tab.page.reload()
    tab.press("Leave")
    expect(tab.button("Play")).to_be_visible()
    assert [seat and seat["name"] for seat in cy.state()["seats"]] == [None, None, "Cy"]
    expect(tab.page.get_by_role("log")).not_to_contain_text("seat")


def test_a_player_on_a_new_phone_asks_the_host_for_their_seat(impatient_server, device):
    table = impatient_server.plant(["Ann", "Bea", "Cy"], position=position({"players": 3}, **HANDS))
    ann, cy = device(PHONE).open(table.link(0)).ready(), device().open(table.link(2))
    expect(cy.button("Chat")).to_be_visible()
    bea = device(PHONE).open(table.link())
    for answer in ["No", "Give the seat"]:
        bea.press("I was playing", "Bea")
        expect(bea.page.locator(".notices")).to_contain_text("Waiting for Ann")
        expect(bea.page.locator(".held")).to_have_count(0)
        ann.assert_accessible()
        if answer != "No":
            ann.press("Menu")  # The request can be answered over any dialog.
        ann.press(answer)
        if answer == "No":
            expect(bea.page.get_by_role("log")).to_contain_text("You were not given the seat.")
    expect(bea.button("Hand card 3")).to_be_visible()
    expect(cy.page.get_by_role("log")).to_contain_text("The seat of Bea has been given to a new device.")


def test_pa_is_pa_again_in_an_open_lobby_and_his_old_phone_can_undo_it(impatient_server, device):
    key = secrets.token_hex()
    table = impatient_server.plant(
        ["Oma", "Pa", "Zoe"], players=[None, key], rules={"players": 4}, deal=False
    )
    zoe, new = device(PHONE).open(table.link(2)), device(PHONE).open(table.link())
    zoe.press("Rename Zoe")
    zoe.enter("Name", "Zoë")
    expect(zoe.page.locator(".seating")).to_contain_text("Zoë")
    new.page.reload()
    new.press("I was playing")
    expect(new.dialog.locator(".actions button")).to_have_text(["Pa"])
    new.press("Pa")
    expect(new.page.locator(".notices")).to_contain_text("Waiting for someone at the table")
    zoe.press("Give the seat")
    expect(new.page.locator(".seating li").nth(1)).to_contain_text("PaOn this device")

    old = device(PHONE).store("player", key).open(impatient_server.url)
    old.press(re.compile("Your seat was given to another device"), "Take it back")
    expect(old.page.locator(".seating li").nth(1)).to_contain_text("PaOn this device")
    expect(new.button("I was playing").or_(new.button("Just watch")).first).to_be_visible()
    expect(zoe.page.get_by_role("log")).to_contain_text("Pa has taken the seat back.")


def test_a_seat_link_pasted_as_a_code_opens_the_seat(server, device):
    table = server.plant(position=position(hand1="2 3", turns=4))
    tab = device(PHONE).open(server.url)
    tab.press("Join with a code")
    tab.enter("Table code", f"Here: {table.link(1)}")
    expect(tab.button("Hand card 3")).to_be_visible()
    assert tab.page.url == table.link()
