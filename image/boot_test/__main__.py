"""Run by image/boot-test, with the image's folder and an empty one to work in."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

from image.boot_test.room import Room
from image.boot_test.steps import STEPS, save_journal

room = Room(*map(Path, sys.argv[1:]))
shutil.rmtree(room.results, ignore_errors=True)
room.results.mkdir()
try:
    for step in STEPS:
        step(room)
except Exception as error:
    room.note(f"FAILED in {step.__name__}: {error!r}")
    with suppress(Exception):
        room.photograph("failed")
        save_journal(room)
    raise
finally:
    if room.machine:
        room.machine.pull_the_plug()
room.note(f"Passed. Look at the pictures in {room.results}")
