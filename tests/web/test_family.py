"""A family of three, on a shared tablet and two phones."""

import re

from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.web.coach.learner import follow, link_from

TABLET = (768, 1024)


def open_table(tab, name, *answers, guests=()):
    tab.press("Play with people")
    tab.enter("Your name", name)
    tab.press(*answers)
    for guest in guests:
        tab.press("Pass and play")
        tab.enter("Name", guest)
        expect(tab.page.locator(".seating")).to_contain_text(f"{guest}On this device")
    tab.page.wait_for_url("**/t/*")
    return tab.page.url


def resign(tab, *who):
    tab.press("Menu", "Resign", *who)
    expect(tab.dialog).to_contain_text("Give up")
    tab.press("Resign")
    expect(tab.dialog).to_contain_text("resigned")
    tab.press("Close", "Start screen")


def assert_figures(tab, won, rounds, *pairs):
    expect(tab.page.locator(".totals b")).to_contain_text([str(rounds), str(won)])
    expect(tab.page.locator(".pairs tbody tr")).to_have_text(list(pairs))


def test_they_move_between_devices_and_every_count_is_right(server, device):
    tablet = device(TABLET).open(server.url)
    open_table(tablet, "Mum", guests=["Ben"])
    tablet.press("Deal for 2 players", re.compile("show my cards"))
    resign(tablet, "Ben")

    # Ben opens the next table, and in the middle of it moves to a phone of his own.
    tablet.press("Ben")
    expect(tablet.button("Ben")).to_have_attribute("aria-pressed", "true")
    expect(tablet.page.locator(".unfinished")).to_be_hidden()  # He has seen the result too.
    open_table(tablet, "Ben")
    tablet.press("Pass and play", "Mum")
    expect(tablet.page.locator(".seating")).to_contain_text("MumOn this device")
    tablet.press("Deal for 2 players", re.compile("show my cards"))
    ben = device(PHONE).open(server.url)
    follow(ben, link_from(tablet, "Menu", "Continue on another device", "Ben"), leaving="Ben")
    expect(tablet.page.get_by_role("log")).to_contain_text("This device has lost one of its seats.")
    expect(tablet.page.locator("[data-seat='0']").first).not_to_contain_text(re.compile("bot|Away"))
    expect(tablet.button(re.compile("[Ss]how (my )?cards"))).to_have_count(0)
    resign(ben)
    tablet.press("Close", "Start screen")
    expect(tablet.button("Play")).to_be_visible()
    expect(tablet.page.locator(".people")).to_have_count(0)

    # Mum takes her games to her phone too. Dad is new on the tablet, and plays her there.
    mum = device(PHONE).open(server.url)
    follow(mum, link_from(tablet, "My games", "Use on another device"))
    tablet.press("Start screen")
    invitation = open_table(tablet, "Dad", "Someone else")
    mum.page.goto(invitation)
    mum.press("Take a seat")
    tablet.press("Deal for 2 players")
    tablet.board.wait_for()
    tablet.page.reload()
    expect(tablet.button("Menu")).to_be_visible()
    expect(tablet.button(re.compile("[Ss]how (my )?cards"))).to_have_count(0)  # Her hand stays on her phone.
    resign(mum)

    mum.press("My games")
    assert_figures(mum, 2, 3, "Mum – Ben2 – 02", "Mum – Dad0 – 11")
    ben.press("My games")
    assert_figures(ben, 0, 2, "Ben – Mum0 – 22")
    tablet.press("Close", "Start screen", "My games")
    assert_figures(tablet, 1, 1, "Dad – Mum1 – 01")
    tablet.assert_accessible()
    tablet.press("Mum")
    assert_figures(tablet, 2, 3, "Mum – Ben2 – 02", "Mum – Dad0 – 11")


def test_each_person_on_a_device_has_their_own_start_screen(server, device):
    tablet = device(TABLET)
    tab, other = tablet.open(server.url), tablet.open(f"{server.url}/p/history")
    tab.page.bring_to_front()
    tab.page.get_by_label("Classic rules").check()
    open_table(tab, "Ann")
    tab.press("Start screen")
    open_table(tab, "Annie", "A new name for Ann")
    tab.press("Start screen", "My games", "Someone else is playing")
    tab.enter("Name", "Cy")
    for each in (tab, other):
        expect(each.page.get_by_role("heading", name="Playing as Cy")).to_be_visible()
    tab.press("Start screen")
    expect(tab.page.get_by_label("Open rules")).to_be_checked()
    expect(tab.page.locator(".unfinished")).to_be_hidden()
    tab.assert_accessible()
    tab.press("Annie")
    expect(tab.page.get_by_label("Classic rules")).to_be_checked()
    expect(tab.page.locator(".unfinished li")).to_have_count(2)

    tab.press("Play")
    tab.board.wait_for()
    tab.press("Start screen", "Cy")
    expect(tab.page.locator(".unfinished")).to_be_hidden()
    tab.page.go_back()
    expect(tab.page.get_by_role("heading", name="Annie plays at this table")).to_be_visible()
    tab.press("I am Annie", "Start screen", "My games", "Change name")
    tab.enter("Name", "Anna")
    expect(tab.page.get_by_role("heading", name="Playing as Anna")).to_be_visible()
    expect(tab.dialog).to_be_hidden()
    tab.page.go_back()
    expect(tab.button("Play")).to_be_visible()  # The page itself steps over the entry that the dialog left.
    tab.page.go_back()
    expect(tab.board).to_contain_text("Anna")
