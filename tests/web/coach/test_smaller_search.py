"""What the page says where the bots and the coach lack their full search."""

import pytest
from playwright.sync_api import expect

from tests.support.server import SKIPBO, WITHOUT_NUMBA, Server, compiling_until
from tests.web.coach.learner import history_of, rounds

SMALL_PHONE = (360, 640)
PLACES = "piles => piles.map(pile => JSON.stringify(pile.getBoundingClientRect()))"


@pytest.mark.usefixtures("compiled_search")
def test_a_table_says_so_while_its_bots_warm_up_and_no_card_moves_when_it_stops(tmp_path, device):
    with Server(tmp_path / "data", program=compiling_until(tmp_path / "done")) as server:
        bots = dict(enumerate(["casual", "strong", "expert", "master", "master"], 1))
        tabs = [
            device(SMALL_PHONE).open(server.plant(["Ann"], bots=bots, **more).link(0)).ready()
            for more in ({}, {"rules": {"teams": True}, "rounds": 3})
        ]
        for tab in tabs:
            expect(tab.board.get_by_text("weakened")).to_have_count(4)
            expect(tab.page.locator(".seat.seat-1")).not_to_contain_text("weakened")
        tabs[0].press("Menu")
        expect(tabs[0].dialog).to_contain_text("below their level until they have warmed up")
        tabs[0].press("Close")
        before = [tab.board.locator(".card").evaluate_all(PLACES) for tab in tabs]

        (tmp_path / "done").touch()
        for tab in tabs:
            expect(tab.board.get_by_text("weakened")).to_have_count(0)
        assert [tab.board.locator(".card").evaluate_all(PLACES) for tab in tabs] == before
        tabs[0].press("Menu")
        expect(tabs[0].dialog).not_to_contain_text("below their level")


@pytest.mark.usefixtures("compiled_search")
def test_a_review_and_the_history_say_so_until_the_full_search_has_made_them_again(tmp_path, device):
    notice = "The coach was not at full strength"
    with Server(tmp_path, program=WITHOUT_NUMBA) as server:
        tab = history_of(server, device, "Ben", "Cy")
        main = tab.page.get_by_role("main")
        expect(tab.page.locator(".bars i")).to_have_count(2)
        expect(main).to_contain_text(notice)
        tab.click(rounds(tab).first.get_by_role("button"))
        expect(tab.page.locator(".headline")).to_contain_text(notice)
        tab.press("Start screen")

        server.program = SKIPBO
        server.restart()
        tab.page.goto(f"{server.url}/p/history")
        expect(tab.page.locator(".bars i")).to_have_count(2)
        expect(main).not_to_contain_text(notice)
        tab.click(rounds(tab).first.get_by_role("button"))
        expect(tab.page.locator(".headline")).not_to_contain_text(notice)
