"""The firmware with no driver at the other end."""

import os
import random
import subprocess

import pytest

from tablectl.devices.panel.codec import LETTERS, Here, PanelCodec, Press, frame
from tablectl.devices.signals import Signal
from tablectl.sim.panel_board import FIRMWARE, SimBoard
from tests.support.panel import MicroBoard, tool


def show(letters="-" * 10, per_seat=1, beat=1):
    return frame("SHOW", "ab", beat, per_seat, 100, 1, letters, 0, "-")


@pytest.fixture
def micro():
    board = MicroBoard(0, [])
    yield board
    board.close()


@pytest.fixture(params=["cpython", "micropython"])
def board(request):
    return SimBoard(0, []) if request.param == "cpython" else request.getfixturevalue("micro")


@pytest.mark.parametrize("source", sorted(FIRMWARE.glob("*.py")), ids=lambda path: path.name)
def test_it_compiles_for_the_pico(source, tmp_path):
    subprocess.run([tool("mpy-cross"), "-march=armv6m", "-o", tmp_path / "out.mpy", source], check=True)
    assert (tmp_path / "out.mpy").stat().st_size


def test_it_finds_the_next_line_after_random_bytes(board):
    rng = random.Random(1)
    for beat in range(200):
        junk = rng.choice([rng.randbytes(rng.randrange(200)), b"$" + b"x" * 200, show()[: rng.randrange(40)]])
        (here,) = PanelCodec().feed(board.step(beat, [], junk + show(beat=beat))[0])
        assert isinstance(here, Here)
        assert here.beat == beat


def test_an_endless_line_does_not_fill_the_heap(micro):
    micro.step(0, [], b"$")
    for ticks in range(1000):
        micro.step(ticks, [], b"x" * 250)
    assert b"HERE" in micro.step(1000, [], show())[0]


@pytest.mark.parametrize(
    "line",
    [show("?" * 10), show("-"), show(per_seat=9), show(per_seat="x"), frame(), frame("ACK"), frame("NEW")],
)
def test_a_sound_line_that_makes_no_sense_is_ignored(board, line):
    assert board.step(1, [], line)[0] == b""


def test_it_answers_another_version_with_its_own(board):
    assert board.step(1, [], frame("HELLO", version=2))[0] == frame("VERSION")


def test_each_signal_looks_different():
    looks = set()
    for signal in Signal:
        board = SimBoard(0, [])
        look = []
        for ticks in range(0, 1500, 50):
            board.step(ticks, [], show(LETTERS[signal] * 10))
            look.append(board.pixels[9])
        looks.add(tuple(look))
    assert len(looks) == len(Signal)


def test_a_spike_is_no_press(board):
    board.step(0, [], show())
    assert [board.step(ticks, [(0, 0)] * (ticks == 2), b"")[0] for ticks in range(2, 40, 2)] == [b""] * 19


def test_a_flood_of_presses_is_not_kept(board):
    everything = [divmod(contact, 8) for contact in range(33)]
    board.step(0, everything, b"")
    board.step(4, everything, b"")
    (here,) = PanelCodec().feed(board.step(6, everything, show())[0])
    assert here.dropped == 33


def test_it_keeps_scanning_when_nobody_reads_the_port(micro):
    rounds = 1000
    for ticks in range(rounds):
        os.write(micro.usb, frame("SHOW", "a" * 40, 1, 1, 100, 1, "-" * 10, 0, "-"))
        assert micro.turn(ticks, [])
    assert 0 < micro.sent().count(b"HERE") < rounds
    sent = b"".join(micro.step(rounds + ticks, [(0, 1)], show())[0] for ticks in (0, 4, 60))
    assert {one.contact for one in PanelCodec().feed(sent) if isinstance(one, Press)} == {1}


def test_the_two_top_corners_at_power_up_leave_it_at_the_prompt():
    board = MicroBoard(0, [(0, 0), (0, 7)])
    try:
        assert not board.running
        assert board.process.wait() == 0
    finally:
        board.close()
