"""Replays and reviews."""

import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from skipbo import Game
from tests.support.browser_player import PHONE
from tests.support.positions import position
from tests.web.coach.learner import blundered_round, downloaded, note, open_file


def record_of(server, tab, table):
    return tab.page.request.get(f"{server.url}/api/tables/{table.code}/records/1").json()


def position_after(record, moves):
    return Game.from_record({**record, "moves": record["moves"][:moves]}).position()


def cards_in_hand(tab):
    return sorted(int(place[1:].replace("W", "13")) for place in tab.hand() if place)


def test_a_replay_steps_scrubs_hides_hands_has_a_link_and_can_be_played_on(server, api, device):
    table = server.plant(rules={"stock": 4}, play_out=500)
    tab = device(PHONE, reduced_motion="reduce").open(table.link(0))
    record = record_of(server, tab, table)
    title = tab.page.get_by_role("heading", level=1)
    tab.press("Replay", "One move on")
    expect(title).to_have_text(f"Move 1 of {len(record['moves'])}")
    tab.tab_to(tab.page.get_by_role("slider"))
    for key in ["Home", *["ArrowRight"] * 9]:
        tab.page.keyboard.press(key)
    tab.press("One move back")
    expected = position_after(record, 8)
    assert cards_in_hand(tab) == expected["seats"][0]["hand"]
    expect(tab.page.locator(".fan.open")).to_have_count(1)
    tab.assert_accessible()
    tab.page.locator(".rival .stock").click()
    stock = [str(card).replace("13", "wild") for card in reversed(expected["seats"][1]["stock"])]
    expect(tab.dialog.get_by_role("listitem")).to_have_text(stock)
    tab.press("Close")

    tab.choose("View", "One hand: Ben")
    expect(tab.page.locator(".fan .card:not(.back)")).to_have_count(0)
    tab.press("Link to this move")
    link = tab.page.get_by_role("textbox", name="Link").input_value()
    tab.page.goto(link)
    expect(tab.page.get_by_role("slider")).to_have_value("8")
    assert cards_in_hand(tab) == expected["seats"][1]["hand"]

    tab.press("Play on from here")
    tab.choose("Your seat", record["names"][expected["turn"]])
    tab.press("Play")
    state = tab.seat(api).state()
    assert (state["origin"], state["solo"]) == ("replay", True)
    assert state["view"] == Game.from_position(expected).view(expected["turn"]).to_dict()


def test_a_downloaded_record_opens_plays_through_and_survives_a_reload(server, device, tmp_path):
    tab = device(PHONE).open(f"{server.url}/p/history")
    record = record_of(server, tab, blundered_round(server))
    path = tmp_path / "round.json"

    def upload(content):
        path.write_bytes(content)
        open_file(tab, "Open a downloaded record", path)

    upload(b"not a record")
    expect(tab.page.locator(".toast")).to_have_text("That file is not a record of a round.")
    upload(json.dumps({**record, "names": ["Zoë", "Эмма"]}, ensure_ascii=False).encode("utf-16"))
    tab.press("Play the moves")
    expect(note(tab)).to_contain_text("Эмма won.")
    expect(tab.button("Play on from here")).to_be_disabled()
    expect(tab.page).to_have_url(re.compile("move=2"))
    tab.page.reload()
    expect(note(tab)).to_contain_text("Эмма won.")


@pytest.mark.usefixtures("compiled_search")
def test_a_review_charts_the_round_and_shows_the_blunder_on_the_table(server, device):
    tab = device(PHONE, reduced_motion="reduce").open(blundered_round(server).link(0))
    tab.press("Review")
    expect(tab.page.locator(".legend")).to_contain_text("Ann 100%")
    tab.page.get_by_role("slider").press("End")
    expect(tab.page.locator(".legend")).to_contain_text("Ben 100%")
    expect(tab.page.locator(".headline")).to_contain_text("The choices decided this round")
    anns = tab.page.get_by_role("table", name="Ann")
    expect(anns.get_by_role("row", name="Before the deal")).to_contain_text("100%")
    expect(anns.get_by_role("row", name="Own choices")).to_contain_text(re.compile("\N{MINUS SIGN}[1-9]"))
    tab.assert_accessible()

    tab.page.get_by_role("button", name="It misses a certain win.").click()
    expect(tab.button("Better (100%)")).to_have_attribute("aria-pressed", "true")
    expect(tab.source("S")).to_have_attribute("data-step", "3")
    expect(tab.page.locator(".fan.open")).to_have_count(0)
    tab.assert_accessible()
    tab.press(re.compile("Played"))
    expect(note(tab)).to_contain_text("It misses a certain win.", use_inner_text=True)
    expect(note(tab)).not_to_contain_text("This wins", use_inner_text=True)
    tab.press("Back to the review", "Back to the table")
    expect(tab.dialog).to_contain_text("Ben wins!")


