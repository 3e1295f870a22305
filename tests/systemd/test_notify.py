"""A real `tablectl run`, with a notify socket of the test's own in place of systemd's."""

import os
import signal
import socket
import uuid

import pytest

from tablectl.runtime.notify import STUCK_SECONDS, Notifier
from tests.support.live import TIMEOUT, process

# The real command, whose owner thread dies on a signal. It cannot ask the drawing loop to stop, so that
# loop goes on for 20 frames over a dead table, with a mark on the socket where they begin.
_STATE_THREAD_DIES = """
import os, signal, socket, threading
from tablectl.cli import main
from tablectl.runtime.loop import LiveTable

die, frames, loop = threading.Event(), [], LiveTable.run
signal.signal(signal.SIGUSR1, lambda *_: die.set())
LiveTable._run_state_thread = lambda table: die.wait()

def drawn(table):
    if any(thread.name == "state" for thread in threading.enumerate()):
        return
    if not frames:
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"dead", os.environ["NOTIFY_SOCKET"])
    frames.append(None)
    table._display.wake()
    if len(frames) == 20:
        table.stop()

LiveTable.run = lambda table: loop(table, lambda scene: drawn(table))
main.main()
"""


@pytest.fixture
def systemd():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.settimeout(TIMEOUT)
        yield listener


@pytest.fixture
def address(systemd, tmp_path_factory, request):
    if getattr(request, "param", "path") == "abstract":
        name = f"tablectl-test-{uuid.uuid4()}"
        systemd.bind("\0" + name)
        return "@" + name
    path = str(tmp_path_factory.mktemp("n") / "notify")
    systemd.bind(path)
    return path


def service(data, address, driver="dummy", **how):
    # So short a limit that every frame feeds the watchdog.
    return process(
        "run", "--data", data, SDL_VIDEODRIVER=driver, NOTIFY_SOCKET=address, WATCHDOG_USEC="1", **how
    )


def waiting(systemd):
    systemd.setblocking(False)
    messages = []
    while True:
        try:
            messages.append(systemd.recv(64))
        except BlockingIOError:
            return messages


@pytest.mark.parametrize(
    ("address", "driver"), [("path", "dummy"), ("abstract", "offscreen")], indirect=["address"]
)
def test_a_table_says_that_it_is_ready_then_alive_then_stopping(tmp_path, systemd, address, driver):
    with service(tmp_path, address, driver) as child:
        assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        child.terminate()
        assert set(iter(lambda: systemd.recv(64), b"STOPPING=1")) <= {b"WATCHDOG=1"}
        assert child.wait(TIMEOUT) == 0


def test_with_no_screen_it_is_never_ready(tmp_path, systemd, address):
    with service(tmp_path, address, "none") as child:
        assert child.wait(TIMEOUT) == 2
    assert waiting(systemd) == []


def test_frames_drawn_over_a_dead_owner_do_not_feed_the_watchdog(tmp_path, systemd, address):
    with service(tmp_path, address, entry=("-c", _STATE_THREAD_DIES)) as child:
        assert [systemd.recv(64), systemd.recv(64)] == [b"READY=1", b"WATCHDOG=1"]
        child.send_signal(signal.SIGUSR1)
        assert set(iter(lambda: systemd.recv(64), b"dead")) <= {b"WATCHDOG=1"}
        assert systemd.recv(64) == b"STOPPING=1"


@pytest.mark.parametrize(("silent", "fed"), [(0, True), (90, True), (STUCK_SECONDS, False)])
def test_a_slow_disk_is_waited_for_but_a_stuck_owner_is_not(systemd, address, silent, fed):
    Notifier({"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "60000000"}).feed(1000, 1000 - silent)
    assert waiting(systemd) == [b"WATCHDOG=1"] * fed


def test_the_watchdog_is_fed_four_times_in_its_limit(systemd, address):
    notifier = Notifier({"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "60000000"})
    for second in range(60):
        notifier.feed(second, second)
    assert len(waiting(systemd)) == 4


@pytest.mark.parametrize(
    "watchdog", [{}, {"WATCHDOG_USEC": "soon"}, {"WATCHDOG_USEC": "1", "WATCHDOG_PID": str(os.getppid())}]
)
def test_a_watchdog_that_is_absent_or_anothers_is_not_fed(systemd, address, watchdog):
    Notifier({"NOTIFY_SOCKET": address} | watchdog).feed(1, 1)
    assert waiting(systemd) == []


def test_a_socket_that_is_full_or_gone_does_not_hold_up_the_table(systemd, address):
    notifier = Notifier({"NOTIFY_SOCKET": address})
    for _ in range(2000):
        notifier.ready()
    assert 0 < len(waiting(systemd)) < 2000
    systemd.close()
    notifier.ready()
