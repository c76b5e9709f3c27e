"""Safari drops a site's script storage after a week. The cookie is the way back."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PLAIN_HOST
from tests.support.browser_player import PHONE
from tests.support.nginx import Nginx
from tests.support.server import Server
from tests.web.coach.learner import key_of, rounds


def saving(tab, words=""):
    return tab.page.expect_response(
        lambda answer: answer.request.method == "PUT" and words in answer.request.post_data and answer.ok
    )


def after_a_week(tab, address):
    tab.page.goto(f"{address.partition('/t/')[0].partition('/p/')[0]}/healthz")
    tab.page.evaluate("localStorage.clear()")
    tab.page.goto(address)


def first_visit(phone, address):
    tab = phone.open("about:blank")
    with saving(tab):
        tab.page.goto(address)
    return tab


def test_games_history_and_every_kind_of_seat_come_back(server, device):
    site = server.url.replace("127.0.0.1", PLAIN_HOST)
    tab = first_visit(device(PHONE), site)
    key = key_of(tab)
    server.plant(["Ann", "Cy"], rules={"stock": 1}, players=[key], play_out=500)
    own, by_link = server.plant(players=[key]), server.plant()
    with saving(tab, by_link.tokens[0]):
        tab.page.goto(f"{site}/t/{by_link.code}#{by_link.tokens[0]}")
    tab.page.goto(site)
    tab.press("Play with people")
    tab.enter("Your name", "Ann")
    tab.press("Pass and play")
    tab.enter("Name", "Di")
    expect(tab.page.get_by_text("On this device")).to_have_count(2)
    shared = tab.page.url
    with saving(tab, shared[-6:]):
        tab.press("Add a bot")

    for address in (f"{site}/t/{own.code}", f"{site}/t/{by_link.code}"):
        after_a_week(tab, address)
        tab.ready()
    after_a_week(tab, shared)
    expect(tab.page.get_by_text("On this device")).to_have_count(2)
    after_a_week(tab, f"{site}/p/history")
    expect(rounds(tab)).to_have_count(1)
    assert key_of(tab) == key


def test_a_device_that_was_unlinked_does_not_get_the_old_key_back(server, api, device):
    tab = first_visit(device(PHONE), server.url)
    key = key_of(tab)
    api.http.post("/api/history/merge", headers={"X-Player": key}, json={"player": "another"})
    table = server.plant(players=[key])
    tab.page.goto(table.link())
    tab.ready().page.goto(f"{server.url}/p/history")
    with tab.page.expect_response(lambda it: it.request.method == "PUT" and key not in it.request.post_data):
        tab.press("Unlink this device", "Unlink")
    after_a_week(tab, table.link())
    expect(tab.button("I was playing")).to_be_visible()
    assert key_of(tab) != key


def test_a_visit_that_could_not_read_the_cookie_does_not_replace_it(server, device):
    tab = first_visit(device(PHONE), server.url)
    key = key_of(tab)
    tab.page.route("**/cookie", lambda route: route.abort(), times=1)
    after_a_week(tab, server.url)
    tab.press("Play")
    tab.board.wait_for()
    assert key_of(tab) != key
    with saving(tab, key):
        tab.page.goto(server.url)
    assert key_of(tab) == key


def test_the_cookie_is_narrow_and_of_no_use_to_another_site(server, device, tmp_path):
    with Nginx() as nginx, Server(tmp_path, "--public-url", nginx.url) as behind:
        nginx.serve(behind)
        phone = device(PHONE, ignore_https_errors=True)
        tab = first_visit(phone, f"{nginx.url}/")
        key = key_of(tab)
        (cookie,) = phone.context.cookies()
        assert {name: cookie[name] for name in ("path", "httpOnly", "secure", "sameSite")} == {
            "path": "/skipbo/api/device",
            "httpOnly": True,
            "secure": True,
            "sameSite": "Strict",
        }
        assert cookie["expires"] > tab.page.evaluate("Date.now() / 1000 + 300 * 86400")

        # Another port of the same host is the nearest that another site can be.
        assert key_of(first_visit(phone, server.url)) != key
        other = phone.open(f"{server.url}/static/none.js").page
        ask = (
            "([url, headers]) => fetch(url, {headers, credentials: 'include'}).then(answer => answer.text())"
        )
        for headers in ({}, {"X-Player": "-"}):
            with pytest.raises(Exception, match="Failed to fetch"):
                other.evaluate(ask, [f"{nginx.url}/api/device/cookie", headers])
        assert key not in other.goto(f"{nginx.url}/api/device/cookie").text()
        after_a_week(tab, f"{nginx.url}/p/history")
        expect(tab.page.get_by_role("main")).to_contain_text("Nothing here yet.")
        assert key_of(tab) == key


def test_a_damaged_cookie_is_no_cookie_and_the_largest_one_fits(api):
    def read(value):
        headers = {"X-Player": "-", "Cookie": f"skipbo{api.http.base_url.port}={value}"}
        return api.http.get("/api/device/cookie", headers=headers).json()

    assert [read(value) for value in ("", "a", "e30", "%%%", "/w")] == [None] * 5
    word = "x" * 40
    copy = {"player": word, "seats": [{"code": word, "id": word, "token": word}] * 16, "sharing": False}
    line = api.http.put("/api/device/cookie", headers={"X-Player": "-"}, json=copy).headers["set-cookie"]
    assert len(line) < 4096
    assert read(line.partition(";")[0].partition("=")[2]) == copy
