"""Hints, the tutor, and taking back a turn."""

from playwright.sync_api import expect

from skipbo._coach.sentences import SENTENCES
from tests.support.positions import position
from tests.web.coach.learner import note, solo_at

MARKS = "piles => piles.map(pile => [pile.dataset.from ?? pile.dataset.to, pile.dataset.step])"


def marks(tab):
    return dict(tab.page.locator("[data-step]").evaluate_all(MARKS))


def test_a_hint_is_marked_acted_out_and_followed_and_counts_as_help(server, device):
    tab = solo_at(server, device, reduced_motion="reduce")
    tab.press("Hint")
    expect(note(tab)).to_contain_text(
        "The 5 from your hand and the 6 from discard pile 2 reach the 7 on your stock."
    )
    assert marks(tab) == {"H5": "1", "B1": "1", "D2": "2", "S": "3"}
    tab.assert_accessible()
    tab.press("Show me on the table")
    expect(tab.button("Building pile 1, top card 4, needs 5")).to_have_count(0)
    expect(tab.button("Building pile 1, top card 4, needs 5")).to_be_visible()

    tab.tap("H5-B1")
    expect(tab.source("D2")).to_have_attribute("data-step", "1")
    tab.tap("D2-B1")
    expect(tab.source("S")).to_have_attribute("data-step", "1")
    tab.tap("S-B1")
    expect(tab.dialog).to_contain_text("Played with help: Ann")
    expect(note(tab)).to_have_count(0)


def test_the_tutor_offers_one_second_try_and_a_whole_turn_can_be_taken_back(server, api, device):
    # Only the wild, as a 6, reaches Ann's last stock card. She spends it on pile 2.
    at = position("classic", building="5|1", hand="9 12 W", stock="7", stock1="12", hand1="2 3", turns=6)
    tab = solo_at(server, device, at, reduced_motion="reduce")
    ann = tab.seat(api)
    start = ann.state()
    version = start["version"]
    tab.press("Menu")
    tab.page.get_by_label("Tutor").check()
    tab.press("Close")
    tab.tap("HW-B2")
    tab.shows(version + 1).tap("H9-D1")
    expect(tab.dialog).to_contain_text("It could be 100%.")
    tab.assert_accessible()
    tab.press("Show me the better move")

    tab.shows(version + 2).ready()
    assert tab.hand() == ["H9", "H12", "HW", None, None]
    assert marks(tab) == {"HW": "1", "B1": "1", "S": "2"}
    tab.tap("H9-D1")
    tab.shows(ann.wait(lambda state: state["moves"] > 1 and state["view"]["turn"] == 0)["version"])
    expect(note(tab)).to_have_count(0)

    tab.press("Menu", "Take back my last turn")
    expect(tab.button("Discard pile 1, empty")).to_be_visible()
    assert ann.state()["view"] == start["view"]

    tab.tap("H9-D1")
    tab.press("Play it anyway")
    ann.wait(lambda state: state["view"]["seats"][0]["discards"][0] == [9])


def test_every_kind_of_reason_makes_a_whole_sentence(server, device):
    way = [{"card": 13, "value": 5, "source": "H"}, {"card": 6, "value": 6, "source": "PD2"}]
    params = {"card": 13, "under": 4, "stock": 7, "seat": 1, "pile": 2, "value": 8, "count": 3, "cards": way}
    reasons = [
        {"kind": kind, "params": {**params, "source": source, "partner": partner}}
        for kind in SENTENCES
        for source, partner in [("H", False), ("D3", True)]
    ]
    reasons.append({"kind": "reach_stock", "params": {**params, "card": 7, "partner": True}})
    tab = device().open(server.url)
    tab.button("Play").wait_for()
    said = tab.page.evaluate(
        """async reasons => {
            const module = path => import(new URL(path, document.scripts[0].src));
            const { sentences } = await module("panels/advice.js");
            return reasons.map(reason => sentences([reason], ["Ann", "Ben"]));
        }""",
        reasons,
    )
    assert [text for text in said if "undefined" in text or "13" in text or not text.endswith(".")] == []
    assert said[-1] == (
        "The wild from your hand and the 6 from your partner's discard pile 2 "
        "reach the 7 on your partner's stock."
    )
