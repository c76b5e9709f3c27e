import pytest

from tests.support.client import Api


@pytest.fixture
def api(server):
    with Api(server.url) as client:
        yield client
