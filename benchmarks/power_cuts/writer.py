"""A process that the kernel stops in mid-write, for as long as it takes to copy its disk.

To the copy that is a power cut. The writer then goes on, so one night gives many cuts.
"""

import ctypes
import mmap
import os
import signal
import struct
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from benchmarks.disk_image import Disk

# Something to do, and how many seconds into it to cut the power, if at all.
Step = tuple[Callable[[], object], float | None]
_PROGRESS = struct.Struct("i?")


class Cut(NamedTuple):
    moment: str
    # Otherwise it came just after the step was acknowledged.
    inside: bool
    lost: bool
    went_on: bool


def cut_disks(disk: Disk, steps: Iterable[Step]) -> Iterator[tuple[Path, int, bool]]:
    """For each cut: the disk as it left it, the step's number, and whether that had been acknowledged."""
    progress = mmap.mmap(-1, _PROGRESS.size)
    if (child := os.fork()) == 0:
        try:
            _write(steps, progress)
            os._exit(0)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    status = None
    try:
        while os.WIFSTOPPED(status := os.waitpid(child, os.WUNTRACED)[1]):
            with disk.copy_after_power_cut() as root:
                yield root, *_PROGRESS.unpack(progress)
            os.kill(child, signal.SIGCONT)
    finally:
        if status is None or os.WIFSTOPPED(status):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
    if status:
        raise RuntimeError("The writer failed with the power on.")


def timed(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def _write(steps: Iterable[Step], progress: mmap.mmap) -> None:
    for number, (action, delay) in enumerate(steps):
        _PROGRESS.pack_into(progress, 0, number, False)
        if delay:
            _stop_in(delay)
        action()
        progress[-1] = True
        if delay and _stop_in(0):
            os.kill(os.getpid(), signal.SIGSTOP)


@cache
def _timer() -> tuple[ctypes.CDLL, ctypes.c_void_p]:
    """Python's own timers cannot send SIGSTOP, and its handlers cannot run inside SQLite."""
    libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
    event = struct.pack("Pii", 0, signal.SIGSTOP, 0).ljust(64, b"\0")
    if libc.timer_create(time.CLOCK_MONOTONIC, event, ctypes.byref(timer)):
        raise OSError("There is no timer")
    return libc, timer


def _stop_in(seconds: float) -> bool:
    """0 is never. Returns whether the timer was still running."""
    (libc, timer), times = _timer(), ctypes.c_long * 4
    libc.timer_settime(timer, 0, times(0, 0, *divmod(int(seconds * 1e9), 10**9)), before := times())
    return any(before)
