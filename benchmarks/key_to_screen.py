"""From a debounced key, or a scan's bytes, to the frame and the LEDs that show it, against a floor."""

import sqlite3
import time
from contextlib import closing
from functools import partial

import pygame

from benchmarks.figures import FRAME_MS, Figure, folder_on_disk, latencies, peak_mib, percentile
from benchmarks.timed_table import SIZE, TimedSeat, at_a_table, deal
from tablectl.ui.screens import both, video
from tablectl.ui.screens.canvas import MarkList
from tablectl.ui.screens.picture import Picture
from tablectl.ui.screens.scene import Scene

HANDS = 20
# As between two keys: a disk and a core that never rest are quicker than those a key meets.
_REST_SECONDS = 0.035


class WholePicture(Picture):
    def draw(self, scene: Scene) -> list[pygame.Rect]:
        self._mark_list, self._last = MarkList(), set()
        return super().draw(scene)


def measure() -> list[Figure]:
    seat, _ = at_a_table(lambda seat, gateway, data: deal(seat, HANDS))
    return [*timings(seat), *against_the_floor(seat, 1.3)]


def against_the_floor(seat: TimedSeat, at_most: float) -> list[Figure]:
    commits, redraws = _floor(seat.scenes)
    floor = percentile(commits, 50) + percentile(redraws, 50)
    return [
        *latencies("bare commit", commits),
        *latencies("full redraw", redraws),
        Figure("key p99, against the two medians", percentile(seat.keys, 99) / floor, "x", at_most),
        Figure("scan p99, against the two medians", percentile(seat.scans, 99) / floor, "x", at_most),
    ]


def timings(seat: TimedSeat) -> list[Figure]:
    where = "window" if video.has_screen() else "off screen"
    return [
        *latencies("key to screen and LEDs", seat.keys, FRAME_MS),
        *latencies("scan to screen and LEDs", seat.scans, FRAME_MS),
        Figure(f"peak memory with the simulators, {where}", peak_mib(), "MiB", 100),
    ]


def _floor(scenes: list[Scene]) -> tuple[list[float], list[float]]:
    """One small row committed; and one scene laid out, painted and sent whole, with its lettering ready."""
    window = video.open_window("floor", SIZE, 0) if video.has_screen() else None
    surface = window.get_surface() if window else pygame.Surface(SIZE)
    picture = WholePicture(partial(both.draw, caps=None), surface)
    commits, redraws = [], []
    with folder_on_disk() as folder, closing(sqlite3.connect(folder / "floor")) as db:
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE keys (key)")
        for scene in scenes:
            picture.draw(scene)
            time.sleep(_REST_SECONDS)
            began = time.perf_counter()
            with db:
                db.execute("INSERT INTO keys VALUES ('fold')")
            committed = time.perf_counter()
            areas = picture.draw(scene)
            if window:
                video.show(window, areas)
            commits.append(committed - began)
            redraws.append(time.perf_counter() - committed)
    return commits, redraws
