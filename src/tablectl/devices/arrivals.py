"""Turns sightings of tags into arrivals and departures, for any kind of reader."""

from collections.abc import Iterable

from tablectl.devices.inputs import Post, TagArrived, TagLeft


class Arrivals:
    """One antenna's tags. A tag has left once it has gone unseen for `gone_after` seconds."""

    def __init__(self, device: str, antenna: int, gone_after: float, post: Post) -> None:
        self._place = device, antenna
        self._gone_after = gone_after
        self._post = post
        self._last_seen: dict[str, float] = {}

    def heard(self, uid: str, now: float) -> None:
        """Records a tag from a reader that reports unasked, and so never says that one has gone."""
        self._last_seen = {tag: at for tag, at in self._last_seen.items() if now - at < self._gone_after}
        self._note(uid, now)

    def swept(self, uids: Iterable[str], now: float) -> None:
        """Records all the tags that one poll found. Skip a failed poll, or tags would seem to leave."""
        for uid in uids:
            self._note(uid, now)
        for uid in [tag for tag, at in self._last_seen.items() if now - at >= self._gone_after]:
            del self._last_seen[uid]
            self._post(TagLeft(uid, now, *self._place))

    def _note(self, uid: str, now: float) -> None:
        if uid not in self._last_seen:
            self._post(TagArrived(uid, now, *self._place))
        self._last_seen[uid] = now
