"""`tablectl replay`: hand histories through the engine that runs the table."""

import json
from collections import Counter
from pathlib import Path

import click

from tablectl.files.phh.outcomes import Failed, Replayed, replay_file
from tablectl.model.amounts import as_number, say
from tablectl.rules.poker import judging


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each hand.")
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Play PHH hand histories (.phh, .phhs) and print the finishing stacks.

    A hand that cannot be played is named, the rest still run, and the exit status is 1.
    """
    tally: Counter[str] = Counter()
    for file in files:
        for outcome in replay_file(Path(file)):
            tally["failed" if isinstance(outcome, Failed) else "replayed"] += 1
            click.echo(_json_line(file, outcome) if as_json else _account(outcome, tally))
    if not as_json:
        click.echo(_summary(tally))
    if tally["failed"]:
        raise click.exceptions.Exit(1)


def _json_line(file: str, outcome: Replayed | Failed) -> str:
    if isinstance(outcome, Failed):
        return json.dumps({"file": file, "error": outcome.error})
    stacks = [None if stack is None else as_number(stack) for stack in outcome.stacks]
    return json.dumps({"file": file, "finishing_stacks": stacks})


def _account(outcome: Replayed | Failed, tally: Counter[str]) -> str:
    if isinstance(outcome, Failed):
        return f"FAILED {outcome.error}\n"
    hand, names = outcome.hand, outcome.names
    lines = [outcome.place]
    width = max(map(len, names))
    for name, player, stack in zip(names, hand.players, outcome.stacks, strict=True):
        change = player.stack - player.started_with
        net = f"+{say(change)}" if change > 0 else say(change) if change else ""
        ranked = judging.ranked(hand, player)
        shown = f"{ranked.name} ({' '.join(ranked.five)})" if ranked else ""
        left = "unknown" if stack is None else say(stack)
        lines.append(f"  {name:<{width}} {left:>12} {net:>12}  {shown}".rstrip())
    recorded = outcome.recorded
    if recorded and outcome.agrees_with(recorded):
        tally["agree"] += 1
        lines.append("  These match the recorded stacks.")
    elif recorded:
        tally["differ"] += 1
        lines.append(f"  These DIFFER from the recorded stacks: {'; '.join(f'{s:,.15g}' for s in recorded)}.")
    return "\n".join(lines) + "\n"


def _summary(tally: Counter[str]) -> str:
    unrecorded = tally["replayed"] - tally["agree"] - tally["differ"]
    return (
        f"Hands replayed: {tally['replayed']:,}. Failed: {tally['failed']:,}.\n"
        f"Recorded stacks: {tally['agree']:,} match, {tally['differ']:,} differ, {unrecorded:,} not given."
    )
