"""`--reader KIND:PORT`, for the commands that can work with one reader and no table settings."""

from typing import Any, get_args

import click
import msgspec

from tablectl.files.table_settings import ReaderSettings, Spelling
from tablectl.model.refusal import SetupError

KINDS = tuple(kind.__struct_config__.tag for kind in get_args(ReaderSettings))


def parse_reader(text: str) -> ReaderSettings:
    """Reads KIND:PORT, which `,baud=N` and `,spelling=S` may follow. KIND is also the reader's name."""
    # Names under /dev/serial/by-path have colons of their own.
    kind, _, rest = text.partition(":")
    kind = kind.lower()
    port, *extras = rest.split(",")
    if kind not in KINDS:
        raise SetupError(
            f'"{text}" names no kind of reader. Give KIND:PORT, as in pn532:/dev/ttyUSB0, '
            f"where KIND is one of {', '.join(KINDS)}."
        )
    if not port and kind != "acr122u":
        raise SetupError(f'"{text}" names no port. Give {kind}:PORT, where PORT is its path under /dev.')
    fields: dict[str, Any] = {"kind": kind, "name": kind}
    if port:
        fields["port"] = port
    if kind == "pepper":
        fields["antennas"] = ["desk"] * 8
    for extra in extras:
        name, _, value = extra.partition("=")
        if name not in ("baud", "spelling"):
            raise SetupError(f'"{extra}" cannot follow a port. Only baud=N and spelling=S can.')
        fields[name] = value
    try:
        reader: ReaderSettings = msgspec.convert(fields, ReaderSettings, strict=False)
    except msgspec.ValidationError as error:
        raise SetupError(
            f'"{text}": {error}. Serial readers take a baud; line and wedge readers take a spelling '
            f"({', '.join(get_args(Spelling))})."
        ) from None
    return reader


reader_option = click.option(
    "--reader",
    metavar="KIND:PORT",
    callback=lambda _context, _option, text: None if text is None else parse_reader(text),
    help=f"A card reader, as in pn532:/dev/ttyUSB0. KIND is one of {', '.join(KINDS)}. "
    "Where the default does not suit, add ,baud=N or ,spelling=S.",
)
