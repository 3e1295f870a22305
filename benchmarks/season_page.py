"""The season's page is opened over loopback, for 30 nights and 200 people and for 300 and 2,000."""

import gc
import multiprocessing
import random
import re
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from pathlib import Path

from msgspec import json

from benchmarks.figures import Figure, folder_on_disk, latencies, report
from tablectl.model import commands as c
from tablectl.rules.night import Night
from tablectl.runtime.season_worker import SeasonWorker
from tablectl.runtime.session import Session
from tablectl.storage import nights
from tests.support.game import house_with
from tests.support.web import serving

FIELD, STARTS, RUNS, KEYS = 40, 3, 7, 100
RULES = """[league]
points = "formula"
formula = "10 * sqrt(players / place)"
best_nights = 5
[schedule]
date = "2000-01-01"
"""


def build(folder: Path, count: int, people: int) -> None:
    """One night is played, and the journals are copies of it with other names and dates."""
    names, played = [f"Entrant {number:02}" for number in range(FIELD)], Session()
    played.open_house(house_with("league", RULES))
    for command in c.RegisterList(tuple(map(c.Register, names))), c.CheckInAll(), c.Start():
        played.submit(command)
    for name in names[1:]:
        played.submit(c.Desk(c.Out(name)))
    text, rng, to_come = json.encode(played.night).decode(), random.Random(0), []
    with Session(folder) as session:
        for week in range(count):
            to_come = to_come or rng.sample(range(people), people)
            who = {name: f"Regular {to_come.pop()}" for name in names}
            own = re.sub(r"Entrant \d\d", lambda found, who=who: who[found[0]], text)
            own = own.replace("2000-01-01", str(date(2020, 1, 7) + timedelta(weeks=week)))
            session.join(json.decode(own, type=Night))
        # With no league tonight, the box reads nothing ahead, and the first opening does all the work.
        session.open_house(house_with("standard", ""))
    nights.file_in_seasons(folder)
    (folder / "events").mkdir()


def _openings(folder: Path, count: int, people: int) -> list[float]:
    with serving(folder) as served:
        client, times = served.client(), []
        for _ in range(1 + RUNS):
            start = time.perf_counter()
            page = client.get("/season").raise_for_status().text
            times.append(time.perf_counter() - start)
            assert f"{count} nights to" in page and f"1 of {people // 50}<" in page
    return times


def _keys(folder: Path) -> list[Figure]:
    """From when a command is due until it is stepped, with the standings at rest and in work."""
    table, times = Session(), dict[bool, list[float]]({False: [], True: []})
    table.open_house(house_with("league", ""))
    with Session(folder) as session:
        session.open_house(house_with("league", ""))
        worker = SeasonWorker(session)
        # As a live table does.
        gc.freeze()
        for busy, found in times.items():
            for _ in range(KEYS):
                if busy:
                    folder.touch()
                    worker.follow()
                due = time.perf_counter() + 0.08
                time.sleep(0.08)
                worker.stand_back()
                table.submit(c.Wait(1))
                table.view()
                found.append(time.perf_counter() - due)
    return latencies("A command, standings at rest", times[False]) + latencies(
        "A command, standings in work", times[True]
    )


def measure() -> list[Figure]:
    starts: dict[tuple[int, int], list[list[float]]] = {(30, 200): [], (300, 2000): []}
    with folder_on_disk() as folder:
        for count, people in starts:
            build(folder / str(count), count, people)
        # In turn, so that other work on the machine weighs on both sizes alike.
        for size in [*starts] * STARTS:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                starts[size].append(process.submit(_openings, folder / str(size[0]), *size).result())
        figures = _keys(folder / "300")
    for title, part in ("First opening", slice(1)), ("Later openings", slice(1, None)):
        small, large = (statistics.median(t for each in own for t in each[part]) for own in starts.values())
        figures += [
            Figure(f"{title}, 30 nights and 200 people", 1000 * small, "ms"),
            Figure(f"{title}, 300 nights and 2,000 people", 1000 * large, "ms"),
            Figure(f"{title}, ten times the season", large / small, "x", 10),
        ]
    return figures


if __name__ == "__main__":
    report(measure())
