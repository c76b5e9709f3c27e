"""A person at a device, who uses the page by tap, drag and keyboard."""

import json
import math
import re
import time

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.client import good_move
from tests.support.server import PATIENCE

PHONE = (390, 844)
LAPTOP = (1280, 720)
SIZES = [PHONE, (360, 640), (360, 560), (844, 390), (768, 1024), LAPTOP]
REACTION = 0.45  # seconds
IN_THE_MIDDLE = """control => {
  control.scrollIntoView({block: "nearest"});
  const {x, y, width, height} = control.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}"""

expect.set_options(timeout=PATIENCE * 1000)


class Device:
    """A browser profile of its own. `settings` are the page's; `options` are Playwright's, for a context."""

    def __init__(self, browser, size=LAPTOP, settings=None, **options):
        options.setdefault("reduced_motion", "reduce")  # Painting transitions in software is slow.
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.store("settings", {"speed": "instant", "sound": False, **(settings or {})})
        self.faults = []
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.context.on("console", self._note_refusal)

    def store(self, key, value):
        """What an earlier visit left in the browser's storage."""
        text = json.dumps(json.dumps(value))
        self.context.add_init_script(f"try {{ localStorage['skipbo.{key}'] ??= {text} }} catch {{}}")
        return self

    def _note_refusal(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, url):
        tab = Tab(self.context.new_page())
        tab.page.goto(url)
        return tab


class Tab:
    def __init__(self, page):
        self.page = page
        self.board = page.locator("skipbo-board")
        self.prompt = page.locator(".expected")
        self.dialog = page.locator("dialog[open]").last
        self._pressed = (math.inf, math.inf), 0

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.click(self.button(name).last)

    def click(self, control):
        spot = self._aim(control)
        control.click()
        self._pressed = spot, time.monotonic()

    def _aim(self, control):
        """Two quick presses at one spot are a double tap, so a person who means two waits in between."""
        control.wait_for()
        spot = control.evaluate(IN_THE_MIDDLE)
        if math.dist(spot, self._pressed[0]) < 100:
            time.sleep(max(0, self._pressed[1] + REACTION - time.monotonic()))
        return spot

    def source(self, name):
        """The pile that a move begins with, such as "S", "H7" or "PD2"."""
        return self.page.locator(f"[data-from={name}]").first

    def target(self, name):
        return self.page.locator(f"[data-to={name}]")

    def hand(self):
        """What each place in the hand shows, from the left: "H7", or None."""
        return self.page.locator(".held").evaluate_all(
            "places => places.map(place => place.dataset.from ?? null)"
        )

    def shows(self, version, screen="skipbo-board"):
        expect(self.page.locator(screen)).to_have_attribute("data-version", str(version))
        return self

    def ready(self):
        expect(self.page.locator("skipbo-board.active")).to_be_visible()
        return self

    def seat(self, api):
        """This tab's seat, over HTTP."""
        self.page.wait_for_url("**/t/*")
        code = self.page.url.rsplit("/", 1)[1]
        stored = self.page.evaluate("key => JSON.parse(localStorage[key])", f"skipbo.seats.{code}")
        return api.seat(code, next(iter(stored.values())))

    def double_tap(self, name):
        """Make the first click of a double one, and return what makes the second at the same spot."""
        self.button(name).last.hover()
        spot = self._aim(self.button(name).last)
        self.page.mouse.click(*spot)
        return lambda: (self.page.mouse.down(click_count=2), self.page.mouse.up(click_count=2))

    def choose(self, label, option):
        """Open a drop-down with the pointer, and pick from it with the keys."""
        box = self.page.get_by_role("combobox", name=label)
        box.click()
        place = box.locator("option").all_text_contents().index(option)
        for key in ["Home", *["ArrowDown"] * place, "Enter"]:
            self.page.keyboard.press(key)

    def set_up(self):
        """Unfold the start screen's form."""
        self.click(self.page.get_by_text("Change the game"))
        return self

    def enter(self, label, text):
        """Type over whatever a field holds, and press Enter."""
        self.page.get_by_role("textbox", name=label, exact=True).click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")

    def centre(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + min(box["height"], box["width"]) / 2

    def tap(self, move):
        def gesture(source, target):
            self.page.mouse.click(*self.centre(source))
            self.page.mouse.click(*self.centre(target))

        self._play(move, gesture)

    def drag(self, move):
        def gesture(source, target):
            self.page.mouse.move(*self.centre(source))
            self.page.mouse.down()
            self.page.mouse.move(*self.centre(target), steps=2)
            self.page.mouse.up()

        self._play(move, gesture)

    def keys(self, move):
        press = self.page.keyboard.press
        if move == "end":
            return press("f")
        source, target, number = _parts(move)
        piles = {"S": "s", "D1": "q", "D2": "w", "D3": "e", "D4": "r"}
        if source[0] == "P":
            self.tab_to(self.source(source))
            press("Enter")
        else:
            press(piles.get(source) or str(self.hand().index(source) + 1))
        press(piles.get(target) or target[1])
        if number:
            self.tab_to(self.dialog.get_by_role("button", name=number, exact=True))
            press("Enter")
        return None

    def tab_to(self, locator):
        for _ in range(120):
            if locator.evaluate("element => element === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {locator}")

    def _play(self, move, gesture):
        if move == "end":
            return self.press("End turn")
        source, target, number = _parts(move)
        if time.monotonic() < self._pressed[1] + REACTION:
            self._aim(self.source(source))
        gesture(self.source(source), self.target(target))
        if number:
            time.sleep(REACTION)
            self.click(self.dialog.get_by_role("button", name=number, exact=True))
        return None

    def assert_accessible(self):
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()


def _parts(move):
    source, target, *number = re.split("[-=]", move)
    return source, target, "".join(number)


def play_round(players, how="tap", most=10_000):
    """Make good moves through each (tab, HTTP seat) until the round ends, or `most` are made."""
    seats = {seat.state()["seat"]: (tab, seat) for tab, seat in players}
    witness = players[0][1]
    for _ in range(most):
        state = witness.wait(lambda state: state["result"] or state["view"]["turn"] in seats)
        if state["result"]:
            break
        tab, seat = seats[state["view"]["turn"]]
        state = seat.state()
        getattr(tab.shows(state["version"]), how)(good_move(state))
        seat.wait(lambda after, before=state: after["version"] > before["version"])
    return witness.state()
