"""A down card that turned over in the deal (S19, D18)."""

from tablectl.model.card import UNKNOWN
from tablectl.model.commands import Exposed
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import dealing, flow
from tablectl.rules.poker.hand import BURNS, Hand, Player, Slot
from tablectl.rules.poker.repairs import call_off, substantial_action


def exposed(hand: Hand, command: Exposed, context: RuleContext) -> None:
    player, cards = hand.player(command.who), hand.cards
    if context.house.dealing.exposed_card == "players-choice":
        _choose(hand, player, command, context)
        return
    # S19.
    if command.keep:
        raise Refusal("cannot_keep", "In this house an exposed card cannot be kept. It is replaced.")
    first_bet = next(number for number, street in enumerate(hand.game.streets) if street.betting)
    if hand.street > first_bet or cards.dealt > 1 or substantial_action(hand):
        raise _deal_is_over()
    slot = _exposed_slot(hand, player, 0, command.nth)
    too_early = context.house.dealing.exposed_card == "burn" and dealing.slots(hand, 0).index(slot) < 2
    if cards.exposed or too_early:
        why = "a second card was exposed" if cards.exposed else "one of the first two cards was exposed"
        call_off(hand, "misdeal", context)
        context.echo = f"Misdeal: {why}"
        return
    cards.burnt.append(1)
    _replace(hand, 0, slot, context)
    context.echo = f"Seat {player.seat} gets one more card at the end. The exposed card is the next burn"


def _choose(hand: Hand, player: Player, command: Exposed, context: RuleContext) -> None:
    """Handles an exposed card in a house where the player chooses whether to keep it (D18)."""
    street = hand.deals_due - 1 if hand.game.is_stud else 0
    if not hand.game.streets[street].down or hand.cards.dealt > street + 1:
        raise _deal_is_over()
    if hand.street_begun if street else substantial_action(hand):
        raise _deal_is_over()
    slot = _exposed_slot(hand, player, street, command.nth)
    if not command.keep:
        _replace(hand, street, slot, context)
        context.echo = f"Seat {player.seat} gets a new card, face down, at the end. Discard the exposed one"
        return
    hand.cards.flipped.append(slot)
    context.echo = f"Seat {player.seat} keeps it, face up"
    following = slot[1] + 1
    # Once that card has been dealt face up, it is too late to hide it.
    if hand.game.dealt_face_up[following : following + 1] == (True,) and hand.cards.dealt <= street:
        hand.cards.flipped.append((player.seat, following))
        context.echo += ". Their next card comes face down"
    elif hand.game.is_stud and not street and hand.cards.dealt:
        hand.cards.flipped.append((player.seat, hand.game.hand_size(0)))
        context.echo += ". Their next card comes face down"
    flow.resume(hand, context)


def _replace(hand: Hand, street: int, slot: Slot, context: RuleContext) -> None:
    cards = hand.cards
    if not (cards.dealt > street and dealing.lift(hand)) and hand.stage == "betting":
        # A deal given up as unknown opens again, or the replacement would be shown as a later card.
        cards.dealt, cards.checked = min(cards.dealt, street), min(cards.checked, street)
    cards.exposed.append(slot)
    cards.piles[BURNS].append(UNKNOWN)
    cards.stub -= 1 not in cards.burnt
    own = [each for each in cards.keyed if each[0] == slot[0]]
    cards.keyed = [each for each in cards.keyed if each not in own]
    dealing.forget(hand, own)
    dealing.place(hand)
    flow.resume(hand, context)


def _exposed_slot(hand: Hand, player: Player, street: int, nth: int | None) -> Slot:
    cards, order = hand.cards, dealing.slots(hand, street)
    up = hand.up_places(player)
    down = [slot for slot in order if slot[0] == player.seat and slot[1] not in up]
    if nth is not None:
        if (player.seat, nth - 1) not in down:
            which = ", ".join(str(index + 1) for _, index in sorted(down)) or "none"
            raise Refusal("no_such_card", f"Say which of that player's down cards it was: {which}.")
        return player.seat, nth - 1
    if cards.dealt == street and cards.waiting:
        down = [slot for slot in down if slot in order[: len(cards.waiting)]]
    if not down:
        raise Refusal(
            "no_such_card", f"No down card has been scanned for seat {player.seat}. Say which it was."
        )
    return down[-1]


def _deal_is_over() -> Refusal:
    return Refusal("deal_is_over", "The deal is over, so a card turned up now stays in its hand. Play on.")
