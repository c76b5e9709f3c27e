"""How a release of the static site keeps its database, which every later one must open. Change nothing."""

import base64
import gzip
import json
import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.support.browser_player import play_round
from tests.support.site_player import Seat
from tests.support.static_host import ROOT, SUB_PATH

DUMP = ROOT / "tests/tables/stored/1.0.sql"
PLANT = """async ([name, bytes]) => {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("blocks");
    for (let at = 0; at < bytes.length; at += 16384)
      store.put(new Uint8Array(bytes.slice(at, at + 16384)), at / 16384);
    store.put({ saves: 7, size: bytes.length }, "head");
  };
  await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
}"""


def test_the_oldest_database_is_migrated_in_the_page_and_plays_on(host, browser):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(DUMP.read_text())
        content = database.serialize()
    stored = json.loads(DUMP.with_suffix(".json").read_text())[0]
    code, seat = stored["state"]["code"], stored["state"]["seats"][0]["id"]
    tab = browser().store(f"seats.{code}", {seat: stored["token"]}).open(f"{host.url}licences.txt")
    tab.page.evaluate(PLANT, [f"skipbo {SUB_PATH}", list(content)])
    tab.page.goto(f"{host.url}t/{code}")
    assert Seat(tab.ready()).state()["view"]["hand"] == stored["state"]["view"]["hand"]
    assert play_round([(tab, Seat(tab))], most=1)["moves"] > stored["state"]["moves"]


def test_the_people_in_a_released_site_are_told_apart_and_play_on(host, browser):
    stored = json.loads((DUMP.parent / "people/6d8283e/site.json").read_text())
    content = gzip.decompress(base64.b64decode(stored["blocks"]))[: stored["head"]["size"]]
    tab = browser().open(f"{host.url}licences.txt")
    tab.page.evaluate("items => Object.assign(localStorage, items)", stored["localStorage"])
    tab.page.evaluate(PLANT, [stored["name"], list(content)])
    tab.page.goto(host.url)
    expect(tab.page.locator(".people button")).to_have_text(["Ben", "Mum"])
    tab.press("My games")
    expect(tab.page.locator(".totals b")).to_contain_text(["12", "7"])
    expect(tab.page.locator(".pairs tbody tr")).to_contain_text(["Mum – Jon", "Mum – Ben2 – 02"])
    tab.press("Ben")
    expect(tab.page.locator(".pairs tbody tr")).to_have_text(["Ben – Mum0 – 22"])
    tab.page.goto(f"{host.url}t/{stored['code']}")
    tab.press(re.compile("show my cards"))
    seats = [(tab.ready(), Seat(tab, number)) for number in (0, 1)]
    assert play_round(seats, most=1)["moves"] == 4
