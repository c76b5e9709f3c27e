"""A person at one of those windows."""

import json
import re
import time
from urllib.parse import urljoin

from tests.support.browser_player import REACTION
from tests.support.server import wait_for

# Where a finger reaches the last such control, once that has stopped moving and nothing lies over it.
SPOT = """([selector, name]) => {
  const control = [...document.querySelectorAll(selector)].findLast(
    (each) => each.offsetWidth && (!name || (each.ariaLabel ?? each.textContent) === name));
  if (!control || control.closest("dialog")?.getAnimations().length) return null;
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const spot = [x + width / 2, y + Math.min(width, height) / 2].map(Math.round);
  return control.contains(document.elementFromPoint(...spot)) ? spot : null;
}"""
TEXT = "selector => [...document.querySelectorAll(selector)].map((each) => each.textContent).join(' ')"
START_AFRESH = "stored => { localStorage.clear(); Object.assign(localStorage, stored) }"
NOTE_FAULTS = """() => {
  window.faults = [];
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(type, (event) => faults.push(String(event.message ?? event.reason ?? type)));
}"""


class Phone:
    def __init__(self, window):
        self.window = window

    def open(self, link, speed, **stored):
        self.window.goto(urljoin(link, "/"))
        stored["settings"] = {"speed": speed, "language": "en"}
        self.window.run(START_AFRESH, {f"skipbo.{key}": json.dumps(value) for key, value in stored.items()})
        self.window.goto(link)
        self.window.run(NOTE_FAULTS)
        assert self.window.run("() => innerWidth") < 480
        return self

    def faults(self):
        return self.window.run("() => window.faults ?? []")

    def text(self, selector):
        return self.window.run(TEXT, selector)

    def count(self, selector):
        return self.window.run("selector => document.querySelectorAll(selector).length", selector)

    def sees(self, selector, text):
        wait_for(lambda: text in self.text(selector), f"{text!r} in {selector}")

    def token(self, code, seat_id):
        return json.loads(self.window.run("key => localStorage[key]", f"skipbo.seats.{code}"))[seat_id]

    def _spot(self, selector, name=None):
        return wait_for(lambda: self.window.run(SPOT, [selector, name]), name or selector)

    def _press(self, selector, name=None):
        """The page ignores what could be the second half of a double tap, so this takes its time."""
        self._spot(selector, name)
        time.sleep(REACTION)
        self.window.stroke(self._spot(selector, name))

    def press(self, *names):
        for name in names:
            self._press("button", name)

    def enter(self, text):
        self._press("input[type=text]:not([readonly])")
        self.window.type_line(text)

    def play(self, move, version, how):
        """Make a move by "tap" or by "drag", once the board shows this version of the table."""
        wait_for(lambda: self.count(f"skipbo-board.active[data-version='{version}']"), "the turn")
        if move == "end":
            return self.press("End turn")
        source, target, *number = re.split("[-=]", move)
        start, end = self._spot(f"[data-from={source}]"), self._spot(f"[data-to={target}]")
        if how == "drag":
            self.window.stroke(start, [(a + b) // 2 for a, b in zip(start, end, strict=True)], end)
        else:
            self.window.stroke(start)
            self.window.stroke(end)
        return self.press(*number)
