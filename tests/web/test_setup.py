"""Set-up shows what will be dealt, and changes only what was asked."""

import pytest
from playwright.sync_api import expect

from skipbo import Rules
from tests.support.browser_player import PHONE
from tests.support.positions import position


@pytest.fixture
def hosting(server, api, device):
    """Ann's tab in a lobby with Ben, her seat over HTTP, and the table."""

    def host(**rules):
        table = server.plant(rules=rules, deal=False)
        return device().open(table.link(0)), api.seats(table)[0], table

    return host


def shown(tab, label):
    return tab.page.get_by_role("combobox", name=label).locator("option:checked")


def in_steps(tab, ann, *steps):
    """Make each change once the last one shows."""
    for step, *arguments in steps:
        version = ann.state()["version"]
        tab.shows(version, ".lobby")
        step(*arguments)
        state = ann.wait(lambda state, before=version: state["version"] > before)
    return state


def test_a_handicap_outlasts_changes_of_stock_size_and_preset(hosting):
    tab, ann, _ = hosting(stock=[20, 10])
    assert in_steps(tab, ann, (tab.choose, "Stock size", "25 cards"))["rules"]["stock"] == [25, 10]
    state = in_steps(
        tab,
        ann,
        (tab.choose, "Stock size", "5 cards"),
        (tab.choose, "Stock size", "15 cards"),
        (tab.page.get_by_label("Classic rules").click,),
    )
    assert (state["preset"], state["rules"]["stock"]) == ("classic", [30, 10])


def test_the_stock_that_is_shown_is_dealt_when_open_seats_are_dropped(hosting):
    tab, ann, _ = hosting(preset="classic", players=5)
    expect(shown(tab, "Stock size")).to_have_text("20 cards")
    tab.press("Deal for 2 players")
    assert ann.wait(lambda state: state["view"])["rules"]["stock"] == 20


def test_pairs_stay_on_from_four_seats_to_six(hosting):
    tab, ann, _ = hosting(players=4, teams=True)
    rules = in_steps(tab, ann, (tab.press, "Add a seat"), (tab.press, "Add a seat"))["rules"]
    assert (rules["players"], rules["teams"]) == (6, True)


def test_a_house_rule_keeps_its_preset_in_the_lobby_and_can_be_set_back(hosting):
    tab, ann, _ = hosting()
    tab.page.get_by_text("House rules").click()
    in_steps(tab, ann, (tab.choose, "A pile starts with", "A 1 or a wild"))
    tab.page.reload()
    expect(tab.page.get_by_label("Open rules")).to_be_checked()
    tab.page.get_by_text("House rules (1 changed)").click()
    assert in_steps(tab, ann, (tab.choose, "A pile starts with", "Any card"))["rules"] == Rules().to_dict()


def test_the_others_see_the_timer_the_hints_and_a_new_host(hosting, device):
    ann, _, table = hosting(players=3)
    ben = device(PHONE).open(table.link(1))
    expect(ann.page.locator(".seating")).not_to_contain_text("Away")
    ann.choose("A bot stands in after", "1 minute")
    expect(shown(ben, "A bot stands in after")).to_have_text("1 minute")
    ann.page.get_by_label("Allow hints").click()
    expect(ben.page.get_by_label("Allow hints")).to_be_checked()
    ann.press("Leave")
    expect(ben.page.get_by_role("log")).to_contain_text("Ben is now the host.")
    expect(ben.page.get_by_label("Allow hints")).to_be_enabled()


def test_a_second_guest_with_the_same_name_is_told_so(hosting):
    tab, _, _ = hosting(players=4)
    tab.press("Pass and play")
    tab.enter("Name", "Kid")
    expect(tab.page.locator(".seating")).to_contain_text("Kid")
    tab.press("Pass and play")
    tab.enter("Name", "Kid")
    expect(tab.dialog).to_contain_text("already has that name")


def test_the_start_screen_changes_only_what_was_asked_and_says_it_all(server, device):
    tab = device(PHONE).open(server.url)
    tab.page.get_by_label("Classic rules").check()
    tab.set_up().press(*["Add a bot"] * 4)
    tab.choose("Bot 3", "Beginner")
    tab.choose("Who starts", "Bot 3")
    tab.page.get_by_label("Play in pairs").check()
    tab.press("Remove Bot 1", "Remove Bot 1")
    expect(shown(tab, "Who starts")).to_have_text("Bot 1")
    expect(shown(tab, "Bot 1").first).to_have_text("Beginner")
    tab.choose("Who starts", "You")
    tab.choose("Length", "Match to 250")
    tab.page.get_by_text("House rules").click()
    tab.choose("Discarding wilds", "Not allowed")
    line = "Classic rules · 1 house rule · Match to 250 · In pairs · 3 bots (Beginner and Casual)"
    expect(tab.page.locator(".play + p")).to_have_text(line)

    tab.press("Play")
    tab.ready().press("Start screen")
    expect(tab.page.locator(".unfinished li")).to_contain_text(line)
    expect(tab.page.locator(".unfinished li")).to_contain_text("Round 1 · Stocks: you 30, others 30, 30, 30")


