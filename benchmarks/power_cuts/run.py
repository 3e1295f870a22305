"""All the cuts, with a running count, so that a run that is stopped still has a true figure."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click

from benchmarks.disk_image import can_mount
from benchmarks.figures import Figure
from benchmarks.power_cuts import nights, tasks
from benchmarks.power_cuts.recordings import recordings
from benchmarks.power_cuts.writer import Cut
from tests.support.system import machine_in


def measure(seed: int = 1) -> list[Figure]:
    if not can_mount():
        raise SystemExit("power_cuts mounts disk images, so run it as root on Linux.")
    rng, real, control = Random(seed), [], []

    def count(name: str, cuts: Iterable[Cut]) -> None:
        real.extend(new := list(cuts))
        faults = Counter(cut.moment for cut in new if cut.lost or not cut.went_on)
        click.echo(f"  {len(real):,} cuts, after {name}" + f". FAULTS: {dict(faults)}" * bool(faults))

    with TemporaryDirectory() as root, machine_in(Path(root)) as machine:
        count("a package", tasks.cuts(tasks.package(machine), 40, seed))
    for number, sample in enumerate(tasks.VERSION_1):
        upgrade = tasks.first_start(sample, rng.sample([s for s in tasks.VERSION_1 if s != sample], 3))
        count(f"migrating {sample.name}", tasks.cuts(tasks.migration(sample), 5, seed + number))
        count(f"upgrading {sample.name}", tasks.cuts(upgrade, 4, seed + number))
    for name, record in recordings(seed):
        recording = record()
        count(name, nights.cuts(recording, nights.CUTS, seed))
        if name.startswith("corrected"):
            for number in rng.sample(sorted(recording.corrections), 8):
                count("a past night", tasks.cuts(tasks.past_correction(recording, number), 5, number))
            control += nights.cuts(recording, {"other play": 15}, seed, syncing=False)
    moments, inside = Counter(cut.moment for cut in real), Counter(cut.moment for cut in real if cut.inside)
    return [
        Figure("Power cuts", len(real), ""),
        *(Figure(f"  {moment}: {inside[moment]} inside it, of", n, "") for moment, n in moments.items()),
        Figure("Cuts that lost anything", sum(cut.lost for cut in real), "", 0),
        Figure("Cuts after which it could not go on", sum(not cut.went_on for cut in real), "", 0),
        Figure(
            f"Of {len(control)} with no syncing, cuts that lost nothing",
            sum(not cut.lost for cut in control),
            "",
            len(control) // 2,
        ),
    ]
