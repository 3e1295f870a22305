"""`tablectl script`: commands in, one answer a line out."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click
from click.core import ParameterSource

from tablectl.cli.options import mirror_option
from tablectl.files import state_text
from tablectl.files.house_file import load_house
from tablectl.files.script import OpenHouse, parse_line, read_script
from tablectl.files.state_json import state_json
from tablectl.files.text_file import decode_text
from tablectl.model.refusal import Refusal, SetupError
from tablectl.runtime.session import Session

REPLY_VERSION = 1
# Well past the longest line that the parser takes, so that it is the parser which refuses.
_MOST_BYTES = 1 << 16


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each command.")
@click.option("--data", type=click.Path(path_type=Path), help="Journal here, carrying on from what it holds.")
@mirror_option
def script(file: str, as_json: bool, data: Path | None, mirror: Path | None) -> None:
    """Run FILE's commands through a table, with no devices, on simulated time. FILE may be -.

    A refused command changes nothing and the script goes on; the exit status is then 1.
    """
    # The environment names the table's own stick, which is no place for a practice script.
    if click.get_current_context().get_parameter_source("mirror") is ParameterSource.ENVIRONMENT:
        mirror = None
    if mirror and not data:
        raise click.UsageError("--mirror copies the journal, so it needs --data DIR.")
    lines = _typed_lines() if file == "-" else read_script(Path(file))
    refused = False
    with Session(data, stick=mirror) as session:
        for number, line in enumerate(lines, 1):
            before, refusal, echo = session.view(), None, None
            try:
                if (echo := _take(session, line, Path(file).parent)) is None:
                    continue
            except Refusal as error:
                refusal, refused = error, True
            if session.not_saving:
                raise SetupError(
                    f"Line {number} could not be saved in {data}: {session.not_saving}. "
                    "Put that right, and carry on from that line."
                )
            if as_json:
                click.echo(_reply(number, refusal, session))
            elif refusal:
                click.echo(f"{number:>4}  REFUSED: {refusal.message}")
            elif view := session.view():
                # Never the line itself, which may hold hidden cards.
                click.echo(
                    f"{number:>4}  " + "\n      ".join(state_text.changes(before, view, echo or "") or ["OK"])
                )
        if not as_json and (view := session.view()):
            click.echo("\n".join(["", *state_text.summary(view)]))
    if session.not_mirroring:
        click.echo(f"The night is saved, but has no copy. {session.not_mirroring}", err=True)
    if refused:
        raise click.exceptions.Exit(1)


def _typed_lines() -> Iterator[str | Refusal]:
    """Reads standard input a line at a time, so that a program can wait for each answer."""
    while data := sys.stdin.buffer.readline(_MOST_BYTES):
        rest = data
        while len(rest) == _MOST_BYTES and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_MOST_BYTES)
        try:
            yield from decode_text(data, "That line").removesuffix("\n").split("\n")
        except SetupError as error:
            yield Refusal("not_text", str(error))


def _take(session: Session, line: str | Refusal, folder: Path) -> str | None:
    """Runs one line, and returns what to echo, or None if it holds no command."""
    if isinstance(line, Refusal):
        raise line
    command = parse_line(line)
    if command is None:
        return None
    if not isinstance(command, OpenHouse):
        return session.submit(command)
    if session.night:
        raise Refusal("house_open", "This night already has its house. Leave this line out.")
    try:
        house = load_house(command.name, beside=folder)
    except SetupError as error:
        raise Refusal("bad_house", str(error)) from None
    session.open_house(house)
    return house.title


def _reply(number: int, refusal: Refusal | None, session: Session) -> str:
    return json.dumps(
        {
            "version": REPLY_VERSION,
            "line": number,
            "ok": refusal is None,
            "error": refusal and refusal.message,
            "code": refusal and refusal.code,
            "state": state_json(session.view()),
        }
    )
