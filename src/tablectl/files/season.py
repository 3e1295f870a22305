"""A night as the season table counts it."""

from collections.abc import Iterable

from msgspec import Struct

from tablectl.model.views import PlaceView
from tablectl.rules.night import Night, public_view


class SeasonNight(Struct, frozen=True):
    # It stays the same through a backup and a restore, so that no night counts twice.
    id: str
    date: str
    title: str
    season: str
    finished: bool
    places: tuple[PlaceView, ...]


class Season(Struct, frozen=True):
    nights: tuple[SeasonNight, ...] = ()
    # The archives that could not be read, and so may be missing from it.
    unread: tuple[str, ...] = ()


def season_night(night: Night, night_id: str, date: str) -> SeasonNight:
    event = public_view(night).event
    # A night played as one table of a room counts in the floor's season, and not in this box's.
    places = () if night.joined else event.places
    scored = tuple(place for place in places if place.points is not None)
    return SeasonNight(night_id, date, event.title, night.house.league.season, event.finished, scored)


def earlier_nights(tonight: SeasonNight, others: Iterable[SeasonNight]) -> list[SeasonNight]:
    """Its season's finished nights, by date. Of two copies of one night, the later in `others` stands."""
    same = {
        night.id: night
        for night in others
        if night.finished and night.places and night.id != tonight.id and _league(night) == _league(tonight)
    }
    return sorted(same.values(), key=lambda night: night.date)


def _league(night: SeasonNight) -> list[list[str]]:
    return [text.casefold().split() for text in (night.title, night.season)]
