"""Listening on a port, and finding the address that others on the home network can use."""

import errno
import ipaddress
import os
import socket
from collections.abc import Iterable

import ifaddr

from skipbo._server.settings import ServerSettings, StartError, is_loopback

_LOOPBACK_FOR_ANY = {"0.0.0.0": "127.0.0.1", "::": "::1"}  # the addresses that mean every interface

_UNREAD_MILLISECONDS = 60_000

# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tap", "wg", "zt")
_VIRTUAL_WORDS = ("virtual", "vmware", "tailscale", "vpn")


def listen(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise StartError(f"--host {host} is not a name or address of this machine.") from None
    listener = socket.socket(family, kind, protocol)
    try:
        if os.name != "nt":  # There, this would let two programs share the port.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # Lets go of a client that has stopped taking its data.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
        listener.bind(address)
        listener.listen(socket.SOMAXCONN)
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            advice = f"Stop that program, or choose another port with --port {port % 65535 + 1}."
            raise StartError(f"Port {port} is in use by another program. {advice}") from None
        raise StartError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None
    return listener


def home_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """The adapters' IPv4 addresses, the likeliest to be the home network's first."""
    ranked = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for ip in adapter.ips:
            address = ipaddress.ip_address(ip.ip) if isinstance(ip.ip, str) else None
            if address and not address.is_loopback and not address.is_link_local:
                rank = (virtual, not address.is_private, not str(address).startswith("192.168."))
                ranked.append((rank, str(address)))
    return [address for _, address in sorted(ranked)]


def own_address(settings: ServerSettings) -> str:
    """Where a browser on this machine finds the server."""
    return _url(_LOOPBACK_FOR_ANY.get(settings.host, settings.host), settings.port)


def shared_addresses(settings: ServerSettings) -> list[str]:
    """Where others find it, best first. Reads the machine's interfaces, and sends nothing."""
    if settings.public_url:
        return [settings.public_url.rstrip("/") + "/"]
    if in_container():
        return []
    if settings.host in _LOOPBACK_FOR_ANY:
        return [_url(address, settings.port) for address in home_addresses(ifaddr.get_adapters())]
    return [] if settings.on_loopback else [_url(settings.host, settings.port)]


def invitation_address(settings: ServerSettings, asked_as: str, asked_from: str) -> str | None:
    """The best of those, for a page that reached the server by this name and from this address."""
    # If another machine calls it `localhost`, a port is forwarded into a container or a virtual machine.
    forwarded = is_loopback(asked_as) and not is_loopback(asked_from)
    return None if forwarded and not settings.public_url else next(iter(shared_addresses(settings)), None)


def in_container() -> bool:
    """Its own addresses are then of no use to anyone. deploy/Dockerfile says so."""
    return bool(os.environ.get("SKIPBO_IN_CONTAINER"))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
