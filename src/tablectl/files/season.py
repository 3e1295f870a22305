"""A night as the season table counts it."""

from msgspec import Struct, field
from msgspec.structs import asdict

from tablectl.files.people import Register
from tablectl.model.views import EventView, PlaceView
from tablectl.rules.night import Night, public_view


class SeasonPlace(PlaceView, frozen=True, kw_only=True, omit_defaults=True):
    knockouts: int = 0
    # Bounties and high hands, which are won apart from the prize.
    other_money: int = 0

    @property
    def winnings(self) -> int:
        return self.prize + self.other_money


class SeasonNight(Struct, frozen=True):
    # It stays the same through a backup and a restore, so that no night counts twice.
    id: str
    date: str
    title: str
    # As its house has it. `storage.seasons` says which season it counts in.
    season: str
    finished: bool
    places: tuple[SeasonPlace, ...]
    best_nights: int = 0
    currency: str = ""


class Season(Struct, frozen=True):
    nights: tuple[SeasonNight, ...] = ()
    # The archives that could not be read, and so may be missing from it.
    unread: tuple[str, ...] = ()
    # The season's nights that do not count, and why.
    left_out: tuple[tuple[SeasonNight, str], ...] = ()
    id: str = ""
    name: str = ""
    best_nights: int = 0
    register: Register = field(default_factory=Register)


def season_night(night: Night, night_id: str, date: str, event: EventView | None = None) -> SeasonNight:
    """`event` is the night's view, if that has been built already."""
    event = event or public_view(night).event
    # A night played as one table of a room counts in the floor's season, and not in this box's.
    places = () if night.joined else event.places
    scored = tuple(
        SeasonPlace(
            **asdict(place),
            knockouts=event.bounties.knockouts.get(place.name, 0),
            other_money=event.bounties.won.get(place.name, 0) + event.bonuses.get(place.name, 0),
        )
        for place in places
        if place.points is not None
    )
    league = night.house.league
    return SeasonNight(
        night_id, date, event.title, league.season, event.finished, scored, league.best_nights, event.currency
    )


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
