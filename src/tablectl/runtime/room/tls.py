"""Whether a floor's own broker uses TLS, and on which port. It does unless it has been told not to."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.files.room_files import DISPLAY, Account, Reach
from tablectl.runtime.room import certificate
from tablectl.runtime.room.broker import free_port

VERSION = 1
# From here up the system lends ports to outgoing connections, so the next one may be in use.
_LENT_PORTS = 32767
Mode = Literal["unset", "boxes", "only", "off"]


class Settings(private_file.Versioned, frozen=True):
    # `boxes` is the default: TLS for each box that joins, and a plain port too while anything needs one.
    mode: Mode
    # Of the accounts that were there before TLS. They know the first port, so TLS takes the second.
    plain_hashes: tuple[str, ...] = ()
    second_port: int = 0


class Listeners(NamedTuple):
    reach: Reach
    # Beside it, or 0.
    plain_port: int = 0
    plain_hashes: tuple[str, ...] = ()


def read(data: Path) -> Settings:
    """Raises `SetupError`, as do the others."""
    found = private_file.read_json(_path(data), Settings, VERSION, "Delete it, and join each box again.")
    # A certificate with no settings was asked for, or put there, by whoever runs the floor.
    return found or Settings(VERSION, "only" if certificate.read(data) else "unset")


def choose(data: Path, *, tls: bool) -> None:
    if not tls:
        private_file.write_json(_path(data), Settings(VERSION, "off"))
        certificate.remove(data)
        return
    if not certificate.read(data):
        certificate.make(data)
    private_file.write_json(_path(data), replace(read(data), mode="only"))


def listeners(data: Path, address: str, port: int, accounts: Mapping[str, Account]) -> Listeners:
    """The first time, it makes the certificate."""
    settings, hashes = read(data), tuple(each.hash for each in accounts.values() if each.hash)
    if settings.mode == "off":
        return Listeners(Reach(port))
    if settings.mode == "unset":
        settings = Settings(VERSION, "boxes", hashes)
        private_file.write_json(_path(data), settings)
    if not certificate.read(data):
        certificate.make(data)
    # A display reads only what the wall shows, and is someone else's program, which may not speak TLS.
    wants_plain = settings.mode == "boxes" and (
        DISPLAY in accounts or any(each in settings.plain_hashes for each in hashes)
    )
    second = port + 1
    if port >= _LENT_PORTS:
        if not settings.second_port:
            settings = replace(settings, second_port=free_port(address, 0))
            private_file.write_json(_path(data), settings)
        second = settings.second_port
    secure, plain = (second, port) if settings.plain_hashes else (port, second)
    reach = Reach(secure, tls="pinned", certificate=certificate.read(data))
    return Listeners(reach, plain, settings.plain_hashes) if wants_plain else Listeners(reach)


def _path(data: Path) -> Path:
    return certificate.broker_folder(data) / "tls.json"
