"""Every screen shows the present, and says it in words that fit."""

import re
import secrets
import time

import pytest
from playwright.sync_api import expect

from skipbo._tables.commands import absence, play
from skipbo._tables.model.table import status_change
from tests.support.browser_player import PHONE
from tests.support.planting import Draft
from tests.support.positions import position
from tests.web.coach.learner import follow, history_of, solo_at
from tests.web.test_interruptions import MIDGAME
from tests.web.test_lasting import DAY

SMALL = (360, 640)


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    return all(
        a[at] < b[at] + b[size] - 1 and b[at] < a[at] + a[size] - 1
        for at, size in [("x", "width"), ("y", "height")]
    )


@pytest.mark.parametrize("by_link", [False, True])
def test_the_start_screen_follows_a_game_that_others_move_on(server, api, device, by_link):
    key = secrets.token_hex()
    table = server.plant(players=[None, secrets.token_hex() if by_link else key], deal=False)
    tab = device(PHONE).store("player", key).open(table.link(1))
    tab.press("Start screen")
    status = tab.page.locator(".unfinished .status")
    expect(status).to_have_text("In the lobby")
    api.seats(table)[0].do("/start", starter=1)
    expect(status).to_have_text("Your turn")


def test_an_invitation_shows_who_has_come(server, api, device):
    table = server.plant(["Ann"], deal=False)
    tab = device(PHONE).open(table.link())
    tab.page.get_by_role("textbox").click()
    tab.page.keyboard.type("C")
    api.join(table.code, "Ben")
    expect(tab.page.get_by_role("main")).to_contain_text("AnnBenThis table is full.")
    tab.page.keyboard.type("y")
    expect(tab.page.get_by_role("textbox")).to_have_value("Cy")


def test_the_cross_says_that_a_bot_takes_the_seat(server, device):
    server.plant(players=[key := secrets.token_hex()])
    tab = device(PHONE).store("player", key).open(server.url)
    tab.press("Leave: Game with Ben")
    expect(tab.dialog).to_contain_text("A bot takes your seat")


def test_a_removed_game_says_so_and_can_be_taken_up_again(server, device):
    tab = device(PHONE).store("setup", {"changes": {}, "starter": 0}).open(server.url)
    tab.press("Play")
    tab.ready().press("Start screen", re.compile("^Leave: "), "Leave")
    expect(tab.page.locator(".unfinished")).to_be_hidden()
    tab.page.go_back()
    expect(tab.prompt).to_have_text("You have left this game.")
    tab.press("I am back")
    expect(tab.prompt).to_contain_text("Your turn.")


def test_a_resting_table_says_so_after_a_reload(server, api, device):
    draft = Draft(position=position(**MIDGAME), timer=DAY, at=time.time() - DAY).deal()
    for seat in (0, 1):
        draft.append(status_change(draft.table, draft.table.setup.with_status(seat, missed=True)))
    tab = device(PHONE).open(server.save(draft).link(1))
    for _ in range(2):
        expect(tab.page.locator(".notices")).to_have_text("The clock now rests until Ann plays.")
        tab.page.reload()


def test_a_watcher_on_a_phone_is_told_so_and_sees_no_stranger_called_you(server, device):
    table = server.save(Draft(["You"], bots={1: "casual"}).deal().do(0, absence.leave))
    tab = device(SMALL).open(table.link())
    expect(tab.page.get_by_text(f"Watching table {table.code}")).to_be_in_viewport(ratio=1)
    expect(tab.prompt).to_have_text("The game waits until a player is back.")
    expect(tab.page.locator("[data-seat='0']")).to_contain_text("Guest")


def test_a_link_for_another_device_says_when_it_is_spent(server, device):
    old = history_of(server, device, "casual")
    old.press("Use on another device")
    follow(device(PHONE).open(server.url), old.page.get_by_role("textbox", name="Link").input_value())
    expect(old.dialog).to_contain_text("This link has been used")
    expect(old.page.locator(".devices li")).to_have_count(2)


def test_a_seat_link_opens_with_spelled_out_signs_and_a_full_stop(server, device):
    table = server.plant(position=position(**MIDGAME))
    tab = device(PHONE).open(f"{table.link(1)}).")
    expect(tab.button("Hand card 3")).to_be_visible()
    there_and_back = """async secret => {
      const { inLink, linkSecret } = await import(new URL("panels/share.js", document.scripts[0].src));
      history.replaceState(null, "", inLink(secret) + ".");
      return [inLink(secret), linkSecret()];
    }"""
    assert tab.page.evaluate(there_and_back, "_a-b_") == ["#%5Fa%2Db%5F", "_a-b_"]


def test_a_solo_clock_stops_while_nobody_looks(server, api, device):
    draft = Draft(["Ann"], bots={1: "casual"}, minutes=1, at=time.time() - 3600).deal(starter=0)
    tab = device(PHONE).open(server.save(draft).link(0)).ready()
    expect(tab.page.get_by_role("timer")).to_have_text(re.compile(r"0:[1-5]\d|1:00"))
    expect(tab.dialog).to_be_hidden()


@pytest.mark.parametrize(
    ("ending", "title", "trophies"),
    [
        ("win", "You win!", 1),
        ("Resign", "Pip wins!You resigned.", 0),
        ("Stop and count", "A tieThe round", 0),
    ],
)
def test_only_a_win_gets_a_trophy_and_you_is_no_name(server, device, ending, title, trophies):
    start = position(building="4", hand="9", stock="5", stock1="9", turns=4)
    tab = device(PHONE).open(server.plant(["You"], bots={1: "casual"}, position=start).link(0)).ready()
    tab.press("How to play")
    assert "host" not in tab.dialog.text_content()
    tab.press("Close")
    if ending == "win":
        tab.tap("S-B1")
    else:
        tab.press("Menu", ending, ending)
    expect(tab.dialog).to_contain_text(title)
    for part in (".cup", ".confetti"):
        expect(tab.page.locator(part)).to_have_count(trophies)


def test_the_pile_that_a_hint_or_a_refusal_names_is_lit(server, device):
    tab = solo_at(server, device)
    named = tab.page.locator(".named")
    tab.page.keyboard.press("h")
    expect(tab.page.locator(".speech")).to_contain_text("discard pile 2")
    assert named.evaluate_all("piles => piles.map(pile => pile.dataset.to)") == ["D2", "B1"]
    tab.press("Close the hint")
    expect(named).to_have_count(0)
    tab.tap("H9-B1")
    expect(tab.prompt).to_have_text("Pile 1 needs 5 next.")
    expect(named).to_have_attribute("data-to", "B1")


@pytest.mark.parametrize("size", [SMALL, (844, 390)])
def test_notices_and_toasts_cover_no_card_and_no_button_of_a_dialog(server, api, device, size):
    draft = Draft(("Dan", "Eve"), timer=DAY).deal().do(0, play.resign).do(0, play.ready)
    eve = device(size).open(server.save(draft).link(1)).ready()
    expect(eve.page.locator(".notices")).to_contain_text("While you were away")
    assert not overlap(eve.page.locator(".notices"), eve.board)
    eve.press("Close", "Menu", "Invite someone to watch", "Copy")
    toast = eve.page.locator(".toast")
    expect(toast).to_be_in_viewport(ratio=1)
    assert [each for each in eve.dialog.get_by_role("button").all() if overlap(toast, each)] == []
    eve.press("Close", "Menu", "Invite someone to watch", "Copy")
    eve.page.keyboard.press("Escape")
    assert not overlap(eve.page.locator("#screen > .toast"), eve.board)
