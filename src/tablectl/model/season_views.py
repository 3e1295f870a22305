"""The top of a season's standings, for the wall and the players' page."""

from msgspec import Struct

from tablectl.model.points import Points


class LeaderView(Struct, frozen=True, kw_only=True):
    rank: int
    name: str
    points: Points
    # Such as `+2` or `new`.
    movement: str
    # Their latest night's points, or nothing if they missed it.
    latest: str
    nights: int
    dropped: int
    knockouts: int
    winnings: int


class SeasonView(Struct, frozen=True, kw_only=True):
    name: str
    players: int
    leaders: tuple[LeaderView, ...]
