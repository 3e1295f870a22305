"""Where PokerKit, by which most programs read PHH, would play a hand otherwise than the table did."""

from tablectl.model.card import UNKNOWN
from tablectl.model.records import HandRecord
from tablectl.rules.poker import limits, opening, pots
from tablectl.rules.poker.hand import Hand, Player

# It allows this many bets and raises in a fixed-limit round, however small.
_CAP = 4


class LeftOut(Exception):
    """Why a hand cannot be written so that it is read back as it was played."""


class Round:
    """One betting round, from before its first action."""

    def __init__(self, hand: Hand) -> None:
        self._hand, self.street = hand, hand.street
        self._raises: list[int] = []
        covered = sorted(map(limits.all_in_to, hand.live))[-2:][0]
        self._to_ask = {player.seat for player in hand.live if player.stack and player.bet < covered}

    def check(self, player: Player, verb: str, amount: int) -> None:
        hand = self._hand
        if opening.is_unknown(hand):
            raise LeftOut("the up cards that decide who opens were not read")
        bet, fixed = max(each.bet for each in hand.players), hand.game.limit == "fixed"
        if bet < hand.bet and not hand.bringing_in:
            calls_more = verb == "cc" and amount > bet
            folds_free = verb == "f" and player.bet == bet
            if calls_more or folds_free or (verb == "cbr" and hand.game.limit != "no"):
                raise LeftOut("other programs lower the call to a short blind or bring-in")
        self._to_ask.discard(player.seat)
        if verb != "cbr":
            return
        if (
            all(limits.all_in_to(other) <= bet for other in hand.live if other is not player)
            or bet - player.bet < max(self._raises, default=0)
            or (fixed and len(self._raises) == _CAP)
            or (
                fixed
                and self._raises
                and amount < min(bet + limits.least_bet(hand), limits.all_in_to(player))
            )
        ):
            raise LeftOut("it has a raise that the rules allow and other programs refuse")
        self._raises.append(amount - bet)

    def spare_turn(self) -> int | None:
        """S9 does not ask the last player with chips to act, but they expect a check."""
        hand = self._hand
        if len(hand.live) < 2 or (hand.stage == "betting" and hand.street == self.street):
            return None
        return next((player.seat for player in hand.live if player.seat in self._to_ask), None)


def check_payment(hand: Hand, record: HandRecord) -> None:
    # A winner must have a hand to be paid, and in hold'em the board alone is one.
    has_hand = hand.game.hand_size() == 2 or all(player.shown for player in hand.live)
    board_is_known = sum(card != UNKNOWN for card in record.boards[0]) == hand.game.board_size()
    if hand.called and not (has_hand and board_is_known):
        raise LeftOut("other programs pay nobody at a showdown that is won without cards")
    has_low = {award.pot for award in hand.awards if award.half == "low"}
    if any(award.odd for award in hand.awards) or any(hand.pots[n].amount % (2 * hand.chip) for n in has_low):
        raise LeftOut("other programs give odd chips to other players")
    for number, pot in enumerate(hand.pots):
        contenders = pots.contenders(hand, pot)
        if has_low and number not in has_low and len(contenders) > 1:
            raise LeftOut("other programs halve a side pot that has no low")
        if contenders[0].folded:
            raise LeftOut("other programs give no pot to a hand that was given up")
