"""The screen tells the truth after any interruption."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.positions import position

MIDGAME = {"building": "4|7|7|7", "hand": "5 6 9", "hand1": "2 3", "turns": 4}


def chat_of(seat):
    return [line["text"] for line in seat.get("/log").json()["chat"]]


def test_lines_whose_answer_is_lost_or_slow_are_each_said_once(sit):
    tab, ann = sit(position(**MIDGAME))
    held = []
    tab.page.route("**/chat", lambda route: held.append(route), times=1)
    tab.press("Chat")
    tab.enter("Message", "one")
    tab.page.keyboard.type("two\n")
    lines = tab.page.get_by_role("list", name="Chat").locator("li")
    expect(lines).to_have_text(["Ann one", "Ann two"])
    held[0].fetch()
    held[0].abort()
    expect(tab.page.locator(".unsent")).to_have_count(0)
    expect(lines).to_have_text(["Ann one", "Ann two"])
    assert chat_of(ann) == ["one", "two"]


def test_lines_missed_while_away_are_unread_until_they_are_read(server, api, device):
    table = server.plant(position=position(**MIDGAME))
    tab = device().open(table.link(1))
    expect(tab.button("Chat")).to_be_visible()
    tab.page.context.set_offline(True)
    expect(tab.prompt).to_have_text("Connection lost. Reconnecting…")
    api.seats(table)[0].do("/chat", text="Where are you?")
    tab.page.context.set_offline(False)
    expect(tab.button("Chat")).to_have_attribute("data-unread", "1")
    tab.press("Chat")
    api.seats(table)[0].do("/chat", text="There you are")
    expect(tab.page.get_by_role("list", name="Chat")).to_contain_text("There you are")
    tab.page.goto("about:blank")
    api.seats(table)[0].do("/chat", text="Gone again")
    tab.page.goto(table.link())
    expect(tab.button("Chat")).to_have_attribute("data-unread", "1")


def test_trouble_with_the_connection_is_forgotten_once_it_is_back(sit):
    tab, _ = sit(position(**MIDGAME))
    expect(tab.button("Chat")).to_be_visible()
    tab.page.context.set_offline(True)
    with tab.page.expect_event("requestfailed"):
        tab.tap("H9-B1")
    tab.page.context.set_offline(False)
    expect(tab.prompt).not_to_contain_text("Reconnecting")
    assert tab.prompt.inner_text() == "Your turn. Build, or discard to finish."


def test_a_screen_that_could_not_load_comes_by_itself(server, device):
    phone = device(PHONE)
    phone.context.route("**/api/info", lambda route: route.abort(), times=2)
    expect(phone.open(server.url).button("Play")).to_be_visible()


def test_a_player_who_was_away_at_the_end_is_told_the_result(server, api, device):
    table = server.plant(position=position(**MIDGAME, stock="5", stock1="1 2"))
    ann, phone = api.seats(table)[0], device(PHONE)
    tab = phone.open(table.link(1))
    expect(tab.page.locator(".notices")).to_be_attached()
    tab.page.close()
    ann.move("S-B1")
    ann.do("/next", now=True)
    tab = phone.open(table.link())
    expect(tab.page.locator(".notices")).to_have_text("While you were away, Ann won the round. Points: 35.")
    tab.page.reload()
    expect(tab.page.locator(".notices")).to_be_attached()
    expect(tab.page.locator(".notices")).to_be_empty()


def test_a_rename_goes_through_although_someone_joined_meanwhile(server, api, device):
    table = server.plant(["Ann"], rules={"players": 3}, deal=False)
    tab = device().open(table.link(0))
    tab.press("Rename Ann")
    api.join(table.code, "Ben")
    tab.enter("Name", "Annie")
    expect(tab.page.locator(".seating .occupant bdi")).to_have_text(["Annie", "Ben"])


def test_play_works_without_the_list_of_games_and_a_failed_deal_leaves_nothing_in_it(server, device):
    tab = device(PHONE).open(server.url)
    tab.page.route("**/api/tables", lambda route: route.abort(), times=1)
    tab.press("Play")
    expect(tab.page.locator(".toast")).to_contain_text("The server cannot be reached.")
    tab.page.route("**/api/games", lambda route: route.abort(), times=1)
    tab.page.reload()
    expect(tab.page.get_by_text("Your games could not be listed.")).to_be_visible()
    expect(tab.button("Play")).to_be_visible()
    tab.press("Try again")
    expect(tab.page.locator(".unfinished")).to_be_hidden()


def test_a_nameless_player_is_you_in_the_language_of_the_day(server, device):
    table = server.plant(["You"], bots={1: "casual"})
    tab = device(locale="de").open(table.link(0)).ready()
    expect(tab.page.locator(".seat.mine")).to_have_attribute("aria-label", "Du")


@pytest.mark.parametrize("page", ["Review", "Replay"])
def test_the_next_round_waits_for_someone_who_is_looking_back(server, api, device, page):
    table = server.plant(rules={"stock": 1}, target=500, play_out=999)
    ann, ben = api.seats(table)[0], device(PHONE).open(table.link(1))
    with ben.page.expect_websocket():
        ben.press(page)
    ann.wait(lambda state: state["seats"][1]["present"])
    assert ann.do("/next")["deal"] == 1
    ann.do("/next", now=True)
    expect(ben.page.get_by_role("log")).to_contain_text("The next round has been dealt")
    ann.wait(lambda state: not state["seats"][1]["present"])
