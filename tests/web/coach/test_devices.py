"""One person on several devices."""

import json
from datetime import datetime
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.server import wait_for
from tests.web.coach.learner import history_of, key_of, rounds

# What the first release's page left after Ann chose the classic rules, solved the easy puzzle of 25 December
# and asked for the link to another device.
RELEASED = json.loads(Path(__file__).with_name("stored").joinpath("1.0.json").read_text())
CHRISTMAS = datetime.fromisoformat("2026-12-25T12:00:00+00:00")


def link_from(tab):
    tab.press("Use on another device")
    link = tab.page.get_by_role("textbox", name="Link").input_value()
    tab.press("Close")
    return link


def follow(tab, link):
    tab.page.goto(link)
    tab.press("Use it here")
    wait_for(lambda: key_of(tab) == link.partition("#")[2])
    expect(tab.button("Unlink this device")).to_be_visible()


def test_three_devices_end_with_one_history_and_one_can_leave_it(server, device):
    phone, laptop = history_of(server, device, "casual"), history_of(server, device, "Ben")
    tablet = history_of(server, device)
    follow(laptop, link_from(phone))
    follow(phone, link_from(tablet))
    server.plant(["Ann", "Cy"], rules={"stock": 1}, players=[key_of(laptop)], play_out=500)
    for tab in (phone, laptop, tablet):
        tab.page.reload()
        expect(rounds(tab)).to_have_count(3)

    under_way = server.plant(players=[key_of(phone)])
    tablet.page.goto(server.url)
    expect(tablet.page.locator(".unfinished li")).to_have_count(1)
    tablet.press("My games", "Unlink this device", "Unlink")
    expect(tablet.page.get_by_role("main")).to_contain_text("Nothing here yet.")
    server.plant(["Di", "Cy"], rules={"stock": 1}, players=[key_of(tablet)], play_out=500)
    for tab, count in ((phone, 3), (laptop, 3), (tablet, 1)):
        tab.page.reload()
        expect(rounds(tab)).to_have_count(count)
    tablet.page.goto(under_way.link())
    expect(tablet.button("I was playing")).to_be_visible()  # It no longer holds that seat.


def test_a_table_between_games_comes_along_when_linking_and_stays_behind_when_unlinking(server, device):
    phone, laptop = history_of(server, device), history_of(server, device)
    _, mondays = (
        server.plant(rules={"stock": 1}, players=[key_of(tab)], play_out=500, title=title)
        for tab, title in ((laptop, "Sundays"), (phone, "Mondays"))
    )
    follow(laptop, link_from(phone))
    laptop.page.goto(server.url)
    for title in ("Sundays", "Mondays"):
        expect(laptop.page.locator(".unfinished")).to_contain_text(title)
    laptop.press("My games", "Unlink this device", "Unlink")
    expect(laptop.page.get_by_role("main")).to_contain_text("Nothing here yet.")
    laptop.page.goto(mondays.link())
    expect(laptop.button("Take a seat")).to_be_visible()


def test_a_link_that_was_cut_short_is_refused(server, device):
    phone, laptop = history_of(server, device, "casual"), history_of(server, device, "Ben")
    link, key = link_from(phone), key_of(laptop)
    for broken in (link[:-1], link[:-20], f"{link})."):
        laptop.page.goto(broken)
        expect(laptop.dialog).to_contain_text("This link was cut short")
        laptop.press("Close")
        expect(rounds(laptop)).to_have_count(1)
    assert key_of(laptop) == key


def test_what_the_first_release_stored_opens_and_follows_its_link(server, device):
    old, new = (device(PHONE, timezone_id="UTC") for _ in range(2))
    for each in (old, new):
        each.context.clock.set_fixed_time(CHRISTMAS)
    old.context.add_init_script(
        f"try {{ localStorage['skipbo.player'] ?? Object.assign(localStorage, {RELEASED['localStorage']}) }} "
        "catch {}"
    )
    phone, laptop = old.open(f"{server.url}/p/puzzle"), new.open(server.url)
    expect(phone.button("Easy solved")).to_be_visible()
    follow(laptop, server.url + RELEASED["link"])
    phone.press("Start screen")
    with phone.page.expect_response(lambda answer: "profile" in answer.url and "Ann" in answer.text()):
        phone.press("My games")

    laptop.page.goto(server.url)
    expect(laptop.page.get_by_label("Classic rules")).to_be_checked()
    laptop.press("Daily puzzle")
    expect(laptop.button("Easy solved")).to_be_visible()
    expect(laptop.page.locator(".streak")).to_have_text("Streak: 1 day")
    laptop.press("Start screen")
    with laptop.page.expect_request_finished(lambda request: "open" in (request.post_data or "")):
        laptop.click(laptop.page.get_by_label("Open rules"))
    laptop.press("Play")
    expect(laptop.board).to_contain_text("Ann")

    phone.page.goto(server.url)
    expect(phone.page.get_by_label("Open rules")).to_be_checked()
