import pytest

from tests.support.browser import chromium
from tests.support.browser_player import LAPTOP, Device
from tests.support.client import Api
from tests.support.server import Server, with_timing


# Not for the whole session: Playwright keeps an event loop running, which other tests cannot share.
@pytest.fixture(scope="package")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def device(browser):
    """Makes devices. A script error or a content security refusal on any of them fails the test."""
    made = []

    def make(size=LAPTOP, **options):
        made.append(Device(browser, size, **options))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [fault for each in made for fault in each.faults] == []


@pytest.fixture(scope="package")
def impatient_server(tmp_path_factory):
    """One at which any absence is a long one."""
    with Server(tmp_path_factory.mktemp("data"), program=with_timing(absence=0)) as running:
        yield running


@pytest.fixture
def api(server):
    with Api(server.url) as client:
        yield client


@pytest.fixture
def sit(server, api, device):
    """Seats Ann at a position, opposite a Ben who is away: gives her tab, and her seat over HTTP."""

    def at(position, names=("Ann", "Ben"), **options):
        table = server.plant(names, position=position)
        return device(**options).open(table.link(0)).ready(), api.seats(table)[0]

    return at
