import pytest

from skipbo._bots.compiled import loader


@pytest.fixture(scope="session")
def compiled_search():
    """Fills the cache, so that the server's first review does not wait for the compiler."""
    loader.compiled_search(wait=True)
