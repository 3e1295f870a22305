"""A file for whoever helps with a box. It is built from named fields, so nothing secret can come along."""

import platform
from collections.abc import Sequence
from importlib import metadata

import msgspec

from tablectl.rules.night import Night, public_view
from tablectl.runtime import faults
from tablectl.runtime.doctor.findings import Finding
from tablectl.runtime.doctor.machine import Machine
from tablectl.runtime.gateway import StateGateway

VERSION = 1


def support_file(gateway: StateGateway, findings: Sequence[Finding], machine: Machine) -> bytes:
    night, network = gateway.latest.night, gateway.network
    contents = {
        "version": VERSION,
        "tablectl": metadata.version("tablectl"),
        "computer": {
            "model": machine.read("proc/device-tree/model").strip("\0"),
            "system": platform.platform(),
            "python": platform.python_version(),
            "seconds_up": machine.read("proc/uptime").partition(".")[0],
        },
        "findings": findings,
        "settings": gateway.setup.settings if gateway.setup else None,
        "room": {"box": network.member.title, "accounts": sorted(network.host.box_list.accounts)}
        if network
        else None,
        "night": _outline(night) if night else None,
        "faults": list(faults.recent),
    }
    return msgspec.json.format(msgspec.json.encode(contents)) + b"\n"


def _outline(night: Night) -> dict[str, object]:
    """No names, money or cards: not even public ones."""
    view = public_view(night)
    return {
        "format": night.house.format,
        "tables": len(night.tables) + len(night.boxes),
        "clock": view.clock.status,
        "finished": view.event.finished,
        "seated": len(view.table.seats),
        "tracking": view.table.tracking,
        "hand": view.table.hand_number,
        "phase": view.table.phase,
    }
