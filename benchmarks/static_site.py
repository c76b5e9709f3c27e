"""Builds the static site and plays it in Chromium, on loopback: `python -m benchmarks.static_site`."""

import argparse
import gzip
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Playwright, sync_playwright

from skipbo._bots.levels import BOT_NAMES
from tests.support.browser_player import Tab, play_round
from tests.support.site_player import Seat, launch
from tests.support.static_host import StaticHost, build_site

VISITS = 7

# A move is shown in the first frame after the board has the stored state's version.
WATCH = """() => {
  const [moves, stalls] = ([window.moves, window.stalls] = [[], [0]]);
  let released = 0;
  addEventListener("pointerup", (event) => (released = event.timeStamp), true);
  new MutationObserver(() => {
    const since = released;
    released = 0;
    if (since) requestAnimationFrame(() => moves.push(performance.now() - since));
  }).observe(document.querySelector("skipbo-board"), { attributeFilter: ["data-version"] });
  new PerformanceObserver((list) => stalls.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
}"""


def visit(playwright: Playwright, profile: Path, url: str, bot: str) -> tuple[Tab, float]:
    """Start the browser, and press Play as soon as it shows. Returns the seconds until the table is dealt."""
    device = launch(playwright, profile).store("setup", {"changes": {}, "bots": [bot], "starter": 0})
    time.sleep(2)  # The browser's own start is not the page's.
    tab = device.open(url)
    tab.press("Play")
    dealt = tab.page.wait_for_function(
        "() => document.querySelector('skipbo-board.active') && performance.now()"
    )
    return tab, dealt.json_value() / 1000


def play(tab: Tab) -> None:
    tab.page.evaluate(WATCH)
    play_round([(tab, Seat(tab))])
    moves = tab.page.evaluate("moves")
    print(f"{len(moves)} own moves: median {median(moves):.0f} ms, p95 {quantiles(moves, n=20)[-1]:.0f} ms")
    tab.press("Review")
    began = time.perf_counter()
    tab.page.locator(".headline").wait_for(timeout=0)
    print(f"the review: {time.perf_counter() - began:.0f} s")
    print(f"the page's longest task, in the round or its review: {max(tab.page.evaluate('stalls')):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", choices=BOT_NAMES, default="expert")
    bot = parser.parse_args().bot
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site, profile, seconds = build_site(Path(folder, "site")), Path(folder, "profile"), []
        contents = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
        compressed = sum(len(gzip.compress(content, 6)) for content in contents)
        print(f"{compressed / 1e6:.1f} MB compressed, {sum(map(len, contents)) / 1e6:.1f} MB as it is")
        with StaticHost(site) as host:
            for number in range(VISITS + 1):
                tab, dealt = visit(playwright, profile, host.url, bot)
                seconds.append(dealt)
                tab.page.wait_for_function("() => navigator.serviceWorker.controller")
                time.sleep(5)  # The browser stores what it has compiled a little later.
                if number < VISITS:
                    tab.page.context.close()
            print(f"a dealt table: first visit {seconds[0]:.1f} s, second {seconds[1]:.1f} s,", end=" ")
            print(
                f"later ones {median(seconds[2:]):.1f} s ({min(seconds[2:]):.1f} to {max(seconds[2:]):.1f})"
            )
            play(tab)
            tab.page.context.close()


if __name__ == "__main__":
    main()
