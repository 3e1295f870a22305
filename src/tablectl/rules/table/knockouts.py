"""A table tells the floor who took a player's last chips (T3)."""

from collections.abc import Iterable

from tablectl.model.commands import Who
from tablectl.model.players import PlayerId
from tablectl.model.records import HandRecord
from tablectl.rules.link.messages import Credited
from tablectl.rules.poker.hand import Hand
from tablectl.rules.table.state import Change, Showdown


def last_pots(change: Change, hand: Hand) -> dict[int, tuple[PlayerId, int]]:
    """By seat, everyone who put in their last chip, and the pot that held it. Ask before anyone leaves."""
    return {
        player.seat: (
            change.state.seats[player.seat].player,
            max((number for number, pot in enumerate(hand.pots) if player.seat in pot.seats), default=0),
        )
        for player in hand.players
        if hand.stage == "paid"
        and change.context.house.features.plays_to_one
        and player.stack == sum(each.amount for each in hand.awards if each.seat == player.seat)
    }


def by_the_pots(change: Change, hand: Hand) -> list[Credited]:
    """Both halves of a split pot count alike. The winners are listed from the button's left."""
    seats, held, found = change.state.seats, last_pots(change, hand), []
    for player, pot in (held[each.seat] for each in hand.players if not each.stack and each.seat in held):
        paid = {each.seat for each in hand.awards if each.pot == pot and each.amount}
        by = tuple(seats[each.seat].player for each in hand.players if each.seat in paid)
        found.append(Credited(player, by, hand.number))
    return found


def by_corrected_pots(showdown: Showdown, record: HandRecord) -> list[Credited]:
    held, found = showdown.last_pots, []
    for player, pot in (held[p.seat] for p in record.players if not p.ended_with and p.seat in held):
        paid = {each.seat for each in record.payments if (each.pot_number or 0) == pot and each.amount}
        by = tuple(showdown.claimants[each.seat].player for each in record.players if each.seat in paid)
        found.append(Credited(player, by, record.number))
    return found


def named(change: Change, by: Iterable[Who]) -> tuple[PlayerId, ...]:
    """A name may be that of someone who has since moved, so it is the floor that checks it."""
    state = change.state
    return tuple(
        change.player_id(who) if isinstance(who, str) else state.seats[state.seat_of(who)].player
        for who in by
    )
