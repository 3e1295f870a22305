"""Who is in a room: the floor's `boxes.json`, a box's `room.json`, and what passes at joining."""

import ipaddress
import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablectl.files.private_file import Versioned
from tablectl.model.refusal import Refusal

VERSION = 1
WEB_PORT = 8080
CODE_DIGITS = 6
# The account that may only read the public feed.
DISPLAY = "display"
# The ends of the topics on which a table asks its floor about the director's PIN.
PIN_QUESTION, PIN_ANSWER = "pin", "pin-answer"
HASH = r"\$7\$101\$[A-Za-z0-9+/]{16}\$[A-Za-z0-9+/]{86}=="

# Both go into the broker's files as they are, and may come from a backup.
BoxName = Annotated[str, Meta(pattern=r"\A(table|wall)/[1-9][0-9]{0,2}\Z")]
AccountName = Annotated[str, Meta(pattern=rf"\A((table|wall)/[1-9][0-9]{{0,2}}|{DISPLAY})\Z")]
Port = Annotated[int, Meta(ge=1, le=65535)]


class Account(Struct, frozen=True, omit_defaults=True):
    # UTC milliseconds.
    changed: int
    # Of 192 random bits, so it is no use to whoever reads it. Empty until the box has joined.
    hash: Annotated[str, Meta(pattern=rf"\A({HASH})?\Z")] = ""
    # It stays on file, or an older backup would list the box again.
    revoked: bool = False


class Boxes(Versioned, frozen=True):
    # The floor's own, for the broker. It stays out of backups.
    password: str
    accounts: dict[AccountName, Account] = {}
    # The port that `--broker-port 0` took, which the boxes have been told.
    port: int = 0


class Reach(Struct, frozen=True, omit_defaults=True):
    """How to reach a broker."""

    port: Port
    # Empty if it is on the floor's own computer, whatever address that has.
    host: str = ""
    # `pinned` trusts `certificate` alone, under any name. `named` checks the name, as a browser would.
    tls: Literal["", "pinned", "named"] = ""
    certificate: str = ""


class Welcome(Struct, frozen=True):
    """The floor's answer to a join code."""

    box: BoxName
    broker: Reach


class Address(Struct, frozen=True):
    """Of the floor's web pages."""

    host: str
    port: Port = WEB_PORT

    def __str__(self) -> str:
        return self.host if self.port == WEB_PORT else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.port}/"


class Membership(Versioned, frozen=True):
    box: BoxName
    floor: Address
    broker: Reach
    password: str


def table_of(box: str) -> int | None:
    return int(box.removeprefix("table/")) if box.startswith("table/") else None


def title(box: str) -> str:
    return box.replace("/", " ").capitalize()


def read_address(text: str) -> Address:
    """As the Boxes page shows it, or copied whole from a browser. Raises `Refusal`."""
    label = r"[a-z0-9][a-z0-9-]{0,62}"
    found = re.fullmatch(
        rf"(?:http://)?({label}(?:\.{label})*)(?::([0-9]{{1,5}}))?(?:/.*)?", text.strip().lower()
    )
    try:
        if not found or not 0 < (port := int(found[2] or WEB_PORT)) <= 65535:
            raise ValueError
        host = found[1]
        if host.replace(".", "").isdecimal():
            # A leading zero would be read as octal.
            host = str(ipaddress.IPv4Address(".".join(str(int(part)) for part in host.split("."))))
    except ValueError:
        raise Refusal(
            "bad_address",
            f"{text[:60]!r} is no address. The desk's Boxes page shows the floor's, such as 192.168.1.20.",
        ) from None
    return Address(host, port)


def read_code(text: str) -> str:
    code = re.sub(r"[\s-]", "", text)
    if not re.fullmatch(f"[0-9]{{{CODE_DIGITS}}}", code):
        raise Refusal("bad_code", f"A join code has {CODE_DIGITS} digits. The desk's Boxes page shows it.")
    return code
