"""A lost PIN is replaced by a file on the SD card's boot partition."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tablectl.web.access import DIRECTOR, Access

SCRIPT = Path(__file__).parents[2] / "systemd/set-pin.sh"


@pytest.mark.skipif(not shutil.which("shred"), reason="needs shred, from GNU coreutils")
@pytest.mark.parametrize(
    ("name", "text", "result"),
    [
        ("tablectl-pin.txt", b"073159\n", "PIN is set"),
        ("tablectl-pin.txt.txt", "073 159\r\n".encode("utf-16"), "PIN is set"),
        ("tablectl-pin.txt", b"", "6 to 12 digits"),
    ],
)
def test_the_file_is_taken_once_and_destroyed(tmp_path, name, text, result):
    access, boot, command = Access(tmp_path), tmp_path / "boot", tmp_path / "tablectl"
    old = access.new_pins().director
    boot.mkdir()
    (boot / name).write_bytes(text)
    program, data = shlex.quote(sys.executable), shlex.quote(str(tmp_path))
    command.write_text(f'#!/bin/sh\nexec {program} -m tablectl "$@" --data {data}\n')
    command.chmod(0o755)
    subprocess.run([SCRIPT, boot], env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}, check=True)
    (left,) = boot.iterdir()
    assert (left.name, result in left.read_text()) == ("tablectl-result.txt", True)
    access.refresh()
    assert access.check(DIRECTOR, "073159" if text else old, "phone")
