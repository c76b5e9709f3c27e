import pytest

from skipbo._bots import warming


@pytest.fixture(scope="session")
def compiled_search():
    """Fills the cache, so that the server's first review does not wait for the compiler."""
    warming.compiled_search(wait=True)
