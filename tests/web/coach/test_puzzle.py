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


def test_the_solution_asks_first_and_then_there_is_no_tick_even_after_a_reload(server, device):
    solved = {
        "2026-12-20": ["easy"],
        "2026-12-22": ["hard_shown"],
        "2026-12-23": ["hard"],
        "2026-12-24": ["easy"],
    }
    phone = device(PHONE, timezone_id="UTC").store("puzzles", solved)
    phone.context.clock.set_fixed_time(NOW)
    tab = phone.open(f"{server.url}/p/puzzle?level=easy").ready()
    streak = tab.page.locator(".streak")

    def solve(level):
        for move in tab.page.request.get(f"{server.url}/api/puzzles/2026-12-25/{level}").json()["solution"]:
            play(tab.ready(), move)

    tab.press("Solution", "Show it")
    expect(tab.prompt).to_contain_text("That is the way to")
    tab.page.reload()
    solve("easy")
    expect(tab.prompt).to_contain_text("That is the way to")
    expect(tab.button("Easy")).to_be_visible()  # and not "Easy solved"
    expect(streak).to_have_text("Streak: 2 days")

    tab.press("Medium")
    expect(tab.button("Medium").first).to_have_attribute("aria-pressed", "true")
    tab.press("Solution", "Cancel")
    solve("medium")
    expect(tab.button("Medium solved")).to_be_visible()
    expect(streak).to_have_text("Streak: 3 days")


def test_an_earlier_day_can_be_chosen_and_counts_for_today_but_fills_no_gap(server, device):
    phone = device(PHONE, timezone_id="UTC", reduced_motion="reduce").store(
        "puzzles", {"2026-12-23": ["hard"]}
    )
    phone.context.clock.set_fixed_time(NOW)
    tab = phone.open(f"{server.url}/p/puzzle?day=2026-12-26").ready()
    expect(tab.page.locator(".toast")).to_have_text("That day has no puzzle yet, so here is today's.")
    tab.press("Dec 25: Choose a day")
    expect(tab.button("December 23: 1 of 3 solved")).to_be_enabled()
    for future in ("December 26: 0 of 3 solved", "Month after"):
        expect(tab.button(future)).to_be_disabled()
    tab.assert_accessible()
    tab.press("Month before")
    expect(tab.button("November 30: 0 of 3 solved")).to_be_enabled()
    tab.press("Month after", "December 24: 0 of 3 solved")
    expect(tab.button("Dec 24: Choose a day")).to_be_visible()
    tab.page.reload()

    *opening, last = tab.page.request.get(f"{server.url}/api/puzzles/2026-12-24/easy").json()["solution"]
    for move in opening:
        play(tab.ready(), move)
    with tab.page.expect_response(lambda answer: "easy_late" in (answer.request.post_data or "")) as saved:
        play(tab, last)

    assert saved.value.json()["puzzles"]["2026-12-25"] == ["earlier"]
    expect(tab.button("Easy solved")).to_be_visible()
    expect(tab.page.locator(".streak")).to_have_text("Streak: 1 day")
    tab.press("Hard", "Dec 24: Choose a day")
    expect(tab.button("December 24: 1 of 3 solved")).to_be_visible()
    tab.press("December 25: 0 of 3 solved")
    expect(tab.button("Easy")).to_have_attribute("aria-pressed", "true")
