"""On the bubble every table plays one hand and waits (S28)."""

from msgspec.structs import replace

from tablectl import commands
from tablectl.floor import results
from tablectl.floor.state import Floor
from tablectl.houses.settings import House
from tablectl.link.messages import Standing
from tablectl.referee import Referee
from tablectl.refusal import Refusal


def direct(floor: Floor, command: commands.HandForHand, referee: Referee) -> None:
    terms = floor.terms
    if terms.hand_for_hand == (command.step == "on"):
        raise Refusal("no_change", f"Hand for hand is {'already' if terms.hand_for_hand else 'not'} on.")
    if command.step == "next":
        if waiting := still_playing(floor):
            referee.object("hand_in_play", f"Table {waiting[0]} has not finished this hand.")
        floor.terms = replace(terms, shared_hand=terms.shared_hand + 1)
        referee.echo = "Every table deals one hand"
        return
    floor.terms = replace(terms, hand_for_hand=command.step == "on")
    referee.echo = f"Hand for hand is {command.step}"


def review(floor: Floor, house: House) -> None:
    """With every table's bets tracked the floor knows when the hand is over. Otherwise the director says."""
    terms = floor.terms
    if not terms.hand_for_hand or still_playing(floor):
        return
    if len(in_play(floor)) < 2 or len(results.still_in(floor)) <= len(results.payouts(floor, house)):
        if not by_hand(floor):
            floor.terms = replace(terms, hand_for_hand=False)
    elif not by_hand(floor):
        floor.terms = replace(terms, shared_hand=terms.shared_hand + 1)


def on_the_bubble(floor: Floor, house: House) -> bool:
    paid = len(results.payouts(floor, house))
    return (
        house.format == "tournament"
        and len(in_play(floor)) > 1
        and 0 < paid == len(results.still_in(floor)) - 1
    )


def in_play(floor: Floor) -> dict[int, Standing]:
    return {number: each.standing for number, each in floor.tables.items() if len(each.standing.sitters) > 1}


def by_hand(floor: Floor) -> bool:
    return any(standing.tracking in ("clock", "button") for standing in in_play(floor).values())


def still_playing(floor: Floor) -> list[int]:
    return [
        number
        for number, standing in in_play(floor).items()
        if standing.playing
        or (standing.tracking != "clock" and standing.shared_hand < floor.terms.shared_hand)
    ]
