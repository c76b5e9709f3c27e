"""What the board shows and sounds besides the cards themselves."""

import pytest
from playwright.sync_api import expect

from tests.support.browser_player import PHONE
from tests.support.browser_scenes import NAMES, deep_piles
from tests.support.positions import position

START = {"building": "4|W=8", "hand": "5 9 W", "stock": "12 12 12 6 5", "stock1": "1 2 3 4", "turns": 4}
DRAWN = """(all, part) => all.map(it => getComputedStyle(it, part).content)
  .filter(content => content !== "none").map(content => content.replaceAll('"', "")).join("")"""
NAME = "named => { const board = document.querySelector('skipbo-board'); board.show(board.view, {named}) }"
SPY = """
window.seen = {buzzes: [], pitches: [], beams: 0, flights: []};
navigator.vibrate = pattern => seen.buzzes.push(pattern);
window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this } };
window.OscillatorNode = class extends OscillatorNode {
  start(time) { seen.pitches.push(this.frequency.value); super.start(time) }
};
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, options) {
  const animation = animate.call(this, frames, options);
  if (options.pseudoElement) seen.beams++;
  if (this.closest(".rival .discards")) seen.flights.push(getComputedStyle(this).visibility);
  return animation;
};
"""
# Each copy of the module renders one sound, several times at once, as instant moves would.
PEAK = """async name => {
  const context = new OfflineAudioContext(1, 3 * 44100, 44100);
  Object.defineProperties(context, {state: {value: "running"}, resume: {value() {}}});
  let seed = 1;
  Math.random = () => (seed = seed * 16807 % 2147483647) / 2147483647;
  window.AudioContext = function () { return context };
  const { sound } = await import(new URL(`board/sound.js?${name}`, document.querySelector("script").src));
  dispatchEvent(new Event("keydown"));
  for (let times = 0; times < 10; times++) sound(name);
  const samples = (await context.startRendering()).getChannelData(0);
  return samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
}"""
DIFFERENCE = """async pngs => {
  const [a, b] = await Promise.all(pngs.map(async png => {
    const canvas = new OffscreenCanvas(80, 110).getContext("2d");
    canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0);
    return canvas.getImageData(0, 0, 80, 110).data;
  }));
  return a.reduce((most, value, index) => Math.max(most, Math.abs(value - b[index])), 0);
}"""


def keys(tab, selector):
    return tab.page.locator(selector).evaluate_all(DRAWN, "::before")


def spied(server, device, start, names=("Ann", "Ben"), speed="fast", **options):
    table = server.plant(names, position=start)
    made = device(settings={"sound": True, "speed": speed}, **options)
    made.context.add_init_script(SPY)
    return made.open(table.link(0)).ready(), table


def wake(tab):
    tab.press("Menu", "Close")
    tab.page.wait_for_function("() => window.audio?.state === 'running'")


def play(tab, move):
    """What a move set off."""
    tab.page.evaluate("seen = {buzzes: [], pitches: [], beams: 0, flights: []}")
    version = int(tab.board.get_attribute("data-version"))
    tab.tap(move)
    return tab.shows(version + 1).page.evaluate("seen")


def test_whoever_is_about_to_win_stands_out(sit):
    tab, _ = sit(position({"players": 3}, **START, stock2="1 2 3"), names=NAMES[:3])
    expect(tab.page.locator(".close")).to_have_attribute("data-seat", "2")
    expect(tab.page.locator(".close .stock .note")).to_have_attribute("data-text", "3 left!")


def test_a_pair_is_about_to_win_only_with_both_stocks_low(sit):
    stocks = {"stock": "1 2", "stock1": "3", "stock2": "4", "stock3": "5 6 7"}
    tab, _ = sit(position({"players": 4, "teams": True}, hand="9", turns=4, **stocks), names=NAMES[:4])
    expect(tab.page.locator(".close")).to_have_count(2)
    expect(tab.page.locator(".close.rival")).to_have_count(0)


def test_piles_are_numbered_and_named_ones_stay_lit(sit):
    tab, _ = sit(deep_piles(4, teams=True), names=NAMES[:4])
    assert tab.page.locator(".pile .cards").evaluate_all(DRAWN, "::after").count("#") == 8
    tab.page.evaluate(NAME, ["B3", "D2", "PD1"])
    named = tab.page.locator(".named")
    tab.source("H6").click()
    expect(tab.page.locator(".lit").first).to_be_visible()
    places = named.evaluate_all("piles => piles.map(({dataset}) => dataset.to ?? dataset.from).sort()")
    assert places == ["B3", "D2", "PD1"]
    tab.page.evaluate(NAME, [])
    expect(named).to_have_count(0)


def test_a_laptop_shows_the_keys_that_work_now(sit):
    tab, _ = sit(position(**START))
    assert [keys(tab, part) for part in (".held", ".mine .pile", ".building")] == ["123", "SQWER", ""]
    tab.page.keyboard.press("2")
    assert [keys(tab, part) for part in (".held", ".building")] == ["", "1234"]
    tab.page.keyboard.press("w")
    expect(tab.page.locator("skipbo-board.active")).to_have_count(0)
    assert keys(tab, ".pile") == ""


