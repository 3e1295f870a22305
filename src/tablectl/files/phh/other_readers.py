"""Where PokerKit, by which most programs read PHH, would play a hand otherwise than the table did."""

from tablectl.rules.poker import limits, opening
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
