"""A stand-in for cloudflared on loopback: its command line, its metrics port, and a TLS proxy.

Like the real one it keeps Host, appends to X-Forwarded-For, carries WebSockets, and has a name before it is
connected.
"""

import argparse
import asyncio
import json
import os
import re
import shlex
import ssl
import sys
from contextlib import suppress
from pathlib import Path

import trustme

VISITOR = "203.0.113.7"  # where every request seems to come from


class Cloudflared:
    """Puts the program in `folder`. `script` is shell code that runs in its place."""

    def __init__(self, folder, name="127.0.0.1", script=None):
        self.folder = Path(folder)
        self.folder.mkdir()
        authority = trustme.CA()
        authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(self.folder / "site.pem")
        self.tls = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())
        script = script or f'exec {shlex.join([sys.executable, __file__, str(self.folder), name])} "$@"'
        program = self.folder / "cloudflared"
        program.write_text(f"#!/bin/sh\necho $$ > {shlex.quote(str(self.folder))}/pid\n{script}\n")
        program.chmod(0o700)
        self.path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"

    @property
    def pid(self):
        return int((self.folder / "pid").read_text())


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def main(options):
    asked = 0

    async def proxy(reader, writer):
        with suppress(asyncio.IncompleteReadError, OSError):
            head = (await reader.readuntil(b"\r\n\r\n")).decode("latin-1").removesuffix("\r\n")
            if asked <= 2:
                writer.write(b"HTTP/1.1 530 Not connected\r\nContent-Length: 0\r\n\r\n")
                return
            earlier = re.findall(r"(?im)^x-forwarded-for: (.*)\r$", head)
            head = re.sub(r"(?im)^(x-forwarded-for|connection): .*\n", "", head)
            head += f"X-Forwarded-For: {','.join([*earlier, VISITOR])}\r\nX-Forwarded-Proto: https\r\n"
            head += f"Connection: {'Upgrade' if 'upgrade: websocket' in head.lower() else 'close'}\r\n\r\n"
            answer, server = await asyncio.open_connection(*options.url.removeprefix("http://").split(":"))
            server.write(head.encode("latin-1"))
            await asyncio.gather(pipe(reader, server), pipe(answer, writer))

    async def metrics(reader, writer):
        nonlocal asked
        path = (await reader.readuntil(b"\r\n\r\n")).split()[1]
        asked += path == b"/ready"
        status = 200 if path == b"/quicktunnel" or asked > 2 else 503
        writer.write(f"HTTP/1.0 {status} \r\n\r\n{json.dumps({'hostname': name})}".encode())
        writer.close()

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(options.folder / "site.pem")
    edge = await asyncio.start_server(proxy, "127.0.0.1", 0, ssl=tls)
    name = f"{options.name}:{edge.sockets[0].getsockname()[1]}"
    await asyncio.start_server(metrics, *options.metrics.split(":"))
    await asyncio.sleep(300)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("name")
    parser.add_argument("command", choices=["tunnel"])
    for flag in ("--config", "--metrics", "--url"):
        parser.add_argument(flag, required=True)
    asyncio.run(main(parser.parse_args()))