def test_a_set_up_saved_by_the_first_release_opens_whole(server, device):
    rules = {"players": 3, "stock": 12, "start": "one", "completed": "aside", "discard": "required"}
    rules |= {"first_turn_piles": 4, "wild_discard": False, "teams": False}
    stored = {"rules": rules, "bots": ["casual", "strong"], "starter": 2, "target": 500}
    tab = device(PHONE).store("setup", stored).open(server.url)
    expect(tab.page.locator(".play + p")).to_have_text(
        "Classic rules · 1 house rule · Stock of 12 · Match to 500 · 2 bots (Casual and Strong)"
    )
    expect(shown(tab.set_up(), "Who starts")).to_have_text("Bot 2")


@pytest.mark.parametrize(
    ("rules", "speed", "said"),
    [({}, "normal", True), ({"completed": "aside", "first_turn_piles": 4}, "instant", False)],
)
def test_the_folded_parts_of_the_rules_page_are_true_of_the_table(server, device, rules, speed, said):
    tab = device(settings={"speed": speed}).open(server.plant(rules=rules).link(0))
    tab.press("How to play")
    expect(tab.dialog).to_contain_text("How we read the open rules")
    text = tab.dialog.text_content()
    for words in ["not replaced while", "taken back for a moment", "one new pile on your first turn"]:
        assert (words in text) == said
    assert ("finished piles are shuffled" in text) != said


def test_what_the_form_hides_has_no_effect_and_a_tapped_game_is_plain(server, api, device):
    tab = device(PHONE).open(server.url)
    summary = tab.page.locator(".play + p")
    tab.set_up().choose("Length", "Match to 500")
    tab.choose("Scoring", "Cards left count")
    expect(shown(tab, "Length")).to_have_text("Match to 100")
    tab.choose("Stock size", "5 cards")
    tab.choose("Time for a round", "5 minutes")
    tab.click(tab.page.get_by_label("Open rules"))
    expect(summary).to_have_text("Open rules · 1 bot (Casual)")

    tab.choose("Length", "3 rounds")
    tab.choose("Scoring", "Cards left count")
    tab.choose("Length", "One round")
    tab.press("Play")
    assert tab.seat(api).state()["scoring"] == "winner"


@pytest.mark.parametrize("bots", [1, 5])
def test_the_bots_and_their_pairs_stay_out_of_a_game_with_people(server, api, device, bots):
    setup = {"preset": "classic", "changes": {"teams": True}, "bots": ["casual"] * bots}
    tab = device(PHONE).store("setup", setup).open(server.url)
    tab.press("Play with people")
    tab.enter("Your name", "Ann")
    assert tab.seat(api).state()["rules"] == Rules.preset("classic", players=4).to_dict()


def test_play_stays_in_reach_and_the_details_are_behind_one_control(server, device):
    tab = device((360, 640)).open(server.url)
    expect(tab.button("Play")).to_be_in_viewport(ratio=1)
    expect(tab.page.get_by_role("combobox")).to_have_count(0)
    tab.set_up().click(tab.page.get_by_text("House rules"))
    for size in ({"width": 360, "height": 640}, {"width": 1366, "height": 680}):
        tab.page.set_viewport_size(size)
        tab.page.get_by_role("combobox", name="Cards of each number").scroll_into_view_if_needed()
        expect(tab.button("Play")).to_be_in_viewport(ratio=1)


def test_with_no_wilds_no_text_offers_one(server, device):
    rules = {"preset": "classic", "wilds": 0}
    table = server.plant(position=position(rules, draw="2 3", hand="5", hand1="2", turns=4))
    tab = device(PHONE).open(table.link(0)).ready()
    tab.tap("H5-B1")
    expect(tab.prompt).to_have_text("Only a 1 can start an empty place.")
    tab.press("How to play")
    assert "a wild" not in tab.dialog.text_content() + tab.board.aria_snapshot()
    tab.page.goto(server.plant(rules=rules, deal=False).link(0))
    expect(tab.page.locator("[name=start] option")).to_have_text(["Any card", "A 1"])
