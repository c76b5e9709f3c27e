"""The static site in each engine."""

from tests.support.client import good_move
from tests.support.server import wait_for

SHOWN = """() => {
  const board = document.querySelector("skipbo-board.active");
  return board && { view: board.view, version: Number(board.dataset.version) };
}"""


def test_a_turn_is_played_and_kept(host, phones):
    phone = phones[0].open(host.url, "instant")

    def own_turn(after=-1):
        shown = phone.window.run
        return wait_for(lambda: (now := shown(SHOWN)) and now["version"] > after and now, "the turn")

    phone.press("Play")
    state, move = own_turn(), "B"
    while "B" in move:
        phone.play(move := good_move(state), state["version"], "tap")
        state = own_turn(after=state["version"])
    assert phone.faults() == []
    phone.window.goto(phone.window.run("() => location.href"))
    assert own_turn()["view"] == state["view"]
    phone.window.goto("about:blank")
