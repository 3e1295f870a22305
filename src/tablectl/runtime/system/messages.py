"""What the table may ask of the service: one line of JSON, which one line answers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

LARGEST_PACKAGE = 100 * 1024 * 1024
STICK = "/media/tablectl/stick"
# Under the root folder. It lasts until the box is switched off, as the time itself does on a Pi 4.
TIME_IS_SET = "run/tablectl-time-is-set"


class Operation(Struct, frozen=True, tag=True, forbid_unknown_fields=True):
    pass


class Look(Operation, frozen=True):
    """Changes nothing."""


class Scan(Operation, frozen=True):
    pass


class Join(Operation, frozen=True):
    name: str
    # Empty for a network that is saved, or has none.
    password: str = ""

    def __repr__(self) -> str:
        return f"Join({self.name!r})"


class Forget(Operation, frozen=True):
    name: str


class UseHotspot(Operation, frozen=True):
    pass


class SetPlace(Operation, frozen=True):
    country: str
    zone: str


class SetClock(Operation, frozen=True):
    # Seconds since 1970.
    epoch: int


class StartCopy(Operation, frozen=True):
    device: str


class StopCopy(Operation, frozen=True):
    pass


class Upload(Operation, frozen=True):
    """That many bytes of a package follow the line."""

    size: Annotated[int, Meta(ge=0)]


class Install(Operation, frozen=True):
    code: str


class Discard(Operation, frozen=True):
    pass


class Power(Operation, frozen=True):
    do: Literal["off", "restart"]


WifiOperation = Scan | Join | Forget | UseHotspot
AnyOperation = (
    Look | WifiOperation | SetPlace | SetClock | StartCopy | StopCopy | Upload | Install | Discard | Power
)


class Nearby(Struct, frozen=True):
    name: str
    # From 0 to 100.
    signal: int
    # As NetworkManager words it, such as `WPA2 WPA3`. Empty with no password.
    security: str


class WifiStatus(Struct, frozen=True):
    has_radio: bool = False
    cable: bool = False
    # The network that it has joined.
    joined: str = ""
    # The box's own network and its password, while that is on.
    hotspot: str = ""
    password: str = ""
    # What it is in the middle of, as a sentence.
    busy: str = ""
    # Why the last thing asked for did not work.
    failure: str = ""
    nearby: tuple[Nearby, ...] = ()
    saved: tuple[str, ...] = ()


class Drive(Struct, frozen=True):
    device: str
    title: str
    usable: bool
    in_use: bool


class UpgradeStatus(Struct, frozen=True):
    # Versions: one that waits for its code, and one that is being installed.
    waiting: str = ""
    installing: str = ""
    outcome: str = ""


class Status(Struct, frozen=True):
    wifi: WifiStatus
    upgrade: UpgradeStatus
    country: str
    zone: str
    drives: tuple[Drive, ...]


class Reply(Struct, frozen=True):
    status: Status | None = None
    error: str = ""
    # After an upload, what must be keyed at the box.
    code: str = ""
