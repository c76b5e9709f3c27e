import pytest

from tests.support.server import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that only play on it. To kill one, use `own_server`."""
    with Server(tmp_path_factory.mktemp("data"), "--allow-host", "skipbo.test") as running:
        yield running


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path / "data", "--allow-host", "skipbo.test") as running:
        yield running


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres import Postgres

    with Postgres() as running:
        yield running
