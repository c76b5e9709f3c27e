from contextlib import suppress

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.site_player import launch
from tests.support.static_host import build_site


@pytest.fixture(scope="session")
def family_site(tmp_path_factory, server):
    """Another build of the same sources, with a button that leads to `server`."""
    return build_site(tmp_path_factory.mktemp("family"), "--server", f"{server.url}/?from=site&to=play")


@pytest.fixture
def browser(tmp_path):
    """Starts Chromium, each time on the same profile. A script error fails the test."""
    started = []

    def start(**options):
        started.append(launch(playwright, start.profile, **options))
        return started[-1]

    start.profile = tmp_path / "profile"
    with sync_playwright() as playwright:
        yield start
        for device in started:
            with suppress(Error):  # It may have been killed.
                device.context.close()
    assert [fault for device in started for fault in device.faults] == []
