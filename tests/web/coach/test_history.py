import json
import secrets

import pytest
from playwright.sync_api import expect

from skipbo._tables.store import schema
from tests.support.browser_player import PHONE

pytestmark = pytest.mark.usefixtures("compiled_search")


def history_of(server, device, *opponents, **options):
    """The history page of an Ann who has finished a round against each opponent: a name, or a bot's level."""
    key = secrets.token_hex(16)
    for opponent in opponents:
        seats = (
            {"names": ["Ann", opponent]} if opponent.istitle() else {"names": ["Ann"], "bots": {1: opponent}}
        )
        server.plant(**seats, rules={"stock": 2}, players=[key], play_out=500)
    owner = device(PHONE, reduced_motion="reduce", **options)
    owner.context.add_init_script(f"try {{ localStorage['skipbo.player'] ??= '\"{key}\"' }} catch {{}}")
    tab = owner.open(server.url)
    tab.press("My games")
    return tab


def rounds(tab):
    return tab.page.locator(".rows li")


def test_history_is_summed_up_moved_to_another_device_exported_and_deleted(server, device):
    old, new = history_of(server, device, "casual"), history_of(server, device, "<B>En", color_scheme="dark")
    key = json.loads(new.page.evaluate("localStorage['skipbo.player']"))
    server.plant(["Ann", "Cy"], players=[key])
    old.press("Use on another device")
    link = old.page.get_by_role("textbox", name="Link").input_value()
    new.page.goto(link)
    expect(new.dialog).to_contain_text("Use this history here?")
    assert "#" not in new.page.url
    new.press("Use it here")
    expect(rounds(new)).to_have_count(2)
    expect(new.page.locator(".meters")).to_contain_text("of 1")
    expect(new.page.get_by_role("rowheader")).to_have_text("Ann \N{EN DASH} <B>En")
    expect(new.page.locator(".bars i")).to_have_count(2)
    new.assert_accessible()
    rounds(new).first.get_by_role("button").click()
    expect(new.page.get_by_role("heading", name="Luck or skill?")).to_be_visible()
    new.press("Start screen")
    expect(new.page.locator(".unfinished")).to_contain_text("Game with Cy")
    new.press("My games")

    with new.page.expect_download() as download:
        new.press("Export")
    games = json.loads(download.value.path().read_text())["games"]
    assert [game["record"]["names"][0] for game in games] == ["Ann", "Ann"]

    new.press("Delete my history", "Cancel")
    old.page.reload()
    expect(rounds(old)).to_have_count(2)
    new.press("Delete my history", "Delete")
    expect(new.page.get_by_role("main")).to_contain_text("Nothing here yet.")


def test_a_round_with_a_damaged_record_is_still_listed(server, device):
    table = server.plant(["Ann"], bots={1: "casual"}, players=["damaged"], rules={"stock": 1}, play_out=500)
    with server.open_store() as store, store.writing() as connection:
        connection.execute(schema.rounds.update().filter_by(code=table.code), {"record": "{"})
    tab = device().open(server.url)
    tab.page.evaluate("""localStorage.setItem("skipbo.player", '"damaged"')""")
    tab.press("My games")
    expect(tab.page.locator(".rows .row")).to_contain_text("Pip")
