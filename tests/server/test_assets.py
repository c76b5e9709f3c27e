"""The page and its files, as a browser or a messenger gets them."""

import re
from html import unescape

import pytest

from skipbo._server.assets import WEB_FOLDER
from tests.support.client import Api
from tests.support.server import Server


def preview(answer):
    return {name: unescape(text) for name, text in re.findall(r'"og:(\w+)" content="([^"]*)">', answer.text)}


def test_a_script_is_served_as_it_is_with_few_headers(api):
    answer = api.http.get(f"/static/{api.http.get('/api/info').json()['build']}/main.js")
    assert answer.content == (WEB_FOLDER / "main.js").read_bytes()
    needed = "cache-control content-type content-length content-encoding"
    assert (set(answer.headers), answer.headers["content-type"]) == (set(needed.split()), "text/javascript")


@pytest.mark.parametrize("name", ["index.html", "art/icon.svg", "missing.js"])
def test_a_document_or_a_refusal_among_the_files_has_all_its_headers(api, name):
    answer = api.http.get(f"/static/{api.http.get('/api/info').json()['build']}/{name}")
    assert {"date", "x-content-type-options", "content-security-policy"} <= set(answer.headers)


def test_an_invitation_has_a_preview_that_tells_nothing_of_its_table(api):
    invitation = api.http.get(f"/t/{api.create(title='The Smiths').code}")
    assert invitation.text == api.http.get("/t/000000").text
    shown = preview(invitation)
    assert shown["title"] == "You are invited to a game of Skip-Bo" and shown["description"]
    assert shown["image"].startswith(f"{api.url}/static/")
    assert api.http.get(shown["image"]).headers["content-type"] == "image/png"
    assert preview(api.http.get("/")) == {**shown, "title": "Skip-Bo"}


def test_the_pictures_address_follows_a_proxy_and_the_host_is_only_text(api):
    host = '"><b>{{root}}.localhost'
    answer = api.http.get("/", headers={"Host": host, "X-Forwarded-Proto": "https"})
    assert "<b>" not in answer.text and preview(answer)["image"].startswith(f"https://{host}/static/")


def test_the_picture_is_under_the_public_address(tmp_path):
    with Server(tmp_path, "--public-url", "https://example.test/skipbo/") as server, Api(server.url) as api:
        assert preview(api.http.get("/t/KM4TXA"))["image"].startswith("https://example.test/skipbo/static/")