@pytest.mark.usefixtures("compiled_search")
def test_a_review_opens_on_the_persons_decisions_by_every_way_in(server, device, tmp_path):
    at = position("classic", turn=1, turns=7, building="4", stock="5", hand="2", hand1="5 6 9", stock1="7")
    tab = device(PHONE, reduced_motion="reduce").open("about:blank")
    wish = {"name": "You", "bots": {"0": "casual"}, "position": at, "deal": True}
    table = SimpleNamespace(**tab.page.request.post(f"{server.url}/api/tables", data=wish).json())
    tab.page.goto(f"{server.url}/t/{table.code}#{table.token}")
    tab.ready().tap("H9-D1")
    expect(tab.button("Review")).to_be_visible()
    (path := tmp_path / "round.json").write_text(json.dumps(record_of(server, tab, table)))

    def review(*way):
        tab.press(*way)
        first = tab.page.locator("[id^=seat-]").first
        expect(first.get_by_role("heading")).to_have_text("You")
        expect(first.get_by_role("button")).to_be_in_viewport()

    review("Review")
    tab.press("Replay from move 0")
    tab.choose("View", "One hand: Pip")
    expect(tab.page).to_have_url(re.compile("seat=0"))
    tab.page.reload()
    review("Review")
    tab.page.goto(f"{server.url}/p/review?table={table.code}&deal=1")
    review()
    tab.page.goto(f"{server.url}/p/history")
    open_file(tab, "Open a downloaded record", path)
    review("Review")


@pytest.mark.usefixtures("compiled_search")
def test_a_review_that_takes_minutes_is_waited_for(server, device):
    phone, held = device(PHONE), []
    phone.context.clock.install()
    phone.context.route("**/reviews/1", lambda route: held.append(route))
    with phone.context.expect_event("request", lambda request: request.url.endswith("/reviews/1")):
        tab = phone.open(f"{server.url}/p/review?table={blundered_round(server).code}&deal=1")
    phone.context.clock.fast_forward("04:00")
    expect(tab.page.get_by_role("progressbar")).to_be_visible()
    tab.assert_accessible()
    (only,) = held
    only.continue_()
    expect(tab.page.locator(".headline")).to_contain_text("Ben won.")


@pytest.mark.usefixtures("compiled_search")
def test_a_win_that_was_certain_from_the_start_is_put_down_to_neither_luck_nor_skill(server, device):
    table = server.plant(position=position("classic", building="4", stock="5", turns=6), moves=["S-B1"])
    tab = device(PHONE).open(table.link(0))
    tab.press("Review")
    expect(tab.page.locator(".headline")).to_have_text("Ann won.")


@pytest.mark.usefixtures("compiled_search")
def test_a_mistake_is_shown_whole_on_a_small_phone_and_can_be_tried_again(server, api, device):
    address = f"{server.url}/p/replay?table={blundered_round(server).code}&deal=1&seat=0&mistake=0"
    tab = device((360, 560)).open(address)
    expect(note(tab)).to_contain_text("This wins the round.")
    assert note(tab).evaluate("note => note.scrollHeight - note.clientHeight") == 0
    tab.press("Try it yourself")
    view = tab.seat(api).state()["view"]
    assert (view["hand"], view["turn"], view["building"][0]["value"]) == ([5, 6, 9], 0, 4)


@pytest.mark.usefixtures("compiled_search")
def test_a_review_adds_up_as_shown_and_the_record_is_at_hand_after_a_rematch(server, device):
    table = server.plant(["You"], bots={1: "beginner"}, rules={"stock": 5}, play_out=500)
    tab = device(PHONE).open(table.link(0))
    record, link = record_of(server, tab, table), tab.page.get_by_role("link", name="Download the record")
    assert 0 in Game.from_record(record).result.winners
    tab.press("Rematch", "Menu", "Review the last round")
    expect(tab.page.locator(".headline strong")).to_have_text("You won.")
    for split, at_move_0 in zip(
        tab.page.locator(".split").all(), tab.page.locator(".legend b").all_inner_texts(), strict=True
    ):
        shown = split.locator("td:last-child").all_inner_texts()
        *parts, end = (int(text.replace("\N{MINUS SIGN}", "-").rstrip("%")) for text in shown)
        assert (sum(parts), f"{parts[0] + parts[1]}%") == (end, at_move_0)
    assert json.loads(downloaded(tab, link).read_text()) == record
    tab.press("Replay from move 0")
    expect(tab.board).to_be_visible()
    assert json.loads(downloaded(tab, link).read_text()) == record
