import json
import secrets

import pytest
from playwright.sync_api import expect

from skipbo._store import schema
from skipbo._tables.commands import absence, play
from tests.support.browser_player import PHONE
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.server import Server
from tests.tables.past_rounds import won_by
from tests.tables.test_stored_people import STORED
from tests.web.coach.learner import downloaded, history_of, key_of, open_file, rounds

pytestmark = pytest.mark.usefixtures("compiled_search")


def test_history_is_summed_up_moved_to_another_device_exported_and_deleted(server, device):
    old, new = history_of(server, device, "casual"), history_of(server, device, "<B>En", color_scheme="dark")
    key = key_of(new)
    server.plant(["Ann", "Cy"], players=[key])
    old.press("Use on another device")
    link = old.page.get_by_role("textbox", name="Link").input_value()
    new.page.goto(link)
    expect(new.page.get_by_role("main")).to_contain_text("Play as Ann on this device?")
    assert "#" not in new.page.url
    new.press("Continue here")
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
            ("Import", b"\x89PNG\r\n", "not an exported history"),
            ("Open a downloaded record", export.encode(), "a whole history"),
            ("Open a downloaded record", record[:-9].encode(), "cannot be opened. It is cut short"),
            ("Open a downloaded record", export.encode("utf-16"), "a whole history"),
            ("Open a downloaded record", b'{"format": 99}', "a newer version"),
            ("Open a downloaded record", b'{"colour": "red"}', "not a record of a round"),
            ("Import", f"// mine\n{export}".encode(), "not valid JSON"),
        ]:
            path.write_bytes(content)
            open_file(there, button, path)
            expect(there.page.locator(".toast")).to_contain_text(message)
        for content, lines in [
            (
                json.dumps({"games": [games[0], {**games[1], "seat": 5}, None]}).encode(),
                ["1 round was added.", "2 rounds are damaged", "Round 2 in the file: Its list of players"],
            ),
            (export.encode("utf-16"), ["1 round was added.", "1 round was here already."]),
            (export.encode("utf-8-sig"), ["0 rounds were added.", "2 rounds were here already."]),
        ]:
            path.write_bytes(content)
            open_file(there, "Import", path)
            expect(there.dialog.get_by_role("paragraph")).to_contain_text(lines)
            there.press("Close")
        expect(there.page.locator(".bars i")).to_have_count(2)
        for part in (".totals", ".pairs", ".games"):
            assert there.page.locator(part).inner_text() == here.page.locator(part).inner_text()
        there.page.close()


def test_each_kind_of_damage_is_named_once_in_the_players_language(server, device, tmp_path):
    game = json.loads((STORED / "6d8283e/export.json").read_text())["games"][0]
    record, path = game["record"], tmp_path / "edited.json"
    faults = {
        "Ihr Datum fehlt": {"finished": "yesterday"},
        "Ihre Spielerliste": {"seats": [{"name": 7}]},
        "Ein Name": {"seats": [{"name": "x" * 99}] * len(game["seats"]), "seat": 0},
        "Die Angaben zu ihrer Partie": {"match": {"id": 1}},
        "Ihre Regeln": {"record": {**record, "rules": {"colour": "red"}}},
        "Ihre Züge": {"record": {**record, "moves": ["jump"]}},
        "Sie wurde nicht zu Ende": {"record": {**record, "moves": [], "resigned": [], "stopped": False}},
        "Sie stammt aus einer neueren": {"record": {**record, "format": 99}},
        "Ein Teil fehlt": {"record": None},
    }
    path.write_text(json.dumps({"games": [*({**game, **fault} for fault in faults.values()), None, 7, game]}))
    tab = device(PHONE, locale="de").open(f"{server.url}/p/history")
    open_file(tab, "Importieren", path)
    causes = [f"Runde {number} in der Datei: {cause}" for number, cause in enumerate(faults, 1)]
    lines = tab.dialog.get_by_role("paragraph")
    expect(lines).to_contain_text(["1 Runde", "11 Runden", *causes])
    expect(lines).to_have_count(2 + len(causes))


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


def test_a_match_is_listed_as_a_match_with_who_won_it(server, device):
    gus, hal = secrets.token_hex(), secrets.token_hex()
    draft = Draft(("Gus", "Hal"), players=[gus, hal], position=position(stock="7"), rounds=3)
    server.save(draft.deal().play_out().do(0, play.resign))
    for key, match, wins in [
        (gus, "Lost · match with HalHal won · Gus resigned · Points: 35 – 0Round 1 · won", "0 of 1"),
        (hal, "Won · match with GusGus resigned · Points: 0 – 35Round 1 · lost", "1 of 1"),
    ]:
        tab = device(PHONE).store("player", key).open(f"{server.url}/p/history")
        expect(tab.page.locator(".match")).to_contain_text(match)
        expect(tab.page.locator(".totals li").last).to_have_text(f"{wins}Matches won")
    tab.assert_accessible()


def test_an_opponent_from_an_import_is_made_one_with_a_tap(server, device):
    tab = history_of(server, device)
    open_file(tab, "Import", STORED / "6d8283e/odd-export.json")  # It has a garbled name.
    expect(tab.dialog).to_contain_text("1 round was added.")
    tab.press("Close")
    open_file(tab, "Import", STORED / "6d8283e/export.json")
    expect(tab.dialog).to_contain_text("This file holds the games of Ida, and Zo? is playing here.")
    tab.press("Add them for Ida")
    expect(tab.dialog).to_contain_text("9 rounds were added.")
    with server.open_store() as store:
        for name in ("Jon", "Jonny"):
            won_by(store, 0, ["Ida", name], [key_of(tab), secrets.token_hex()])
    tab.page.reload()
    pairs = tab.page.locator(".pairs tbody tr")
    expect(pairs).to_have_count(3)
    tab.press("Both called Jon are one person", "Make them one")
    expect(pairs.locator("td:last-child")).to_have_text(["4", "1"])
    tab.press("Two names, one person")
    tab.choose("This player", "Jonny (1 round)")
    tab.choose("is really", "Jon (4 rounds)")
    tab.assert_accessible()
    tab.press("Make them one")
    expect(pairs.locator("td:last-child")).to_have_text(["5"])


def test_a_round_that_a_stand_in_won_is_not_the_players(server, device):
    draft = Draft(players=["absent", "ben"], position=position(stock="7")).deal().do(0, absence.leave)
    with server.open_store() as store:
        draft.append(play.bot_move(draft.table, 0, "S-B1")).save(store)
    tab = device(PHONE).store("player", "absent").open(f"{server.url}/p/history")
    expect(rounds(tab)).to_contain_text("Not counted · game with Ben")
    expect(tab.page.locator(".totals b")).to_have_text(["0", "0", "\N{EN DASH}"])
    tab.click(rounds(tab).get_by_role("button"))
    expect(tab.page.locator("#seat-0")).to_contain_text("1 move that a bot made instead is left out.")
