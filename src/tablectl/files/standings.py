"""A season's standings (T9). The work grows with the results, and not with nights times people."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from zlib import crc32

from tablectl.files.people import Who, spelling
from tablectl.files.season import Season, SeasonNight, SeasonPlace
from tablectl.model.points import Points, from_hundredths
from tablectl.model.season_views import LeaderView, SeasonView

_ON_THE_WALL = 22


@dataclass(slots=True)
class Result:
    # An index into `Standings.nights`.
    night: int
    place: SeasonPlace
    hundredths: int
    # T9: it is not among the player's best nights.
    dropped: bool = False

    @property
    def points(self) -> Points:
        return from_hundredths(self.hundredths)

    @property
    def shown(self) -> str:
        return f"({self.points})" if self.dropped else str(self.points)


@dataclass(slots=True)
class Standing:
    id: str
    name: str
    # Oldest first.
    results: list[Result] = field(default_factory=list)
    points: Points = 0
    rank: int = 0
    # Such as `+2` or `new`. Empty if they have not moved.
    movement: str = ""

    @property
    def wins(self) -> int:
        return sum(each.place.place == 1 for each in self.results)

    @property
    def best_place(self) -> int:
        return min(each.place.place for each in self.results)

    @property
    def dropped(self) -> int:
        return sum(each.dropped for each in self.results)

    @property
    def knockouts(self) -> int:
        return sum(each.place.knockouts for each in self.results)

    @property
    def winnings(self) -> int:
        return sum(each.place.winnings for each in self.results)


class Standings:
    def __init__(self, season: Season, rest: Callable[[], None] = lambda: None) -> None:
        """`rest` is called often, so that a thread with more urgent work can be let in."""
        self.season = season
        self.nights = sorted((each for each in season.nights if each.places), key=lambda each: each.date)
        self.currency = next((each.currency for each in reversed(self.nights) if each.currency), "")
        self.by_id: dict[str, Standing] = {}
        # For each night, whose results it has.
        self.played: list[list[tuple[Standing, Result]]] = []
        for number, placed in enumerate(_identified(season, self.nights, rest)):
            self.played.append([])
            for who, place in placed:
                player = self.by_id.get(who.id) or self.by_id.setdefault(who.id, Standing(who.id, who.name))
                # After a merge one person may have two places in a night. The better counts.
                if not player.results or player.results[-1].night != number:
                    player.name = who.name
                    player.results.append(Result(number, place, round((place.points or 0) * 100)))
                    self.played[-1].append((player, player.results[-1]))
            rest()
        earlier = _before_this_week(self.nights)
        # The last night of the standings that movement is measured from.
        self.since = self.nights[earlier - 1].date if earlier else ""
        now, then = {}, {}
        for player in self.by_id.values():
            counted = self._counted(player.results)
            for each in player.results:
                each.dropped = True
            for each in counted:
                each.dropped = False
            now[player.id] = sum(each.hundredths for each in counted)
            if before := [each for each in player.results if each.night < earlier]:
                then[player.id] = sum(each.hundredths for each in self._counted(before))
            rest()
        rank_now, rank_then = _ranking(now), _ranking(then)
        for person, player in self.by_id.items():
            player.points, player.rank = from_hundredths(now[person]), rank_now(person)
            if person not in then:
                player.movement = "new" * bool(earlier)
            elif up := rank_then(person) - player.rank:
                player.movement = f"{up:+}".replace("-", "−")
            rest()
        self.players = sorted(self.by_id.values(), key=lambda each: (each.rank, each.name.casefold()))

    def ranks_by_night(self, people: Collection[str], most: int) -> dict[str, list[tuple[int, int]]]:
        """Each one's rank after each night from their first, for about `most` nights spread evenly."""
        found: dict[str, list[tuple[int, int]]] = {person: [] for person in people}
        totals: dict[str, int] = {}
        so_far: dict[str, list[Result]] = {}
        last, step = len(self.nights) - 1, -(-len(self.nights) // most)
        for number, played in enumerate(self.played):
            for player, result in played:
                own = so_far[player.id] = self._counted([*so_far.get(player.id, ()), result])
                totals[player.id] = sum(each.hundredths for each in own)
            if (last - number) % step == 0:
                rank = _ranking(totals)
                for person in found.keys() & totals.keys():
                    found[person].append((number, rank(person)))
        return found

    def view(self) -> SeasonView:
        leaders = (
            LeaderView(
                rank=each.rank,
                name=each.name,
                points=each.points,
                movement=each.movement,
                latest=each.results[-1].shown * (each.results[-1].night == len(self.nights) - 1),
                nights=len(each.results),
                dropped=each.dropped,
                knockouts=each.knockouts,
                winnings=each.winnings,
            )
            for each in self.players[:_ON_THE_WALL]
        )
        return SeasonView(name=self.season.name, players=len(self.players), leaders=tuple(leaders))

    def _counted(self, results: list[Result]) -> list[Result]:
        """Of two equal nights, the earlier is kept."""
        best = self.season.best_nights
        return sorted(results, key=lambda each: -each.hundredths)[:best] if best else results


def _ranking(totals: dict[str, int]) -> Callable[[str], int]:
    """Equal totals share the higher rank."""
    ladder = sorted(totals.values())
    return lambda person: len(ladder) - bisect_right(ladder, totals[person]) + 1


def _before_this_week(nights: list[SeasonNight]) -> int:
    """How many came before the week of the latest. In a season's first week, all but the latest."""
    with suppress(IndexError, ValueError, OverflowError):
        latest = date.fromisoformat(nights[-1].date)
        monday = (latest - timedelta(latest.weekday())).isoformat()
        return sum(each.date < monday for each in nights) or len(nights) - 1
    return max(0, len(nights) - 1)


def _identified(
    season: Season, nights: list[SeasonNight], rest: Callable[[], None]
) -> Iterator[list[tuple[Who, SeasonPlace]]]:
    """Each night's places, best first. Names that differ only in case are two people if a night had both."""
    register, spelt = season.register, cache(spelling)
    by_name = cache(lambda name: register.who("", name))
    found, twins = [], set()
    for night in nights:
        special = register.played_by.get(night.id, {})
        placed = [
            (register.who(night.id, each.name) if each.name in special else by_name(each.name), each)
            for each in sorted(night.places, key=lambda each: each.place)
        ]
        seen = set()
        for who, place in placed:
            if (key := (who.id, spelt(place.name))) in seen:
                twins.add(key)
            seen.add(key)
        found.append(placed)
        rest()
    for placed in found:
        yield [
            (Who(f"{who.id}-{crc32(place.name.encode()):x}", place.name), place)
            if (who.id, spelt(place.name)) in twins
            else (who, place)
            for who, place in placed
        ]
