"""Stand-ins for the programs that change a computer. Each keeps its state in `machine.state`, beside it.

They print what the real ones document, and refuse what those refuse. A launcher calls `main`.
"""

# Importing pathlib or json would triple the time that each takes to start.
# ruff: noqa: PTH108, PTH116, PTH123
import marshal
import os
import sys

NAMES = ["nmcli", "iw", "timedatectl", "systemctl", "apt-get", "dpkg-query", "lsblk"]
NAMES += ["fatlabel", "exfatlabel", "udevadm"]


def _row(*cells):
    print(":".join(str(cell).replace("\\", "\\\\").replace(":", "\\:") for cell in cells))


def _load(machine, path):
    assert os.stat(path).st_mode & 0o077 == 0, "NetworkManager ignores a profile that others can read"
    with open(path) as file:
        keys = dict(line.rstrip("\n").split("=", 1) for line in file if not line.startswith("["))
    keys["ssid"] = bytes(map(int, keys["ssid"].split(";")[:-1])).decode()
    keys["psk"] = "\\".join(part.replace("\\s", " ") for part in keys.get("psk", "").split("\\\\"))
    machine["profiles"][keys["uuid"]] = keys | {"path": path}


def _up(machine, id_):
    profile, machine["active"] = machine["profiles"][id_], ""
    if profile["mode"] != "ap":
        if profile["ssid"] not in machine["air"]:
            sys.exit("Error: Connection activation failed: The Wi-Fi network could not be found")
        if profile["psk"] != machine["air"][profile["ssid"]][2]:
            print("Warning: password for '802-11-wireless-security.psk' not given", file=sys.stderr)
            sys.exit("Error: Connection activation failed: Secrets were required, but not provided")
    machine["active"] = id_


def nmcli(machine, *arguments):
    profiles, active = machine["profiles"], machine["active"]
    match arguments:
        case ["--get-values", "DEVICE,TYPE,STATE,CON-UUID", "device", "status"]:
            _row("eth0", "ethernet", "connected" if machine["cable"] else "unavailable", "")
            if machine["radio"]:
                _row("wlan0", "wifi", "connected" if active else "disconnected", active)
            _row("lo", "loopback", "connected (externally)", "0")
        case ["--get-values", "UUID,TYPE", "connection", "show"]:
            for id_ in profiles:
                _row(id_, "802-11-wireless")
        case ["--get-values", "802-11-wireless.ssid", "connection", "show", "uuid", id_]:
            _row(profiles[id_]["ssid"])
        case ["--get-values", "SSID,SIGNAL,SECURITY", "device", "wifi", "list", "--rescan", "yes"]:
            if not (active and profiles[active]["mode"] == "ap"):
                for name, (signal, security, _) in machine["air"].items():
                    _row(name, signal, security)
        case ["connection", "load", path]:
            _load(machine, path)
        case ["--wait", _, "connection", "up", "uuid", id_]:
            _up(machine, id_)
        case ["connection", "down" | "delete" as verb, "uuid", id_]:
            machine["active"] = "" if active == id_ else active
            if verb == "delete":
                os.unlink(profiles.pop(id_)["path"])
        case _:
            assert arguments == ("radio", "wifi", "on")


def iw(machine, *arguments):
    if arguments[:2] == ("reg", "set"):
        machine["country"] = arguments[2]
    elif arguments[2] == "link":
        in_reach = machine["profiles"][machine["active"]]["ssid"] in machine["air"]
        print("Connected to 02:00:00:00:02:00 (on wlan0)" if in_reach else "Not connected.")
    elif machine["guests"]:
        print("Station 02:00:00:00:01:00 (on wlan0)")


def timedatectl(machine, verb, value, *_):
    if verb == "show":
        print(machine["set-timezone"])
    elif verb == "set-time" and machine["timesyncd"] == "start":
        sys.exit("Failed to set time: Automatic time synchronization is enabled")
    else:
        machine[verb] = value


def systemctl(machine, *arguments):
    if arguments[0] == "show":
        print(f"Job={'7' * machine['upgrading']}\nActiveState=inactive")
    elif arguments[1] == "systemd-timesyncd.service":
        machine["timesyncd"] = arguments[0]
    elif arguments[0] == "start":
        machine["upgrading"] = True


def apt_get(machine, *arguments):
    import subprocess

    version = subprocess.check_output(["dpkg-deb", "--field", arguments[-1], "Version"], text=True)
    machine["package"] = f"installed {version.strip()}"


def dpkg_query(machine, *_):
    print(machine["package"], end="")


def lsblk(machine, *_):
    import json

    print(json.dumps({"blockdevices": machine["disks"]}))


def fatlabel(machine, device, label):
    parts = [part for disk in machine["disks"] for part in disk.get("children", [disk])]
    next(part for part in parts if part["path"] == device)["label"] = label


exfatlabel = fatlabel


def udevadm(machine, *_):
    pass


def main(path, name):
    import fcntl

    with open(path, "r+b") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        machine = marshal.load(file)
        machine["calls"].append([name, *sys.argv[1:]])
        try:
            globals()[name.replace("-", "_")](machine, *sys.argv[1:])
        finally:
            file.seek(0)
            file.truncate()
            marshal.dump(machine, file)
