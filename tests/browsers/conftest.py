from contextlib import ExitStack

import pytest

from tests.browsers.phone import Phone
from tests.browsers.windows import ENGINES
from tests.support.client import Api


@pytest.fixture(scope="module", params=ENGINES)
def browser(request):
    """Two windows of one engine, which share nothing."""
    with ExitStack() as stack:
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("SE_OFFLINE", "true")
        open_window = stack.enter_context(ENGINES[request.param]())
        windows = []
        for _ in range(2):
            windows.append(open_window())
            stack.callback(windows[-1].close)
        yield windows


@pytest.fixture
def phones(browser):
    """A script error or a content security refusal on either fails the test."""
    both = [Phone(window) for window in browser]
    yield both
    assert [fault for phone in both for fault in phone.faults()] == []


@pytest.fixture
def api(server):
    with Api(server.url) as client:
        yield client
