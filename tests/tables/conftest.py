from contextlib import closing

import pytest

from skipbo._store.database import Store
from tests.support.tables import open_tables


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["sqlite", "postgresql"])
def open_store(request, tmp_path):
    """Each call opens the same new database again. Tests that use this run on both kinds."""
    if request.param == "sqlite":
        return lambda: Store.in_folder(tmp_path)
    url = request.getfixturevalue("postgres").new_database()
    return lambda: Store.at_url(url)


@pytest.fixture
def store(open_store):
    with closing(open_store()) as opened:
        yield opened


@pytest.fixture
async def tables(store):
    async with open_tables(store) as opened:
        yield opened
