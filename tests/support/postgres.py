"""A real, throwaway PostgreSQL on loopback."""

import itertools
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.programs import program
from tests.support.server import PATIENCE, Port, wait_for

PASSWORD = "not-for-the-log"  # never checked, since the server trusts loopback


class Postgres:
    def __init__(self):
        self._bin = program("initdb", "postgresql").parent
        self._folder = Path(tempfile.mkdtemp(prefix="skipbo-postgres-"))
        self._port = Port()
        self._names = (f"test{number}" for number in itertools.count())
        self._as_user = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self._folder, "nobody")
            self._as_user["user"] = "nobody"
        self.process = None

    def __enter__(self):
        options = ("--username=skipbo", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        subprocess.run(
            [self._bin / "initdb", *options, "data"], check=True, capture_output=True, **self._as_user
        )
        return self.start()

    def __exit__(self, *_):
        self.crash()
        self._port.close()
        shutil.rmtree(self._folder)

    def start(self):
        command = [
            self._bin / "postgres",
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self._port.number),
            "-k",
            "",
        ]
        with (self._folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **self._as_user)
        wait_for(self._answers, "PostgreSQL")
        return self

    def crash(self):
        """Stop with no checkpoint, so that the next start has to recover."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait(PATIENCE)

    def url(self):
        return f"postgresql://skipbo:{PASSWORD}@127.0.0.1:{self._port.number}/postgres"

    def new_database(self):
        """The URL of an empty schema. A database apiece would be hundreds of files to make and delete."""
        name = next(self._names)
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.url()}?options=-csearch_path%3D{name}"

    def _answers(self):
        assert self.process.poll() is None, (self._folder / "log").read_text()
        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True
