"""The page follows the browser's language, and no language breaks the smallest phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser_scenes import NAMES, deep_piles
from tests.support.positions import position
from tests.web.coach.catalogues import CATALOGUES
from tests.web.coach.learner import blundered_round, key_of
from tests.web.test_layout import assert_fits

SMALLEST = (360, 560)
# Puts each text in turn where `selector` is, and gives those that do not fit in `box`.
TOO_LONG = """([selector, box, texts]) => texts.filter(text => {
    document.querySelector(selector).textContent = text;
    const { scrollHeight, clientHeight } = document.querySelector(box);
    return scrollHeight > clientHeight + 2;
})"""
RELABEL = """([end, needs, any, stock]) => {
    document.querySelector(".prompt-buttons > :last-child").textContent = end;
    const label = (pile, text) => { document.querySelector(`[data-${pile}] .note`).dataset.text = text };
    label("to=B1", needs); label("to=B3", any); label("from=S", stock);
}"""
PROMPTS = r"table\.(can_|chosen_|no_need).*|app\.error_(pile_needs|first_turn|only_hand|wild_discard).*"
OVERFLOWING = """() => [...document.querySelectorAll("html, .button, .row, .coach-note, .stage h1")]
    .filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.textContent.slice(0, 40))"""


def test_the_language_follows_the_browser_until_another_is_chosen(server, device):
    table = server.plant(["Ann"], bots={1: "casual"}, position=position("classic", building="4", hand="9"))
    tab = device(SMALLEST, locale="de-AT").open(table.link(0)).ready()
    tab.tap("H9-B1")
    expect(tab.prompt).to_have_text("Stapel 1 braucht eine 5.")
    expect(tab.page.get_by_role("log")).to_contain_text("Stapel 1 braucht eine 5.")
    tab.press("Tipp")
    expect(tab.page.locator(".coach-note")).to_contain_text("Ablage")

    tab.press("Menü", "Einstellungen")
    tab.choose("Sprache", "Français")
    expect(tab.button("Conseil")).to_be_visible()
    expect(tab.page.locator("html")).to_have_attribute("lang", "fr")


def filled(text):
    return re.sub(r"\{\w+\}", "12", text)


def too_long(tab, language, keys, selector, box):
    texts = [filled(text) for key, text in CATALOGUES[language].items() if re.fullmatch(keys, key)]
    assert texts
    return tab.page.evaluate(TOO_LONG, [selector, box, texts])


def visit(tab, url, landmark):
    tab.page.goto(url)
    expect(tab.page.locator(landmark).first).to_be_visible()
    assert tab.page.evaluate(OVERFLOWING) == [], url


@pytest.mark.usefixtures("compiled_search")
def test_the_longest_language_and_every_prompt_and_lesson_fit_the_smallest_phone(server, device):
    longest = max(CATALOGUES, key=lambda language: len(str(CATALOGUES[language].values())))
    tab = device(SMALLEST, locale=longest, reduced_motion="reduce").open("about:blank")
    visit(tab, server.url, ".setup")
    visit(tab, server.plant(NAMES[:3], deal=False).link(0), ".seating")

    # The prompt is at its narrowest here, beside the hint, undo and end buttons.
    crowded = server.plant(NAMES, position=deep_piles(6, teams=True), moves=["H6-B1"], target=500, hints=True)
    visit(tab, crowded.link(0), ".active")
    expect(tab.page.locator(".prompt button:visible")).to_have_count(3)
    for language, text in CATALOGUES.items():
        labels = [
            text[key]
            for key in ["table.end_turn", "board.needs_started", "board.needs_any", "board.stock_left"]
        ]
        tab.page.evaluate(RELABEL, [filled(label) for label in labels])
        assert too_long(tab, language, PROMPTS, ".expected", ".expected") == []
        assert_fits(tab, [SMALLEST])

    visit(tab, f"{server.url}/p/tutorial?rules=open", ".onward")
    assert_fits(tab, [SMALLEST])
    for language in CATALOGUES:
        assert too_long(tab, language, r"tutorial\.(?!which_rules).*", ".speech", ".coach-note") == []

    finished = f"table={blundered_round(server).code}&deal=1"
    for page in ["puzzle?level=hard", f"replay?{finished}", f"replay?{finished}&mistake=0"]:
        visit(tab, f"{server.url}/p/{page}", ".hand .card")
        assert_fits(tab, [SMALLEST])
    visit(tab, f"{server.url}/p/review?{finished}", ".chart")
    server.plant(NAMES[1:3], players=[key_of(tab)] * 2, rules={"stock": 1}, rounds=2, play_out=500)
    for page in ("/p/history", "/"):
        visit(tab, server.url + page, ".people")
