"""Blackjack across tables: qualifiers feeding the final, its result, and certificates (B16-B19)."""

from collections.abc import Iterable

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.houses.settings import House
from tablectl.model.names import checked_name
from tablectl.model.players import PlayerId, player_id
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import moves
from tablectl.rules.floor.state import Floor, Placing
from tablectl.rules.link.directives import Certificates
from tablectl.rules.random_draws import drawn

MOST_CERTIFICATES = 100


def advanced(floor: Floor) -> list[PlayerId]:
    """At a qualifier that is over, or at or on the way to a final table that has not begun."""
    players = [move.player for move in floor.directives.moves.values() if move.why == "final"]
    for table, contest in floor.contests.items():
        if contest.over if contest.stage == "qualifier" else not floor.tables[table].snapshot.hand_number:
            players += [each.player for each in floor.tables[table].snapshot.seats.values()]
    return list(dict.fromkeys(players))


def draw_final(floor: Floor, command: commands.DrawFinal, context: RuleContext) -> None:
    house, players = context.house, advanced(floor)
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
        moves.check_may_redirect(floor, player, command.table, context)
        moves.order(floor, player, command.table, seat, "final")
    context.echo = f"The final table is drawn, at table {command.table}"


def certify(floor: Floor, command: commands.Certify, context: RuleContext) -> None:
    name, most = checked_name(command.name), len(context.house.blackjack.certificates)
    if len(command.places) > MOST_CERTIFICATES or not all(1 <= place <= most for place in command.places):
        raise Refusal("bad_number", f"A certificate is for a place from 1 to {most}.")
    renamed = floor.directives.renamed
    held = {
        player: each
        for player, each in floor.directives.certificates.items()
        if renamed.get(player, each.name) != name
    }
    if command.places:
        held[player_id(name, renamed)] = Certificates(name, tuple(sorted(command.places)))
    floor.directives = replace(floor.directives, certificates=held)
    context.echo = f"{name} holds {len(command.places) or 'no'} certificate{'s' * (len(command.places) != 1)}"


def certificates_after(floor: Floor, house: House, won: dict[str, int]) -> dict[str, tuple[int, ...]]:
    """What the next event starts with."""
    held = floor.directives.certificates_held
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
            seats = floor.tables[table].snapshot.seats.values()
            finalists += contest.finalists or [seat.player for seat in seats if over]
    if floor.is_grand(house):
        return {floor.name(player): 1 for player in finalists if player in floor.roster}
    most = len(house.blackjack.certificates)
    return {
        floor.name(p.player): p.place for p in places if over and p.player in finalists and p.place <= most
    }
