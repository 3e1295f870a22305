"""The lists that the wall shows the room, and when each matters. Each is cut into pages."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tablectl.model.amounts import say
from tablectl.model.blackjack_views import ContestView
from tablectl.model.season_views import SeasonView
from tablectl.model.views import EventView, PublicView
from tablectl.ui.screens import words

# A column of a page. More lines than this could not be read from 10 m.
LINES = 11
# Fewer moves than this fit in the lower strip.
MANY_MOVES = 3
_LEADERS = 10


class Line(NamedTuple):
    rank: str
    name: str
    figures: tuple[str, ...]


class Board(NamedTuple):
    """One page."""

    title: str
    headings: tuple[str, ...]
    lines: tuple[Line, ...]
    # Such as `2 / 6`, if there are more pages.
    page: str = ""


def urgent(view: PublicView) -> list[Board]:
    """The pages of seat moves, which replace everything on the wall but a hand in play."""
    moves = sorted(view.event.moves, key=lambda move: move.name.casefold())
    if len(moves) < MANY_MOVES or view.table.in_hand or view.event.finished:
        return []
    title = "THE FINAL TABLE" if all(move.why == "final" for move in moves) else "PLEASE MOVE"
    return _paged(title, ("TABLE", "SEAT"), (Line("", m.name, (str(m.table), str(m.seat))) for m in moves))


def in_turn(view: PublicView) -> list[Board]:
    """The lists that take turns with the wall's usual page."""
    event = view.event
    if event.finished:
        more = len(event.places) > _LEADERS or any(place.points for place in event.places)
        places = _places(event, "FINAL RESULTS") if more and not event.scores else []
        return [*_scores(event), *places, *_bounties(event)]
    if words.before_play(view):
        return [*_scores(event), *_seats(event), *_waiting(view), *_prizes(view)]
    if view.table.phase == "break":
        return [
            *_leaders(event),
            *_places(event, "OUT SO FAR")[:1],
            *_bounties(event)[:1],
            *_scores(event),
            *_prizes(view),
        ]
    return []


