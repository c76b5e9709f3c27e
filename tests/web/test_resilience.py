"""The page ends on the true state, whatever happens to it."""

import sys

import pytest
from playwright.sync_api import expect

from skipbo._store.schema import entries
from tests.support.nginx import Nginx
from tests.support.positions import position

MIDGAME = {"building": "4|7|7|7", "hand": "5 6 9", "hand1": "2 3", "turns": 4}
HIDE_TAB = "Object.defineProperty(document, 'hidden', {value: true})"
# The server, with one more file in its client: another build.
UPGRADED = """
import shutil, sys
from pathlib import Path
from skipbo._server import assets
folder = Path(sys.argv.pop(1))
shutil.copytree(assets.WEB_FOLDER, folder)
(folder / "new.js").write_text("")
assets.Assets.__init__.__defaults__ = (folder,)
from skipbo._cli.main import main
main()
"""


def piles(tab):
    """What every pile says of itself and shows, but for the order of the hand."""
    return tab.page.locator(".pile").evaluate_all(
        "piles => piles.map(pile => pile.ariaLabel + pile.innerHTML).sort()"
    )


@pytest.mark.parametrize("hidden", [False, True])
def test_a_burst_of_moves_ends_on_the_true_state(server, api, device, hidden):
    start = position(building="9|2", hand="3 4 10 11 12", stock="8 6 5", hand1="2", turns=4)
    table = server.plant(position=start)
    tab = device(settings={"speed": "fast"}, reduced_motion="no-preference").open(table.link(1))
    expect(tab.board).to_be_visible()
    if hidden:
        tab.page.evaluate(HIDE_TAB)
    ann = api.seats(table)[0]
    for move in ["H10-B1", "H11-B1", "H12-B1", "H3-B2", "H4-B2", "S-B2"]:
        ann.move(move)
    ann.move(ann.state()["view"]["legal"][-2])
    shown = piles(tab.ready())
    tab.page.reload()
    assert piles(tab.ready()) == shown


def test_a_seat_follows_its_token_in_any_number_of_tabs(server, device):
    table = server.plant(position=position(**MIDGAME))
    laptop = device()
    first = laptop.open(table.link(0)).ready()
    second, ben = laptop.open(table.link()).ready(), laptop.open(table.link(1))
    expect(ben.button("Hand card 2")).to_be_visible()
    first.tap("H5-B1")
    expect(second.button("Building pile 1, top card 5, needs 6")).to_be_visible()
    second.tap("H6-B1")
    expect(first.button("Building pile 1, top card 6, needs 7")).to_be_visible()
    for tab, card in [(ben, 2), (first, 9)]:
        tab.page.reload()
        expect(tab.button(f"Hand card {card}")).to_be_visible()
        assert tab.page.url == table.link()


def test_reconnecting_brings_the_moves_that_were_missed(server, api, device):
    table = server.plant(position=position(**MIDGAME))
    tab = device().open(table.link(1))
    expect(tab.button("Chat")).to_be_visible()
    tab.page.context.set_offline(True)
    expect(tab.prompt).to_have_text("Connection lost. Reconnecting…")
    for move in ["H5-B1", "H9-D1"]:
        api.seats(table)[0].move(move)
    tab.page.context.set_offline(False)
    tab.ready().press("Moves")
    expect(tab.page.get_by_role("list", name="Moves").locator("li")).to_have_count(3)


def test_a_reload_keeps_the_rematch_offer(server, device):
    table = server.plant(rules={"stock": 2}, play_out=500)
    ann, ben = device().open(table.link(0)), device().open(table.link(1))
    expect(ben.button("Rematch")).to_be_visible()
    ann.press("Rematch")
    expect(ann.dialog).to_contain_text("Waiting for Ben…")
    ann.page.reload()
    expect(ann.dialog).to_contain_text("Waiting for Ben…")
    expect(ben.dialog).to_contain_text("Ann is ready.")
    ben.press("Rematch")
    expect(ann.dialog).to_be_hidden()
    ben.ready()


