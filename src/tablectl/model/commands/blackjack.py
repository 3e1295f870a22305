"""Commands that only blackjack has. It shares `NewHand`, `Act` for bets, scans and the repairs with poker."""

from typing import Literal

from tablectl.model.card import Card
from tablectl.model.commands.base import FloorCommand, HandCommand, TableCommand, Who

Stage = Literal["qualifier", "final", "grand"]
PlayMove = Literal["stand", "double", "split", "surrender"]
Outcome = Literal["win", "lose", "push", "blackjack"]


class SetStage(TableCommand, frozen=True, tag="setstage"):
    stage: Stage


class Queue(TableCommand, frozen=True, tag="queue"):
    name: str


class Shuffle(TableCommand, frozen=True, tag="shuffle"):
    """The shoe has been shuffled, and its next card is the burn."""


class StopQualifier(TableCommand, frozen=True, tag="stopqualifier"):
    """B16: the top stacks advance."""


class DrawFinal(FloorCommand, frozen=True, tag="drawfinal"):
    """B17: everyone who has advanced is drawn a seat at this table. Given again, it draws them afresh."""

    table: int
    seed: int = 0


class Certify(FloorCommand, frozen=True, tag="certify"):
    """All the certificates that a player holds from earlier events, by the place that each was for."""

    name: str
    places: tuple[int, ...] = ()
    reason: str = ""


class BetAll(HandCommand, frozen=True, tag="betall"):
    """Everyone who has yet to bet bets this, or the minimum; or all that they have, if that is less."""

    amount: int | None = None


class KeyCard(HandCommand, frozen=True, tag="keycard"):
    """The next card out of the shoe, which was not read. Unlike a scan it is a key, so undo takes it back."""

    card: Card


class Play(HandCommand, frozen=True, tag="play"):
    """`seat` must be the one to act, unless `jump` first stands the hands before it."""

    move: PlayMove
    # For a double: the extra bet.
    amount: int | None = None
    seat: int | None = None
    jump: bool = False


class Insure(HandCommand, frozen=True, tag="insure"):
    who: Who
    even_money: bool = False


class Peek(HandCommand, frozen=True, tag="peek"):
    """Closes the offers. `blackjack` is the dealer's word, for a hole card that the box did not read."""

    blackjack: bool = False


class TurnHole(HandCommand, frozen=True, tag="turnhole"):
    """`jump` first stands every hand that has yet to act."""

    jump: bool = False


class Result(HandCommand, frozen=True, tag="result"):
    """`who` is None for every hand that is still without one."""

    who: Who | None
    outcome: Outcome
    # Names one of that player's hands, from 1, and replaces any result that it has.
    nth: int | None = None


class ForgotStand(HandCommand, frozen=True, tag="forgotstand"):
    """The hand that took the last card had stood, so that card is the next hand's."""


class MissedCard(HandCommand, frozen=True, tag="missedcard"):
    """The first or second card of a player, or of the dealer if `who` is None, was not read in the deal."""

    who: Who | None
    nth: int
    card: Card


class FixBet(HandCommand, frozen=True, tag="fixbet"):
    who: Who
    amount: int
