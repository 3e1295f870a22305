"""A cash game's ledger, as the dealer and the director see it. It is public only with `wall.results`."""

from msgspec import Struct


class AccountView(Struct, frozen=True, kw_only=True):
    name: str
    bought: int
    cashed_out: int
    # None once they have left.
    stack: int | None
    # Side-game money won or lost. `owed` is the part that no stack could cover, which is not in the chips.
    bounties: int
    owed: int
    jackpot: int
    net: int
    tips: int = 0
    # What `correct buyin` and `correct cashout` would change.
    last_buy_in: int = 0
    last_cash_out: int | None = None


class PaymentView(Struct, frozen=True, kw_only=True):
    # Either is empty for the house.
    payer: str
    payee: str
    amount: int


class CashBoxView(Struct, frozen=True, kw_only=True):
    """Before those who are still seated have been paid."""

    taken: int
    paid_out: int
    # What is left once they have been.
    house_keeps: int
    # None until it is counted, and again once cash has gone in or out.
    counted: int | None = None

    @property
    def due(self) -> int:
        return self.taken - self.paid_out

    @property
    def over(self) -> int:
        return 0 if self.counted is None else self.counted - self.due


class LedgerView(Struct, frozen=True, kw_only=True):
    accounts: tuple[AccountView, ...]
    rake: int
    # How much more was counted on the table than was bought. It should be 0.
    gap: int
    # Once the night is finished.
    payments: tuple[PaymentView, ...]
    tips: int = 0
    # T14: None without a bank.
    cash_box: CashBoxView | None = None
