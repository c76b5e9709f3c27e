"""A real nginx on loopback, running the configuration that we ship: TLS, and the sub-path /skipbo/."""

import os
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import trustme

from tests.support.programs import program
from tests.support.server import PATIENCE, Port, wait_for

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"


class Nginx:
    """`url` is known before `serve`, so that the servers can be told it. `tls` trusts its certificate."""

    def __init__(self, *, secure=True, by_table=False):
        self._by_table = by_table
        self._port = Port()
        self._folder = tempfile.TemporaryDirectory()
        self._secure = secure
        self._authority = trustme.CA()
        self.process = None
        self.url = f"http{'s' * secure}://127.0.0.1:{self._port.number}/skipbo"
        self.tls = ssl.create_default_context(cadata=self._authority.cert_pem.bytes().decode())

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process:
            self.process.terminate()
            self.process.wait(PATIENCE)
        self._port.close()
        self._folder.cleanup()

    def serve(self, *servers):
        folder = Path(self._folder.name)
        certificate = self._authority.issue_cert("127.0.0.1", "skipbo.test")
        certificate.private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
        (folder / "nginx.conf").write_text(self._configuration(folder, servers))
        command = [program("nginx", "nginx"), "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
        with (folder / "errors").open("w") as errors:
            self.process = subprocess.Popen(command, stderr=errors)
        wait_for(lambda: self._listening() or self.process.poll() is not None, "nginx")
        assert self.process.poll() is None, (folder / "errors").read_text()

    @property
    def access_log(self):
        return Path(self._folder.name, "access.log").read_text()

    def _configuration(self, folder, servers):
        site = EXAMPLE.read_text()
        for shipped, ours in {
            "server 127.0.0.1:7526 max_fails=0;": " ".join(
                f"server 127.0.0.1:{s.port} max_fails=0;" for s in servers
            ),
            "# hash": "hash" if self._by_table else "# hash",
            "listen 443 ssl;": f"listen 127.0.0.1:{self._port.number}{' ssl' * self._secure};",
            "/etc/letsencrypt/live/example.org/fullchain.pem": f"{folder}/site.pem",
            "/etc/letsencrypt/live/example.org/privkey.pem": f"{folder}/site.pem",
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        return f"""
            daemon off; pid {folder}/pid; worker_rlimit_nofile 20000; {"user root;" * (os.geteuid() == 0)}
            events {{ worker_connections 16384; }}
            http {{
                access_log {folder}/access.log;
                {" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
                {site}
            }}
        """

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self._port.number)) == 0
