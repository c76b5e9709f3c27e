import asyncio
import inspect

import pytest


@pytest.fixture(autouse=True)
def in_colour_and_in_a_folder_of_its_own(monkeypatch, tmp_path):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


def pytest_pyfunc_call(pyfuncitem):
    """Run `async def` tests, each in its own event loop."""
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    wanted = inspect.signature(pyfuncitem.obj).parameters
    asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in wanted}))
    return True
