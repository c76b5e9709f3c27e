"""Plays `skipbo play`: in a real pseudo-terminal, or inside the test's own event loop."""

import asyncio
import time
from contextlib import asynccontextmanager, closing, suppress

import pexpect
import pyte
from textual import events

from skipbo._bots.levels import make_bot
from skipbo._store.database import Store
from skipbo._terminal.full import look
from skipbo._terminal.full.app import SkipBoApp
from skipbo._terminal.full.picking import KEYS
from skipbo._terminal.local import _PLAYER, local_games
from tests.support.planting import Draft
from tests.support.server import PATIENCE, SKIPBO, clean_environment, hear_ctrl_c

_OWN_ROW, _HAND_COLUMN = 14, 11
_BY_FACE = {tuple(f"{line:^5}" for line in face): card for card, face in look._FACES.items()}


def saved_game(data, names=("Ann",), *, bots=None, **settings):
    """Leave a game in a data folder, as `skipbo play` would."""
    bots = {1: "beginner"} if bots is None else bots
    draft = Draft(names, bots=bots, players=[_PLAYER], **settings).deal()
    with closing(Store.in_folder(data / "terminal")) as store:
        draft.save(store)
    return draft


def own_moves(game):
    """Play a round out as `casual` in seat 0 against `beginner`, pausing before each move of seat 0."""
    while not game.result:
        move = make_bot("beginner" if game.turn else "casual").choose(game.view(game.turn))
        if game.turn == 0:
            yield move
        game.play(move)


class Display:
    """What can be read off 80 by 24 cells."""

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def hand(self):
        """The card in each place, read from its face: 0 for a back, None for a gap."""
        lines = self.lines[_OWN_ROW + 1 : _OWN_ROW + 4]
        lefts = (_HAND_COLUMN + 1 + place * look.CARD_WIDTH for place in range(5))
        return [_BY_FACE.get(tuple(line[left : left + 5] for line in lines)) for left in lefts]

    def shows(self, view):
        """Whether it is the view's turn, with that hand, stock and building piles."""
        needs = [f"needs {pile.value + 1}" for pile in view.building if pile.value]
        captions = [f"stock {view.seats[view.seat].stock_count} ", f"draw {view.draw_count} ", "Your turn"]
        text = self.text
        return sorted(filter(None, self.hand)) == list(view.hand) and all(x in text for x in needs + captions)

    def keys_for(self, move):
        if move.source is None:
            return "f"
        card = move.source[0] == "H" and int(move.source[1:].replace("W", "13"))
        source = str(self.hand.index(card) + 1) if card else KEYS[move.source]
        return source + KEYS[move.target] + (f"{move.number}\r" if move.number else "")


class Terminal(Display):
    """The real program, in a pseudo-terminal."""

    def __init__(self, data, *arguments, **variables):
        self.screen = pyte.Screen(80, 24)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "", "PYTHONUTF8": "1"}
        environment = clean_environment(**usual | {"COLUMNS": "80", "LINES": "24"} | variables)
        command = [*SKIPBO[1:], "play", "--data", str(data), "--speed", "instant", *map(str, arguments)]
        self.child = pexpect.spawn(
            SKIPBO[0], command, env=environment, dimensions=(24, 80), cwd=data, preexec_fn=hear_ctrl_c
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def lines(self):
        return ["".join(self.screen.buffer[y][x].data for x in range(80)) for y in range(24)]

    def type(self, keys):
        self.child.send(keys)

    def until(self, wanted):
        """Wait for some text, or for a function to answer true."""
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert self._read() and time.monotonic() < deadline, f"no {wanted} in:\n{self.text}"

    def play(self, view, move):
        self.until(lambda: self.shows(view))
        self.type(self.keys_for(move))

    def status(self):
        """Wait for the program to end."""
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, self.text
        self.child.wait()
        assert b"Traceback" not in self.output
        return self.child.exitstatus

    def _read(self):
        try:
            with suppress(pexpect.TIMEOUT):
                chunk = self.child.read_nonblocking(65536, timeout=0.05)
                self.output += chunk
                self._stream.feed(chunk)
        except pexpect.EOF:
            return False
        return True


class Headless(Display):
    """The full-screen application without a process of its own."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))

    def where(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.lines) if text in line)

    async def until(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, f"no {wanted} in:\n{self.text}"
            await asyncio.sleep(0.01)


@asynccontextmanager
async def headless(data, plan=None, *, home=False, speed="instant"):
    """Opens on the home screen, on a new game, or on the last saved one."""
    async with local_games(data / "terminal") as games:
        session = None
        if not home:
            session = await (games.deal(plan) if plan else games.resume((await games.saved())[0]))
        async with SkipBoApp(session, games, speed).run_test(size=(80, 24)) as pilot:
            screen = Headless(pilot)
            await screen.until("New game" if home else "SKIP-BO")
            yield screen
