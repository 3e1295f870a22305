"""The time of day, if this computer can be trusted to know it. A Pi 4 with no network cannot."""

import sys
from datetime import datetime
from pathlib import Path


def local_time(root: Path = Path("/")) -> datetime | None:
    battery = any((root / "sys/class/rtc").glob("rtc*"))
    synchronised = (root / "run/systemd/timesync/synchronized").exists()
    return datetime.now() if battery or synchronised or sys.platform != "linux" else None
