"""What the table shows, painted without an application."""

import pytest
from rich.cells import cell_len

from skipbo._tables.model.state import Presence, Snapshot
from skipbo._terminal.full import layout
from skipbo._terminal.full.commands import available
from skipbo._terminal.full.look import Glow, Painter
from skipbo._terminal.full.picking import BUILDING, DISCARDS, KEYS
from skipbo._terminal.full.ui_state import UiState
from skipbo._terminal.scene import Scene
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.rule_mixes import house_mixes, mix_id, rule_mixes

NAMES = ["Ann", "山田" * 20, "Zoë 👩‍👩‍👧", "[bold red]Di", "E" * 40, "Flo"]


def ui_of(draft, seat=0):
    state = Snapshot(
        draft.table, Presence(frozenset(one.id for one in draft.table.setup.seats if one))
    ).state_for(seat)
    ui = UiState(Scene(state, frozenset([] if seat is None else [state["seats"][seat]["id"]])))
    ui.picker.show(ui.scene)
    return ui


def painted(ui, size=(80, 24), colour=True):
    painter = Painter(*size, colour=colour)
    layout.paint(painter, ui, list(available(ui, remote=True)))
    lines = ["".join(segment.text for segment in painter.segments(y)) for y in range(size[1])]
    assert {cell_len(line) for line in lines} == {size[0]}
    return painter, lines


@pytest.mark.parametrize("why", ["warming_up", "unavailable", None])
def test_the_title_line_says_while_bots_play_below_their_level(why):
    ui = ui_of(Draft(["Ann"], bots={1: "master"}, rounds=3).deal())
    ui.scene.state["smaller_search"] = why
    assert ("bots play weaker" in painted(ui)[1][0]) == bool(why)


@pytest.mark.parametrize("colour", [True, False])
@pytest.mark.parametrize("size", [(80, 24), (81, 31), (200, 60)])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_every_seat_and_pile_is_in_sight_and_in_reach(players, size, colour):
    rules = {"players": players, "stock": 30, "teams": players in (4, 6)}
    piles = {f"discards{seat or ''}": "1 2 3 5 6 7 8 W 10|11|12|W" for seat in range(players)}
    draft = Draft(NAMES[:players], position=position(rules, hand="1 2 3 4 5", turns=9, **piles)).deal()
    ui = ui_of(draft)
    painter, lines = painted(ui, size, colour)
    text = "\n".join(lines)
    for name in ("山田", "Zoë", "[bold", "EEE", "Flo")[: players - 1]:
        assert name in text
    assert text.count("2 left") + text.count("×2") == players - 1
    assert text.count("+") == players  # each deep pile says how much of it is out of sight
    assert "Your turn" in text
    assert "? help" in lines[-1]
    spots = {painter.spot_at(x, y) for x in range(size[0]) for y in range(size[1])}
    assert spots & KEYS.keys() == {*ui.picker.sources(), *BUILDING}


@pytest.mark.parametrize("rules", rule_mixes(12) + house_mixes(12), ids=mix_id)
def test_the_keys_and_the_lit_piles_are_exactly_the_legal_moves(rules):
    draft = Draft(NAMES[: rules.players], rules=rules.to_dict()).deal()
    for _ in range(12):
        if (seat := draft.table.turn) is None:
            break
        ui = ui_of(draft, seat)
        picker, view, reached = ui.picker, ui.scene.view, set()
        for source in picker.sources():
            picker.cancel()
            picker.press(picker.spot_for(KEYS[source]))
            owners = {**dict.fromkeys(BUILDING), **dict.fromkeys(DISCARDS, seat)}
            lit = [pile for pile, owner in owners.items() if ui.glow(owner, pile) is Glow.TARGET]
            for target in lit:
                move = picker.press(picker.spot_for(KEYS[target]))
                reached |= {move} if move else set(map(picker.press, picker.numbers()))
                picker.wild_on = None
        assert reached == {str(move) for move in view.legal} - {"end"}
        draft.play_out(3)


def test_six_winners_lines_and_the_lobby_fit():
    finished = Draft(NAMES, rules={"stock": 1}, target=1).deal().play_out()
    text = "\n".join(painted(ui_of(finished))[1])
    assert "the match!" in text
    assert all(
        name in text.partition("points")[2] for name in ("Ann", "山田", "Zoë", "[bold red]Di", "EEE", "Flo")
    )

    lobby = "\n".join(painted(ui_of(Draft(["Ann"], rules={"players": 3})))[1])
    assert "Waiting for 2 more players." in lobby


@pytest.mark.parametrize(("left", "clock"), [(14_400, "240:00 left"), (61, "1:01 left"), (0, "last turns")])
def test_the_title_has_room_for_the_clock_and_the_round(left, clock):
    ui = ui_of(Draft(NAMES[:4], rules={"preset": "classic", "players": 4, "teams": True}, rounds=50).deal())
    ui.scene.state["round_time_left"] = left
    title = painted(ui)[1][0]
    assert "classic rules, teams " in title
    assert title.endswith(f"{clock}  Round 1 of 50: 0 to 0 ")


def test_a_paused_clock_is_not_counted_down():
    ui = ui_of(Draft(minutes=5).deal())
    ui.scene.state.update(round_time_left=61, round_paused=True)
    assert ui.scene.round_time_left == 61


def test_the_title_calls_the_rules_by_their_name():
    assert "Oma's way, first to 500" in painted(ui_of(Draft(rules_name="Oma's way", target=500).deal()))[1][0]


def test_a_small_window_says_what_it_needs():
    assert "80 columns and 24 rows" in "".join(painted(ui_of(Draft().deal()), (40, 10))[1])


def test_a_name_from_a_server_cannot_steer_the_terminal():
    ui = ui_of(Draft().deal())
    ui.scene.state["seats"][1]["name"] = "\x1b[2J\u202eBen\x07"
    assert "\ufffd[2J\ufffdBen\ufffd" in "".join(painted(ui)[1])
