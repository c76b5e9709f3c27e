import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.web.coach.learner import follow_the_tutorial, note


@pytest.mark.parametrize(
    ("preset", "start", "size", "scheme"),
    [("Open", "any", PHONE, "light"), ("Classic", "one", (844, 390), "dark")],
)
def test_the_arrows_alone_lead_from_the_start_screen_to_a_first_game(
    server, api, device, preset, start, size, scheme
):
    tab = device(size, color_scheme=scheme, reduced_motion="reduce").open(server.url)
    tab.press("Learn to play")
    tab.page.get_by_role("button", name=f"{preset} rules").click()

    said = follow_the_tutorial(tab)

    assert len(said) == (23 if preset == "Open" else 21)
    assert sum(len(words.split()) for words in said) < 600  # three minutes of reading
    expect(tab.button("Stock, empty")).to_be_visible()
    tab.assert_accessible()
    tab.press("Play your first game")
    state = tab.seat(api).state()
    assert (state["rules"]["start"], state["seats"][1]["bot"]) == (start, "beginner")
    tab.page.goto(server.url)
    expect(tab.page.locator(".play + p")).to_contain_text(f"{preset} rules · Stock of 10")


def test_a_wrong_or_failed_move_is_explained_and_changes_nothing_and_a_reload_keeps_the_lesson(
    server, device
):
    tab = device(PHONE).open(f"{server.url}/p/tutorial?rules=classic&lesson=6").ready()
    tab.tap("H9-B1")
    expect(tab.prompt).to_have_text("Pile 1 needs 8 next.")
    tab.tap("H6-D3")
    expect(tab.prompt).to_have_text("That is allowed, but follow the arrow for now.")
    tab.drag("H8-B1")
    expect(note(tab)).to_contain_text("Keep the 9")
    tab.keys("H9-B1")
    expect(tab.prompt).to_have_text("Then Ben could play the 10. Keep the 9.")
    assert tab.hand() == ["H6", None, "H9", "H12", "H12"]

    tab.page.context.set_offline(True)
    tab.tap("H12-D2")
    expect(tab.prompt).to_contain_text("cannot be reached")
    tab.page.context.set_offline(False)
    tab.tap("H12-D2")
    expect(note(tab)).to_contain_text("Ben still needs a 9.")

    tab.page.reload()
    expect(tab.page.get_by_role("img", name="Lesson 6 of 7")).to_be_visible()


@pytest.mark.parametrize(("preset", "lesson"), [("classic", 6), ("open", 7)])
def test_the_card_to_keep_cannot_be_discarded(server, device, preset, lesson):
    tab = device(PHONE).open(f"{server.url}/p/tutorial?rules={preset}&lesson={lesson}").ready()
    tab.tap("H8-B1")
    expect(note(tab)).to_contain_text("Keep the 9")
    tab.ready().tap("H9-D3")
    expect(tab.prompt).to_have_text("Keep the 9 in your hand this time.")
    assert "H9" in tab.hand()


def test_the_duty_to_start_a_pile_is_taught_and_the_tutorial_goes_on_where_it_was_left(server, api, device):
    tab = device(PHONE).open(server.url)
    tab.click(tab.page.get_by_label("Classic rules"))
    tab.page.goto(f"{server.url}/p/tutorial?rules=open&lesson=6")
    tab.ready().press("Start screen", "Learn to play", "Go on with lesson 6")
    tab.ready().tap("H12-D2")
    expect(tab.prompt).to_have_text("You have built nothing yet, so you must start a new pile first.")

    follow_the_tutorial(tab)
    tab.press("Play your first game")
    assert tab.seat(api).state()["rules"]["start"] == "any"
    tab.page.goto(server.url)
    expect(tab.page.get_by_label("Classic rules")).to_be_checked()
    tab.press("Learn to play")
    expect(tab.page.get_by_role("main")).to_contain_text("Which rules would you like to learn?")
