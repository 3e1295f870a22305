"""Saving changed table settings. What did not change keeps the value that its owner wrote."""

from contextlib import suppress
from pathlib import Path

import msgspec
import tomli_w

from tablectl.files import atomic_file
from tablectl.files.table_settings import TableSettings, load_table_settings, settings_from
from tablectl.files.toml_file import parse_toml, read_toml
from tablectl.model.refusal import SetupError


def saved_settings(path: Path, otherwise: TableSettings) -> TableSettings:
    """Read afresh, since the file may have been edited since the table started."""
    return load_table_settings(path) if path.exists() else otherwise


def write_settings(path: Path, settings: TableSettings) -> TableSettings:
    """Gives them as the next start will read them. Settings that it would refuse are not written."""
    table = {"version": settings.version} | (read_toml(path) if path.exists() else {})
    old = msgspec.to_builtins(saved_settings(path, TableSettings()))
    changed = {name: value for name, value in msgspec.to_builtins(settings).items() if value != old[name]}
    for name, value in changed.items():
        table[name] = {k: v for k, v in value.items() if v is not None} if isinstance(value, dict) else value
    text = tomli_w.dumps({name: value for name, value in table.items() if value not in (None, ())})
    checked = settings_from(parse_toml(text, str(path)), path)
    try:
        if changed:
            # Comments do not survive the rewriting, so the last file that had any is kept.
            with suppress(FileNotFoundError):
                if b"#" in (before := path.read_bytes()):
                    atomic_file.write(path.with_name(f"{path.name}.old"), before, private=False)
            atomic_file.write(path.resolve(), text.encode(), private=False)
    except OSError as error:
        raise SetupError(
            f"The settings cannot be saved in {path} ({error.strerror}), so nothing was changed. "
            "Check that the card has room, and that tablectl may write to that folder."
        ) from None
    return checked
