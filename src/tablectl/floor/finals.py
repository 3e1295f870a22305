"""Blackjack across tables: qualifiers feeding the final, its result, and certificates (B16-B19)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl import commands
from tablectl.floor import moves
from tablectl.floor.state import Floor, Placing
from tablectl.houses.settings import House
from tablectl.link.terms import Certificates
from tablectl.lots import drawn
from tablectl.names import checked_name
from tablectl.players import PlayerId, player_id
from tablectl.referee import Referee
from tablectl.refusal import Refusal

MOST_CERTIFICATES = 100


def advanced(floor: Floor) -> list[PlayerId]:
    """At a qualifier that is over, or at or on the way to a final table that has not begun."""
    players = [move.player for move in floor.terms.moves.values() if move.why == "final"]
    for table, contest in floor.contests.items():
        if contest.over if contest.stage == "qualifier" else not floor.tables[table].standing.hand_number:
            players += [each.player for each in floor.tables[table].standing.seats.values()]
    return list(dict.fromkeys(players))


def draw_final(floor: Floor, command: commands.DrawFinal, referee: Referee) -> None:
    house, players = referee.house, advanced(floor)
    moves.check_table(command.table)
    if house.format != "blackjack" or not players:
        raise Refusal("nobody_advanced", "Nobody has advanced from a qualifier. Finish or stop one first.")
    waiting = command.table in floor.contests and floor.contests[command.table].waiting
    if waiting or set(moves.plan(floor).get(command.table, {}).values()) - set(players):
        raise Refusal(
            "table_in_use", f"Table {command.table} is still playing. Choose an empty or finished one."
        )
    if len(players) > house.seats:
        raise Refusal(
            "too_many_players",
            f"{len(players)} have advanced, and a table seats {house.seats}. Raise `seats` first.",
        )
    for seat, player in enumerate(drawn(players, command.seed, "final", floor.name), 1):
        moves.check_may_redirect(floor, player, command.table, referee)
        moves.order(floor, player, command.table, seat, "final")
    referee.echo = f"The final table is drawn, at table {command.table}"


def certify(floor: Floor, command: commands.Certify, referee: Referee) -> None:
    name, most = checked_name(command.name), len(referee.house.blackjack.certificates)
    if len(command.places) > MOST_CERTIFICATES or not all(1 <= place <= most for place in command.places):
        raise Refusal("bad_number", f"A certificate is for a place from 1 to {most}.")
    renamed = floor.terms.renamed
    held = {
        player: each
        for player, each in floor.terms.certificates.items()
        if renamed.get(player, each.name) != name
    }
    if command.places:
        held[player_id(name, renamed)] = Certificates(name, tuple(sorted(command.places)))
    floor.terms = replace(floor.terms, certificates=held)
    referee.echo = f"{name} holds {len(command.places) or 'no'} certificate{'s' * (len(command.places) != 1)}"


def certificates_after(floor: Floor, house: House, won: dict[str, int]) -> dict[str, tuple[int, ...]]:
    """What the next event starts with."""
    held = floor.terms.certificates_held
    if house.format == "blackjack" and floor.is_grand(house):
        spent = set(map(floor.name, floor.entrants))
        held = {name: kept for name, kept in held.items() if name not in spent}
    return held | {name: tuple(sorted((*held.get(name, ()), place))) for name, place in won.items()}


def certificates_won(floor: Floor, house: House, places: Iterable[Placing], *, over: bool) -> dict[str, int]:
    """In this event, by the place that each is for."""
    finalists: list[PlayerId] = []
    for table, contest in floor.contests.items():
        if contest.stage != "qualifier":
            # Where no hand is keyed, a final can end with nobody having gone out.
            seats = floor.tables[table].standing.seats.values()
            finalists += contest.finalists or [seat.player for seat in seats if over]
    if floor.is_grand(house):
        return {floor.name(player): 1 for player in finalists if player in floor.roster}
    most = len(house.blackjack.certificates)
    return {
        floor.name(p.player): p.place for p in places if over and p.player in finalists and p.place <= most
    }
