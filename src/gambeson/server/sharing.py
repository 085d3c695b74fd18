"""Sharing on the local network: one secret for the game master, and one for the players."""

import secrets
import socket
import struct
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address

MASTER, PLAYER = "master", "player"


@dataclass(frozen=True)
class Sharing:
    address: str  # such as http://192.168.1.20:8420
    secrets: dict[str, str] = field(
        default_factory=lambda: {role: secrets.token_urlsafe(16) for role in (MASTER, PLAYER)}
    )

    def link(self, role: str) -> str:
        return f"{self.address}/join/{self.secrets[role]}"

    def role_of(self, *offered: str) -> str | None:
        """The highest role that any of these secrets opens."""
        for role, secret in self.secrets.items():
            if any(
                secrets.compare_digest(each.encode(errors="replace"), secret.encode()) for each in offered
            ):
                return role
        return None

    def cookie(self, role: str) -> str:
        """Browsers share cookies between ports, so the name holds ours."""
        return f"gambeson-{self.address.rpartition(':')[2]}-{role}"


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, those of a home network first."""
    found = []
    if sys.platform == "linux":  # where the host's name usually stands for loopback
        import fcntl

        with socket.socket() as handle:
            for _, name in socket.if_nameindex():
                with suppress(OSError):
                    entry = fcntl.ioctl(handle, 0x8915, struct.pack("256s", name.encode()))  # SIOCGIFADDR
                    found.append(socket.inet_ntoa(entry[20:24]))
    else:
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    usable = [each for each in found if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