def season(view: PublicView, standings: SeasonView | None) -> list[Board]:
    """Before play, in breaks and at the end. Between hands the lower strip has the leaders."""
    event = view.event
    if not standings or not (event.finished or words.before_play(view) or view.table.phase == "break"):
        return []
    leaders = standings.leaders
    columns = {
        "MOVED": [each.movement for each in leaders],
        "KO": [str(each.knockouts or "") for each in leaders],
        "WON": [words.money(event, each.winnings) if each.winnings else "" for each in leaders],
        "DROPPED": [str(each.dropped or "") for each in leaders],
        "LATEST": [each.latest for each in leaders],
        "POINTS": [str(each.points) for each in leaders],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    lines = (
        Line(words.ordinal(each.rank), each.name, figures)
        for each, figures in zip(leaders, zip(*columns.values(), strict=True), strict=True)
    )
    return _paged(standings.name.upper(), tuple(columns), lines)


def tables(event: EventView) -> list[Board]:
    """Where each blackjack table has got to, for a wall that has no players of its own."""
    seated = list(event.tables.values())
    lines = (
        Line(f"Table {each.table}", _progress(each), (str(seated.count(each.table)), str(len(each.waiting))))
        for each in event.contests
        if each.table in seated
    )
    return _paged("THE TABLES", ("PLAYERS", "WAITING"), lines)


def _progress(contest: ContestView) -> str:
    if contest.over or contest.playoff:
        return "Over" if contest.over else "Playoff"
    if contest.hand is None:
        return "Final table" if contest.final else "Qualifier"
    hand = "ELIMINATION HAND" if contest.hands_to_elimination == 1 else "Hand"
    return f"{hand} {contest.hand}{f' of {contest.hands}' if contest.hands else ''}"


def _paged(title: str, headings: tuple[str, ...], lines: Iterable[Line]) -> list[Board]:
    every = tuple(lines)
    most = LINES if len(headings) > 2 else 2 * LINES
    count = -(-len(every) // most)
    size = -(-len(every) // max(1, count))
    return [
        Board(title, headings, every[n * size : (n + 1) * size], f"{n + 1} / {count}" if count > 1 else "")
        for n in range(count)
    ]


def _seats(event: EventView) -> list[Board]:
    if len({each.table for each in event.seating}) < 2:
        return []
    seating = sorted(event.seating, key=lambda each: each.name.casefold())
    title = f"SEATS FOR ROUND {event.round}" if event.round else "FIND YOUR SEAT"
    return _paged(title, ("TABLE", "SEAT"), (Line("", s.name, (str(s.table), str(s.seat))) for s in seating))


def _waiting(view: PublicView) -> list[Board]:
    names = view.table.blackjack.waiting if view.table.blackjack else ()
    return _paged("WAITING LIST", (), (Line(words.ordinal(n), name, ()) for n, name in enumerate(names, 1)))


def _prizes(view: PublicView) -> list[Board]:
    event = view.event
    growing = event.rebuy_chips and (view.clock.rebuy_seconds != 0 or event.round < event.rounds)
    growing = growing or view.clock.add_on != "closed" or view.clock.reentry_open
    lines = (
        Line(
            "",
            f"{words.ordinal(place)} place{': a seat' * (place <= event.seats_to_win)}",
            (words.money(event, prize),),
        )
        for place, prize in enumerate(event.payouts, 1)
        if prize
    )
    return _paged("PRIZES SO FAR" if growing else "PRIZES", ("",), lines)


def _leaders(event: EventView) -> list[Board]:
    stacks = [(each.name, each.stack) for each in event.seating if each.stack is not None]
    # With any stack unknown the order could be wrong, and one table's counts are beside the clock already.
    if not event.show_stacks or len(stacks) < len(event.seating) or len(set(event.tables.values())) < 2:
        return []
    stacks.sort(key=lambda each: -each[1])
    ranked = zip(_ranks([stack for _, stack in stacks]), stacks[:_LEADERS], strict=False)
    return _paged("CHIP LEADERS", ("CHIPS",), (Line(rank, name, (say(n),)) for rank, (name, n) in ranked))


def _places(event: EventView, title: str) -> list[Board]:
    prizes, points = any(p.prize for p in event.places), any(p.points is not None for p in event.places)
    lines = (
        Line(
            words.ordinal(place.place),
            place.name,
            (words.money(event, place.prize) if place.prize else "",) * prizes
            + (str(place.points or 0),) * points,
        )
        for place in event.places
    )
    return _paged(title, ("PRIZE",) * prizes + ("POINTS",) * points, lines)


def _bounties(event: EventView) -> list[Board]:
    bounties = event.bounties
    columns = {"HEAD": bounties.heads if bounties.progressive else {}, "WON": bounties.won}
    columns = {heading: amounts for heading, amounts in columns.items() if amounts}
    lines = (
        Line(
            "",
            name,
            (
                str(bounties.knockouts.get(name, 0)),
                *(words.money(event, each[name]) if name in each else "" for each in columns.values()),
            ),
        )
        for name in bounties.winners
    )
    return _paged("BOUNTIES", ("KNOCKOUTS", *columns), lines) if bounties.sold else []


def _scores(event: EventView) -> list[Board]:
    if not event.scores:
        return []
    played, prizes = len(event.scores[0].rounds), {place.name: place.prize for place in event.places}
    headings = (*(f"ROUND {n + 1}" for n in range(played)), "TOTAL", *("PRIZE",) * event.finished)
    lines = (
        Line(
            rank,
            score.name,
            (
                *("–" if each is None else say(each) for each in score.rounds),
                say(score.total),
                *(words.money(event, prizes[score.name]) if prizes.get(score.name) else "",) * event.finished,
            ),
        )
        for rank, score in zip(_ranks([score.total for score in event.scores]), event.scores, strict=True)
    )
    return _paged("FINAL SCORES" if event.finished else f"SCORES AFTER ROUND {played}", headings, lines)


def _ranks(best_first: list[int]) -> Iterator[str]:
    return (words.ordinal(best_first.index(figure) + 1) for figure in best_first)