def test_a_bot_with_the_first_move_plays_when_the_page_opens(server, device):
    tab = device().open(server.plant(["Ann"], bots={1: "casual"}, starter=1).link(0))
    assert all(tab.ready().hand())


def test_an_upgrade_leaves_an_open_page_alone_and_comes_with_the_next_screen(own_server, device, tmp_path):
    tab = device().open(own_server.plant(position=position(**MIDGAME)).link(0)).ready()
    tab.press("Chat")
    tab.page.get_by_role("textbox", name="Message").click()
    loads = []
    tab.page.on("load", lambda page: loads.append(page.url))
    own_server.program = (sys.executable, "-c", UPGRADED, str(tmp_path / "client"))
    own_server.restart()
    tab.page.keyboard.type("Still here\n")
    expect(tab.page.locator(".news")).to_have_text("Ann: Still here")
    tab.ready().tap("H5-B1")
    tab.press("Menu", "Settings")
    expect(tab.dialog).to_contain_text("Theme")
    assert loads == []
    with tab.page.expect_event("load"):
        tab.press("Close", "Start screen")
    tab.press("My games")
    expect(tab.button("Import")).to_be_visible()
    assert loads == [f"{own_server.url}/"]


def test_it_plays_behind_a_tls_proxy_under_a_sub_path(server, device):
    table = server.plant(position=position(**MIDGAME))
    with Nginx() as proxy:
        proxy.serve(server)
        # The proxy's certificate is signed by an authority made for this test.
        tab = device(ignore_https_errors=True).open(table.link(0).replace(server.url, proxy.url)).ready()
        tab.tap("H5-B1")
        expect(tab.button("Undo")).to_be_visible()
        tab.press("Menu", "Invite someone to watch")
        expect(tab.dialog.get_by_label("Link", exact=True)).to_have_value(f"{proxy.url}/t/{table.code}")
        tab.press("Close", "Start screen", "Play")
        assert tab.ready().page.url.startswith(f"{proxy.url}/t/")


def test_a_move_made_before_the_last_is_answered_is_not_lost(sit):
    tab, ann = sit(position(**MIDGAME))
    held = []
    tab.page.route("**/moves", lambda route: held.append(route), times=1)
    tab.tap("H5-B1")
    tab.tap("H6-B1")
    expect(tab.page.locator(".selected")).to_have_count(1)
    held[0].continue_()
    expect(tab.button("Building pile 1, top card 6, needs 7")).to_be_visible()
    ann.wait(lambda state: state["moves"] == 2)


def test_a_late_answer_does_not_bring_back_a_screen_that_was_left(server, device):
    tab = device().open(server.plant(deal=False).link(0))
    held = []
    tab.page.route("**/start", lambda route: held.append(route))
    tab.press("Deal for 2 players", "Start screen")
    expect(tab.button("Play")).to_be_visible()
    with tab.page.expect_request_finished(lambda request: request.url.endswith("/start")):
        held[0].continue_()
    tab.press("Settings", "Close")
    expect(tab.button("Play")).to_be_visible()


def test_a_wrong_address_says_so_and_leads_home(server, device):
    tab = device().open(f"{server.url}/t/AAAAAA")
    expect(tab.page.get_by_role("heading")).to_have_text("There is no table with that code.")
    tab.press("Start screen")
    expect(tab.button("Play")).to_be_visible()


def test_the_page_follows_a_database_that_has_gone_back(server, device):
    table = server.plant(position=position(**MIDGAME))
    tab = device().open(table.link(0)).ready()
    # The card lands before the move is stored; the answer comes after.
    with tab.page.expect_response("**/moves"):
        tab.tap("H5-B1")
    with server.open_store() as store, store.writing() as connection:
        assert connection.execute(entries.delete().filter_by(code=table.code, kind="move")).rowcount == 1
    tab.ready().click(tab.source("H6"))
    tab.click(tab.target("B1"))
    expect(tab.button("Building pile 1, top card 4, needs 5")).to_be_visible()
    tab.ready().tap("H5-B1")
    expect(tab.button("Building pile 1, top card 5, needs 6")).to_be_visible()
