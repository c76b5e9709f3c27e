import pytest

from skipbo._tables.commands import absence, lobby
from skipbo._tables.commands.lobby import NewTable
from skipbo._tables.commands.text import read_chat, read_name
from skipbo._tables.model import keys
from skipbo._tables.model.table import Table
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.tables import refused, state_of


def names(draft):
    return [seat and seat.name for seat in draft.table.setup.seats]


def kept(draft, *numbers):
    return [{"id": draft.table.setup.seat(number).id} for number in numbers]


def created(**wish):
    entry = lobby.create(NewTable(name="Ann", **wish), lobby.newcomer("Ann", "ann"))
    return Table.restored("AAAAAA", 1, 0, entry)


def test_reordering_takes_along_the_host_the_starter_and_a_handicap():
    draft = Draft(["Ann", "Ben", "Kid"], rules={"stock": [20, 19, 10]}, starter=2)
    draft.do(
        0, lobby.edit, {"seats": [*kept(draft, 2, 0), {"bot": "beginner", "name": "Robo"}, *kept(draft, 1)]}
    )
    state = state_of(draft)
    assert names(draft) == ["Kid", "Ann", "Robo", "Ben"]
    assert (state["host"], state["starter"], state["rules"]["stock"]) == (1, 0, [10, 20, 20, 19])
    view = state_of(draft.deal(starter=None))["view"]
    assert (view["turn"], [seat["stock_count"] for seat in view["seats"]]) == (0, [10, 20, 20, 19])


def test_the_host_removes_a_player_and_changes_a_bot():
    draft = Draft(bots={2: "beginner"})
    bot, ben = {**kept(draft, 2)[0], "bot": "casual", "name": "Rex"}, draft.table.setup.seat(1)
    draft.do(0, lobby.edit, {"seats": [*kept(draft, 0), None, bot]})
    assert (names(draft), draft.table.setup.seat(2).bot) == (["Ann", None, "Rex"], "casual")
    assert draft.table.setup.seat_of(ben.occupant) is None
    with refused("seats_open"):
        draft.deal()


def test_fewer_players_costs_open_seats_then_bots_but_never_people():
    draft = Draft(["Ann", "Ben", "Cy"], bots={1: "casual"}, rules={"players": 5})
    assert names(draft.do(0, lobby.edit, {"rules": {"players": 4}})) == ["Ann", "Pip", "Ben", "Cy"]
    assert names(draft.do(0, lobby.edit, {"rules": {"players": 3}})) == ["Ann", "Ben", "Cy"]
    with refused("seats_taken"):
        draft.do(0, lobby.edit, {"rules": {"players": 2}})


@pytest.mark.parametrize(
    ("seat", "changes", "code"),
    [
        (1, lambda draft: {"target": 100}, "not_host"),
        (0, lambda draft: {"target": 100, "version": 1}, "stale_version"),
        (0, lambda draft: {"rules": {"teams": True}}, "bad_rules"),
        (0, lambda draft: {"starter": 2}, "bad_seats"),
        (0, lambda draft: {"seats": kept(draft, 0, 0)}, "bad_seats"),
        (0, lambda draft: {"seats": [None, *kept(draft, 1)]}, "bad_seats"),
        (0, lambda draft: {"seats": [*kept(draft, 0), {"bot": "cmd:true"}]}, "bad_seats"),
        (0, lambda draft: {"seats": kept(draft, 0, 1), "rules": {"players": 3}}, "bad_seats"),
    ],
)
def test_bad_changes_are_refused(seat, changes, code):
    draft = Draft()
    with refused(code):
        draft.do(seat, lobby.edit, changes(draft))


def test_after_the_deal_only_the_timer_and_hints_change_and_no_move_goes_stale():
    draft = Draft().deal()
    version = draft.table.version
    state = state_of(draft.do(0, lobby.edit, {"timer": 60, "hints": True}))
    assert (state["timer"], state["hints"], state["version"]) == (60, True, version)
    with refused("already_started"):
        draft.do(0, lobby.edit, {"target": 100})


