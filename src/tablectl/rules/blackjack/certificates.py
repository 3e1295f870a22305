"""What certificates are worth at a grand final (B19)."""

from collections.abc import Mapping

from tablectl.model.houses.settings import Blackjack
from tablectl.rules.context import RuleContext


def grand_stack(held: Mapping[str, tuple[int, ...]], name: str, rules: Blackjack) -> int:
    values = rules.certificates
    return rules.grand_stack + sum(values[place - 1] for place in held.get(name, ()) if place <= len(values))


def check_holder(held: Mapping[str, tuple[int, ...]], name: str, context: RuleContext) -> None:
    if not held.get(name):
        context.disallow(
            "no_certificate", f"{name} holds no certificate, and only holders enter the grand final."
        )
