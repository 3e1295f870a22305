"""Places and prizes (S26, S30). They are worked out afresh, so a late entry or an undo needs no repair."""

from decimal import Decimal
from itertools import groupby

from tablectl.amounts import round_down
from tablectl.floor.state import Floor
from tablectl.houses.settings import Prizes
from tablectl.views import PlaceView


def still_in(floor: Floor) -> list[str]:
    return [name for name, entrant in floor.entrants.items() if not entrant.bust]


def is_over(floor: Floor) -> bool:
    return floor.terms.finished or len(still_in(floor)) == 1 < len(floor.entrants)


def payouts(prizes: Prizes, entrants: int) -> list[int]:
    """The prize for each place. They sum exactly to the pool, since first place takes the remainder."""
    fitting = [shares for shares in prizes.shares if shares.players <= entrants]
    takings = prizes.entry * entrants
    if not fitting or not takings:
        return []
    exact = [takings * Decimal(str(share)) / 100 for share in max(fitting, key=lambda s: s.players).percent]
    rest = [round_down(int(prize), prizes.round_to) for prize in exact[1:]]
    return [int(sum(exact)) - sum(rest), *rest]


def places(floor: Floor, prizes: Prizes) -> list[PlaceView]:
    """Best first: everyone who is out, and once the event is over, everyone."""
    survivors, over = still_in(floor), is_over(floor)
    stacks = floor.stacks
    standing: dict[str, tuple[int, ...]] = {name: (1, stacks.get(name, 0)) for name in survivors if over}
    for name, entrant in floor.entrants.items():
        if bust := entrant.bust:
            standing[name] = (0, bust.at, bust.turn, bust.stack)

    ladder = payouts(prizes, len(floor.entrants))
    place = 1 if over else len(survivors) + 1
    found: list[tuple[str, int, int]] = []
    for _, group in groupby(sorted(standing, key=standing.__getitem__, reverse=True), standing.__getitem__):
        tied = list(group)
        covered = sum(ladder[place - 1 : place - 1 + len(tied)])
        found += [(name, place, round_down(covered // len(tied), prizes.round_to)) for name in tied]
        place += len(tied)

    # What rounding shaved off the ties goes to first place, as does a prize that has no place to go to.
    spare = sum(ladder) - sum(prize for _, _, prize in found) if over else 0
    return [
        PlaceView(name=name, place=place, prize=prize + (0 if index else spare))
        for index, (name, place, prize) in enumerate(found)
    ]
