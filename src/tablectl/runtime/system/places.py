"""Countries and time zones, from the system's own tables."""

from functools import cache
from pathlib import Path

_TABLES = Path("/usr/share/zoneinfo")


@cache
def countries() -> dict[str, str]:
    """Each name by its code, in the order of the names."""
    return dict(sorted(((row[0], row[1]) for row in _rows("iso3166.tab", "\t")), key=lambda pair: pair[1]))


@cache
def zones() -> dict[str, str]:
    """Each zone's country."""
    return dict(sorted((row[2], row[0]) for row in _rows("zone.tab", "\t")))


@cache
def old_names() -> dict[str, str]:
    """The zone for each name that phones may still use, such as Asia/Calcutta."""
    links = (row for row in _rows("tzdata.zi", " ") if row[0] == "L")
    return {old: zone for _, zone, old in links if zone in zones() and old not in zones()}


def _rows(name: str, separator: str) -> list[list[str]]:
    lines = (_TABLES / name).read_text(encoding="utf-8").splitlines()
    return [line.split(separator) for line in lines if not line.startswith("#")]
