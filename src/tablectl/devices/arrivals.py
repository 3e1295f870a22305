"""Turns sightings of tags into arrivals, for any kind of reader."""


class Arrivals:
    """One antenna's tags. A tag has left once it has gone unseen for `gone_after` seconds."""

    def __init__(self, gone_after: float) -> None:
        self._gone_after = gone_after
        self._last_seen: dict[str, float] = {}

    def is_new(self, uid: str, now: float) -> bool:
        """Note a sighting, and say whether it is an arrival."""
        self._last_seen = {tag: at for tag, at in self._last_seen.items() if now - at < self._gone_after}
        new = uid not in self._last_seen
        self._last_seen[uid] = now
        return new
