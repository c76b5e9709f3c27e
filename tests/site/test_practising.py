"""A person's mistakes come to the static site with their history, and are practised there."""

import re

import httpx
from playwright.sync_api import expect

from tests.site.test_playing import imported
from tests.web.coach.test_practise import WIN, blunder


def test_an_imported_mistake_is_put_right_for_good(host, browser, server, tmp_path):
    blunder(server, "traveller")
    export = httpx.get(f"{server.url}/api/history/export", headers={"X-Player": "traveller"}, trust_env=False)
    (path := tmp_path / "history.json").write_bytes(export.content)
    tab = browser().open(host.url)
    tab.press("My games")
    imported(tab, path)
    tab.press("Tip: Missing a certain win")
    expect(tab.page.get_by_role("heading", name="Look for your stock card first")).to_be_visible()
    tab.press("My games", "Practise my mistakes")
    for move in WIN[:-1]:
        tab.ready().tap(move)
        expect(tab.target("B1")).to_have_accessible_name(re.compile(f"top card {move[1]}"))
        expect(tab.board).to_have_attribute("aria-busy", "false")
    tab.tap(WIN[-1])
    expect(tab.prompt).to_have_text("Well played!")
    tab.page.reload()
    expect(tab.page.get_by_role("heading", name="Nothing to practise just now")).to_be_visible()
