"""A real Chromium: the one named by SKIPBO_CHROMIUM, or on PATH, or else one installed now."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from playwright.sync_api import sync_playwright

# Under this name a loopback server is no secure context, like one on a home network.
PLAIN_HOST = "skipbo.test"
UNWANTED = [
    # Chromium would load its address bar's own web pages for every device: two thirds of a test's start.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
    "InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess",
    # This list replaces Playwright's, so it repeats what matters there.
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose",
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,PreconnectToSearch,AimEnabled,LensOverlay",
]
FONTS = ["fonts-liberation", "fonts-dejavu-core"]
FLAGS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP *.trycloudflare.com 127.0.0.1",
    f"--disable-features={','.join(UNWANTED)}",
    "--no-proxy-server",
    "--disable-gpu",
]


def _on_path():
    names = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    return next(filter(None, map(shutil.which, names)), None)


def _install(playwright):
    if hasattr(os, "geteuid") and os.geteuid() == 0 and shutil.which("apt-get"):
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-q"], check=False, env=quiet)
        subprocess.run(["apt-get", "install", "-qy", "chromium", *FONTS], check=False, env=quiet)
        if found := _on_path():
            return found
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return playwright.chromium.executable_path


def find_chromium(playwright):
    if chosen := os.environ.get("SKIPBO_CHROMIUM"):
        return chosen
    # Test processes run side by side, and only one of them may install.
    with FileLock(Path(tempfile.gettempdir(), f"skipbo-chromium-{Path.home().name}.lock")):
        downloaded = playwright.chromium.executable_path
        return _on_path() or (downloaded if Path(downloaded).exists() else _install(playwright))


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()
