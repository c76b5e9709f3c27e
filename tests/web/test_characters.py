"""Faces, the bots' remarks and a head start."""

from itertools import count

import pytest
from playwright.sync_api import expect

from skipbo import BOT_NAMES
from skipbo._server.assets import WEB_FOLDER
from tests.support.browser_player import PHONE
from tests.support.positions import position
from tests.web.coach.catalogues import CATALOGUES

RUN = {"building": "4", "hand": "1 12", "stock": "9 9 7 6 5", "turns": 12}


def face_in(tab, seat):
    return tab.page.locator(f"[data-seat='{seat}'] .avatar use")


def shows_face(locator, face):
    expect(locator.and_(locator.page.locator(f"[href$='#{face}']"))).to_have_count(1)


@pytest.mark.parametrize("level", BOT_NAMES)
def test_each_level_has_a_face_a_line_and_its_remarks(level):
    remarks = {f"remarks.{level}_{moment}" for moment in ("run", "praise", "close", "won", "lost")}
    assert {f"app.about_{level}", *remarks} <= CATALOGUES["en"].keys()
    assert f'id="{level}"' in (WEB_FOLDER / "art/icons.svg").read_text()


def test_a_chosen_opponent_comes_to_the_table_and_a_head_start_is_dealt(server, api, device):
    tab = device(PHONE).open(server.url).set_up()
    tab.choose("Bot 1", "Novice")
    expect(tab.page.locator(".opponent")).to_contain_text("Milo · Is still learning")
    tab.choose("Head start", "5 cards fewer")
    expect(tab.page.locator(".go")).to_contain_text("Head start: 5 cards fewer")
    tab.press("Play")
    assert tab.ready().seat(api).state()["rules"]["stock"] == [15, 20]
    expect(tab.page.locator("[data-seat='1']")).to_contain_text("Milo")
    shows_face(face_in(tab, 1), "novice")

    tab.press("Start screen")
    tab.set_up().choose("Stock size", "5 cards")
    expect(tab.page.get_by_role("combobox", name="Head start")).to_have_value("0")


def test_a_head_start_for_the_opponents_leaves_out_a_partner_and_tables_with_people(server, api, device):
    setup = {"changes": {"teams": True, "stock": 12}, "bots": ["casual"] * 3, "headStart": -5}
    tab = device(PHONE).store("setup", setup).open(server.url)
    tab.press("Play")
    assert tab.ready().seat(api).state()["rules"]["stock"] == [12, 7, 12, 7]
    tab.press("Start screen", "Play with people")
    tab.enter("Your name", "Ann")
    expect(tab.page.locator(".seating")).to_be_visible()
    assert tab.seat(api).state()["rules"]["stock"] == 12


def test_a_face_follows_its_person_to_a_table_where_others_see_it(server, device):
    ann = device(PHONE).open(server.url)
    ann.press("Settings", "Face 3")
    expect(ann.button("Face 3")).to_have_attribute("aria-pressed", "true")
    ann.assert_accessible()
    ann.press("Close", "Play with people")
    ann.enter("Your name", "Ann")
    shows_face(ann.page.locator(".seating use"), "face3")
    ben = device(PHONE).open(ann.page.url)
    shows_face(ben.page.locator(".faces use"), "face3")

    ann.press("Start screen", "Settings", "Your initial")
    expect(ann.button("Your initial")).to_have_attribute("aria-pressed", "true")
    ann.page.goto(ben.page.url)
    expect(ben.page.locator(".faces .avatar")).to_have_attribute("data-initial", "A")


@pytest.mark.parametrize("remarks", [True, False])
def test_a_run_from_the_stock_is_praised_once_and_nothing_moves(server, device, remarks):
    table = server.plant(
        ["Ann"], bots=dict.fromkeys(range(1, 6), "strong"), position=position({"players": 6}, **RUN)
    )
    tab = device(PHONE, settings={"remarks": remarks}).open(table.link(0)).ready()
    news, board = tab.page.locator(".news"), tab.page.locator("skipbo-board")
    box, versions = board.bounding_box(), count(int(board.get_attribute("data-version")) + 1)

    def said_during_a_run():
        for _ in range(3):
            tab.tap("S-B1")
            tab.shows(next(versions))
            yield news.text_content()

    assert list(said_during_a_run()) == ["", "", "Otto: Sly!" if remarks else ""]
    assert board.bounding_box() == box
    expect(news).to_be_empty()
    tab.press("Menu", "Take back my last turn")
    tab.shows(next(versions))
    assert list(said_during_a_run()) == ["", "", ""]


def test_a_bot_says_when_it_is_nearly_out_and_when_it_has_won(server, device):
    start = position(building="4", hand="12", stock="9 9", stock1="7 6 5", played=1, turns=4)
    tab = device(PHONE).open(server.plant(["Ann"], bots={1: "expert"}, position=start).link(0)).ready()
    tab.tap("H12-D1")
    expect(tab.page.locator(".news")).to_have_text("Cleo: Ready to pounce.")
    expect(tab.dialog).to_contain_text("Cleo: Naturally.")
    shows_face(tab.page.locator(".winners use"), "expert")


def test_empty_places_say_so_once_a_first_turn_has_started_its_pile(server, device):
    start = position(hand="3 8 10")
    tab = device(PHONE).open(server.plant(["Ann"], bots={1: "novice"}, position=start).link(0)).ready()
    note = tab.target("B2").locator(".note")
    expect(note).to_have_attribute("data-text", "Any card")
    tab.tap("H3-B1")
    expect(note).to_have_attribute("data-text", "Next turn")
