"""Safari drops a site's script storage after a week. The cookie is the way back."""

import secrets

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
    device(PHONE).open(by_link.link(0)).ready()  # The seat is that device's, and only lent to this one.
    with saving(tab, by_link.tokens[0]):
        tab.page.goto(f"{site}/t/{by_link.code}#{by_link.tokens[0]}")
    tab.page.goto(site)
    tab.press("Play with people")
    tab.enter("Your name", "Ann")
    tab.press("Pass and play")
    tab.enter("Name", "Di")
    expect(tab.page.get_by_text("On this device")).to_have_count(2)
    shared = tab.page.url

    for address in (f"{site}/t/{own.code}", f"{site}/t/{by_link.code}"):
        after_a_week(tab, address)
        tab.ready()
    after_a_week(tab, shared)
    expect(tab.page.get_by_text("On this device")).to_have_count(2)
    after_a_week(tab, f"{site}/p/history")
    expect(rounds(tab)).to_have_count(1)
    assert key_of(tab) == key
    after_a_week(tab, site)
    tab.press("Play with people")
    expect(tab.page.get_by_role("textbox", name="Your name")).to_have_value("Ann")


def test_the_cookie_brings_back_nobody_whom_the_device_has_forgotten(server, api, device):
    tab = first_visit(device(PHONE), server.url)
    key = key_of(tab)
    table = server.plant(players=[key])
    api.http.post("/api/history/merge", headers={"X-Player": key}, json={"player": "another"})
    tab.page.goto(table.link())
    tab.ready().page.goto(f"{server.url}/p/history")
    tab.press("Forget me on this device", "Forget me")
    expect(tab.button("Play")).to_be_visible()
    after_a_week(tab, table.link())
    expect(tab.button("I was playing")).to_be_visible()


def test_a_visit_that_cannot_read_the_cookie_says_so_and_goes_on_once_it_can(server, device):
    tab = first_visit(device(PHONE), server.url)
    key = key_of(tab)
    server.plant(players=[key])
    tab.page.route("**/cookie", lambda route: route.abort())
    after_a_week(tab, server.url)
    expect(tab.page.get_by_role("main")).to_contain_text("The server cannot be reached.")
    expect(tab.button("Play")).to_have_count(0)
    tab.page.unroute("**/cookie")
    expect(tab.page.locator(".unfinished li")).to_have_count(1)
    assert key_of(tab) == key


def test_a_game_that_an_earlier_release_began_without_the_cookie_is_kept(server, device):
    tab = first_visit(device(PHONE), server.url)
    key, meanwhile = key_of(tab), secrets.token_hex(16)
    for each in (key, meanwhile):
        server.plant(players=[each])
    tab.page.goto(f"{server.url}/healthz")
    tab.page.evaluate(
        "key => { localStorage.clear(); localStorage['skipbo.player'] = `\"${key}\"` }", meanwhile
    )
    tab.page.goto(server.url)
    expect(tab.page.locator(".unfinished li")).to_have_count(2)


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
        build = phone.context.request.get(f"{server.url}/api/info").json()["build"]
        other = phone.open(f"{server.url}/static/{build}/main.js").page  # It has no policy of its own.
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
    copy = {"player": word, "seats": [{"code": word, "id": word, "token": word}] * 16, "push": False}
    line = api.http.put("/api/device/cookie", headers={"X-Player": "-"}, json=copy).headers["set-cookie"]
    assert len(line) < 4096
    assert read(line.partition(";")[0].partition("=")[2]) == copy
