from datetime import datetime

from playwright.sync_api import expect

from tests.support.browser_player import PHONE

# Half past midnight in Auckland, where the 26th has begun.
NOW = datetime.fromisoformat("2026-12-25T11:30:00+00:00")


def play(tab, move):
    with tab.page.expect_response("**/api/practice"):
        tab.tap(move)
    expect(tab.board).to_have_attribute("aria-busy", "false")


def test_the_puzzle_of_the_players_own_day_can_be_undone_and_solved(server, device):
    phone = device(PHONE, timezone_id="Pacific/Auckland", reduced_motion="reduce")
    phone.context.clock.set_fixed_time(NOW)
    tab = phone.open(server.url)
    puzzle = tab.page.request.get(f"{server.url}/api/puzzles/2026-12-26/easy").json()
    tab.press("Daily puzzle")
    expect(tab.prompt).to_have_text(f"Stock cards played: 0 of a possible {puzzle['best']}.")
    stock = tab.page.locator(".strip").first.locator("li")
    expect(stock).to_have_text([str(card).replace("13", "wild") for card in puzzle["stock"]])
    tab.assert_accessible()
    hand = tab.hand()
    tab.tap(f"{hand[0]}-D1")
    expect(tab.prompt).to_have_text("A discard would end the turn. Keep building.")
    play(tab, puzzle["solution"][0])
    tab.press("Undo")
    expect(tab.button("Undo")).to_have_count(0)
    assert tab.hand() == hand

    for move in puzzle["solution"]:
        play(tab, move)

    expect(tab.prompt).to_have_text(f"Solved! Nobody can do better than {puzzle['best']}.")
    tab.press("Start screen", "Daily puzzle")
    expect(tab.button("Easy solved")).to_be_visible()
    expect(tab.button("Medium")).to_have_attribute("aria-pressed", "true")

    tab.press("Solution")
    expect(tab.prompt).to_contain_text("That is the way to")
    expect(tab.button("Medium")).to_be_visible()  # and not "Medium solved"
