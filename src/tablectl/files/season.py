"""A night as the season table counts it."""

from msgspec import Struct

from tablectl.model.views import EventView, PlaceView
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
    # The season's nights that do not count, and why.
    left_out: tuple[tuple[SeasonNight, str], ...] = ()


def season_night(night: Night, night_id: str, date: str) -> SeasonNight:
    event = public_view(night).event
    # A night played as one table of a room counts in the floor's season, and not in this box's.
    places = () if night.joined else event.places
    scored = tuple(place for place in places if place.points is not None)
    return SeasonNight(night_id, date, event.title, night.house.league.season, event.finished, scored)


def same_season(one: SeasonNight, other: SeasonNight) -> bool:
    return _league(one) == _league(other)


def not_counted(event: EventView, league: bool) -> str:
    """What is lost by starting another event now. Empty if nothing is."""
    if event.finished or not event.entrants:
        return ""
    if event.ledger:
        lost = "Those still seated will not be cashed out, and the payments will not be worked out"
    elif event.features.contests:
        lost = "Those still in will get no place, and no certificate will be won"
    else:
        lost = "Those still in will get no place" + " or prize" * bool(event.payouts)
    season = " None of its points will count in the season." * league
    return f"“{event.title}” is not finished, with {event.players_left} still playing. {lost}.{season}"


def _league(night: SeasonNight) -> list[list[str]]:
    return [text.casefold().split() for text in (night.title, night.season)]
