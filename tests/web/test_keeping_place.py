"""Nothing that the player did is lost, and nothing takes the page or the keyboard from them."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.positions import position
from tests.web.test_interruptions import MIDGAME, chat_of

EVERY_WAY_IN = [
    ["How to play"],
    ["Moves"],
    *[["Menu", item] for item in ["Settings", "Was the deal fair?", "Stop and count", "Resign"]],
    [re.compile("discard pile 1")],
    ["Hand card wild", "Building pile 4, empty, any card starts it"],
]


def loads_of(tab):
    loads = []
    tab.page.on("load", lambda page: loads.append(page.url))
    return loads


def message(tab):
    return tab.page.get_by_role("textbox", name="Message")


@pytest.mark.parametrize("table", [{}, {"names": ["Ann"], "bots": {1: "casual"}}])
def test_once_a_table_shows_it_needs_no_more_files(server, api, device, table):
    planted = server.plant(**table, position=position(building="4|7|7", hand="5 W", stock="5", turns=4))
    phone = device(PHONE)
    tab = phone.open(planted.link(0)).ready()
    loads = loads_of(tab)
    phone.context.route(re.compile(r"\.(js|css|json)$"), lambda route: route.abort())
    for way in [*EVERY_WAY_IN, *([] if table else [["Chat"], ["Menu", "Players"]])]:
        tab.press(*way)
        expect(tab.page.locator("dialog[open]:not(.menu), .dock")).to_be_visible()
        tab.press("Close")
    if table:
        tab.press("Hint")
        expect(tab.page.locator(".speech")).to_contain_text("This wins the round.")
    tab.tap("S-B1")
    expect(tab.dialog).to_contain_text("You win!")
    assert loads == []


def test_a_screen_whose_files_did_not_come_opens_once_they_can(server, device):
    tab = device(PHONE).open(server.url)
    tab.page.route("**/history/games.js", lambda route: route.abort(), times=1)
    tab.press("My games")
    expect(tab.page.get_by_role("main")).to_contain_text("Nothing here yet.")


def test_an_unsent_line_and_a_draft_outlive_the_page_and_the_line_is_said_once(server, api, device):
    table, phone = server.plant(position=position(**MIDGAME)), device(PHONE)
    tab = phone.open(table.link(0)).ready()
    phone.context.set_offline(True)
    tab.press("Chat")
    tab.enter("Message", "On the train")
    tab.page.keyboard.type("Half a th")
    tab.press("Menu", "Close", "How to play", "Close")
    expect(tab.page.locator(".unsent")).to_have_text("Ann On the train")
    tab.page.close()

    phone.context.set_offline(False)
    first, second = (phone.open(table.link()) for _ in range(2))
    for tab in (first, second):
        tab.press("Chat")
        expect(message(tab)).to_have_value("Half a th")
        expect(tab.page.locator(".chat li")).to_have_text(["Ann On the train"])
        expect(tab.page.locator(".unsent")).to_have_count(0)
    assert chat_of(api.seats(table)[0]) == ["On the train"]


def test_a_draft_is_its_seats_own_and_a_tab_sends_what_another_left(server, api, device):
    table, phone = server.plant(position=position(**MIDGAME)), device(PHONE)
    ann = phone.open(table.link(0)).ready()
    ben = phone.open(table.link(1))
    ben.press("Chat")
    ann.page.route("**/chat", lambda route: route.abort())
    ann.press("Chat")
    ann.enter("Message", "Hello")
    ann.page.keyboard.type("Private")
    ann.page.close()
    expect(ben.page.locator(".news")).to_have_text("Ann: Hello")
    expect(message(ben)).to_be_empty()


def test_a_table_that_is_gone_does_not_come_back_with_moves_that_were_waiting(server, api, device):
    table, phone, sockets = server.plant(position=position(**MIDGAME)), device(settings={"speed": "slow"}), []
    phone.context.route_web_socket(
        "**/live", lambda socket: sockets.append(socket) or socket.connect_to_server()
    )
    tab = phone.open(table.link(1))
    tab.board.wait_for()
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(1000)
    tab.shows(api.seats(table)[0].move("H5-B1")["version"])
    api.seats(table)[0].move("H6-B1")
    api.seats(table)[0].do("/chat", text="That was two")
    expect(tab.page.locator(".news")).to_contain_text("That was two")
    sockets[-1].close(code=4404, reason="no_such_table")
    expect(tab.page.get_by_role("heading")).to_have_text("There is no table with that code.")
    tab.page.clock.run_for(3000)
    expect(tab.board).to_have_count(0)


def test_a_discard_made_as_the_network_drops_waits_and_is_sent(sit):
    tab, ann = sit(position(**MIDGAME), size=PHONE)
    tab.page.context.set_offline(True)
    tab.tap("H9-D1")
    expect(tab.prompt).to_have_text("No connection. Your move will be sent when it is back.")
    expect(tab.button("Discard pile 1, top card 9, 1 card")).to_be_visible()
    tab.page.context.set_offline(False)
    expect(tab.prompt).to_have_text("Waiting for Ben, who is away.")
    assert ann.state()["moves"] == 1


def test_a_move_whose_answer_is_lost_is_made_once_and_without_a_complaint(sit):
    tab, ann = sit(position(**MIDGAME))
    tab.page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    tab.tap("H5-B1")
    expect(tab.button("Undo")).to_be_visible()
    tab.tap("H6-B1")
    tab.shows(ann.wait(lambda state: state["moves"] == 2)["version"])
    expect(tab.prompt).to_have_text("Your turn. You cannot build: discard a card.")


def test_the_result_leaves_the_keyboard_in_an_empty_field(server, api, device):
    table = server.plant(position=position(**{**MIDGAME, "stock": "5"}), rounds=2)
    ben = device().open(table.link(1))
    ben.press("Chat")
    message(ben).click()
    api.seats(table)[0].move("S-B1")
    expect(ben.prompt).to_have_text("Ann wins!")
    ben.page.keyboard.type(" oh\n")
    expect(ben.page.locator(".news")).to_have_text("Ben: oh")
    assert not api.seats(table)[1].state()["seats"][1]["ready"]


def test_the_curtain_leaves_the_keyboard_in_an_empty_field(server, api, device):
    start = position({"players": 3}, building="7|7|7|7", hand="5 9", hand1="2 3", hand2="4", turn=2, turns=8)
    table = server.plant(["Ann", "Bea", "Cy"], position=start)
    ids = [seat["id"] for seat in api.seat(table.code).state()["seats"]]
    held = {ids[seat]: table.tokens[seat] for seat in (0, 1)}
    tab = device(PHONE).store(f"seats.{table.code}", held).open(table.link())
    tab.press("Chat")
    message(tab).click()
    api.seats(table)[2].move("H4-D1")
    expect(tab.button("Show cards")).to_be_visible()
    tab.page.keyboard.type(" a b")
    expect(message(tab)).to_have_value(" a b")
    expect(tab.page.locator(".held .card:not(.back)")).to_have_count(0)


def test_the_deal_leaves_the_keyboard_in_a_name_being_typed(server, api, device):
    table = server.plant(deal=False)
    ben = device(PHONE).open(table.link(1))
    ben.press("Rename Ben")
    ben.page.keyboard.press("End")
    api.seats(table)[0].do("/start")
    expect(ben.board).to_be_visible()
    ben.page.keyboard.type("ny\n")
    api.seats(table)[0].wait(lambda state: state["seats"][1]["name"] == "Benny")


def test_a_new_line_scrolls_the_chat_only_at_its_end(server, api, device):
    table = server.plant(position=position(**MIDGAME))
    ann, ben = api.seats(table)
    for seat in (ann, ben, ann, ben):
        seat.do("/chat", text="A long story. " * 14)
    tab = device(PHONE).open(table.link(1))
    tab.press("Chat")
    lines = tab.page.locator(".chat li")
    expect(lines.nth(3)).to_be_in_viewport()
    ann.do("/chat", text="Fifth")
    expect(lines.nth(4)).to_be_in_viewport(ratio=0.9)
    lines.nth(3).hover()
    tab.page.mouse.wheel(0, -2000)
    expect(lines.first).to_be_in_viewport(ratio=0.99)
    ben.do("/chat", text="Sixth")
    expect(lines).to_have_count(6)
    expect(lines.first).to_be_in_viewport(ratio=0.99)


def test_escape_for_an_input_method_leaves_the_chat_open(sit):
    tab, _ = sit(position(**MIDGAME))
    tab.press("Chat")
    message(tab).click()
    keyboard = tab.page.context.new_cdp_session(tab.page)
    keyboard.send("Input.imeSetComposition", {"text": "に", "selectionStart": 1, "selectionEnd": 1})
    tab.page.keyboard.press("Escape")
    keyboard.send("Input.imeSetComposition", {"text": "", "selectionStart": 0, "selectionEnd": 0})
    tab.page.keyboard.type("ok")
    expect(message(tab)).to_have_value("ok")
    tab.page.keyboard.press("Escape")
    expect(tab.page.locator(".dock")).to_be_hidden()


def test_a_drop_down_stays_open_while_the_lobby_changes(server, api, device):
    table = server.plant(["Ann"], rules={"players": 3}, deal=False)
    tab = device().open(table.link(0))
    tab.page.get_by_role("combobox", name="Stock size").click()
    tab.page.keyboard.press("Home")
    api.join(table.code, "Ben")
    expect(tab.page.locator(".seating")).to_contain_text("Ben")
    for key in ["ArrowDown", "Enter"]:
        tab.page.keyboard.press(key)
    api.seats(table)[0].wait(lambda state: state["rules"]["stock"] == 29)


def test_the_language_changes_without_a_reload(server, device):
    table = server.plant(["You"], bots={1: "casual"}, position=position(**MIDGAME))
    tab = device().open(table.link(0)).ready()
    loads = loads_of(tab)
    tab.press("Menu", "Settings")
    tab.choose("Language", "Deutsch")
    expect(tab.dialog.get_by_role("heading")).to_have_text("Einstellungen")
    tab.press("Schließen")
    expect(tab.button("Handkarte 5")).to_be_visible()
    expect(tab.page.locator(".seat.mine")).to_have_attribute("aria-label", "Du")
    assert loads == []


def test_a_line_that_is_refused_goes_back_into_the_field(sit):
    tab, _ = sit(position(**MIDGAME))
    refusal = {"code": "bad_chat", "params": {"limit": 3}}
    tab.page.route("**/chat", lambda route: route.fulfill(status=422, json=refusal))
    tab.press("Chat")
    tab.enter("Message", "Hello")
    expect(tab.page.locator(".toast")).to_have_text("A message needs 1 to 3 characters.")
    expect(message(tab)).to_have_value("Hello")
