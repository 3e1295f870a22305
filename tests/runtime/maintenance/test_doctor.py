import errno
import json
import random
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tablectl.cli.main import main
from tablectl.files.deck_file import Deck, Decks, TaggedCard, save_deck
from tablectl.files.table_settings import MatrixSettings, PlainLedSettings, TableSettings
from tablectl.runtime.decks.pack import NEW_PACK
from tablectl.runtime.doctor.all_checks import examine
from tablectl.runtime.doctor.computer_checks import check_gpio
from tablectl.runtime.doctor.device_checks import check_nfc_rivals
from tablectl.runtime.doctor.machine import Machine
from tablectl.runtime.doctor.wiring import try_wiring
from tablectl.sim.pins import SimMatrix
from tablectl.storage.journal import Journal

CARDS = tuple(TaggedCard(card, f"04{n:012X}") for n, card in enumerate(NEW_PACK))
SETTINGS = """decks = ["red.toml"]
[leds]
kind = "plain"
pins = [18]
[[readers]]
kind = "line"
port = "PORT"
"""
SOUND_PI = {
    "dev/gpiochip0": "pinctrl-bcm2711",
    "dev/dri/card0": "",
    "sys/class/drm/card0-HDMI-A-1/status": "connected\n",
    "sys/class/rtc/rtc0/battery_voltage": "3070082\n",
    "proc/mounts": "/dev/mmcblk0p2 / ext4 rw 0 0\n",
    "lgpio.py": "import _lgpio\n",
    "table.toml": SETTINGS,
}


def broken_sync(_):
    raise OSError(errno.EIO, "Input/output error")


def no_screen():
    return None, ["kmsdrm"]


@pytest.fixture
def pi(tmp_path, hands):
    def pi(files=None, **parts):
        save_deck(tmp_path / "red.toml", Deck(name="red", cards=CARDS))
        for name, text in (SOUND_PI | (files or {})).items():
            if text is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(text.replace("PORT", str(hands.reader.path)))
        sound = Machine(
            tmp_path,
            installed=lambda name: name == "pygame-ce",
            module_file=lambda _: tmp_path / "lgpio.py",
            synchronised=lambda: True,
            video=lambda: ("kmsdrm", ["kmsdrm"]),
            may_use=lambda _: True,
            chip_label=lambda chip: chip.read_text(),
            free_bytes=lambda _: 10**9,
        )
        return replace(sound, **parts)

    return pi


def complaints(machine, hands, *gestures):
    around = hands.doing(*gestures, *[lambda: None] * 5)
    findings = examine(machine.root / "table.toml", machine.root / "data", machine, around)
    return [finding for finding in findings if finding.status != "ok"]


def test_a_sound_table_passes_every_check(pi, hands, tmp_path):
    assert complaints(pi(), hands) == [] and not (tmp_path / "data").exists()
    Journal.open(tmp_path / "data").close()
    assert complaints(pi(), hands) == []


@pytest.mark.parametrize(
    ("files", "parts", "check", "words"),
    [
        ({"table.toml": "decsk = 1"}, {}, "settings", "decsk"),
        ({}, {"installed": lambda _: True}, "display", "pip uninstall pygame"),
        ({}, {"video": lambda: (None, ["x11"])}, "display", "no KMSDRM"),
        ({"dev/dri/card0": None}, {"video": no_screen}, "display", "vc4-kms-v3d"),
        ({}, {"video": no_screen, "may_use": lambda path: path.name != "card0"}, "display", "video,render"),
        ({"sys/class/drm/card0-HDMI-A-1/status": "disconnected"}, {"video": no_screen}, "display", "TV"),
        ({}, {"video": no_screen}, "display", "libgbm1"),
        ({"dev/gpiochip0": None}, {}, "GPIO", "no GPIO header"),
        ({}, {"may_use": lambda path: path.name != "gpiochip0"}, "GPIO", "-aG gpio"),
        ({"dev/gpiochip0": "gpio-brcmstb@107d508500"}, {}, "GPIO", "no GPIO header"),
        ({"sys/class/rtc/rtc0/battery_voltage": "4273\n"}, {"synchronised": lambda: False}, "time", "flat"),
        ({}, {"module_file": lambda _: None}, "GPIO", "python3-lgpio"),
        ({"lgpio.py": ""}, {}, "GPIO", "empty"),
        ({}, {"may_use": lambda path: not path.is_dir()}, "GPIO", "LG_WD"),
        ({"table.toml": SETTINGS.replace("PORT", "PORT-gone")}, {}, "shoe port", "Plug it in"),
        ({}, {"may_use": lambda path: path.name != "port"}, "shoe port", "dialout"),
        ({"table.toml": SETTINGS.replace("PORT", "PORT.txt"), "port.txt": ""}, {}, "shoe", "serial port"),
        ({"table.toml": SETTINGS.replace('"line"', '"pn532"')}, {}, "shoe", ""),
        ({"table.toml": SETTINGS.replace('"line"', '"pepper"\nantennas = ["shoe"]')}, {}, "shoe", ""),
        ({"table.toml": '[panel]\nkind = "pico"\nport = "PORT"'}, {}, "panel", ""),
        ({"table.toml": SETTINGS.replace('"red.toml"', "")}, {}, "decks", "deck enroll"),
        ({"table.toml": 'decks = ["red.toml", "red.toml"]'}, {}, "decks", "also called"),
        ({"table.toml": 'decks = ["blue.toml"]'}, {}, "deck", "There is no"),
        ({"red.toml": 'name = "red"'}, {}, "deck", "no tag for"),
        ({"red.toml": "name ="}, {}, "deck", "red.toml"),
        ({"sys/class/rtc/rtc0/battery_voltage": None}, {"synchronised": lambda: False}, "time", "DS3231"),
        ({}, {"fsync": broken_sync}, "disk", "Input/output error"),
        ({"data": ""}, {}, "disk", "Not a directory"),
        ({}, {"free_bytes": lambda _: 5_000_000}, "space", "5 MB"),
        ({"proc/mounts": "overlay / overlay rw 0 0"}, {}, "storage", "on overlay"),
        ({"proc/mounts": "/dev/root / ext4 rw 0 0\ntmpfs / tmpfs rw 0 0"}, {}, "storage", "on tmpfs"),
        ({"data/journal.sqlite": "junk"}, {}, "journal", "journal"),
    ],
)
def test_each_fault_fails_once_with_its_fix(pi, hands, files, parts, check, words):
    [found] = complaints(pi(files, **parts), hands)
    assert (found.check, found.status) == (check, "fail")
    assert found.fix and words in found.detail + found.fix and "stopped working" not in found.detail


