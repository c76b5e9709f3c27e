"""What the person who started the server sees."""

import io
import logging
import os
import sys
import webbrowser

import segno

from skipbo._server.network import own_address, shared_addresses
from skipbo._server.settings import Settings
from skipbo._threads import in_background

logger = logging.getLogger(__name__)


def welcome(settings: Settings) -> None:
    if settings.json_logs:
        logger.info("Serving at %s", own_address(settings))
        return
    lines = [f"Skip-Bo is running at {own_address(settings)}"]
    addresses = shared_addresses(settings)
    if addresses:
        lines.append(f"Others can join at {' or '.join(addresses)}")
        if not settings.public_url:
            lines.append(_qr_code(addresses[0]))
    elif settings.on_loopback:
        lines.append("Only this computer can reach it. To let the home network in, start it with --lan.")
    else:
        lines.append("This computer is not on a network, so nobody else can join yet.")
    if not settings.database:
        lines.append(f"Games are saved in {settings.data}")
    print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)


def open_browser(settings: Settings) -> None:
    # Without a screen, `webbrowser` would put a text browser over the address just printed.
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return
    in_background(lambda: webbrowser.open(own_address(settings)))


def _qr_code(address: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True, border=2)
    lines = drawing.getvalue().splitlines()
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        # The blocks are the code's light parts, so they need to be white on black in any theme.
        lines = [f"\x1b[97;40m{line}\x1b[0m" for line in lines]
    return "\n".join(lines)
