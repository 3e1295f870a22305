"""Which chip and which library drive the header."""

import sys
from types import SimpleNamespace

import pytest

from tablectl.devices import gpio
from tablectl.devices.inputs import DeviceHealth, KeyPress
from tablectl.devices.rig import Rig
from tablectl.model.keys import Key
from tablectl.sim.pins import SimPin

PI_4 = {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}
PI_5 = {11: "gpio-brcmstb@107d508500", 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}


@pytest.fixture
def start(bench, posted, tmp_path, monkeypatch):
    """Starts a rig on a kernel with these chips. Gives it, and what each library was opened with."""

    def ioctl(file, request, buffer):
        assert (request, len(buffer)) == (2 << 30 | 68 << 16 | 0xB4 << 8 | 1, 68)
        return b"gpiochip".ljust(32, b"\0") + file.read().ljust(36, b"\0")

    def start(chips, *libraries):
        opened = []
        for number, label in chips.items():
            (tmp_path / f"gpiochip{number}").write_text(label)
        for name, factory in (("lgpio", "LGPIOFactory"), ("rpigpio", "RPiGPIOFactory")):
            make = {factory: lambda *chip, name=name: opened.append((name, *chip)) or bench.pin_factory}
            module = SimpleNamespace(**make) if name in libraries else None
            monkeypatch.setitem(sys.modules, f"gpiozero.pins.{name}", module)
        rigs.append(Rig(bench.settings, posted.append, clock=bench.clock))
        rigs[0].poll()
        return rigs[0], opened

    rigs = []
    monkeypatch.setattr(gpio, "_DEVICES", tmp_path)
    monkeypatch.setattr(gpio, "fcntl", SimpleNamespace(ioctl=ioctl))
    yield start
    rigs[0].close()


@pytest.mark.parametrize(
    ("chips", "libraries", "wanted"),
    [
        (PI_5, ["lgpio", "rpigpio"], [("lgpio", 15)]),
        (PI_4, ["lgpio", "rpigpio"], [("lgpio", 0)]),
        (PI_4, ["rpigpio"], [("rpigpio",)]),
        (PI_5, ["rpigpio"], []),
        ({0: "9030000.pl061"}, ["lgpio"], []),
    ],
)
def test_the_header_is_found_by_its_label(start, posted, chips, libraries, wanted):
    assert start(chips, *libraries)[1] == wanted
    [keypad] = [item for item in posted if isinstance(item, DeviceHealth) and item.device == "keypad"]
    assert bool(keypad.problem) == (not wanted)


def test_with_rpi_gpio_a_quick_tap_is_caught_with_no_edges(start, bench, posted, monkeypatch):
    monkeypatch.setattr(SimPin, "_enable_event_detect", lambda pin: 1 / 0, raising=False)
    monkeypatch.setattr(SimPin, "fall", lambda pin: None)
    rig, _ = start(PI_4, "rpigpio")
    due = rig.poll()
    for move in (bench.down, bench.up) * 3:
        move(Key.FOLD)
        end = bench.clock() + 0.04
        while due <= end:
            bench.clock.advance(due - bench.clock())
            due = rig.poll()
        bench.clock.advance(end - bench.clock())
    assert [item.key for item in posted if isinstance(item, KeyPress)] == [Key.FOLD] * 3
