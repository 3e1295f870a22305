"""What a user can see of a data folder, to compare from one release to the next."""

import json
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tablectl.runtime.session import Session
from tablectl.storage import backup
from tests.support.live import status, tablectl

SAMPLES = Path(__file__).parents[1] / "samples"
BACKUP = "backup.json"
_PLAY = ("phase", "seats", "stacks", "pot", "to_act", "board", "face_up", "places", "moves", "certificates")


def unpack(archive, folder):
    with tarfile.open(archive) as packed:
        folder.mkdir(exist_ok=True)
        for member in packed:
            (folder / member.name).write_bytes(packed.extractfile(member).read())
    return folder


def shown(folder):
    """Changes nothing in the data folder."""
    return {
        "status": status(folder),
        "reports": tablectl("export", "--data", folder, "--format", "csv").stdout.splitlines(),
        "hands": tablectl("export", "--data", folder, "--format", "phh").stdout.splitlines(),
    }


def restored(folder):
    """Its backup, on an empty box."""
    with TemporaryDirectory() as spare:
        with Session(Path(spare)) as session:
            session.restore(backup.decode((folder / BACKUP).read_bytes()))
        return shown(spare)


def played(folder, lines):
    replies = tablectl("script", "-", "--json", "--data", folder, stdin="\n".join(lines)).stdout.splitlines()
    return [
        {"line": line, "ok": reply["ok"], "state": json.dumps({key: reply["state"][key] for key in _PLAY})}
        for line, reply in zip(lines, map(json.loads, replies), strict=True)
    ]


def observe(folder, lines):
    return {
        "shown": shown(folder),
        "restored": restored(folder) if (folder / BACKUP).exists() else None,
        "played": played(folder, lines),
    }
