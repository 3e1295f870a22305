"""NetworkManager, through `nmcli`. Names and passwords reach it in files that only root may read."""

import re
import uuid
from pathlib import Path
from typing import NamedTuple

from tablectl.files import private_file
from tablectl.runtime.system.messages import Nearby
from tablectl.runtime.system.programs import Programs

HOTSPOT = "6f1d7c0a-5b0e-4c59-9d55-7ab1ec71ba5e"
_WAIT_SECONDS = "45"


class Links(NamedTuple):
    # The Wi-Fi device, if there is one.
    radio: str = ""
    # The UUID of the profile that it is connected with.
    active: str = ""
    cable: bool = False


class NetworkManager:
    def __init__(self, run: Programs, root: Path) -> None:
        self._run, self._root = run, root

    def links(self) -> Links:
        devices = self._table("DEVICE,TYPE,STATE,CON-UUID", "device", "status")
        radios = [
            (name, id_ if state == "connected" else "")
            for name, kind, state, id_ in devices
            if kind == "wifi"
        ]
        cable = any(kind == "ethernet" and state.startswith("connected") for _, kind, state, _ in devices)
        radio, active = max(radios, key=lambda radio: bool(radio[1]), default=("", ""))
        # A busy NetworkManager can miss the loss of a network, and say "connected" for ever.
        if active not in ("", HOTSPOT) and self._run("iw", "dev", radio, "link").startswith("Not connected"):
            active = ""
        return Links(radio, active, cable)

    def saved(self) -> dict[str, str]:
        """The name of each saved network, by its profile's UUID."""
        return {
            id_: name
            for id_, kind in self._table("UUID,TYPE", "connection", "show")
            if kind == "802-11-wireless" and id_ != HOTSPOT
            for (name,) in self._table("802-11-wireless.ssid", "connection", "show", "uuid", id_)[:1]
        }

    def scan(self) -> tuple[Nearby, ...]:
        """Strongest first, and each name once."""
        rows = self._table("SSID,SIGNAL,SECURITY", "device", "wifi", "list", "--rescan", "yes")
        rows = [row for row in rows if re.fullmatch("[0-9]{1,3}", row[1])]
        found: dict[str, Nearby] = {}
        for name, signal, security in sorted(rows, key=lambda row: -int(row[1])):
            if name:
                found.setdefault(name, Nearby(name, int(signal), security.strip("- ")))
        return tuple(found.values())

    def add(self, name: str, password: str, *, hidden: bool, wpa3_only: bool) -> str:
        """Saves a network, and returns its profile's UUID."""
        id_ = str(uuid.uuid4())
        lines = [*_profile(id_, name), "mode=infrastructure", f"hidden={str(hidden).lower()}"]
        if password:
            lines += ["[wifi-security]", f"key-mgmt={'sae' if wpa3_only else 'wpa-psk'}", _psk(password)]
        self._load("etc", id_, [*lines, "[ipv4]", "method=auto", "may-fail=false"])
        return id_

    def start_hotspot(self, name: str, password: str) -> None:
        lines = [*_profile(HOTSPOT, name), "mode=ap", "band=bg", "channel=6"]
        # A Pi's radio cannot protect management frames as an access point.
        lines += [
            "[wifi-security]",
            "key-mgmt=wpa-psk",
            "proto=rsn;",
            "pairwise=ccmp;",
            "group=ccmp;",
            "pmf=1",
        ]
        lines += [_psk(password), "[ipv4]", "method=shared", "address1=10.42.0.1/24"]
        self._load("run", HOTSPOT, [*lines, "[ipv6]", "method=disabled"])
        self.up(HOTSPOT)

    def switch_on(self) -> None:
        self._run("nmcli", "radio", "wifi", "on")

    def has_guests(self, radio: str) -> bool:
        return bool(self._run("iw", "dev", radio, "station", "dump").strip())

    def up(self, id_: str) -> None:
        self._run("nmcli", "--wait", _WAIT_SECONDS, "connection", "up", "uuid", id_)

    def down(self, id_: str) -> None:
        self._run("nmcli", "connection", "down", "uuid", id_)

    def delete(self, id_: str) -> None:
        self._run("nmcli", "connection", "delete", "uuid", id_)

    def _load(self, top: str, id_: str, lines: list[str]) -> None:
        path = self._root / top / "NetworkManager/system-connections" / f"tablectl-{id_}.nmconnection"
        private_file.write(path, "\n".join([*lines, ""]).encode())
        self._run("nmcli", "connection", "load", str(path))

    def _table(self, fields: str, *arguments: str) -> list[list[str]]:
        lines = self._run("nmcli", "--get-values", fields, *arguments).split("\n")[:-1]
        rows = [re.findall(r"((?:\\.|[^\\:])*):", line + ":") for line in lines]
        # A neighbour's network may have anything in its name, even a line break.
        whole = [row for row in rows if len(row) == fields.count(",") + 1]
        return [[re.sub(r"\\(.)", r"\1", cell) for cell in row] for row in whole]


def _profile(id_: str, name: str) -> list[str]:
    return [
        "[connection]",
        f"id=tablectl-{id_[:8]}",
        f"uuid={id_}",
        "type=wifi",
        f"autoconnect={str(id_ != HOTSPOT).lower()}",
        "[wifi]",
        # As numbers, so that no name can be read as anything else.
        "ssid=" + "".join(f"{byte};" for byte in name.encode()),
        # A radio that dozes is slow to answer phones.
        "powersave=2",
    ]


def _psk(password: str) -> str:
    return "psk=" + password.replace("\\", "\\\\").replace(" ", "\\s")
