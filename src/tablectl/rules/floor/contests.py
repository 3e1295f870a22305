"""What the floor keeps of blackjack: who has advanced, and who holds certificates (B16-B19)."""

from collections import Counter

from msgspec.structs import replace

from tablectl.model import commands
from tablectl.model.names import checked_name
from tablectl.model.players import PlayerId, player_id
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.floor import corrections
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.directives import Certificates

MOST_CERTIFICATES = 100


def advanced(floor: Floor) -> list[PlayerId]:
    """At a qualifier that is over, or at or on the way to a final table that has not begun."""
    players = [move.player for move in floor.directives.moves.values() if move.why == "final"]
    for table, contest in floor.contests.items():
        if contest.over if contest.stage == "qualifier" else not floor.tables[table].snapshot.hand_number:
            players += [each.player for each in floor.tables[table].snapshot.seats.values()]
    return list(dict.fromkeys(players))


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
    had = floor.directives.certificates_held.get(name, ())
    floor.directives = replace(floor.directives, certificates=held)
    context.echo = f"{name} holds {len(command.places) or 'no'} certificate{'s' * (len(command.places) != 1)}"
    if Counter(had) - Counter(command.places):
        was, now = (
            " and ".join(f"place {n}" for n in sorted(each)) or "none" for each in (had, command.places)
        )
        text = f"{name}'s certificates were {was}, and are now {now}"
        corrections.record(floor, context, text, [player_id(name, renamed)], command.reason)
