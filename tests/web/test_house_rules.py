"""House rules and the ways to end a game, from set-up to the review."""

import re
import time

import pytest
from playwright.sync_api import expect

from skipbo._engine.presets import HOUSE_RULES
from tests.support.browser_player import play_round
from tests.support.planting import Draft
from tests.support.positions import position
from tests.web.coach.learner import downloaded, open_file

SMALL = (360, 640)


def test_the_form_has_every_house_rule_and_shows_those_that_apply(server, api, device):
    tab = device(SMALL).open(server.url)
    expect(tab.page.get_by_role("radio")).to_have_count(4)
    tab.set_up().page.get_by_text("House rules").click()
    fields = tab.page.locator(".house-rules select")
    assert sorted(fields.evaluate_all("all => all.map(each => each.name)")) == sorted(HOUSE_RULES)
    tab.choose("While a stock shows a 1", "Replace anyway")
    expect(tab.page.get_by_text("most long rounds end blocked")).to_be_visible()

    tab.page.get_by_label("Short game").check()
    tab.choose("Wilds in the deck", "0")
    for label in ["While a stock shows a 1", "If nothing fits", "A wild on a wild"]:
        expect(tab.page.get_by_role("combobox", name=label)).to_have_count(0)
    tab.choose("Cards in a hand", "5")  # the default, but not this preset's
    expect(tab.page.locator(".play + p")).to_contain_text("Short game · 2 house rules")
    tab.press("Play")
    rules = tab.ready().seat(api).state()["rules"]
    assert (rules["highest"], rules["wilds"], len(tab.hand())) == (10, 0, 5)


def test_saved_rules_are_picked_again_in_a_lobby_and_can_be_deleted(server, api, device):
    phone = device(SMALL)
    tab = phone.open(server.url)
    tab.page.get_by_label("Spite and Malice").check()
    tab.set_up().choose("Length", "5 rounds")
    tab.choose("Scoring", "Cards left count")
    tab.choose("Time for a round", "10 minutes")
    tab.page.get_by_text("House rules").click()
    tab.choose("Building piles", "4")
    tab.press("Save these rules")
    tab.enter("Name", "Gran's <b>")
    expect(tab.page.get_by_role("radio", name="Gran's <b>")).to_be_checked()
    expect(tab.page.locator(".toast")).to_have_text("“Gran's <b>” is now among the games to pick.")
    tab.press("Play")
    tab.ready().press("Menu", "Stop and count", "Stop and count", "Close", "Start screen", "My games")
    expect(tab.page.locator(".games")).to_contain_text("Gran's <b>")
    other = device(SMALL).open(f"{server.url}/p/history")
    open_file(other, "Import", downloaded(tab, tab.button("Export")))
    expect(other.page.locator(".games")).to_contain_text("Gran's <b>")
    tab.press("Start screen")
    expect(tab.page.locator(".unfinished li")).to_contain_text("Gran's <b> · 1 bot (Casual)")
    line = "Spite and Malice · 1 house rule · 5 rounds · Lowest score wins · 10 min a round"
    expect(tab.page.locator(".saved")).to_contain_text(line)
    tab.page.get_by_label("Classic rules").check()
    expect(tab.page.locator(".play + p")).to_have_text("Classic rules · 1 bot (Casual)")

    table = server.plant(deal=False, target=500)
    ann, ben = phone.open(table.link(0)), device().open(table.link(1))
    ann.page.get_by_role("radio", name="Gran's <b>").click()
    expect(ben.page.locator(".differences li")).to_have_text(["Building piles: 4"])
    wanted = {"preset": "spite", "target": None, "rounds": 5, "minutes": 10, "scoring": "cards_left"}
    assert wanted.items() <= api.seats(table)[0].state().items()
    expect(ben.page.get_by_role("radio", name="Gran's <b>")).to_be_checked()
    ann.press("Remove Gran's <b>", "Delete")
    ann.choose("Stock size", "7 cards")
    expect(ann.page.get_by_role("radio")).to_have_count(4)
    expect(ben.page.get_by_label("Spite and Malice")).to_be_checked()


@pytest.mark.parametrize(("how", "large"), [("keys", False), ("tap", True)])
def test_a_round_is_played_on_three_places_with_a_hand_of_three(server, api, device, how, large):
    rules = {"preset": "short", "places": 3, "highest": 8, "stock": 3}
    table = server.plant(["Ann"], bots={1: "beginner"}, rules=rules, seed=2)
    tab = device(SMALL, settings={"large": large}).open(table.link(0)).ready()
    assert (len(tab.hand()), tab.page.locator(".building").count()) == (3, 3)
    play_round([(tab, api.seats(table)[0])], how)
    tab.press("Replay")
    expect(tab.page.get_by_role("heading", name="Move 0 of")).to_be_visible()
    assert (len(tab.hand()), tab.page.locator(".building").count()) == (3, 3)


