"""`tablectl scan`: each tag as it arrives, to try out a reader."""

import json
import signal
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

import click

from tablectl.cli.reader_option import reader_option
from tablectl.devices.inputs import DeviceHealth, Input, TagArrived
from tablectl.devices.rig import Rig
from tablectl.files.table_settings import ReaderSettings, TableSettings, load_table_settings
from tablectl.model.refusal import SetupError


@click.command()
@reader_option
@click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="Use all of a table's readers."
)
@click.option("--count", type=click.IntRange(min=1), metavar="N", help="Stop after this many tags.")
@click.option("--json", "as_json", is_flag=True, help="Print each tag as a line of JSON.")
def scan(reader: ReaderSettings | None, config: Path | None, count: int | None, as_json: bool) -> None:
    """Print each tag as it arrives, until Ctrl+C. A reader that is missing or unplugged is waited for."""
    if reader and not config:
        readers: tuple[ReaderSettings, ...] = (reader,)
    elif config and not reader:
        readers = load_table_settings(config).readers
    else:
        raise click.UsageError("Give either --reader KIND:PORT or --config FILE.")
    if not readers:
        raise SetupError(f"{config} names no readers. Add a [[readers]] section, or use --reader KIND:PORT.")
    # This queue is safe to fill from a signal handler. None ends the scan.
    heard: SimpleQueue[Input | None] = SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: heard.put(None))
    with closing(Rig(TableSettings(readers=readers), heard.put)) as rig:
        rig.start()
        printed = 0
        while printed != count and (news := heard.get()) is not None:
            if isinstance(news, DeviceHealth):
                click.echo(f"{news.device}: {news.problem or 'Listening for tags.'}", err=True)
            elif isinstance(news, TagArrived):
                click.echo(_line(news, as_json, named=config is not None))
                printed += 1


def _line(tag: TagArrived, as_json: bool, *, named: bool) -> str:
    if as_json:
        return json.dumps(
            {"uid": tag.uid, "antenna": tag.antenna} | ({"reader": tag.device} if named else {})
        )
    return f"{tag.uid}  {tag.device}, antenna {tag.antenna}"
