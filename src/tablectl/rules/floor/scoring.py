"""The scores of a night of rounds, and keeping them right when an entry is corrected (D3, D5)."""

from msgspec.structs import replace

from tablectl.model.houses.settings import House
from tablectl.model.players import PlayerId
from tablectl.rules.floor import ledger
from tablectl.rules.floor.state import Floor
from tablectl.rules.link.directives import ClosedRound


def round_in_play(floor: Floor, house: House, now: int | None = None) -> ClosedRound:
    """As it would close now."""
    seated, closed, scores = floor.seated, floor.directives.rounds_closed, {}
    for player, entrant in floor.entrants.items():
        if seat := seated.get(player):
            scores[player] = seat.score(house)
        elif entrant.bust and entrant.bust.rounds_closed == closed:
            scores[player] = entrant.bust.stack
    return ClosedRound(scores, ledger.high_hand_shares(floor, house.high_hand.bonus, closed), now)


def stacks_scored(floor: Floor, house: House, index: int) -> dict[PlayerId, int]:
    """The stacks that a closed round's scores came from."""
    stacks = dict(floor.directives.scored[index].scores)
    for entry in floor.money.values() if house.rounds.score == "less-rebuys" else ():
        if (entry.kind, entry.rounds_closed) == ("rebuy", index) and entry.player in stacks:
            stacks[entry.player] += entry.chips
    return stacks


def score_last_round_again(floor: Floor, house: House) -> None:
    """Nobody is reseated after it, so its stacks are still there to be corrected."""
    if last := floor.directives.scored[floor.directives.rounds_closed :]:
        _set(
            floor, floor.directives.rounds_closed, replace(last[0], scores=round_in_play(floor, house).scores)
        )


def add(floor: Floor, index: int, player: PlayerId, chips: int) -> None:
    closed = floor.directives.scored[index]
    _set(floor, index, replace(closed, scores=closed.scores | {player: closed.scores.get(player, 0) + chips}))


def award_high_hand_again(floor: Floor, house: House, index: int) -> None:
    if index < len(scored := floor.directives.scored):
        prize = sum(scored[index].bonuses.values()) or house.high_hand.bonus
        _set(floor, index, replace(scored[index], bonuses=ledger.high_hand_shares(floor, prize, index)))


def _set(floor: Floor, index: int, closed: ClosedRound) -> None:
    scored = floor.directives.scored
    floor.directives = replace(floor.directives, scored=(*scored[:index], closed, *scored[index + 1 :]))
