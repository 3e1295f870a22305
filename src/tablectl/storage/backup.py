"""A whole box in one file. It has no hidden card, and so is no plain copy of the data folder."""

import hashlib

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablectl.files.backup_mark import is_backup
from tablectl.files.json_limits import within_limits
from tablectl.files.reports.data import Logged
from tablectl.files.room_files import Account, AccountName
from tablectl.files.versions import check_version
from tablectl.model.refusal import SetupError
from tablectl.rules.night import Night
from tablectl.storage import box_files, migrations, packed_nights, stored
from tablectl.storage.hidden_cards import public_night
from tablectl.storage.migrations import Data
from tablectl.storage.stored_log import Origin

VERSION = migrations.VERSION
LARGEST = 50 * 1024 * 1024
DEEPEST = packed_nights.DEEPEST
TOO_LARGE = f"That file is over {LARGEST >> 20} MB, which no backup is. Choose the file that Back up saved."
_DAMAGED = "That backup is damaged or cut short, so nothing was changed. Try another copy of it."


class Backup(Struct, frozen=True, omit_defaults=True):
    origin: Origin
    night: Night
    log: tuple[Logged, ...]
    # Hashes alone, by which a restored floor knows its boxes again.
    accounts: dict[AccountName, Account] = {}
    # Oldest first, each from `packed_nights.pack`.
    past: tuple[bytes, ...] = ()
    # By their kind in `box_files.KINDS`.
    box: dict[str, box_files.Files] = {}
    # The journals and kinds that could not be read, or did not fit.
    left_out: tuple[str, ...] = ()

    def digest(self) -> str:
        """Of its own night alone."""
        return hashlib.sha256(msgspec.json.encode((self.origin, self.night))).hexdigest()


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
    if not is_backup(data):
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
            raise SetupError(f"{_DAMAGED} One that a program has edited or sorted will not do.")
        backup = _migrated(msgspec.json.decode(file.backup, type=Data), version)
        _check(backup)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise SetupError(_DAMAGED) from error
    return backup


def _migrated(backup: Data, version: int) -> Backup:
    stored.migrate(backup["night"], "night", version)
    for _, event in backup["log"]:
        stored.migrate(event, "event", version)
    for night in backup["origin"].get("earlier", ()):
        stored.migrate(night, "season_night", version)
    return stored.convert(backup, Backup)


def _check(backup: Backup) -> None:
    if unknown := backup.box.keys() - box_files.KINDS.keys():
        raise SetupError(f"That backup is from a newer tablectl, and holds {min(unknown)}. Upgrade tablectl.")
    for name, files in backup.box.items():
        box_files.KINDS[name].check(files)
    if not packed_nights.can_be_shown(backup.night):
        raise SetupError(_DAMAGED)
    try:
        for packed in backup.past:
            packed_nights.check(packed)
    except SetupError:
        raise SetupError(_DAMAGED) from None
