"""Plays the nights in turn, and adds up what they found."""

import time
from collections import Counter

import click

from benchmarks.clumsy_dealer.run import FAULTS
from benchmarks.clumsy_director.night import direct
from benchmarks.figures import Figure
from benchmarks.mixed_houses import IN_TURN

NIGHTS = 1000


def measure(nights: int = NIGHTS, first: int = 0, seconds: float | None = None) -> list[Figure]:
    tally, began = Counter[str](), time.monotonic()
    for seed in range(first, first + nights):
        if seconds is not None and time.monotonic() - began > seconds:
            break
        outcome = direct(house := IN_TURN[seed % len(IN_TURN)], seed)
        tally += outcome.tally + Counter(["nights"])
        if outcome.fault:
            click.echo(f"  python -m benchmarks.clumsy_director --nights 1 --seed {seed}   ({house})")
            click.echo(f"  {outcome.fault}")
        if tally["nights"] % 100 == 0:
            click.echo(f"  {tally['nights']:,} nights so far", err=True)
    return [
        *(Figure(what, tally[what], "") for what in sorted(tally) if what not in FAULTS),
        *(Figure(fault, tally[fault], "", 0) for fault in FAULTS),
    ]
