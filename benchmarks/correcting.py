"""An old entry is corrected from the desk's history over loopback, in a night of 120 players and of 1,200."""

import statistics
import time

from benchmarks.figures import Figure, folder_on_disk, report
from tablectl.model import commands as c
from tablectl.rules.night import history_view
from tests.support.web import serving

RUNS = 7


def _seconds(count: int) -> dict[str, float]:
    names = [f"Player {number}" for number in range(count)]
    with folder_on_disk() as folder, serving(folder / "data") as served:
        served.do("house standard", c.RegisterList(tuple(map(c.Register, names))), c.CheckInAll(), "start")
        served.do(c.Desk(c.Together(tuple(map(c.Out, names[: count // 4])))))
        director, found = served.client("director"), {}
        for title, action, kind, typed in (
            ("Correct a ticket's price", "correct", "ticket", {"amount": "15"}),
            ("Void a bust", "void", "out", {}),
        ):
            times = []
            for line in [each for each in history_view(served.night) if each.kind == kind][-RUNS:]:
                form = {
                    "kind": kind,
                    "number": line.number,
                    "name": line.name,
                    "was": line.amount or "",
                    **typed,
                }
                start = time.perf_counter()
                assert director.post(f"/desk/do/{action}", data=form).json()["question"]
                director.post(f"/desk/do/{action}", data=form | {"sure": "yes"}).raise_for_status()
                director.get("/desk/history").raise_for_status()
                times.append(time.perf_counter() - start)
            found[title] = statistics.median(times)
    return found


def measure() -> list[Figure]:
    small, large, figures = _seconds(120), _seconds(1200), []
    for title in small:
        figures += [
            Figure(f"{title}, 120 players", 1000 * small[title], "ms"),
            Figure(f"{title}, 1,200 players", 1000 * large[title], "ms"),
            Figure(f"{title}, ten times the field", large[title] / small[title], "x", 10),
        ]
    return figures


if __name__ == "__main__":
    report(measure())
