"""Holds the pin maps, harnesses, settings, firmware pins, legend and manual pages to each other."""

import csv
import re
import runpy
import shutil
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory
from PIL import Image
from wireviz.wireviz import parse

from hw import draw, legend
from tablectl.files.keymap_file import load_keymap
from tablectl.files.table_settings import load_table_settings
from tablectl.sim import bench

HW = draw.HW
BUILDS = ("clock", "starter", "full")
HARNESSES = sorted(HW.glob("*/*.yml"))
FIRMWARE = runpy.run_path(str(HW.parent / "firmware" / "pins.py"))
MANUAL = (HW / "README.md").read_text()
# Physical pins 1 to 40.
PICO_HEADER = """
    GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15
    GP16 GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 GND GP28 VREF 3V3 3V3_EN GND VSYS VBUS
"""
SVG = "{http://www.w3.org/2000/svg}"

each_build = pytest.mark.parametrize("build", BUILDS)
each_harness = pytest.mark.parametrize("harness", HARNESSES, ids=lambda path: path.stem)


def rows(build, name):
    return list(csv.DictReader((HW / build / name).read_text().splitlines()))


def settings(build):
    return load_table_settings(HW / build / "table.toml")


def quantity(build, part):
    return next(int(row["quantity"]) for row in rows(build, "parts.csv") if row["part"] == part)


def gpio(build, terminal):
    """The GPIO numbers of this terminal, or of "terminal 1", "terminal 2" and so on."""
    names = {row["terminal"]: row["name"] for row in rows(build, "pins.csv")}
    wanted = (terminal, *(f"{terminal} {n}" for n in range(1, len(names))))
    return tuple(int(names[name].lstrip("GPIO ")) for name in wanted if name in names)


def wires(harness):
    """Each as (connector, pin, label, far connector, far label)."""
    model = parse(harness, return_types="harness")

    def label(name, pin):
        connector = model.connectors[name]
        return connector.pinlabels[connector.pins.index(pin)]

    return {
        (w.from_name, w.from_pin, label(w.from_name, w.from_pin), w.to_name, label(w.to_name, w.to_pin))
        for cable in model.cables.values()
        for w in cable.connections
    }


def seat_button(seat, button):
    """Its row and column, counted from 1."""
    buttons = FIRMWARE["SEAT_BUTTONS"]
    row, column = divmod(len(buttons) * (seat - 1) + buttons.index(button), len(FIRMWARE["COLUMNS"]))
    return row + 1, column + 1


@each_build
def test_the_harnesses_wire_the_header_as_the_pin_map_says(build):
    drawn = {wire for path in (HW / build).glob("*.yml") for wire in wires(path) if wire[0] in ("PI", "PICO")}
    assert drawn == {
        (row["board"], int(row["pin"]), row["name"], row["part"], row["terminal"])
        for row in rows(build, "pins.csv")
    }


@each_build
def test_each_name_is_at_its_physical_pin(build):
    pi = MockFactory(revision="c03111").board_info.headers["J8"].pins
    headers = {
        "PI": {number: pin.name for number, pin in pi.items()},
        "PICO": dict(enumerate(PICO_HEADER.split(), start=1)),
    }
    for row in rows(build, "pins.csv"):
        assert headers[row["board"]][int(row["pin"])] == row["name"].replace(" ", "")


def test_the_starter_is_wired_as_it_is_set_and_simulated():
    starter = settings("starter")
    assert gpio("starter", "row") == starter.keypad.rows == bench.ROWS
    assert gpio("starter", "column") == starter.keypad.columns == bench.COLUMNS
    assert gpio("starter", "seat") == starter.leds.pins == bench.LEDS


def test_the_starter_leaves_the_clock_its_pins():
    clock, starter = ({row["pin"] for row in rows(build, "pins.csv")} for build in ("clock", "starter"))
    assert not clock & starter


def test_the_pico_is_wired_as_the_firmware_expects():
    assert gpio("full", "row") == FIRMWARE["KEYPAD_ROWS"]
    assert gpio("full", "seat row") == FIRMWARE["SEAT_ROWS"]
    assert gpio("full", "column") == FIRMWARE["COLUMNS"]
    assert gpio("full", "1A") == (FIRMWARE["PIXELS"],)
    assert gpio("full", "signal") == (FIRMWARE["BUZZER"],)


def test_the_table_of_seat_buttons_is_the_firmwares():
    page = (HW / "full" / "README.md").read_text()
    for seat in range(1, FIRMWARE["SEATS"] + 1):
        cells = ("{}, {}".format(*seat_button(seat, button)) for button in ("fold", "call", "floor"))
        assert f"| {seat} | {' | '.join(cells)} |" in page


