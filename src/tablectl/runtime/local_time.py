"""The time of day, if this computer can be trusted to know it. A Pi 4 with no network cannot."""

import sys
from datetime import datetime
from functools import cache
from pathlib import Path

from tablectl.runtime.system.messages import TIME_IS_SET

# 2024. A Pi 5 has a clock even with no battery, and that one starts again from 1970.
_SANE_SINCE = 1_704_067_200


def local_time(root: Path = Path("/")) -> datetime | None:
    battery = _has_battery(root)
    synchronised = (root / "run/systemd/timesync/synchronized").exists() or (root / TIME_IS_SET).exists()
    return datetime.now() if battery or synchronised or sys.platform != "linux" else None


@cache
def _has_battery(root: Path) -> bool:
    """Asked once, since a clock chip is slow to read."""
    return any(map(_has_kept_time, (root / "sys/class/rtc").glob("rtc*")))


def _has_kept_time(clock: Path) -> bool:
    try:
        return int((clock / "since_epoch").read_text()) > _SANE_SINCE
    except (OSError, ValueError):
        return False
