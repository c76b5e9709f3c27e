import json
import re

import pytest
from playwright.sync_api import expect

from skipbo._tables.commands import absence, play
from skipbo._tables.store import schema
from tests.support.browser_player import PHONE
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.server import Server
from tests.tables.past_rounds import won_by
from tests.web.coach.learner import downloaded, history_of, key_of, open_file, rounds

pytestmark = pytest.mark.usefixtures("compiled_search")


def test_history_is_summed_up_moved_to_another_device_exported_and_deleted(server, device):
    old, new = history_of(server, device, "casual"), history_of(server, device, "<B>En", color_scheme="dark")
    key = key_of(new)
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


def test_deleting_takes_the_review_along_and_leaves_the_puzzle_ticks(server, device):
    tab = history_of(server, device, "casual")
    tab.page.evaluate("""localStorage["skipbo.puzzles"] = '{"2026-12-25":["easy"]}'""")
    tab.click(rounds(tab).get_by_role("button"))
    expect(tab.page.locator(".chart")).to_be_visible()
    tab.press("Start screen", "My games", "Delete my history", "Delete")
    expect(tab.page.get_by_role("main")).to_contain_text("Nothing here yet.")
    assert tab.page.evaluate("localStorage['skipbo.puzzles']") == '{"2026-12-25":["easy"]}'
    tab.page.go_back()
    expect(tab.button("My games")).to_be_visible()
    tab.page.go_back()
    expect(tab.page.get_by_role("main")).to_contain_text("There is no table with that code.")


def test_an_export_opens_on_another_server_and_other_files_are_named(server, device, tmp_path):
    here = history_of(server, device, "casual", "Zoë")
    export = downloaded(here, here.button("Export")).read_text()
    record = downloaded(here, here.page.get_by_role("link", name="Download the record").first).read_text()
    games, path = json.loads(export)["games"], tmp_path / "saved.json"
    assert json.loads(record) == games[0]["record"]

    with Server(tmp_path / "data") as other:
        there = history_of(other, device)
        for button, content, message in [
            ("Import", export[:-9].encode(), "cut short"),
            ("Import", export.encode("cp1252"), "not UTF-8"),
            ("Import", record.encode(), "one round's record"),
            ("Import", b"[]", "not an exported history"),
            ("Open a downloaded record", export.encode(), "a whole history"),
        ]:
            path.write_bytes(content)
            open_file(there, button, path)
            expect(there.page.locator(".toast")).to_contain_text(message)
        for content, lines in [
            (
                json.dumps({"games": [games[0], {**games[1], "seat": 5}, None]}).encode(),
                ["1 round was added.", "2 rounds are damaged", re.compile('Round 2 in the file: .*"seat"')],
            ),
            (export.encode("utf-16"), ["1 round was added.", "1 round was here already."]),
            (export.encode("utf-8-sig"), ["0 rounds were added.", "2 rounds were here already."]),
        ]:
            path.write_bytes(content)
            open_file(there, "Import", path)
            expect(there.dialog.get_by_role("paragraph")).to_contain_text(lines)
            there.press("Close")
        for part in (".totals", ".pairs", ".games"):
            assert there.page.locator(part).inner_text() == here.page.locator(part).inner_text()
        there.page.close()


def test_every_older_round_can_be_reached(server, device):
    with server.open_store() as store:
        for number in range(103):
            won_by(store, 0, ["Ann", f"Rival {number}"], ["long"], at=1e9 + number)
    tab = device(PHONE).store("player", "long").open(f"{server.url}/p/history")
    for shown in (8, 58, 100):
        expect(rounds(tab)).to_have_count(shown)
        tab.press("Older rounds")
    expect(rounds(tab).locator("strong")).to_have_text(
        [f"Won · game with Rival {number}" for number in reversed(range(103))]
    )
    expect(tab.button("Older rounds")).to_have_count(0)


def test_a_round_that_a_stand_in_won_is_not_the_players(server, device):
    draft = Draft(players=["absent", "ben"], position=position(stock="7")).deal().do(0, absence.leave)
    with server.open_store() as store:
        draft.append(play.bot_move(draft.table, 0, "S-B1")).save(store)
    tab = device(PHONE).store("player", "absent").open(f"{server.url}/p/history")
    expect(rounds(tab)).to_contain_text("Not counted · game with Ben")
    expect(tab.page.locator(".totals b")).to_have_text(["0", "0", "\N{EN DASH}"])
    tab.click(rounds(tab).get_by_role("button"))
    expect(tab.page.locator("#seat-0")).to_contain_text("1 move that a bot made instead is left out.")
