"""Whole rounds against the computer."""

import hashlib
import json

import pytest
from playwright.sync_api import expect

from skipbo import Game
from tests.support.browser_player import LAPTOP, PHONE, play_round
from tests.support.positions import position


@pytest.mark.parametrize("preset", ["open", "classic"])
@pytest.mark.parametrize(("how", "size"), [("tap", PHONE), ("drag", LAPTOP), ("keys", LAPTOP)])
def test_a_round_is_played_to_its_end(server, api, device, preset, how, size):
    table = server.plant(["Ann"], bots={1: "beginner"}, rules={"preset": preset, "stock": 4}, seed=2)
    tab = device(size).open(table.link(0))
    ann = api.seats(table)[0]

    state = play_round([(tab, ann)], how)

    assert state["moves"] > 12
    winner = "You win!" if state["result"]["winners"] == [0] else f"{state['seats'][1]['name']} wins!"
    expect(tab.dialog).to_contain_text(winner)
    expect(tab.dialog).to_contain_text(f"{state['result']['points']} points")
    tab.page.keyboard.press("Enter")
    assert ann.wait(lambda state: state["deal"] == 2)["result"] is None
    expect(tab.dialog).to_be_hidden()


def test_a_finished_round_can_be_checked(server, device):
    table = server.plant(["Ann"], bots={1: "casual"}, rules={"stock": 2}, seed=5, play_out=500)
    tab = device().open(table.link(0))
    tab.dialog.get_by_text("Was the deal fair?").click()

    fingerprint, seed = tab.dialog.locator("code").all_inner_texts()
    assert (seed, fingerprint) == ("5", hashlib.sha256(b"5").hexdigest())
    expect(tab.dialog.get_by_role("link")).to_have_count(0)
    tab.press("Replay")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Download the record").click()
    assert Game.from_record(json.loads(download.value.path().read_text())).result


def test_only_the_fingerprint_shows_during_the_round(server, device):
    tab = device().open(server.plant(seed=5).link(0)).ready()
    tab.press("Menu", "Was the deal fair?")
    expect(tab.dialog.locator("code")).to_have_text([hashlib.sha256(b"5").hexdigest()])
    expect(tab.dialog.get_by_role("link")).to_have_count(0)
    expect(tab.board).not_to_contain_text(hashlib.sha256(b"5").hexdigest()[:8])


def test_with_no_cards_left_to_draw_the_turn_can_still_be_ended(sit):
    tab, ann = sit(position("classic", draw="", hand="", hand1="5", turns=4))
    expect(tab.prompt).to_have_text("Nothing fits. End your turn.")
    tab.tap("end")
    ann.wait(lambda state: state["view"]["turn"] == 1)


def test_the_log_tells_what_happened_while_the_player_was_away(server, device):
    start = position(building="8", hand="3 10", stock="4 9", hand1="5", turns=4)
    tab = device(PHONE).open(server.plant(position=start, moves=["S-B1", "H3-D2"]).link(1)).ready()
    tab.press("Moves")
    expect(tab.page.get_by_role("list", name="Moves").get_by_role("listitem")).to_contain_text(
        ["Ann: 3 to discard pile 2.", "Ann: 9 from the stock to pile 1. Next stock card: 4.", "Dealt."]
    )
