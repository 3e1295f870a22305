"""`tablectl doctor`: what is wrong with this table, and how to put it right."""

import signal
from pathlib import Path

import click
import msgspec
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tablectl.cli.options import data_option, mirror_option
from tablectl.files.deck_file import Decks
from tablectl.files.table_settings import load_table_settings
from tablectl.model.refusal import SetupError
from tablectl.runtime.device_listener import Surroundings
from tablectl.runtime.doctor.all_checks import examine
from tablectl.runtime.doctor.device_checks import STOP_THE_TABLE, table_is_running
from tablectl.runtime.doctor.findings import Finding
from tablectl.runtime.doctor.machine import Machine
from tablectl.runtime.doctor.wiring import try_wiring

_STYLES = {"ok": "green", "warn": "yellow", "fail": "bold red", "skip": "dim"}


@click.command()
@click.option("--config", type=click.Path(path_type=Path), metavar="FILE", help="The table-settings file.")
@data_option
@mirror_option
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.option("--test", is_flag=True, help="Light each seat in turn, and echo each key, button and tag.")
def doctor(config: Path | None, data: Path, mirror: Path | None, as_json: bool, test: bool) -> None:
    """Check the display, devices, decks, time and disks, with a fix for each failure. Exits 1 on any."""
    if test:
        if config is None or as_json:
            raise click.UsageError("--test needs --config FILE, and takes no --json.")
        raise SystemExit(0 if _test(config, data) else 1)
    findings = list(examine(config, data, Machine(), Surroundings(), mirror))
    failures = sum(finding.status == "fail" for finding in findings)
    if as_json:
        click.echo(msgspec.json.encode({"version": 1, "ok": not failures, "findings": findings}))
    else:
        _print(findings)
        click.echo(f"\n{failures} to fix." if failures else "\nNo check failed.")
    raise SystemExit(1 if failures else 0)


def _print(findings: list[Finding]) -> None:
    table = Table.grid(padding=(0, 2))
    for _ in range(3):
        table.add_column(overflow="fold")
    for finding in findings:
        words = Text(finding.detail)
        if finding.fix:
            words.append(f"\nFix: {finding.fix}", "bold")
        table.add_row(Text(finding.status.upper(), _STYLES[finding.status]), Text(finding.check), words)
    Console().print(table)


def _test(config: Path, data: Path) -> bool:
    settings = load_table_settings(config)
    if not (settings.readers or settings.keypad or settings.leds or settings.panel):
        raise SetupError(f"{config} names no device to test. Add its readers, keypad, LEDs or panel.")
    if table_is_running(Machine(), settings, data):
        raise SetupError(f"A running table holds the devices. {STOP_THE_TABLE}")
    try:
        decks = settings.load_decks()
    except SetupError as error:
        # Wiring is tested before any deck is enrolled.
        decks = Decks()
        click.echo(f"Cards will not be named. {error}")
    click.echo(
        "Press each key and button, and put a card on each antenna. Enter or Ctrl+C here ends the test."
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    return try_wiring(settings, decks, Surroundings(keyboard=0), click.echo)
