"""Getting together, on plain HTTP under a name that is not localhost."""

import re

from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST
from tests.support.browser_player import PHONE
from tests.support.server import Server


def plain(url):
    return url.replace("127.0.0.1", PLAIN_HOST)


def seating(tab):
    return tab.page.locator(".seating .occupant bdi")


def test_the_host_arranges_the_table_and_a_guest_sees_it_live(server, api, device):
    table = server.plant(["Ann"], rules={"players": 4}, deal=False)
    host = device().open(plain(table.link(0)))
    guest = device(PHONE).open(plain(server.url))
    guest.press("Join with a code")
    guest.enter("Table code", "nosuch")
    expect(guest.dialog).to_contain_text("There is no table with that code.")
    guest.enter("Table code", f" {table.code.lower()} ")
    guest.enter("Your name", "<b>小明</b>")
    expect(seating(host)).to_have_text(["Ann", "<b>小明</b>"])

    host.press("Add a bot")
    expect(seating(host)).to_have_count(3)
    host.page.get_by_role("button", name="Rename").nth(2).click()
    host.enter("Name", "Robo")
    host.press("Move Robo up")
    expect(seating(host)).to_have_text(["Ann", "Robo", "<b>小明</b>"])
    host.choose("Stock of <b>小明</b>", "10 cards")
    expect(guest.page.locator(".seating")).to_contain_text("10 cards")
    host.choose("Who starts", "<b>小明</b>")
    expect(guest.page.get_by_label("Who starts")).to_have_value("2")
    expect(guest.page.get_by_label("Who starts")).to_be_disabled()
    host.shows(api.seats(table)[0].state()["version"], ".lobby").press("Deal for 3 players")

    expect(guest.ready().button(re.compile("^Stock, .* 10 cards"))).to_be_visible()
    assert api.seats(table)[0].state()["rules"]["stock"] == [20, 20, 10]


def test_the_invitation_is_copied_on_plain_http(server, device):
    table = server.plant(deal=False)
    tab = device().open(plain(table.link(0)))
    assert tab.page.evaluate("isSecureContext") is False
    qr_code = tab.page.get_by_role("img", name="QR code")
    expect(qr_code).not_to_have_js_property("naturalWidth", 0)
    tab.press("Copy", "Rename Ann")
    name = tab.dialog.get_by_role("textbox")
    name.press("ControlOrMeta+a")
    name.press("ControlOrMeta+v")
    expect(name).to_have_value(plain(table.link()))


def test_a_host_on_loopback_is_told_how_to_let_others_in(device, tmp_path):
    with Server(tmp_path) as server:
        tab = device().open(server.plant(deal=False).link(0))
        expect(tab.page.locator(".notice code")).to_have_text("skipbo --lan")


def test_a_watcher_can_take_a_seat_that_opens(server, api, device):
    table = server.plant(deal=False)
    tab = device(PHONE).open(table.link())
    expect(tab.page.get_by_text("Waiting for Ann to deal…")).to_be_visible()
    ann = api.seats(table)[0]
    ann.patch(seats=[*({"id": seat["id"]} for seat in ann.state()["seats"]), None])
    tab.press("Take a seat")
    tab.enter("Your name", "Cy")
    expect(seating(tab)).to_have_text(["Ann", "Ben", "Cy"])


def test_the_lobby_outlives_its_host_s_connection(server, device):
    table = server.plant(["Ann"], deal=False)
    phone = device(PHONE)
    host = phone.open(table.link(0))
    expect(seating(host)).to_have_text(["Ann"])
    host.page.close()
    guest = device().open(table.link())
    guest.enter("Your name", "Ben")
    expect(guest.page.locator(".seating li").first).to_contain_text("Away")

    host = phone.open(table.link())
    host.press("Remove Ben")
    expect(guest.button("Take a seat")).to_be_visible()
    expect(guest.page.get_by_role("log")).to_contain_text("You no longer have that seat.")


def test_pass_and_play_hides_the_hand_between_turns(server, api, device):
    table = server.plant(["Ann"], rules={"preset": "classic", "players": 3}, bots={2: "casual"}, deal=False)
    tab = device(PHONE).open(table.link(0))
    tab.press("Pass and play")
    tab.enter("Name", "Ben")
    expect(seating(tab)).to_have_count(3)
    tab.choose("Who starts", "Ann")
    ann = api.seats(table)[0]
    tab.shows(ann.wait(lambda state: state["starter"] == 0)["version"], ".lobby").press("Deal for 3 players")

    for name in ["Ann", "Ben", "Ann"]:
        expect(tab.dialog).to_contain_text(f"Pass the device to {name}.")
        expect(tab.page.locator(".held .card.back")).to_have_count(5)
        if name == "Ben":
            tab.page.reload()
            tab.press("Close")
            assert tab.hand() == [None] * 5
            tab.press("Show cards", "I am Ben: show my cards")
        else:
            tab.press(f"I am {name}: show my cards")
            assert sorted(tab.hand()) == sorted(
                f"H{'W' if n == 13 else n}" for n in ann.state()["view"]["hand"]
            )
        tab.tap(f"{tab.hand()[0]}-D1")


def test_no_control_that_tab_reaches_lies_under_the_bar_at_the_foot(server, device):
    table = server.plant(["Ann"], rules={"players": 3}, deal=False)
    tab = device((390, 700)).open(table.link(0))
    bar, focus = tab.page.locator(".start"), tab.page.locator(".lobby .sheet :focus")
    tab.tab_to(tab.button("Copy"))
    reached = 0
    while focus.count():
        box = focus.bounding_box()
        assert box["y"] + box["height"] / 2 < bar.bounding_box()["y"], focus.inner_text()
        tab.page.keyboard.press("Tab")
        reached += 1
    assert reached > 10
