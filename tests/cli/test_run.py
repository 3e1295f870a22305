"""`tablectl run` in its own process, on SDL's dummy screen, with a reader on a pty."""

import json
import signal
from contextlib import contextmanager

import pytest

from tablectl.model.amounts import UNIT
from tablectl.sim.bench import Bench
from tests.support.live import TIMEOUT, process, script_of, status, tablectl

# The real command. It also prints each frame, and turns lines of standard input into SDL key events.
_WATCHED = """
import signal, sys, threading, msgspec
from tablectl.cli import main
from tablectl.runtime.loop import LiveTable
import pygame

def type_keys():
    for name in sys.stdin.buffer.raw:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=ord(name.strip()), mod=0))

def report(scene):
    print(msgspec.json.encode(scene.view).decode(), flush=True)

signal.alarm(%d)
threading.Thread(target=type_keys, daemon=True).start()
loop = LiveTable.run
LiveTable.run = lambda table: loop(table, report)
main.main()
"""


@pytest.fixture
def bench():
    with Bench() as bench:
        yield bench


@contextmanager
def running(folder, bench):
    config = folder / "table.toml"
    config.write_text(
        f"version = 1\ndecks = ['{bench.settings.decks[0]}']\n"
        f"[[readers]]\nkind = 'line'\nport = '{bench.reader.path}'\n"
    )
    arguments = ("run", "--data", folder, "--config", config)
    with process(*arguments, entry=("-c", _WATCHED % TIMEOUT), SDL_VIDEODRIVER="dummy") as child:
        yield child


def until(child, wanted=lambda view: True):
    for line in child.stdout:
        if wanted(view := json.loads(line)):
            return view
    pytest.fail(child.stderr.read())


def type_keys(child, keys):
    print(*keys, sep="\n", file=child.stdin, flush=True)


def test_killed_mid_hand_it_comes_back_in_that_hand_paused_with_its_hidden_cards(tmp_path, bench):
    tablectl("script", "-", "--data", tmp_path, stdin=script_of("hand"))
    with running(tmp_path, bench) as child:
        until(child)
        for card in ("Tc", "Ah", "Kh", "8h", "Ad", "Kd"):
            bench.scan(card)
        until(child, lambda view: view["table"]["scans_seen"] == 6)
        type_keys(child, "t200b")
        before = until(child, lambda view: view["table"]["pot"] == 275 * UNIT)
        assert before["clock"]["status"] == "running"
        child.kill()

    with running(tmp_path, bench) as child:
        after = until(child)
        assert after["clock"]["status"] == "paused"
        assert after["table"] == before["table"]
        type_keys(child, "fc")
        until(child, lambda view: view["table"]["pot"] == 425 * UNIT)
        child.send_signal(signal.SIGTERM)
        assert child.wait(TIMEOUT) == 0
        assert "Traceback" not in child.stderr.read()

    board = ["card 4d 2h 7c 9d 5d Js 6d 3s", *["check"] * 6, "show all"]
    assert tablectl("script", "-", "--data", tmp_path, stdin="\n".join(board)).exit_code == 0
    assert status(tmp_path)["state"]["face_up"] == {"2": ["Ah", "Ad"], "3": ["Kh", "Kd"]}


@pytest.mark.parametrize("drivers", ["none", "wayland,offscreen"])
def test_with_no_screen_or_a_fallback_to_a_blank_one_it_says_so_and_nothing_else(tmp_path, drivers):
    with process("run", "--data", tmp_path, SDL_VIDEODRIVER=drivers, XDG_RUNTIME_DIR="") as child:
        _, error = child.communicate(timeout=TIMEOUT)
    assert child.returncode == 2
    assert error.startswith("Error: There is no screen")


@pytest.mark.parametrize(("option", "value"), [("--house", "standrad"), ("--config", "nowhere.toml")])
def test_a_bad_option_is_named_before_any_journal_is_made(tmp_path, option, value):
    result = tablectl("run", "--data", tmp_path / "night", option, value)
    assert result.exit_code == 2
    assert value in result.stderr
    assert not list(tmp_path.iterdir())
