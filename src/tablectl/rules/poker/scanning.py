"""The commands that come from a reader, or put its scans right."""

from tablectl.model.card import UNKNOWN, Card, Scan
from tablectl.model.commands import MissedScan, Pay, Scans, Unscan
from tablectl.model.refusal import Refusal
from tablectl.rules.context import RuleContext
from tablectl.rules.poker import dealing, flow, piles, proof, seen, showdown, stub
from tablectl.rules.poker.hand import BURNS, Hand


def scan(hand: Hand, command: Scans, context: RuleContext) -> None:
    check_scanning(hand)
    # Decided once: in a batch, a stray after the last card is still a stray and not a proof.
    awards = showdown.verdict(hand) if hand.confirm else None
    proving = awards is not None
    for each in command.scans:
        if not hand.cards.waiting and not hand.cards.dealt and each.deck not in ("", hand.cards.deck):
            # The shoe knows better than an antenna, over which the other deck may be being shuffled.
            hand.cards.deck, hand.cards.tags, hand.cards.sensed = each.deck, {}, []
        admit(hand, each)
        if proving and each.card in seen.public_cards(hand):
            if each.card not in hand.cards.proved:
                hand.cards.proved.append(each.card)
            if hand.leads and awards:
                proof.take(hand, each.card, awards)
        elif (
            proving and hand.leads and hand.muck_antenna is not None and not _may_be_surplus(hand, each.card)
        ):
            # A refusal would be forgotten, and the next card or a blind OK would pay.
            hand.cards.disproved = True
        elif hand.leads and hand.stage == "showdown" and hand.cards.checked == hand.game.deals:
            _check_not_out(hand, each.card, proving)
            raise Refusal("hand_in_play", "The pot is not paid yet. Pay it before dealing the next hand.")
        elif not hand.cards.in_doubt:
            _check_not_out(hand, each.card, proving)
            if _past_placing(hand):
                hand.cards.passed.append(each.card)
            else:
                hand.cards.waiting.append(each)
        # One by one, since a burn must be in its place before it can rightly come round again (S23).
        dealing.place(hand)
    if hand.leads and awards and not context.repeating and proof.is_complete(hand, awards):
        if proof.may_be_split(hand, awards):
            hand.pays_at = context.now + proof.PAUSE
        else:
            showdown.pay(hand, Pay(), context)
    flow.resume(hand, context)


def proof_pays(hand: Hand, now: int) -> Pay | None:
    """A7: once the pause is over, if the proof still holds."""
    if hand.pays_at is None or now < hand.pays_at:
        return None
    awards = showdown.verdict(hand)
    return Pay() if awards and proof.is_complete(hand, awards) else None


def unscan(hand: Hand, command: Unscan, context: RuleContext) -> None:
    check_scanning(hand)
    cards = hand.cards
    if _past_placing(hand) and cards.passed:
        cards.tags.pop(cards.passed.pop(), None)
    else:
        # S20: the last scans were of a board that has gone back, so the deal before it must stand.
        sent_back = cards.dealt == cards.sent_back
        if not cards.waiting and (sent_back or _past_placing(hand) or not dealing.lift(hand)):
            raise Refusal("no_scan", "There is no scan to take back. Key in any card that is wrong.")
        cards.tags.pop(cards.waiting.pop().card, None)
    context.echo = "The last scan is forgotten"
    flow.resume(hand, context)


def missed_scan(hand: Hand, command: MissedScan, context: RuleContext) -> None:
    check_scanning(hand)
    dealing.doubt(hand)
    context.echo = "Scans are set aside for this hand. Key in the cards that matter"


def check_scanning(hand: Hand) -> None:
    if not hand.scanning:
        raise Refusal(
            "not_tracked", "This hand does not track scans. Set the tracking to cards for the next."
        )


def admit(hand: Hand, each: Scan) -> None:
    """Refuses a card that has no business in this hand."""
    hand.cards.deck = hand.cards.deck or each.deck
    if each.deck not in ("", hand.cards.deck):
        raise Refusal("other_deck", "Fouled deck? That card is from the other deck, so it was not counted.")
    piles.check_in_deck(hand, each.card)
    # S22.
    if each.tag and each.card != UNKNOWN and hand.cards.tags.setdefault(each.card, each.tag) != each.tag:
        raise Refusal(
            "fouled_deck",
            "Fouled deck: two different cards in this hand have the same face. "
            "The director must rule, and may void the hand with a misdeal.",
        )


def _may_be_surplus(hand: Hand, card: Card) -> bool:
    """Whether it could be the real last card of a deal that a stray completed early."""
    return hand.cards.checked < hand.game.deals and not any(
        card in pile for pile in hand.cards.piles.values()
    )


def _past_placing(hand: Hand) -> bool:
    """Where cards are drawn or passed, only the first deal can be followed."""
    return hand.game.swaps_cards and hand.cards.checked > 0


def _check_not_out(hand: Hand, card: Card, proving: bool) -> None:
    cards = hand.cards
    out = {each.card for each in cards.waiting}
    if not stub.burns_may_return(hand):
        out.update(cards.passed, *cards.piles.values())
    elif hand.game.is_stud:
        out.update(*(held for pile, held in cards.piles.items() if pile != BURNS))
    if card == UNKNOWN or card not in out:
        return
    if proving:
        raise Refusal(
            "not_tabled",
            "That card is not on the screen. If it is tabled on the felt, key in the real cards.",
        )
    raise Refusal("card_already_out", "That card is already out in this hand, so this scan is not counted.")