def test_a_wild_is_named_up_to_the_highest_number(sit):
    tab, ann = sit(position({"highest": 10}, draw="2 3", hand="W 3", stock="4 9", hand1="5", turns=4))
    tab.tap("HW-B1")
    expect(tab.dialog.locator(".card")).to_have_count(10)
    tab.page.keyboard.press("1")
    expect(tab.dialog.get_by_role("heading")).to_have_text("Enter for 1, or type on for 10")
    tab.page.keyboard.press("0")
    ann.wait(lambda state: state["moves"] == 1 and state["view"]["played"] == 1)


@pytest.mark.parametrize(
    ("must_play", "owed", "move"),
    [("ones", "Play your 1 first", "H1-B2"), ("one_card", "A card fits: play one first", "H5-B1")],
)
def test_the_prompt_says_what_is_owed(sit, must_play, owed, move):
    tab, _ = sit(position({"must_play": must_play}, building="4", hand="1 5 9", hand1="5", turns=4))
    expect(tab.prompt).to_contain_text(owed)
    tab.tap(move)
    expect(tab.prompt).to_have_text("Your turn. Build, or discard to finish.")


def test_the_host_stops_and_counts_and_the_round_can_be_looked_back_on(server, api, device):
    phone = device(SMALL).store("player", key := "5" * 32)
    table = server.plant(rules={"preset": "short"}, rounds=2, scoring="cards_left", players=[key])
    ann, ben = phone.open(table.link(0)).ready(), device().open(table.link(1))
    expect(ben.page.get_by_role("heading", level=1)).to_have_text("Round 1 of 2")
    ben.press("Menu")
    expect(ben.button("Score sheet")).to_be_visible()
    expect(ben.button("Stop and count")).to_have_count(0)
    ann.press("Menu", "Stop and count", "Cancel")
    assert api.seats(table)[0].state()["result"] is None

    ann.press("Menu", "Stop and count", "Stop and count")
    expect(ben.dialog).to_contain_text("counted early")
    for tab in (ann, ben):
        tab.press("Next round")
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("Round 2 of 2")
    ann.press("Menu", "Stop and count", "Stop and count")
    expect(ben.dialog).to_contain_text(re.compile("End of the match.*A tie: Ann and Ben"))
    expect(ben.dialog.get_by_role("cell")).to_have_text(["10"] * 4 + ["20"] * 2)

    ben.press("Replay")
    expect(ben.page.locator(".caption")).to_contain_text("The round was counted here.")
    ann.page.goto(f"{server.url}/p/history")
    expect(ann.page.locator(".games .match li")).to_have_count(2)
    expect(ann.page.locator(".games")).not_to_contain_text("bot")
    ann.page.get_by_text("Short game · Counted early").first.click()
    expect(ann.page.get_by_text("nothing to review")).to_be_visible()


def test_the_clock_runs_out_and_the_round_ends_at_the_starters_turn(server, device):
    start = position("classic", building="8", hand="3 10", stock="4 9", hand1="5", stock1="6 7", turns=4)
    draft = Draft(position=start, minutes=1, at=time.time() - 56).deal().play("S-B1", "H3-D2")
    ben = device(SMALL).open(server.save(draft).link(1)).ready()
    expect(ben.page.get_by_role("timer")).to_have_text(re.compile(r"0:0\d"))
    expect(ben.page.locator(".time-up")).to_contain_text("ends when it is the starter's turn (Ann)")
    expect(ben.page.get_by_role("timer")).to_have_text("0:00")
    ben.tap("H5-D1")
    expect(ben.dialog).to_contain_text(re.compile("Ann wins!.*Time is up.*10 points"))
    ben.press("Review")
    expect(ben.page.locator(".headline")).to_contain_text("counted early")


def test_the_rules_page_tells_the_house_rules_and_names_the_settings(server, device):
    rules = {"highest": 9, "hand": 4, "places": 3, "wild_completes": False, "must_play": "one_card"}
    rules |= {"restart_waits": False, "must_start": False, "fill_discards": True}
    tab = device(SMALL).open(server.plant(rules=rules, rounds=3, scoring="cards_left").link(0))
    tab.press("How to play")
    expect(tab.dialog.locator(".differences li")).to_have_count(len(rules) + 2)
    text = tab.dialog.text_content()
    for true in ["up to 9", "filled up to 4", "the 3 building", "never counts as 9", "on an empty one"]:
        assert true in text
    for untrue in ["reaches 12", "stays empty", "you must start", "never have to", "162", "the 25"]:
        assert untrue not in text
    reading = tab.dialog.locator("details li", has_text="you must play at least one")
    expect(reading).to_contain_text("Must be played if it fits: One card a turn")
