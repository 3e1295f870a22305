"""The text of Mosquitto's configuration, password and ACL files."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable, Mapping

from tablectl.files import link_json
from tablectl.files.room_files import DISPLAY, PIN_ANSWER, PIN_QUESTION, table_of

CONFIGURATION, PASSWORDS, ACL = "mosquitto.conf", "passwords", "acl"
CERTIFICATE, KEY = "certificate.pem", "key.pem"
SALT_BYTES = 12
_ROUNDS = 101
_HEADING = "# tablectl writes this file, and will replace it.\n"


def hashed(password: str, salt: bytes) -> str:
    digest = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, _ROUNDS)
    return f"$7${_ROUNDS}${b64encode(salt).decode()}${b64encode(digest).decode()}"


def passwords(hashes: Mapping[str, str]) -> str:
    return "".join(f"{name}:{each}\n" for name, each in sorted(hashes.items()))


def acl(floor: str, accounts: Iterable[str]) -> str:
    lines = [f"user {floor}", f"topic readwrite {link_json.ROOT}/#"]
    for name in sorted(accounts):
        lines += ["", f"user {name}", f"topic read {link_json.ROOT}/public/#"]
        if name != DISPLAY:
            lines += [f"topic read {link_json.topic(name, 'down')}"]
            lines += [f"topic write {link_json.topic(name, 'up')}"]
        if table := table_of(name):
            lines += [f"topic write {link_json.table_topic(table)}"]
            lines += [f"topic write {link_json.topic(name, PIN_QUESTION)}"]
            lines += [f"topic read {link_json.topic(name, PIN_ANSWER)}"]
    return _HEADING + "\n".join(lines) + "\n"


def configuration(address: str, port: int, *, tls: bool, as_root: bool, plain_port: int = 0) -> str:
    """Its paths are within the broker's folder, where the broker runs. `plain_port` is a second listener."""
    lines = [
        "allow_anonymous false",
        f"password_file {PASSWORDS}",
        f"acl_file {ACL}",
        # With room for the topic and the headers.
        f"max_packet_size {link_json.MOST_BYTES + 1024}",
        "persistence false",
        "set_tcp_nodelay true",
        # For a display that has stopped reading.
        "max_queued_messages 200",
        "log_dest stderr",
        "log_timestamp false",
        # Mosquitto tells of a refused topic only among its debugging lines.
        *(f"log_type {kind}" for kind in ("error", "warning", "notice", "information", "debug")),
        # It would become the user `mosquitto`, who cannot read the data folder.
        *["user root"] * as_root,
        f"listener {port} {address}",
        "max_qos 0",
        *[f"certfile {CERTIFICATE}", f"keyfile {KEY}"] * tls,
        *[f"listener {plain_port} {address}", "max_qos 0"] * bool(plain_port),
    ]
    return _HEADING + "\n".join(lines) + "\n"
