"""A night in one file that anyone may hold: it has no hidden card, and so is no plain copy of the journal."""

import hashlib

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablectl.files.json_limits import within_limits
from tablectl.files.reports.data import Logged
from tablectl.files.room_files import Account, AccountName
from tablectl.files.versions import check_version
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night, desk_view, public_view
from tablectl.storage import migrations, stored
from tablectl.storage.hidden_cards import public_night
from tablectl.storage.migrations import Data
from tablectl.storage.stored_log import Origin

VERSION = migrations.VERSION
LARGEST = 20 * 1024 * 1024
DEEPEST = 32
TOO_LARGE = f"That file is over {LARGEST >> 20} MB, which no backup is. Choose the file that Back up saved."
_MARK = b'"tablectl_backup"'
_DAMAGED = "That backup is damaged or cut short, so nothing was changed. Try another copy of it."


class Backup(Struct, frozen=True, omit_defaults=True):
    origin: Origin
    night: Night
    log: tuple[Logged, ...]
    # Hashes alone, by which a restored floor knows its boxes again.
    accounts: dict[AccountName, Account] = {}


class _Versioned(Struct):
    tablectl_backup: int


class _File(_Versioned):
    sha256: str
    backup: msgspec.Raw


def encode(backup: Backup) -> bytes:
    body = msgspec.json.encode(replace(backup, night=public_night(backup.night)))
    return msgspec.json.encode(_File(VERSION, hashlib.sha256(body).hexdigest(), msgspec.Raw(body))) + b"\n"


def decode(data: bytes) -> Backup:
    """Raises `SetupError`."""
    if len(data) > LARGEST:
        raise SetupError(TOO_LARGE)
    if _MARK not in data[:100]:
        raise SetupError("That is not a tablectl backup. Choose the file that Back up saved.")
    data = data.removeprefix("\ufeff".encode())
    if not within_limits(data, DEEPEST):
        raise SetupError(_DAMAGED)
    try:
        version = msgspec.json.decode(data, type=_Versioned).tablectl_backup
        check_version("That backup", version, VERSION)
        file = msgspec.json.decode(data, type=_File)
        # An editor or a browser may have laid it out afresh.
        body = msgspec.json.format(file.backup, indent=-1)
        if hashlib.sha256(body).hexdigest() != file.sha256:
            raise SetupError(_DAMAGED)
        backup = _migrated(msgspec.json.decode(file.backup, type=Data), version)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise SetupError(_DAMAGED) from error
    _check_can_be_shown(backup.night)
    return backup


def _migrated(backup: Data, version: int) -> Backup:
    stored.migrate(backup["night"], "night", version)
    for _, event in backup["log"]:
        stored.migrate(event, "event", version)
    for night in backup["origin"].get("earlier", ()):
        stored.migrate(night, "season_night", version)
    return stored.convert(backup, Backup)


def _check_can_be_shown(night: Night) -> None:
    """Refuses a night whose views fail, since once restored it would fail at every restart."""
    if night.current not in night.tables and night.current not in night.boxes:
        raise SetupError(_DAMAGED)
    try:
        desk_view(night)
        for table in (night.table, *night.tables.values()):
            public_view(night, table.number)
    except Exception:
        raise SetupError(_DAMAGED) from None
