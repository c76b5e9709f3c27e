import json
from pathlib import Path

import pytest

from skipbo import Game, RecordError
from skipbo._engine.game import played_back
from skipbo._engine.record_file import MAX_RECORD_BYTES, record_from_bytes, record_from_file
from tests.support.positions import game_at, position
from tests.support.rounds import played_out

GOLDEN = sorted(Path(__file__).with_name("golden").glob("*.json"))
RECORD = played_out(Game(seed=2**127 + 1)).record(names=["Zoë", "明"])
TEXT = json.dumps(RECORD, indent=2, ensure_ascii=False)


def saved(**changes):
    return json.dumps(RECORD | changes).encode()


@pytest.mark.parametrize("path", GOLDEN, ids=lambda path: path.stem)
def test_a_golden_record_ends_as_it_always_has(path):
    """People keep records. If this fails, mend the engine: never write these files afresh."""
    golden = json.loads(path.read_text(encoding="utf-8"))
    expected = golden.pop("expected")
    game = played_back(record_from_file(path))
    assert {"result": game.result.to_dict(), "position": game.position()} == expected
    assert game.record() == golden


def test_the_golden_records_are_there():
    assert len(GOLDEN) >= 7


def test_a_seed_always_picks_the_same_starter():
    assert [Game(seed=seed).turn for seed in range(12)] == [1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0]


def test_a_record_has_the_documented_keys():
    game = Game(seed=7, starter=1)
    assert game.record() == {
        "format": 1,
        "rules": game.rules.to_dict(),
        "seed": "7",
        "starter": 1,
        "names": ["Player 1", "Player 2"],
        "moves": [],
    }
    assert game_at(hand="7").record()["position"] == position(hand="7")


SAME_RECORD = {
    **{name: TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "keys in another order": json.dumps(RECORD, sort_keys=True).encode(),
    "more keys": saved(comment="a good round"),
    "seed as a number": saved(seed=int(RECORD["seed"])),
    "whole numbers with a point": saved(format=1.0, rules={"players": 2.0, "stock": 2e1}),
    "rules as a preset": saved(rules={"preset": "open"}),
    "other spellings": saved(moves=[f" {move.lower().replace('-', ' – ')} " for move in RECORD["moves"]]),
    "at the size limit": TEXT.encode().ljust(MAX_RECORD_BYTES),
}


@pytest.mark.parametrize("data", SAME_RECORD.values(), ids=SAME_RECORD.keys())
def test_a_record_opens_the_same_however_it_was_saved(data):
    assert record_from_bytes(data).to_dict() == RECORD


BAD_RECORDS = {
    "the file is empty": b"\xef\xbb\xbf \r\n",
    "not valid JSON at line 3, column": TEXT.replace('"rules"', "rules").encode(),
    "not UTF-8 or UTF-16": TEXT.replace("明", "Ben").encode("cp1252"),
    "nested too deeply": b"[" * 900_000,
    "too many digits": b"1" * 5000,
    "over 1,000,000 bytes": TEXT.encode().ljust(MAX_RECORD_BYTES + 1),
    "the key 'seed' appears twice": b'{"seed": "1", "seed": "2"}',
    "the record must be an object": b"[]",
    'the record has no "format"': json.dumps(position()).encode(),
    "format 2, which is newer": b'{"format": 2}',
    "format must be 1": saved(format=0),
    "in the rules, players": saved(rules={"players": 7}),
    "has lost digits": saved(seed=float(RECORD["seed"])),
    "seed must be": saved(seed=None),
    "names must have 2 entries": saved(names=["Ann"]),
    "move 3: 'H7' is not a move": saved(moves=[*RECORD["moves"][:2], "H7"]),
    r"move 1 \(D1-B1\): Discard pile 1 is empty": saved(moves=["d1 b1"]),
    "The round is over": saved(moves=[*RECORD["moves"], "end"]),
    "in the position, turn must be": saved(position=position(turn=5)),
    "rules differ": saved(position=position("classic")),
}


@pytest.mark.parametrize(("cause", "data"), BAD_RECORDS.items(), ids=BAD_RECORDS.keys())
def test_a_bad_record_names_the_file_and_the_cause(tmp_path, cause, data):
    path = tmp_path / "our round.json"
    path.write_bytes(data)
    with pytest.raises(RecordError, match=f"our round.json: .*{cause}"):
        record_from_file(path)


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    path = tmp_path / "film.mp4"
    with path.open("wb") as file:
        file.truncate(2**31)
    with pytest.raises(RecordError, match="over 1,000,000 bytes"):
        record_from_file(path)


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_is_a_record_error(tmp_path, name):
    with pytest.raises(RecordError, match=tmp_path.name):
        record_from_file(tmp_path / name)
