"""The tour, the rating and challenges, as a player meets them."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from skipbo._people.tour import STAGES
from tests.support.browser_player import PHONE, play_round
from tests.support.planting import Draft

pytestmark = pytest.mark.usefixtures("compiled_search")

SHORT = {"preset": "classic", "stock": 3}
RATING = re.compile(r"Rating \d+")


def one_move_from_a_win(server, key, rules=None, bot="novice"):
    """A table's address, and the move. It is the first stage's game unless `rules` are given."""
    game = {"players": [key], "bots": {1: bot}, "rules": rules or STAGES[0].rules.to_dict()}
    whole = (Draft(["Ann"], **game).deal(seed).play_out().table for seed in range(99))
    won = next(table.round for table in whole if table.winners == (0,) and len(table.round.events) > 15)
    *moves, last = (str(event.move) for event in won.events)
    return f"{server.url}/t/{server.plant(['Ann'], seed=won.seed, moves=moves, **game).code}", last


def winner(server, device, **game):
    key = secrets.token_hex(16)
    address, move = one_move_from_a_win(server, key, **game)
    tab = device(PHONE).store("player", key).open(address)
    tab.ready().tap(move)
    expect(tab.dialog).to_contain_text(RATING)
    return tab


def challenge_link(tab):
    tab.press("Challenge someone")
    return tab.page.get_by_role("textbox", name="Link").input_value()


def test_a_stage_is_dealt_from_the_start_screen_and_carried_on_from_the_tour(server, api, device):
    tab = device(PHONE).open(server.url)
    expect(tab.button("Tour")).to_have_accessible_description("Stage 1")
    tab.press("Tour", "Stage 3, 0 stars")
    expect(tab.page.get_by_role("region", name="Stage 3")).to_contain_text("Classic rules")
    tab.assert_accessible()
    tab.press("Play")
    state = tab.ready().seat(api).state()
    assert (state["rules"], state["seats"][1]["bot"]) == (STAGES[2].rules.to_dict(), "novice")

    tab.page.goto(f"{server.url}/p/tour")
    tab.press("Stage 3, 0 stars", "Carry on")
    assert tab.ready().seat(api).code == state["code"]


def test_a_win_shows_its_stars_and_rating_and_leads_to_the_next_stage(server, device):
    tab = winner(server, device)
    earned = tab.dialog.get_by_role("listitem").filter(has=tab.page.get_by_label("Star earned"))
    expect(earned.nth(1)).to_contain_text("Win without help")
    rating, stars = RATING.search(tab.dialog.inner_text())[0], earned.count()
    tab.assert_accessible()
    tab.page.reload()
    expect(tab.dialog).to_contain_text(rating)

    tab.press("Next stage")
    expect(tab.page.get_by_role("region", name="Stage 2")).to_be_visible()
    expect(tab.button(f"Stage 1, {stars} stars")).to_be_visible()
    tab.press("Start screen")
    expect(tab.button("Tour")).to_have_accessible_description(f"Stage 2 · ★ {stars}")
    expect(tab.button("My games")).to_have_accessible_description(rating)
    tab.press("My games")
    expect(tab.page.locator(".rating")).to_have_text(re.compile(rf"{rating.split()[1]} ± \d+"))
    tab.assert_accessible()
    tab.press(re.compile(r"^Play \w+ \("))
    expect(tab.board).to_be_visible()


def test_a_lost_stage_can_be_tried_again_and_its_result_shows_the_change_in_rating(server, api, device):
    key = secrets.token_hex(16)
    game = {"players": [key], "bots": {1: "novice"}, "rules": STAGES[0].rules.to_dict()}
    lost = (seed for seed in range(99) if Draft(["Ann"], **game).deal(seed).play_out().table.winners == (1,))
    tab = device(PHONE).store("player", key).open(server.url)
    ratings = []
    for seed in 1000, next(lost):
        tab.page.goto(f"{server.url}/t/{server.plant(['Ann'], seed=seed, play_out=9999, **game).code}")
        expect(tab.dialog).to_contain_text(RATING)
        ratings.append(int(RATING.search(tab.dialog.inner_text())[0].split()[1]))
    expect(tab.dialog).to_contain_text(f"({ratings[1] - ratings[0]:+})".replace("-", "\N{MINUS SIGN}"))
    expect(tab.button("Next stage")).to_have_count(0)
    tab.press("Try again")
    expect(tab.dialog).to_have_count(0)
    assert tab.seat(api).state()["deal"] == 2


def test_someone_else_on_the_device_starts_afresh(server, device):
    tab = winner(server, device)
    tab.press("Start screen")
    expect(tab.button("My games")).to_have_accessible_description(RATING)
    key = tab.page.evaluate("JSON.parse(localStorage['skipbo.player'])")
    tab.page.request.post(f"{server.url}/api/people/current", data={"name": "Ben"}, headers={"X-Player": key})
    tab.page.reload()
    expect(tab.button("Tour")).to_have_accessible_description("Stage 1")
    expect(tab.button("My games")).to_have_accessible_description("No rating yet")
    tab.press("Ann")
    expect(tab.button("My games")).to_have_accessible_description(RATING)


def test_a_challenge_is_played_compared_and_sent_back(server, api, device):
    ann = winner(server, device, rules=SHORT)
    link = challenge_link(ann)
    ben = device(PHONE, settings={"name": "Ben"}).open(f"{link}).")  # as from the end of a sentence
    expect(ben.page.get_by_role("heading", name="Ann challenges you")).to_be_visible()
    expect(ben.page.get_by_role("table")).to_have_count(0)
    ben.assert_accessible()
    ben.press("Play")
    code = ben.ready().seat(api).code
    ben.page.goto(link)
    ben.press("Carry on")
    assert ben.ready().seat(api).code == code

    won = 0 in play_round([(ben, ben.seat(api))])["winners"]
    ben.press("Compare results")
    results = ["Won" if won else "Lost", "Won"]
    expect(ben.page.get_by_role("row", name="Result").get_by_role("cell")).to_have_text(results)
    ben.assert_accessible()
    ben.press("Send your result back")
    ann.page.goto(ben.page.get_by_role("textbox", name="Link").input_value())
    expect(ann.page.get_by_role("columnheader")).to_have_text(["You", "Ben"])
    expect(ann.page.get_by_role("row", name="Result").get_by_role("cell")).to_have_text(results[::-1])


def test_a_damaged_challenge_is_refused_as_a_link_and_when_pasted(server, device):
    link = challenge_link(winner(server, device, rules=SHORT))
    tab = device(PHONE).open(link[:-20])
    expect(tab.page.get_by_role("heading")).to_contain_text("damaged or cut short")
    tab.press("Start screen", "Challenge")
    tab.enter("Were you sent one? Paste its link here.", link[:-20])
    expect(tab.page.get_by_role("alert")).to_contain_text("damaged or cut short")
    tab.enter("Were you sent one? Paste its link here.", f"Beat this: {link} if you can")
    expect(tab.page.get_by_role("heading", name="Ann challenges you")).to_be_visible()