def test_the_example_seat_has_its_diodes_towards_its_rows():
    strip = parse(HW / "full" / "matrix.yml", return_types="harness").connectors["MATRIX"].pinlabels
    expected = set()
    for button in FIRMWARE["SEAT_BUTTONS"]:
        row, column = seat_button(3, button)
        for terminal, end in ((f"seat row {row}", "band"), (f"column {column}", "switch")):
            expected.add(("MATRIX", strip.index(terminal) + 1, terminal, "SEAT", f"{button} {end}"))
    assert wires(HW / "full" / "seat3.yml") == expected


def test_the_full_build_has_an_antenna_for_every_place():
    full = settings("full")
    seats = {f"seat {seat}" for seat in range(1, FIRMWARE["SEATS"] + 1)}
    assert set(full.roles().values()) == seats | {"board", "board2", "muck", "shoe", "desk"}
    peppers = [reader for reader in full.readers if reader.roles != ("desk",)]
    assert len(peppers) == quantity("full", "Pepper C1 MUX")
    assert sum(len(pepper.roles) for pepper in peppers) == quantity("full", "Antenna")
    page = (HW / "full" / "README.md").read_text()
    for pepper in peppers:
        assert f"| {pepper.name} | {' | '.join(pepper.roles)} |" in page
        assert pepper.port in page


def test_there_is_a_part_for_every_key_button_and_light():
    keys = sum(map(len, load_keymap(None).rows))
    buttons = FIRMWARE["SEATS"] * len(FIRMWARE["SEAT_BUTTONS"])
    assert quantity("starter", "Key switch") == quantity("full", "Key switch") == keys
    assert quantity("starter", "LED") == quantity("starter", "Resistor 470 ohm") == len(bench.LEDS)
    assert quantity("full", "Seat button") == buttons
    assert quantity("full", "Diode 1N4148") == keys + buttons


def test_the_power_budget_counts_the_pixels_that_are_set():
    panel = settings("full").panel
    pixels = FIRMWARE["SEATS"] * panel.leds_per_seat
    assert quantity("full", "WS2812B pixel") == pixels
    assert f"{pixels} x 60 mA = {pixels * 60} mA" in MANUAL
    assert f"x {panel.brightness}% = {pixels * 60 * panel.brightness // 100} mA" in MANUAL


@each_build
def test_the_stated_total_is_the_sum_of_the_parts(build):
    total = sum(int(row["quantity"]) * Decimal(row["estimated_usd_each"]) for row in rows(build, "parts.csv"))
    assert re.search(rf"\({build}/README.md\).*\| (\d+) \|", MANUAL)[1] == str(round(total))


@each_build
def test_every_build_fills_the_screen(build):
    assert settings(build).screen.fullscreen


@each_harness
def test_the_picture_is_of_the_current_harness_and_is_shown(harness):
    picture = harness.with_suffix(".png")
    with Image.open(picture) as image:
        assert image.info[draw.HASH_FIELD] == draw.harness_hash(harness), "Run: python hw/draw.py"
    assert f"]({picture.name})" in (harness.parent / "README.md").read_text()


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@each_harness
def test_the_harness_draws(harness, tmp_path):
    draw.draw(harness, tmp_path / "picture.png")
    with Image.open(tmp_path / "picture.png") as image:
        assert len(image.getcolors()) > 2


def test_the_legend_is_current():
    assert (HW / "legend.svg").read_text() == CliRunner().invoke(legend.main).output


def test_the_legend_has_each_key_in_its_place_at_true_size():
    svg = ElementTree.parse(HW / "legend.svg").getroot()
    assert [svg.get("width"), svg.get("height")] == [f"{n}mm" for n in svg.get("viewBox").split()[2:]]
    corners = {text.text: (float(box.get("x")), float(box.get("y"))) for box, text in svg.iter(f"{SVG}g")}
    keymap = load_keymap(None)
    left, top = corners[keymap.rows[0][0]]
    assert corners == {
        key: pytest.approx((left + 19.05 * column, top + 19.05 * row))
        for row, keys in enumerate(keymap.rows)
        for column, key in enumerate(keys)
    }


def test_a_moved_key_moves_on_the_legend(tmp_path):
    built_in = (Path(bench.__file__).parents[1] / "model" / "keymap.toml").read_text()
    (tmp_path / "keys.toml").write_text(built_in.replace('"CALL", "BET"]', '"BET", "CALL"]'))
    svg = CliRunner().invoke(legend.main, [str(tmp_path / "keys.toml")]).output
    assert svg.index(">BET<") < svg.index(">CALL<")


def test_a_missing_key_map_is_named(tmp_path):
    result = CliRunner().invoke(legend.main, [str(tmp_path / "keys.toml")])
    assert result.exit_code == 1
    assert "keys.toml" in result.output