def test_lesser_faults_only_warn(pi, hands):
    found = complaints(pi({"sys/class/rtc/rtc0/battery_voltage": None}), hands, ("Reader ready!",))
    found += complaints(pi(synchronised=lambda: False), hands)
    assert [(f.check, f.status) for f in found] == [("shoe", "warn"), ("time", "warn"), ("time", "warn")]


def test_rpi_gpio(pi):
    machine = pi(installed=lambda name: name == "RPi.GPIO")
    assert check_gpio(machine, "rpigpio").status == "ok"
    assert "overwrite" in check_gpio(replace(machine, installed=lambda _: True), "rpigpio").detail
    pi({"proc/device-tree/model": "Raspberry Pi 5 Model B"})
    assert "Pi 5" in check_gpio(machine, "rpigpio").detail


def test_rpi_gpio_stands_in_for_lgpio_except_on_a_pi_5(pi, tmp_path):
    machine = pi(module_file=lambda name: tmp_path if name == "RPi" else None)
    assert check_gpio(machine, "lgpio").detail.startswith("rpigpio is installed")
    pi({"proc/device-tree/model": "Raspberry Pi 5 Model B"})
    assert check_gpio(machine, "lgpio").detail == "lgpio is not installed."


def test_rivals_for_an_acr122u(pi):
    assert [finding.status for finding in check_nfc_rivals(pi())] == ["ok", "ok"]
    machine = pi({"proc/modules": "pn533_usb 20480 0 - Live", "proc/0/cmdline": "/usr/sbin/pcscd\0-f\0"})
    assert [finding.status for finding in check_nfc_rivals(machine)] == ["fail", "fail"]


def test_a_running_table_is_known_by_its_folder_or_its_ports(pi, hands, tmp_path):
    with Journal.open(tmp_path / "data"):
        assert [(f.check, f.status) for f in complaints(pi(video=no_screen), hands)] == [("table", "warn")]
    machine = pi({"proc/0/cmdline": "python\0/opt/bin/tablectl\0run\0", "proc/0/fd/1": ""})
    assert complaints(machine, hands) == []
    (tmp_path / "proc/0/fd/3").symlink_to(hands.reader.path)
    assert [finding.check for finding in complaints(machine, hands)] == ["table"]


def test_json_and_exit_code_on_this_computer(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    result = CliRunner().invoke(main, ["doctor", "--json", "--data", str(tmp_path)])
    statuses = {found["check"]: found["status"] for found in json.loads(result.stdout)["findings"]}
    assert (result.exit_code, statuses["display"], statuses["disk"]) == (1, "fail", "ok")


def test_the_wiring_test_lights_each_seat_and_echoes_keys_and_tags(hands):
    rows, columns, leds = (5, 6, 13, 19), (4, 17, 27, 22, 10, 9, 11, 26), (18, 23, 24)
    settings = TableSettings(
        readers=(hands.settings,),
        keypad=MatrixSettings(kind="matrix", rows=rows, columns=columns),
        leds=PlainLedSettings(kind="plain", pins=leds),
    )
    wires = ([hands.pins.pin(number) for number in side] for side in (rows, columns))
    matrix = SimMatrix(*wires, random.Random(0), hands.clock)
    lit, said = [], []

    def look():
        lit.append([seat for seat, pin in enumerate(leds, start=1) if hands.pins.pin(pin).sourcing])

    gestures = look, look, look, lambda: matrix.set((0, 0), True), (CARDS[0].tag,), ""
    decks = Decks([Deck(name="red", cards=CARDS)])
    assert try_wiring(settings, decks, hands.doing(*gestures, gap=0.85), said.append)
    assert lit == [[1], [2], [3]]
    assert f"Key {settings.load_keymap().rows[0][0]}" in said
    assert any('(ace of spades of "red") on shoe' in line for line in said)
    assert not try_wiring(settings, decks, hands.doing(hands.reader.unplug), said.append)
