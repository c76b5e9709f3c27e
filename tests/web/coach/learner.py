"""What the coach's browser tests share."""

from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.positions import position

# Ann's last stock card is a 7, and her 5 and 6 reach it. Any judge sees that.
WIN_AT_HAND = position(
    "classic", building="4", hand="5 9 10 11 12", discards="|6", stock="7", stock1="3 8", hand1="2 3", turns=6
)


def note(tab):
    return tab.page.get_by_role("region", name="Coach")


def follow_the_tutorial(tab, at_each_step=lambda: None):
    """Go through it knowing nothing: tap what the arrow points at, or else the one button by the hand."""
    page = tab.page
    button = page.locator(".prompt button")
    arrow = page.locator(".active .pointed")
    said = []
    while True:
        expect(arrow.or_(button).first).to_be_visible()
        words = page.locator(".speech").inner_text()
        if words not in said:
            said.append(words)
            at_each_step()
        if page.locator(".progress i:not(.reached)").count() == 0 and page.locator(".onward").count():
            return said
        if arrow.count():
            arrow.click()
            page.locator(".pointed.lit").click()
        elif page.locator(".prompt .primary").count():
            tab.click(button)
            expect(page.locator(".speech")).not_to_have_text(words)
        else:
            tab.click(button)


def solo_at(server, device, at=WIN_AT_HAND, **options):
    table = server.plant(["Ann"], bots={1: "casual"}, position=at)
    return device(PHONE, **options).open(table.link(0)).ready()


def blundered_round(server):
    """Ann discards instead of winning, and Ben then wins. Her only decision is the blunder."""
    at = position("classic", building="4", hand="5 6 9", stock="7", stock1="5", hand1="2 3", turns=6)
    return server.plant(position=at, moves=["H9-D1", "S-B1"])
