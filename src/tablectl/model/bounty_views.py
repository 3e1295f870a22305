"""The public view of a tournament's knockouts and bounties (T3, T4). Players are given by name."""

from msgspec import Struct

NEWS_MILLISECONDS = 90_000


class KnockoutView(Struct, frozen=True, kw_only=True):
    name: str
    # Which time this was for them, from 1, since a player may enter again.
    nth: int
    # The night's time of it, in milliseconds.
    at: int
    table: int
    # That table's number for the hand, if it was tracked.
    hand: int
    head: int
    # The money that each taker won by it. Empty while nobody has been named.
    paid: dict[str, int]
    # Such as `Ann takes Bob's $20 bounty`.
    text: str


class BountiesView(Struct, frozen=True, kw_only=True, omit_defaults=True):
    # Whether to ask who took a player's last chips, where the box cannot see.
    asked: bool = False
    # What an entry puts on a head now, and what all the entries have.
    amount: int = 0
    sold: int = 0
    progressive: bool = False
    # Money won, and how many each has knocked out. The most come first.
    won: dict[str, int] = {}
    knockouts: dict[str, int] = {}
    # For those still playing, the largest first.
    heads: dict[str, int] = {}
    # Oldest first. Empty unless there is money on them, or they are `asked` about.
    taken: tuple[KnockoutView, ...] = ()

    @property
    def winners(self) -> list[str]:
        """Everyone who has won money or knocked someone out."""
        return list(self.won | self.knockouts)

    def news(self, now: int) -> tuple[str, ...]:
        """What has only just been won."""
        return tuple(each.text for each in self.taken if each.paid and now - each.at < NEWS_MILLISECONDS)
