"""A list of 120 players and one of 1,200, previewed, added and checked in at the desk over loopback."""

import json
import time

from benchmarks.figures import Figure, folder_on_disk, report
from tests.support.web import serving

RUNS = 3


def _seconds(count: int) -> tuple[float, ...]:
    names = [f"Zoë {number} Player" for number in range(count)]
    text = "\n".join(["Name,Status", *(f"{name},Paid" for name in names)])
    rows = json.dumps([{"line": line, "name": name} for line, name in enumerate(names, 2)])
    with folder_on_disk() as folder, serving(folder / "data") as served:
        served.do("house standard")
        director = served.client("director")
        start = time.perf_counter()
        director.post("/desk/setup/import/players", data={"text": text}).raise_for_status()
        previewed = time.perf_counter()
        director.post("/desk/setup/register", data={"players": rows}).raise_for_status()
        added = time.perf_counter()
        director.post("/desk/do/check-in-everyone", data={"by": "Pat"}).raise_for_status()
        seated = time.perf_counter()
        assert len(served.night.floor.seated) == count
    return previewed - start, added - previewed, seated - added


def measure() -> list[Figure]:
    small, large = (min((_seconds(count) for _ in range(RUNS)), key=sum) for count in (120, 1200))
    figures = []
    for step, few, many in zip(("Read and preview", "Add", "Check in"), small, large, strict=True):
        figures += [
            Figure(f"{step} 120 players", 1000 * few, "ms"),
            Figure(f"{step} 1,200 players", 1000 * many, "ms"),
            Figure(f"{step}, ten times the list", many / few, "x", 12),
        ]
    return figures


if __name__ == "__main__":
    report(measure())
