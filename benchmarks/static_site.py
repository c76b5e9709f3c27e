"""Plays today's static site and the release's by turns, in Chromium: `python -m benchmarks.static_site`."""

import argparse
import json
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Playwright, sync_playwright

from benchmarks.slow_host import SlowHost
from skipbo import Game, make_bot
from tests.support.browser_player import Tab
from tests.support.released_site import RELEASE, play_by_sight, released_site, review_file
from tests.support.site_player import launch
from tests.support.static_host import build_site

MOVES = 50  # in each second visit
SETUP = {"changes": {}, "bots": ["master"], "starter": 0}

# All times are the page's, in milliseconds. A change is on show in the first frame after it.
WATCH = """
  const times = (window.times = { moves: [] });
  navigator.serviceWorker?.ready.then(() => (times.offline = performance.now()));
  let released = 0, version;
  addEventListener("pointerup", (event) => (released = event.timeStamp), true);
  new MutationObserver(() => {
    const since = released, before = version;
    const inFrame = (note) => requestAnimationFrame(() => note(performance.now()));
    version = document.querySelector("skipbo-board")?.dataset.version;
    if (document.querySelector("skipbo-board.active")) inFrame((now) => (times.dealt ??= now));
    if (document.querySelector(".headline")) inFrame((now) => (times.review ??= now - since));
    if (since && version !== before) {
      released = 0;
      if (before) inFrame((now) => times.moves.push(now - since));
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["class", "data-version"] });
"""

Samples = dict[str, list[float]]


def fixed_round() -> str:
    """The record that both sites review. It has about 200 moves, as an ordinary round does."""
    game, bot = Game(seed=5), make_bot("casual")
    while game.legal_moves():
        game.play(bot.choose(game.view(game.turn)))
    return json.dumps(game.record())


def timed(tab: Tab, name: str) -> float:
    return float(tab.page.wait_for_function(f"() => times.{name}", polling=100).json_value())


def visit(playwright: Playwright, profile: str, url: str) -> Tab:
    """Start the browser, and press Play as soon as it shows."""
    device = launch(playwright, profile).store("setup", SETUP)
    device.context.add_init_script(WATCH)
    time.sleep(2)  # The browser's own start is not the page's.
    tab = Tab(device.context.new_page())
    tab.page.goto(url, wait_until="commit")
    tab.press("Play")
    return tab


def measure(playwright: Playwright, url: str, record: Path, samples: Samples) -> None:
    """A new device's first two visits."""
    with tempfile.TemporaryDirectory() as profile:
        tab = visit(playwright, profile, url)
        samples["first"].append(timed(tab, "dealt"))
        samples["offline"].append(timed(tab, "offline"))
        tab.press("Start screen")
        review_file(tab, record)
        samples["review"].append(timed(tab, "review"))
        time.sleep(5)  # The browser stores what it has compiled a little later.
        tab.page.context.close()

        tab = visit(playwright, profile, url)
        samples["second"].append(timed(tab, "dealt"))
        play_by_sight(tab, MOVES)
        samples["moves"] += tab.page.evaluate("times.moves")
        tab.page.context.close()


def column(host: SlowHost, samples: Samples) -> dict[str, tuple[float, str]]:
    """Each row's figure, and how it reads."""

    def single(value: float, unit: str, decimals: int = 0) -> tuple[float, str]:
        return value, f"{value:.{decimals}f} {unit}"

    def spread(name: str, decimals: int) -> tuple[float, str]:
        seconds = [each / 1000 for each in samples[name]]
        value, text = single(median(seconds), "s", decimals)
        return value, f"{text} ({min(seconds):.{decimals}f} to {max(seconds):.{decimals}f})"

    moves = samples["moves"]
    return {
        "the site, compressed": single(sum(map(len, host.files.values())) / 1e6, "MB", 2),
        "its files": (len(host.files), str(len(host.files))),
        "second visit, to a dealt table": spread("second", 2),
        "first visit at 10 Mbit/s, to a dealt table": spread("first", 1),
        "first visit at 10 Mbit/s, until ready offline": spread("offline", 1),
        "a move confirmed, median, against `master`": single(median(moves), "ms"),
        "a move confirmed, p95": single(quantiles(moves, n=20)[-1], f"ms, of {len(moves)} moves"),
        "a review": spread("review", 3),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=4, help="new devices for each site (default: 4)")
    parser.add_argument("--no-release", action="store_true", help="measure only today's site")
    options = parser.parse_args()
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, ExitStack() as stack:
        record = Path(folder, "record.json")
        record.write_text(fixed_round())
        sites = {} if options.no_release else {f"release `{RELEASE}`": released_site()}
        sites["today"] = build_site(Path(folder, "site"))
        hosts = {name: stack.enter_context(SlowHost(site)) for name, site in sites.items()}
        samples: dict[str, Samples] = {name: defaultdict(list) for name in hosts}
        for repeat in range(options.repeats):
            for name, host in hosts.items():
                print(f"{repeat + 1} of {options.repeats}: {name}", file=sys.stderr)
                measure(playwright, host.url, record, samples[name])

    columns = [column(hosts[name], samples[name]) for name in hosts]
    heads = ["", *hosts] if options.no_release else ["", *hosts, "ratio"]
    print("|", " | ".join(heads), "|\n" + "|---" * len(heads) + "|")
    for row in columns[0]:
        values, texts = zip(*(each[row] for each in columns), strict=True)
        print("|", " | ".join([row, *texts, *(f"{value / values[0]:.2f}" for value in values[1:])]), "|")


if __name__ == "__main__":
    main()
