"""Joining a room, and the file by which a box rejoins it. These wait on the network or the disk."""

from pathlib import Path
from urllib.parse import urlencode

import msgspec
from msgspec.structs import replace

from tablectl.files import private_file
from tablectl.files.room_files import VERSION, Address, Membership, Welcome
from tablectl.model.refusal import Refusal
from tablectl.rules.link import wire
from tablectl.runtime.room.box_list import new_password

PATIENCE_SECONDS = 4.0
TRIES = 3


class _Refused(msgspec.Struct):
    error: str
    code: str


def path_in(data: Path) -> Path:
    return data / "room.json"


def read(data: Path) -> Membership | None:
    """Raises `SetupError`."""
    return private_file.read_json(path_in(data), Membership, VERSION, "Join the room again with a new code.")


def join(data: Path, floor: Address, code: str) -> Membership:
    """Raises `Refusal` and `SetupError`."""
    password, hashed = new_password()
    welcome = _ask(floor, code, hashed)
    joined = Membership(VERSION, welcome.box, floor, welcome.broker, password)
    private_file.write_json(path_in(data), joined)
    return joined


def move(data: Path, floor: Address) -> Membership:
    """The floor has a new address. Raises `Refusal` and `SetupError`."""
    if (joined := read(data)) is None:
        raise Refusal("no_room", "This box is in no room yet, so it needs a join code too.")
    private_file.write_json(path_in(data), moved := replace(joined, floor=floor))
    return moved


def leave(data: Path) -> None:
    private_file.remove(path_in(data))


def _ask(floor: Address, code: str, hashed: str) -> Welcome:
    # A single box has no use for it, and it brings in `ssl`.
    from http.client import HTTPConnection, HTTPException

    form = urlencode({"version": wire.BOX_VERSION, "code": code, "hash": hashed})
    headers = {"content-type": "application/x-www-form-urlencoded", "x-tablectl": "1"}
    for _ in range(TRIES):
        connection = HTTPConnection(floor.host, floor.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request("POST", "/join", form, headers)
            reply = connection.getresponse()
            body = reply.read(1 << 16)
            if reply.status == 200:
                return msgspec.json.decode(body, type=Welcome)
            refused = msgspec.json.decode(body, type=_Refused)
            raise Refusal(refused.code, refused.error[:300])
        except OSError:
            continue
        except (HTTPException, ValueError, msgspec.MsgspecError):
            raise Refusal(
                "no_floor", f"What answers at {floor} is not the floor. Use the address on its Boxes page."
            ) from None
        finally:
            connection.close()
    raise Refusal(
        "no_floor",
        f"No floor answers at {floor}. Check the address, the Wi-Fi, and that the desk is open to the room.",
    )
