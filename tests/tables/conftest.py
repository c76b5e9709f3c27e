import shutil
from contextlib import closing

import pytest

from skipbo._store.database import Store
from tests.support.tables import open_tables


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    Store.in_folder(folder).close()
    return folder


@pytest.fixture
def data(tmp_path, migrated):
    """A data folder with an empty database. Copying one is far quicker than migrating one."""
    return shutil.copytree(migrated, tmp_path, dirs_exist_ok=True)


@pytest.fixture(params=["sqlite", "postgresql"])
def open_store(request, data):
    """Each call opens the same new database again. Tests that use this run on both kinds."""
    if request.param == "sqlite":
        return lambda: Store.in_folder(data)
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
