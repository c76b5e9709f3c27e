import pytest

from tests.support import programs


def test_a_program_that_cannot_be_installed_fails_the_tests_with_what_to_run(monkeypatch):
    monkeypatch.setattr(programs.shutil, "which", lambda *_, **__: None)  # no nginx, apt-get or conda
    with pytest.raises(RuntimeError, match="sudo apt-get install nginx"):
        programs.program("nginx", "nginx")
