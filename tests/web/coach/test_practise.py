"""My games names a person's mistakes, and deals them again."""

import itertools
import re
import secrets

import pytest
from playwright.sync_api import expect

from skipbo._server.assets import WEB_FOLDER
from tests.support.browser_player import PHONE
from tests.support.positions import position
from tests.web.coach.learner import note

pytestmark = pytest.mark.usefixtures("compiled_search")

_seeds = itertools.count()
WIN = ["H5-B1", "H6-B1", "S-B1"]


def blunder(server, key, rules="classic", names=("Ann", "Ben"), hand="5 6 9", stock="7", **more):
    """Ann discards her 9 instead of playing her stock 7, and the next seat wins."""
    at = position(rules, building="4", hand=hand, stock=stock, stock1="5", hand1="2 3", turns=12, **more)
    server.plant(names, players=[key], position=at, seed=next(_seeds), moves=["H9-D1", "S-B1"])


def my_games(server, device, key, **options):
    return device(PHONE, **options).store("player", key).open(f"{server.url}/p/history")


def play(tab, *moves):
    for move in moves:
        expect(tab.prompt).to_have_text("Play your turn.")
        with tab.page.expect_response("**/api/practice"):
            tab.ready().tap(move)
        expect(tab.board).to_have_attribute("aria-busy", "false")


def is_at(tab, title, *hand):
    expect(tab.page.get_by_role("heading", level=1)).to_have_text(title)
    expect(tab.prompt).to_have_text("Play your turn.")
    assert [card for card in tab.hand() if card] == list(hand)


def test_a_missed_one_comes_back_in_the_sitting_and_next_time_and_one_put_right_does_not(server, device):
    key = secrets.token_hex(16)
    blunder(server, key)
    blunder(server, key, hand="5 6 9 12", stock="2 7")
    tab = my_games(server, device, key)
    expect(tab.page.locator(".habits strong")).to_have_text(["Missing a certain win", "Missing a stock card"])
    tab.assert_accessible()
    tab.press("Practise my mistakes")
    is_at(tab, "0 of 2 done", "H5", "H6", "H9")
    expect(note(tab)).to_have_text(re.compile(r"^[^0-9]*Can you find it\?$"))
    play(tab, "H5-B1")
    tab.press("Undo")
    expect(tab.button("Undo")).to_have_count(0)
    play(tab, "H6-D2")
    expect(tab.prompt).to_have_text("Not yet. This one will come back.")
    speech = tab.page.locator(".stack > .speech:not(.aside)")
    expect(speech).to_contain_text("This wins the round.")
    tab.assert_accessible()
    for way, card in ("In the game", "9"), ("Your try", "6"):
        tab.press(way)
        expect(speech).to_contain_text("It misses a certain win.")
        expect(speech.locator(".line .unseen")).to_have_text(card)

    tab.page.reload()
    is_at(tab, "0 of 2 done", "H5", "H6", "H9", "H12")
    play(tab, *WIN)
    expect(tab.prompt).to_have_text("Well played!")
    tab.press("Next")
    is_at(tab, "1 of 2 done", "H5", "H6", "H9")
    play(tab, *WIN)
    tab.press("Next")
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("1 of 2 right at the first try")

    elsewhere = my_games(server, device, key)
    expect(elsewhere.button("Practise: Missing a certain win")).to_be_visible()
    expect(elsewhere.button("Practise: Missing a stock card")).to_have_count(0)
    tab.press("Practise more")
    is_at(tab, "0 of 1 done", "H5", "H6", "H9")
    play(tab, *WIN)
    tab.press("Next", "My games")
    expect(tab.page.get_by_role("main")).to_contain_text("You have put them all right.")
    assert tab.page.request.get(f"{server.url}/api/games", headers={"X-Player": key}).json()["games"] == []


def test_a_missed_one_comes_first_next_time_although_costlier_ones_have_come(server, device):
    key = secrets.token_hex(16)
    blunder(server, key, hand="5 6 9 12", stock="2 7")
    tab = my_games(server, device, key)
    tab.press("Practise: Missing a stock card", "Solution")
    expect(tab.prompt).to_have_text("This one will come back.")
    blunder(server, key)
    tab.press("My games")
    expect(tab.page.locator(".habits li")).to_have_count(2)
    tab.press("Practise my mistakes")
    is_at(tab, "0 of 2 done", "H5", "H6", "H9", "H12")


def test_three_pairs_under_open_rules_and_a_verdict_that_does_not_arrive(server, device):
    key, rules = secrets.token_hex(16), {"preset": "open", "players": 6, "teams": True}
    blunder(server, key, rules, names=["Ann", "Ben", "Cy", "Di", "Ed", "Flo"], stock3="", stock4="")
    tab = my_games(server, device, key)
    tab.press("Practise my mistakes")
    tab.page.route("**/api/practice/verdict", lambda route: route.abort(), times=1)
    play(tab, "H5-B1", "H6-B1", "S-B1")
    expect(tab.page.locator(".expected.trouble")).to_be_visible()
    tab.ready().tap("S-B1")
    expect(tab.prompt).to_have_text("Well played!")


def test_a_sitting_waits_for_its_person_while_another_is_playing(server, device):
    key = secrets.token_hex(16)
    blunder(server, key)
    phone = device(PHONE).store("player", key)
    other = phone.open(f"{server.url}/p/history")
    expect(other.button("Practise my mistakes")).to_be_visible()
    tab = phone.open(f"{server.url}/p/practise")
    tab.press("Solution")
    tab.page.request.post(f"{server.url}/api/people/current", data={"name": "Cy"}, headers={"X-Player": key})
    other.page.reload()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Nothing to practise just now")
    other.press("Ann")
    expect(note(tab)).to_contain_text("Here is that one again.")


def test_a_kind_leads_to_its_tip_whose_figures_are_those_measured(server, device):
    key = secrets.token_hex(16)
    blunder(server, key)
    tab = my_games(server, device, key)
    tab.press("Tip: Missing a certain win")
    headings = tab.page.get_by_role("heading", level=2)
    expect(headings.first).to_have_text("Look for your stock card first")
    tab.assert_accessible()
    measured = (WEB_FOLDER.parents[2] / "docs/measurements.md").read_text(encoding="utf-8")
    rows = re.findall(r"\n\| `(\w+)`: [^|]*(.*)", measured.partition("## Strategy")[2].partition("## ")[0])
    assert len(rows) == headings.count()
    for kind, cells in rows:
        found = re.findall(r"(\d+)% \(\d+ to (\d+)\)", cells)
        rounded = ["half" if int(high) >= 50 else f"{5 * round(int(won) / 5)}%" for won, high in found]
        tab.page.goto(f"{server.url}/p/strategy?kind={kind}")
        shown = tab.page.locator(".meters").first.locator("li > :last-child")
        expect(shown).to_have_text([f"about {each}" for each in rounded])
