"""The owner's inbox and the drawing loop's sleep, which other threads and signal handlers end."""

import sys
import threading

from tablectl.devices.thread_signals import Inbox
from tablectl.ui.screens.video import Sleeper
from tests.support.live import TIMEOUT


def result_of(job):
    """On a thread that can be left behind, so that a hang is a failure."""
    results = []
    thread = threading.Thread(target=lambda: results.append(job()), daemon=True)
    thread.start()
    thread.join(TIMEOUT)
    assert results, "It hung."
    return results[0]


def test_any_number_of_wakes_end_one_sleep():
    sleeper = Sleeper(windows=False)
    sleeper.sleep(-1)
    assert not sleeper.was_woken()
    sleeper.wake()
    sleeper.wake()
    result_of(lambda: sleeper.sleep(2 * TIMEOUT))
    assert [sleeper.was_woken(), sleeper.was_woken()] == [True, False]


def test_a_signal_may_come_between_any_two_lines_of_a_wait():
    sleeper, inbox = Sleeper(windows=False), Inbox()

    def handler(frame, event, argument):
        sleeper.wake()
        inbox.put("stop")
        return handler

    def wait():
        # A tracer runs as a signal's handler does: on the same thread, with whatever it holds still held.
        sys.settrace(handler)
        sleeper.sleep(2 * TIMEOUT)
        return sleeper.was_woken(), inbox.take(2 * TIMEOUT)

    assert result_of(wait) == (True, "stop")


def test_the_shortest_wait_still_ends():
    inbox = Inbox()

    def take_twice():
        inbox.put("key")
        return inbox.take(1e-9), inbox.take(1e-9)

    assert result_of(lambda: {take_twice() for _ in range(2000)}) == {("key", None)}


def test_items_from_many_threads_come_once_each_and_in_their_order():
    inbox = Inbox()
    for name in "abc":
        threading.Thread(target=lambda name=name: [inbox.put((name, n)) for n in range(500)]).start()

    def take_all():
        taken = []
        while len(taken) < 1500:
            taken += filter(None, [inbox.take(2 * TIMEOUT)])
        return taken

    taken = result_of(take_all)
    assert all([n for each, n in taken if each == name] == list(range(500)) for name in "abc")
    assert inbox.is_empty
