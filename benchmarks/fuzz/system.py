"""What the root service reads: requests, its own file, and what programs print. No program is ever run."""

import io
import itertools
import json
from collections.abc import Callable
from pathlib import Path

import msgspec

from benchmarks.fuzz import mutation
from benchmarks.fuzz.play import SAMPLES, Target
from tablectl.model.refusal import SetupError
from tablectl.runtime.system import messages as m
from tablectl.runtime.system.service import Service
from tests.support.system import disk

_ID = "0a1b2c3d-0000-4000-8000-000000000001"
# By a word of the command line.
_PRINTED = {
    "DEVICE,TYPE,STATE,CON-UUID": f"eth0:ethernet:unavailable:\nwlan0:wifi:connected:{_ID}\n",
    "UUID,TYPE": f"{_ID}:802-11-wireless\n",
    "802-11-wireless.ssid": "The Crown\\: bar\n",
    "SSID,SIGNAL,SECURITY": "The Crown\\: bar:80:WPA2\nGuest:40:\nStaff:30:WPA2 802.1X\n:20:WPA3\n",
    "lsblk": json.dumps(
        {"blockdevices": [disk("/dev/sda", tran="usb", children=[disk("/dev/sda1", "vfat", "KEY")])]}
    ),
    "dpkg-deb": "tablectl arm64 0.2.0",
    "--print-architecture": "arm64\n",
    "dpkg-query": "installed 0.1.0",
    "--property=ActiveState,Job": "Job=\nActiveState=inactive\n",
}
_REQUESTS = (
    m.Look(), m.Scan(), m.Join("The Crown: bar", "two words"), m.Forget("The Crown: bar"), m.UseHotspot(),
    m.SetPlace("GB", "Europe/London"), m.SetClock(1_800_000_000), m.StartCopy("/dev/sda1"), m.StopCopy(),
    m.Upload(4), m.Install("1234"), m.Discard(), m.Power("off"),
)  # fmt: skip


def _serve(root: Path, requests: list[bytes], printed: dict[str, str], memory: bytes = b"") -> None:
    for folder in ("run", "etc/tablectl", "var/lib/tablectl-system"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    (root / "var/lib/tablectl-system/system.json").write_bytes(memory)

    def run(*arguments: str) -> str:
        # As `subprocess` would.
        if any("\0" in each for each in arguments):
            raise ValueError("embedded null byte")
        return next((printed[each] for each in arguments if each in printed), "")

    clock: Callable[[], float] = itertools.count(0, 30).__next__
    service = Service(run, root, clock)
    service.tick()
    for request in requests:
        reply = service._reply(io.BytesIO(request + b"\ndata"))
        msgspec.json.encode(reply)
        service.tick()
    if reply.error:
        raise SetupError(reply.error)


def _requests() -> list[bytes]:
    return list(map(msgspec.json.encode, _REQUESTS))


def _spoil_printed(rng, data: bytes, others: list[bytes]) -> bytes:
    """The first line says which program printed the rest. lsblk's own layout is taken on trust."""
    word, _, text = data.partition(b"\n")
    return word + b"\n" + mutation.spoil_text(rng, text, others).replace(b"\0", b"")


def _use_printed(data: bytes, root: Path) -> None:
    word, _, text = data.decode(errors="replace").partition("\n")
    asked = (m.Scan(), m.Join("Guest"), m.Forget("Guest"), m.Upload(4))
    _serve(root, list(map(msgspec.json.encode, asked)), _PRINTED | {word: text})


TARGETS = {
    "root requests": Target(
        _requests, mutation.spoil_json, lambda data, root: _serve(root, [data], _PRINTED)
    ),
    "root memory": Target(
        lambda: [(SAMPLES / "system-v1.json").read_bytes()],
        mutation.spoil_json,
        lambda data, root: _serve(root, _requests()[:1], _PRINTED, data),
    ),
    "nmcli and dpkg": Target(
        lambda: [f"{word}\n{text}".encode() for word, text in _PRINTED.items() if word != "lsblk"],
        _spoil_printed,
        _use_printed,
    ),
}
