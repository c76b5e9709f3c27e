"""Progress and challenges go between a server and the static site."""

import httpx
from playwright.sync_api import expect

from tests.site.test_playing import imported
from tests.support.released_site import play_by_sight
from tests.web.coach.test_progress import RATING, SHORT, challenge_link, one_move_from_a_win, winner


def test_a_servers_challenge_is_played_on_the_site_and_its_answer_read_on_the_server(host, browser, server):
    device = browser()
    ann = winner(server, lambda _: device, rules=SHORT)
    tab = device.open(f"{host.url}p/challenge#{challenge_link(ann).partition('#')[2]}")
    tab.press("Play")
    play_by_sight(tab)
    expect(tab.dialog).to_contain_text(RATING)
    tab.press("Compare results")
    expect(tab.page.get_by_role("columnheader")).to_have_text(["You", "Ann"])
    tab.press("Send your result back")
    answer = tab.page.get_by_role("textbox", name="Link").input_value()
    ann.page.goto(f"{server.url}/p/challenge#{answer.partition('#')[2]}")
    expect(ann.page.get_by_role("columnheader")).to_have_text(["You", "Your friend"])


def test_an_export_brings_progress_and_a_face_and_they_show_before_python(host, browser, server, tmp_path):
    address, move = one_move_from_a_win(server, "tourist")
    device = browser(service_workers="block").store("player", "tourist")
    tab = device.open(address)
    tab.ready().tap(move)
    expect(tab.dialog).to_be_visible()
    today = tab.page.evaluate("new Date().toLocaleDateString('sv')")
    with httpx.Client(base_url=server.url, headers={"X-Player": "tourist"}, trust_env=False) as http:
        http.post("/api/history/profile", json={"face": "face3", "puzzles": {today: ["easy"]}})
        (path := tmp_path / "history.json").write_bytes(http.get("/api/history/export").content)

    tab = device.open(host.url)
    tab.press("My games")
    imported(tab, path)
    expect(tab.page.locator(".rating")).to_be_visible()
    tab.press("Start screen")
    expect(tab.button("My games")).to_have_accessible_description(RATING)
    assert tab.page.evaluate("JSON.parse(localStorage['skipbo.profile']).face") == "face3"

    device.context.route("**/python/**", lambda _: None)
    tab.page.reload()
    expect(tab.button("My games")).to_have_accessible_description(RATING)
    expect(tab.button("Tour")).to_contain_text("Stage 2")
    expect(tab.button("Daily puzzle")).to_have_accessible_description("1 day in a row")
