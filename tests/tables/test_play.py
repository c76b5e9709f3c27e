from skipbo._tables.commands import absence, lobby, play
from skipbo._tables.model.table import CHAT_KEPT
from tests.support.planting import Draft
from tests.support.positions import position
from tests.support.tables import refused, state_of

START = position("classic", building="1 2", hand="3 4 9 9 12", stock="7 5", hand1="8 8 8 8 8", turns=2)


def undo(draft, seat=0, **options):
    return draft.do(seat, play.undo, draft.table.version, **options)


def test_moves_that_revealed_nothing_can_be_undone_one_by_one():
    draft = Draft(position=START).deal()
    before = state_of(draft)
    draft.play("H3-B1", "H4-B1")
    assert (state_of(draft, 0)["can_undo"], state_of(draft, 1)["can_undo"]) == (True, False)
    with refused("cannot_undo"):
        undo(draft, seat=1)
    assert state_of(undo(undo(draft))) == {**before, "version": before["version"] + 4}


def test_a_turned_up_card_and_a_discard_are_final():
    for moves in (["H3-B1", "H4-B1", "S-B1"], ["H3-B1", "H9-D1"]):
        draft = Draft(position=START).deal().play(*moves)
        assert not state_of(draft)["can_undo"]
        with refused("cannot_undo"):
            undo(draft)


def test_a_solo_player_takes_back_a_whole_turn_and_is_marked_as_helped():
    draft = Draft(["Ann"], bots={1: "casual"}, position=START).deal()
    before = state_of(draft)
    assert not before["can_take_back"]
    draft.play("H3-B1", "H4-B1", "S-B1", "H9-D1", "H8-D1")
    after = state_of(undo(draft, turn=True))
    assert (after["view"], after["moves"], after["helped"]) == (before["view"], 0, [0])


def test_with_other_people_there_is_no_taking_back_and_hints_need_the_host():
    draft = Draft(position=START).deal().play("H3-B1")
    with refused("solo_only"):
        undo(draft, turn=True)
    with refused("hints_off"):
        draft.do(0, play.take_hint)
    draft.do(0, lobby.edit, {"hints": True})
    with refused("not_your_turn"):
        draft.do(1, play.take_hint)
    assert state_of(draft.do(0, play.take_hint))["helped"] == [0]


def test_a_partner_s_piles_are_in_reach_and_the_team_scores():
    start = position({"players": 4, "teams": True}, building="2", hand="9", stock="4", stock2="3", turns=4)
    state = state_of(Draft(["Ann", "Ben", "Cy", "Di"], position=start).deal().play("PS-B1", "S-B1"))
    assert (state["winners"], state["scores"]) == ([0, 2], [45, 0, 45, 0])


def test_a_match_keeps_a_score_sheet_rotates_the_starter_and_offers_a_rematch():
    draft = Draft(["Ann", "Ben", "Cy"], rules={"stock": 2}, target=120).deal(starter=1)
    starters, seeds, totals = [], set(), [0, 0, 0]
    while draft.table.phase != "over":
        if draft.table.phase == "between":
            draft.do(0, play.ready)
        starters.append(draft.table.turn)
        state = state_of(draft.play_out())
        seeds.add(state["seed"])
        for seat in state["result"]["winners"]:
            totals[seat] += state["result"]["points"]
        assert state["scores"] == totals
        won = [state["result"]["points"] * (seat in state["result"]["winners"]) for seat in range(3)]
        assert state["sheet"][-1] == {"deal": len(starters), **state["result"], "scores": won}
    assert len(seeds) == len(starters) == state["round"] >= 3
    assert state["winners"] == [totals.index(max(totals))]
    assert max(totals) >= 120

    rematch = state_of(draft.do(0, play.ready))
    starters.append(rematch["view"]["turn"])
    assert starters == [(1 + index) % 3 for index in range(len(starters))]
    assert (rematch["round"], rematch["deal"], rematch["scores"]) == (1, len(starters), [0, 0, 0])
    assert [row["deal"] for row in state_of(draft.play_out())["sheet"]] == [len(starters)]


def test_the_next_round_waits_for_those_who_are_present():
    draft = Draft(["Ann", "Ben", "Cy"], rules={"stock": 1}).deal().play_out()
    state = state_of(draft.do(0, play.ready, present=[0, 1]))
    assert (state["phase"], [seat["ready"] for seat in state["seats"]]) == ("over", [True, False, False])
    with refused("not_host"):
        draft.do(1, play.ready, now=True)
    state = state_of(draft.do(1, play.ready, 1, present=[0, 1]))
    assert (state["deal"], any(seat["ready"] for seat in state["seats"])) == (2, False)
    assert state_of(draft.do(2, play.ready, 1)) == state  # a late request


def test_chat_keeps_its_last_lines_across_deals_and_leaves_the_version_alone():
    draft = Draft()
    version = draft.table.version
    for number in range(CHAT_KEPT + 5):
        draft.do(1, play.say, f"line {number}")
    assert draft.table.version == version
    assert [line["text"] for line in draft.deal().table.chat] == [
        f"line {n}" for n in range(5, CHAT_KEPT + 5)
    ]


def test_only_the_host_or_the_seat_itself_calls_a_stand_in_and_a_move_sends_it_away():
    draft = Draft(position=START).deal()
    with refused("not_host"):
        draft.do(1, absence.stand_in, 0, on=True)
    assert state_of(draft.do(0, absence.stand_in, 0, on=True))["seats"][0]["stand_in"]
    assert not state_of(draft.play("H3-B1"))["seats"][0]["stand_in"]


def test_the_host_role_goes_to_someone_present_when_the_host_leaves():
    draft = Draft(["Ann", "Ben", "Cy"]).deal().do(0, absence.leave, present=[2])
    state = state_of(draft)
    assert (state["host"], state["seats"][0]["stand_in"], state["seats"][0]["left"]) == (2, True, True)
    with refused("not_host"):
        draft.do(0, lobby.edit, {"timer": 60})