@pytest.mark.parametrize("bots", [{0: "casual"}, {2: "casual"}, {1: "cmd:true"}, {1: "genius"}])
def test_bots_need_a_free_seat_and_a_built_in_level(bots):
    with refused("bad_seats"):
        created(bots=bots)


def test_a_position_is_for_one_person_in_any_seat():
    start = position(hand1="1 2 3", turn=1)
    setup = created(position=start, bots={0: "casual"}).setup
    assert (setup.seat(1).name, setup.origin, setup.solo, setup.position) == ("Ann", "replay", True, start)
    with refused("bad_seats"):
        created(position=start)
    for broken in ({"rules": {}}, position(stock="")):
        with refused("bad_position"):
            created(position=broken, bots={1: "casual"})


def test_names_that_look_alike_are_numbered():
    draft = Draft(["Sam"], rules={"players": 5})
    draft.join("sam\u3164").join("Ｓam")
    assert names(draft) == ["Sam", "sam\u3164 2", "Ｓam 3", None, None]
    seats = [{"bot": "casual", "name": "Sam"}, *kept(draft, 0), {**kept(draft, 1)[0], "name": "Sam"}]
    assert names(draft.do(0, lobby.edit, {"seats": seats})) == ["Sam 2", "Sam", "Sam 3"]


def test_a_lobby_always_finds_a_host():
    draft = Draft().do(0, absence.leave)
    assert (names(draft), state_of(draft)["host"]) == ([None, "Ben"], 1)
    draft.do(1, absence.leave).join("Cy")
    assert (names(draft), state_of(draft)["host"]) == (["Cy", None], 0)


def test_going_back_to_the_lobby_opens_the_seats_of_those_who_left():
    draft = Draft(rules={"stock": 2}).deal()
    with refused("round_not_over"):
        draft.do(0, lobby.reopen)
    state = state_of(draft.play_out().do(1, absence.leave).do(0, lobby.reopen))
    assert (names(draft), state["phase"], state["scores"], state["deal"]) == (
        ["Ann", None],
        "lobby",
        [0, 0],
        1,
    )


@pytest.mark.parametrize(
    "name", ["Zoë", "李明", "مهدی\u200cپور", "देवी", "👩\u200d👧", "<b>Ann</b>", "[red]x"]
)
def test_names_in_any_script_stay_as_they_are(name):
    assert read_name(name) == name


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b", "\u3164", "\u2800 \uffa0", "a" * 41, "A\x1b[2J", "A\x00", "\ud800"]
)
def test_names_that_are_blank_long_or_hold_control_codes_are_refused(name):
    with refused("bad_name"):
        read_name(name)


def test_text_is_one_line_that_cannot_reverse_its_neighbours():
    assert read_chat(" well\r\nplayed\u202e ") == "well played"


def test_codes_have_no_look_alikes():
    assert set("".join(keys.new_code() for _ in range(500))).isdisjoint("0OQ1IL2Z5S6G8BUV")


def test_bots_of_one_level_have_distinct_names():
    start = position({"players": 4}, hand="5", turns=4)
    entry = lobby.create(
        NewTable(name="Ann", position=start, bots=dict.fromkeys((0, 1, 3), "casual")),
        lobby.newcomer("Ann", "ann"),
    )
    assert [seat.name for seat in entry.setup.seats] == ["Pip", "Pip 2", "Ann", "Pip 3"]


def test_a_bot_takes_the_name_of_its_new_level_unless_it_was_given_one():
    draft = Draft(["Ann"], bots={1: "casual", 2: "casual", 3: "novice"}, rules={"players": 4})

    def seated(*changes):
        seats = [
            {**seat, **change} for seat, change in zip(kept(draft, 0, 1, 2, 3), ({}, *changes), strict=True)
        ]
        return names(draft.do(0, lobby.edit, {"seats": seats}))[1:]

    assert seated({"bot": "master"}, {"bot": "casual"}, {"name": "Rex"}) == ["Nova", "Pip 2", "Rex"]
    assert seated({}, {"bot": "master"}, {"bot": "strong"}) == ["Nova", "Nova 2", "Rex"]
    assert seated({"id": None, "bot": "master"}, {}, {}) == ["Nova", "Nova 2", "Rex"]
