"""Where the server listens, and under which names it may be called."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from kmeans_kit.wording import KitError, text

LOOPBACK = "127.0.0.1"
USUAL_PORTS = {"http": 80, "https": 443}


class Reach(NamedTuple):
    port: int
    share: bool = False
    proxy_url: str | None = None  # ends in a slash

    @property
    def is_open(self) -> bool:
        """Whether other computers can get here."""
        return self.share or self.proxy_url is not None

    @property
    def own_url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}/"

    def pupils_urls(self) -> list[str]:
        """The likeliest first. They are looked up each time, as a laptop changes networks."""
        if self.proxy_url:
            return [self.proxy_url]
        addresses = _network_addresses() if self.share else []
        return [f"http://{each}:{self.port}/" for each in addresses] or [self.own_url]

    def host_names(self) -> set[str]:
        """Any other name could be a foreign site's that was pointed at this computer."""
        names = {LOOPBACK, "localhost"}
        if self.share:
            own = socket.gethostname().lower()
            names |= {own, own.partition(".")[0] + ".local"}
        if self.proxy_url:
            names.add(urlsplit(self.proxy_url).hostname or "")
        return names


def listen(port: int, share: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if share else LOOPBACK, port))
    except OSError as error:
        raise KitError(text("serve.port-taken", port=port, error=error.strerror)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer waits 40 ms
    return listener


def checked_proxy_url(url: str) -> str:
    """Spelled as a browser spells it in the Origin header."""
    try:
        parts = urlsplit(url)
        port = "" if parts.port in (None, USUAL_PORTS.get(parts.scheme)) else f":{parts.port}"
        if parts.scheme not in USUAL_PORTS or not parts.hostname or parts.query:
            raise ValueError(url)
        host = parts.hostname.encode("idna").decode()
    except ValueError:
        raise KitError(text("serve.bad-url", url=url)) from None
    return f"{parts.scheme}://{host}{port}{parts.path.rstrip('/')}/"


def _network_addresses() -> list[str]:
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        IPv4Address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    usable = [each for each in found if not each.is_loopback and not each.is_link_local]
    # The networks of Docker and of virtual machines give their host the number 1.
    return sorted(map(str, usable), key=lambda each: each.endswith(".1"))
