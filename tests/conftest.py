import os
import sys
from collections import Counter
from pathlib import Path

import pytest

from skipbo import Rules
from skipbo._bots.compiled import loader
from tests.support.server import Server
from tests.support.static_host import StaticHost, build_site

TESTS = Path(__file__).parent
SLOW = ["server", "training", "test_installing.py", "arena/test_programs.py", "env/test_batch.py"]
SLOW += ["bots/test_compiled.py", "bots/test_fair_play.py", "terminal/test_real_terminal.py"]
SLOW += ["bots/test_holding.py", "bots/test_lookahead.py", "test_doc_examples.py"]
SLOW += ["tables/test_people_model.py", "tables/test_stored_people.py", "terminal/test_full_screen.py"]
SAMPLE = 11  # A quick run takes one rule mix in so many. It shares no factor with the mixes' cycles.
# For each marker, the fixtures that bring it, and the folders and files that have it throughout.
MARKERS = {
    "browser": ({"browser"}, ["browsers"]),
    "postgres": ({"postgres"}, ["server/test_cluster.py"]),
    "slow": ({"server", "own_server", "site"}, SLOW),
}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no marked tests, no Numba, and a sample of rules")


def pytest_configure(config):
    if config.option.quick:
        os.environ["PYTHONPATH"] = str(TESTS / "support/no_numba")
        sys.path.insert(0, os.environ["PYTHONPATH"])


def pytest_ignore_collect(collection_path, config):
    whole = [TESTS / place for _, places in MARKERS.values() for place in places]
    return (config.option.quick and collection_path in whole) or None


def pytest_collection_modifyitems(config, items):
    seen = Counter()

    def is_quick(item):
        seen[item.function] += 1
        in_sample = not isinstance(parameters(item).get("rules"), Rules) or seen[item.function] % SAMPLE == 1
        return in_sample and not any(map(item.get_closest_marker, MARKERS))

    if config.option.quick:
        items[:] = filter(is_quick, items)


def parameters(item):
    return item.callspec.params if hasattr(item, "callspec") else {}


def pytest_itemcollected(item):
    used = set(item.fixturenames)
    if any(each == "postgresql" for each in parameters(item).values() if isinstance(each, str)):
        used.add("postgres")  # which a fixture asks for only as it runs
    for marker, (fixtures, places) in MARKERS.items():
        if used & fixtures or any(item.path.is_relative_to(TESTS / place) for place in places):
            item.add_marker(marker)


@pytest.fixture(autouse=True)
def no_warm_up_left_over():
    """Until a warm-up that an earlier test started has ended, the bots would use their smaller search."""
    if loader._started.locked():
        loader.when_ready().result()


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


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """A stand-in for a push service."""
    from tests.support.push import PushService

    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the static site."""
    return build_site(tmp_path_factory.mktemp("site"))


@pytest.fixture
def host(site):
    with StaticHost(site) as running:
        yield running
