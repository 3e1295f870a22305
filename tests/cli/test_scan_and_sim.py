import json
import select
import signal
import subprocess
import sys
from subprocess import DEVNULL, PIPE

import pytest
from click.testing import CliRunner

from tablectl.cli.main import main
from tablectl.cli.reader_option import parse_reader

CARD, CLASSIC, SLIX = "040E3BD2286B85", "1ADA7444", "E004015012345678"
SIX = [f"04{n:012X}" for n in range(6)]


@pytest.fixture
def start():
    started = []

    def start(*arguments, stdin=DEVNULL):
        command = [sys.executable, "-m", "tablectl", *map(str, arguments)]
        started.append(subprocess.Popen(command, stdin=stdin, stdout=PIPE, stderr=PIPE, bufsize=0))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.terminate()


def line(stream):
    assert select.select([stream], [], [], 30)[0], "nothing was printed"
    return stream.readline().decode().strip()


@pytest.mark.parametrize(
    ("kind", "tags", "found"),
    [
        ("line", f"{CARD.lower()},{CLASSIC}", [(CARD, 1), (CLASSIC, 1)]),
        ("pn532", f"{CARD},{CLASSIC}", [(CARD, 1), (CLASSIC, 1)]),
        ("pepper", f"{','.join(SIX)},{SLIX}@8", [*((uid, 1) for uid in SIX[:5]), (SIX[5], 2), (SLIX, 8)]),
        ("wedge", CLASSIC, [(CLASSIC, 1)]),
    ],
)
def test_scan_reads_each_simulator_and_both_end_cleanly(start, kind, tags, found):
    sim = start("sim", kind, "--tags", tags, "--split", 0.5 if kind in ("pn532", "pepper") else 0)
    scan = start("scan", "--reader", f"{kind}:{line(sim.stdout)}", "--json")
    printed = [json.loads(line(scan.stdout)) for _ in found]
    assert sorted(printed, key=str) == sorted(({"uid": uid, "antenna": n} for uid, n in found), key=str)
    scan.send_signal(signal.SIGINT)
    assert scan.communicate(timeout=30) == (b"", f"{kind}: Listening for tags.\n".encode())
    sim.terminate()
    assert sim.communicate(timeout=30) == (b"", b"")
    assert (scan.returncode, sim.returncode) == (0, 0)


def test_a_tables_readers_are_followed_through_typed_tags_and_unplugging(start, tmp_path):
    link, config = tmp_path / "port", tmp_path / "table.toml"
    config.write_text(
        f'[[readers]]\nkind = "pepper"\nname = "felt"\nport = "{link}"\nantennas = ["shoe", "muck"]'
    )
    sim = start("sim", "pepper", "--link", link, stdin=PIPE)
    assert line(sim.stdout) == str(link)
    scan = start("scan", "--config", config, "--count", 2, "--json")
    sim.stdin.write(f"dance\nput {CARD}@2\n".encode())
    assert "Type put UID" in line(sim.stderr)
    assert json.loads(line(scan.stdout)) == {"uid": CARD, "antenna": 2, "reader": "felt"}
    sim.stdin.write(f"take {CARD}\nunplug\n".encode())
    assert "Listening" in line(scan.stderr)
    assert "Plug it in" in line(scan.stderr)
    sim.stdin.write(f"plug\nput {SLIX}\n".encode())
    assert json.loads(line(scan.stdout))["uid"] == SLIX
    assert scan.wait(30) == 0


def test_a_port_may_have_colons_and_settings_after_it():
    reader = parse_reader("line:/dev/serial/by-path/usb-0:1.2:1.0,baud=115200,spelling=hex-xor")
    assert (reader.port, reader.baud, reader.spelling) == (
        "/dev/serial/by-path/usb-0:1.2:1.0",
        115200,
        "hex-xor",
    )


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("scan", "either --reader"),
        ("scan --reader rc522:port", "KIND is one of"),
        ("scan --reader line", "names no port"),
        ("scan --reader line:port,baud=fast", "baud"),
        ("scan --reader line:port,parity=odd", "Only baud=N"),
        ("sim line --tags 123", "no UID"),
        (f"sim pn532 --tags {SLIX}", "4 or 7 or 10 bytes"),
        (f"sim pepper --tags {CARD}@9", "no antenna"),
    ],
)
def test_bad_arguments_say_what_to_give(arguments, advice):
    result = CliRunner().invoke(main, arguments.split())
    assert result.exit_code == 2
    assert advice in result.output
