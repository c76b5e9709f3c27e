"""The coach in a game of pairs."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.positions import position
from tests.web.coach.learner import note

# Ann's 5, and the 6 that her partner Cy has discarded, reach the team's last stock card. Ben's fits at once.
PAIRS = position(
    {"preset": "classic", "players": 4, "teams": True},
    turns=8,
    building="4",
    hand="5 9 10",
    stock="",
    stock1="5",
    stock2="7",
    discards2="6",
    stock3="",
)
NAMES = ("Ann", "Ben", "Cy", "Di")


@pytest.mark.usefixtures("compiled_search")
def test_a_hint_uses_the_partners_piles_and_the_review_says_whom_it_speaks_to(server, device):
    table = server.plant(NAMES, position=PAIRS, hints=True)
    ann = device(PHONE).open(table.link(0)).ready()
    ann.press("Hint")
    expect(note(ann)).to_contain_text("your partner's discard pile 1 reach the 7 on your partner's stock.")
    expect(ann.source("PD1")).to_have_attribute("data-step", "2")
    expect(ann.source("PS")).to_have_attribute("data-step", "3")

    lost = server.plant(NAMES, position=PAIRS, moves=["H9-D1", "S-B1"])
    ben = device(PHONE).open(lost.link(1))
    ben.press("Review")
    expect(ben.page.locator(".headline")).to_contain_text("Ben and Di")
    expect(ben.page.locator("table.split")).to_have_count(2)
    ben.page.get_by_role("button", name="Coach to Ann: “It misses a certain win.”").click()
    expect(note(ben)).to_contain_text("Coach to Ann: “This wins the round. The 5 from your hand")
    expect(ben.source("PS")).to_have_attribute("data-step", "3")
