"""The static site in each engine."""

from tests.support.client import good_move
from tests.support.server import wait_for

SHOWN = """() => {
  const board = document.querySelector("skipbo-board.active");
  return board && { view: board.view, version: Number(board.dataset.version) };
}"""


def test_turns_are_played_against_master_and_kept(host, phones):
    phone = phones[0].open(host.url, "instant", setup={"changes": {}, "bots": ["master"], "starter": 1})

    def own_turn(after=-1):
        shown = phone.window.run
        return wait_for(lambda: (now := shown(SHOWN)) and now["version"] > after and now, "the turn")

    phone.press("Play")
    state, move = own_turn(), "B"
    while "B" in move:
        phone.play(move := good_move(state), state["version"], "tap")
        state = own_turn(after=state["version"])
    assert state["view"]["turns"] == 3 and not phone.faults()
    assert "Master" in (shown := phone.text("skipbo-board")) and "weakened" not in shown
    phone.window.goto(phone.window.run("() => location.href"))
    assert own_turn()["view"] == state["view"]
    phone.window.goto("about:blank")
