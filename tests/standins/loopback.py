"""Stops this process from reaching, or looking up, anything beyond the machine."""

import ipaddress
import sys
from functools import cache


class LeftTheMachine(RuntimeError):
    """Not an `OSError`, which a client would take for a network fault and retry."""


def is_local(host):
    if isinstance(host, bytes):
        host = host.decode()
    if host in (None, "", "localhost"):
        return True
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def check(event, args):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        # Any other address is the path of a Unix socket.
        host = args[1][0] if isinstance(args[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    else:
        return
    if not is_local(host):
        raise LeftTheMachine(f"Tests may use only loopback, not {host!r}")


@cache
def install():
    sys.addaudithook(check)
