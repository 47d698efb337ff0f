"""Addresses to listen on, and this computer's addresses on its networks."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

LOOPBACK = "127.0.0.1"
# Home routers mostly use the first. VPNs and containers favour the others.
_PRIVATE_NETWORKS = [IPv4Network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Read HOST:PORT, [IPV6]:PORT, :PORT for every interface, or PORT for loopback."""
        problem = ValueError(f"--bind is {text!r}. Give HOST:PORT, such as 127.0.0.1:8000.")
        try:
            parts = urlsplit(f"//{LOOPBACK}:{text}" if text.isdecimal() else f"//{text}")
            if parts.port is None or parts.path:
                raise problem
        except ValueError:
            raise problem from None
        return cls(parts.hostname or "0.0.0.0", parts.port)

    @classmethod
    def of(cls, listener: socket.socket) -> "Address":
        return cls(*listener.getsockname()[:2])

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return self.host in (LOOPBACK, "::1")

    @property
    def is_every_interface(self) -> bool:
        return ip_address(self.host).is_unspecified

    def listen(self) -> socket.socket:
        """Take the port. gunicorn would retry for five seconds, and then say less."""
        try:
            family = socket.AF_INET6 if ":" in self.host else socket.AF_INET
            return socket.create_server(self, family=family)
        except OSError as error:
            reason = str(error.strerror).partition(" (while")[0].rstrip(".")
            raise ValueError(f"Cannot listen on {self}: {reason}. Try another --bind.") from error


def network_hosts() -> list[str]:
    """Return this computer's IPv4 addresses, as `likeliest_first` does. Nothing is sent."""
    adapters = ifaddr.get_adapters()
    return likeliest_first(str(ip.ip) for adapter in adapters for ip in adapter.ips if ip.is_IPv4)


def likeliest_first(hosts: Iterable[str]) -> list[str]:
    """Order addresses by how likely phones on a home network are to reach them."""

    def rank(address: IPv4Address) -> tuple[bool, bool, list[bool]]:
        outside = [address not in network for network in _PRIVATE_NETWORKS]
        # At home .1 is the router. A computer has it on the networks of its virtual machines.
        return all(outside), str(address).endswith(".1"), outside

    addresses = sorted(map(IPv4Address, hosts), key=rank)
    return [str(found) for found in addresses if not (found.is_loopback or found.is_link_local)]
