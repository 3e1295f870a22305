"""The broker's TLS certificate, which each box is given as it joins."""

import subprocess
from pathlib import Path

from tablectl.files import private_file
from tablectl.files.mosquitto_files import CERTIFICATE, KEY
from tablectl.model.refusal import SetupError

# It is pinned, so its name and dates count for nothing.
_MAKE = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=tablectl -days 7300"
_BEGIN = b"-----BEGIN CERTIFICATE-----"


def broker_folder(data: Path) -> Path:
    return data / "broker"


def read(data: Path) -> str:
    """Empty if there is none. Only certificates, even from a file that holds the key too."""
    path = broker_folder(data) / CERTIFICATE
    try:
        blocks = path.read_bytes().split(_BEGIN)[1:]
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    if not blocks:
        raise SetupError(f"{path} holds no PEM certificate. Remove it with: tablectl access --no-tls")
    end = _BEGIN.replace(b"BEGIN", b"END")
    return b"".join(_BEGIN + each.partition(end)[0] + end + b"\n" for each in blocks).decode(errors="replace")


def make(data: Path) -> None:
    try:
        made = subprocess.run([*_MAKE.split(), "-keyout", "/dev/stdout"], capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        raise SetupError("The link's certificate could not be made. Run: sudo apt install openssl") from None
    key, begin, certificate = made.stdout.partition(_BEGIN)
    private_file.write(broker_folder(data) / KEY, key)
    private_file.write(broker_folder(data) / CERTIFICATE, begin + certificate)


def remove(data: Path) -> None:
    for name in (CERTIFICATE, KEY):
        private_file.remove(broker_folder(data) / name)