def test_key_caps_follow_the_keyboards_layout(server, device):
    laptop = device()
    laptop.context.add_init_script(
        "if (navigator.keyboard) navigator.keyboard.getLayoutMap = async () => "
        "new Map([['KeyQ', 'a'], ['KeyW', 'z']])"
    )
    tab = laptop.open(server.plant(position=position(**START)).link(0)).ready()
    assert keys(tab, ".mine .pile") == "SAZER"


def test_a_touch_screen_shows_no_keys(sit):
    tab, _ = sit(position(**START), size=PHONE, has_touch=True, is_mobile=True)
    assert keys(tab, ".pile") == ""


def test_a_stock_card_sounds_once_rises_and_is_felt_and_seen(server, device):
    tab, _ = spied(server, device, position(**START), reduced_motion="no-preference")
    assert tab.page.evaluate("seen.buzzes") == []  # It is Ann's turn, but she has touched nothing.
    wake(tab)
    first, second, plain = (play(tab, move) for move in ("S-B1", "S-B1", "H9-B2"))
    assert [(len(each["buzzes"]), each["beams"]) for each in (first, second, plain)] == [
        (1, 1),
        (1, 1),
        (0, 0),
    ]
    assert 0 < len(plain["pitches"]) == len(set(plain["pitches"])) < len(first["pitches"])
    assert max(plain["pitches"]) < max(first["pitches"]) < max(second["pitches"])


@pytest.mark.parametrize(
    ("motion", "speed", "buzzes"), [("reduce", "fast", 0), ("no-preference", "instant", 1)]
)
def test_no_flourish_with_reduced_motion_or_at_once(server, device, motion, speed, buzzes):
    tab, _ = spied(server, device, position(**START), speed=speed, reduced_motion=motion)
    wake(tab)
    seen = play(tab, "S-B1")
    assert (seen["beams"], len(seen["buzzes"]), bool(seen["pitches"])) == (0, buzzes, True)


def test_every_sound_is_audible_and_none_is_loud(sit):
    tab, _ = sit(position(**START), settings={"sound": True})
    names = ["card", "discard", "stock", "rival", "full", "turn", "said", "win", "end"]
    peaks = {name: tab.page.evaluate(PEAK, name) for name in names}
    assert all(0.05 < peak < 0.5 for peak in peaks.values()), peaks


def test_a_rivals_stock_card_is_duller_and_not_felt(server, api, device):
    tab, table = spied(server, device, position(**START, hand1="7 7"), reduced_motion="no-preference")
    wake(tab)
    mine = play(tab, "S-B1")
    play(tab, "H5-D1")
    tab.page.evaluate("seen.pitches = []")
    seen = tab.shows(api.seats(table)[1].move("S-B3")["version"]).page.evaluate("seen")
    assert max(seen["pitches"]) < max(mine["pitches"])
    assert (seen["buzzes"], seen["beams"]) == ([], 1)


def test_a_discard_is_seen_on_its_way_to_a_tile(server, api, device):
    tab, table = spied(server, device, deep_piles(6), NAMES, size=PHONE, reduced_motion="no-preference")
    ann, second, third, *_ = api.seats(table)
    for seat, move in [(ann, "H2-D1"), (second, "H10-D1"), (third, "H10-D1")]:
        tab.shows(seat.move(move)["version"])
    assert tab.page.evaluate("seen.flights") == ["visible", "visible"]


@pytest.mark.parametrize("segmenter", [True, False])
def test_an_initial_is_a_whole_character(server, device, segmenter):
    initials = ["🇳🇱", "👨\u200d👩\u200d👧", "É"]
    table = server.plant([f"{initials[0]} Ann", f"{initials[1]} Ben", "éva"], rules={"players": 3})
    laptop = device()
    if not segmenter:
        laptop.context.add_init_script("delete Intl.Segmenter")
    tab = laptop.open(table.link(0)).ready()
    for seat, initial in enumerate(initials):
        avatar = tab.page.locator(f'[data-seat="{seat}"] .avatar')
        expect(avatar).to_have_attribute("data-initial", initial if segmenter else initial[0])


@pytest.mark.parametrize(("how", "system"), [("darkened", "dark"), ("darkened", "light"), ("forced", "dark")])
def test_cards_keep_their_colours(sit, how, system):
    """On a light system, Chromium's darkening ignores `color-scheme: only light`."""
    tab, _ = sit(position(**START), settings={"theme": "light"}, color_scheme=system)

    def faces():
        found = [card.bounding_box() for card in tab.page.locator(".building .card:last-child").all()]
        inner = [{"x": box["x"] + 8, "y": box["y"] + 12, "width": 80, "height": 110} for box in found]
        return [tab.page.screenshot(clip=clip) for clip in inner]

    before = faces()
    if how == "forced":
        tab.page.emulate_media(forced_colors="active")
    else:
        session = tab.page.context.new_cdp_session(tab.page)
        session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for pair in zip(before, faces(), strict=True):
        assert tab.page.evaluate(DIFFERENCE, [list(png) for png in pair]) < 40  # Edges are smoothed anew.


@pytest.mark.parametrize(("wilds", "needs"), [(0, "needs 1"), (18, "needs 1 or a wild")])
def test_a_wild_is_offered_only_where_there_are_any(server, device, wilds, needs):
    tab = (
        device()
        .open(server.plant(rules={"start": "one", "completed": "aside", "wilds": wilds}).link(0))
        .ready()
    )
    expect(tab.target("B1")).to_have_accessible_name(f"Building pile 1, empty, {needs}")
