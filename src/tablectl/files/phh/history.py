"""One hand as PHH records it, checked and in our units. Players count from 1, as `p1` does."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct, ValidationError, convert, field

from tablectl.model.amounts import LARGEST, UNIT, say
from tablectl.model.card import UNKNOWN, Card, is_card, read_card
from tablectl.model.refusal import SetupError
from tablectl.rules.poker.games import GAMES

# PHH's name for each game, and ours.
VARIANTS = {
    "NT": "holdem",
    "FT": "limit-holdem",
    "NS": "short-deck",
    "PO": "plo",
    "FO/8": "omaha8",
    "F7S": "stud",
    "F7S/8": "stud8",
    "FR": "razz",
    "N2L1D": "single-draw",
    "F2L3D": "triple-draw",
    "FB": "badugi",
}

_PLAYERS = {f"p{number}": number for number in range(1, 11)}

Verb = Literal["dh", "db", "pb", "sd", "cbr", "cc", "f", "show", "muck"]


class Action(Struct, frozen=True):
    """`player` is 0 for the board. A `show` with no cards shows what was dealt."""

    verb: Verb
    player: int = 0
    cards: tuple[Card, ...] = ()
    amount: int = 0


class History(Struct, frozen=True):
    """Each tuple of amounts has one for each player, p1 first. A stack that is not known is None."""

    game: str
    stacks: tuple[int | None, ...]
    antes: tuple[int, ...]
    # Whether a player who is short of the ante wins only that much of each other ante.
    trim_antes: bool
    # A negative one is a newcomer's post, as PokerKit writes it: live, but it does not move the action.
    blinds: tuple[int, ...]
    bring_in: int
    # In fixed limit, the small bet. Other games have no big bet.
    min_bet: int
    big_bet: int
    # What a split pot is counted in.
    chip: int
    # Each with its text, for naming it in an error.
    actions: tuple[tuple[str, Action | None], ...]
    rake: int = 0
    # What each player posted to be dealt in, where the actions give that as a call.
    posted: tuple[int, ...] = ()
    # What each was paid, where the cards do not decide it.
    paid: tuple[int, ...] = ()


class _Fields(Struct, frozen=True):
    antes: list[int | float]
    starting_stacks: list[int | float]
    actions: tuple[str, ...]
    ante_trimming_status: bool = False
    # Which of these must be there depends on the variant.
    blinds_or_straddles: list[int | float] = []
    bring_in: int | float = 0
    min_bet: int | float = 0
    small_bet: int | float = 0
    big_bet: int | float = 0
    # Our own, for what PHH has no field for.
    chip: int | float = field(default=0, name="_smallest_chip")
    rake: int | float = field(default=0, name="_rake_taken")
    posted: list[int | float] = field(default=[], name="_posted")
    paid: list[int | float] = field(default=[], name="_dealer_paid")


def read_history(fields: Mapping[str, object]) -> History:
    variant = fields.get("variant")
    if not isinstance(variant, str):
        raise SetupError("No variant is named. Add one, such as variant = 'NT' for no-limit hold'em.")
    if variant not in VARIANTS:
        raise SetupError(f"Variant {variant!r} cannot be replayed. These can: {', '.join(VARIANTS)}.")
    game = GAMES[VARIANTS[variant]]
    bet_names = ("small_bet", "big_bet") if game.limit == "fixed" else ("min_bet",)
    for name in ("bring_in" if game.is_stud else "blinds_or_straddles", *bet_names):
        if name not in fields:
            raise SetupError(f"{name} is missing. Add it: variant {variant!r} needs it.")
    try:
        given = convert(fields, _Fields)
    except ValidationError as error:
        raise SetupError(f"A field is missing or wrong. {str(error).replace('$.', '')}.") from None

    stacks = tuple(None if s == math.inf else _amount(s, "starting_stacks") for s in given.starting_stacks)
    if not 2 <= len(stacks) <= 10 or 0 in stacks:
        raise SetupError("starting_stacks must give 2 to 10 players a stack above 0.")
    antes = tuple(_amount(ante, "antes") for ante in given.antes)
    blinds = tuple(
        _amount(abs(blind), "blinds_or_straddles") * (-1 if blind < 0 else 1)
        for blind in ([0] * len(stacks) if game.is_stud else given.blinds_or_straddles)
    )
    posted = tuple(_amount(each, "_posted") for each in given.posted)
    paid = tuple(_amount(each, "_dealer_paid") for each in given.paid)
    lists = {"antes": antes, "blinds_or_straddles": blinds}
    lists |= {name: amounts for name, amounts in (("_posted", posted), ("_dealer_paid", paid)) if amounts}
    for name, amounts in lists.items():
        if len(amounts) != len(stacks):
            raise SetupError(f"{name} lists {len(amounts)}. Give one for each of the {len(stacks)} players.")
    if len(stacks) == 2:
        # The lists still begin with the small blind, which heads-up is the button's.
        antes, blinds = antes[::-1], blinds[::-1]
    bets = {name: _amount(getattr(given, name), name) for name in bet_names}
    for name, bet in bets.items():
        if not bet:
            raise SetupError(f"{name} must be above 0. Give the least that can be bet.")
    min_bet, big_bet = bets[bet_names[0]], bets.get("big_bet", 0)
    bring_in = _amount(given.bring_in, "bring_in") if game.is_stud else 0
    if bring_in > min_bet:
        raise SetupError("bring_in is more than small_bet. Correct whichever is wrong.")

    actions = []
    for number, text in enumerate(given.actions, 1):
        try:
            actions.append((text, read_action(text)))
        except SetupError as error:
            raise bad_action(number, text, error) from None

    # PHH names no smallest chip. Whole numbers throughout mean chips, and any decimal point means cents.
    written = (*given.starting_stacks, *given.antes, *given.blinds_or_straddles, given.bring_in)
    written += (given.min_bet, given.small_bet, given.big_bet)
    cents = any(isinstance(number, float) and number != math.inf for number in written)
    cents = cents or any(action and action.amount % UNIT for _, action in actions)
    return History(
        game=game.name,
        stacks=stacks,
        antes=antes,
        trim_antes=given.ante_trimming_status,
        blinds=blinds,
        bring_in=bring_in,
        min_bet=min_bet,
        big_bet=big_bet,
        chip=_amount(given.chip, "_smallest_chip") or (1 if cents else UNIT),
        actions=tuple(actions),
        rake=_amount(given.rake, "_rake_taken"),
        posted=posted,
        paid=paid,
    )


def bad_action(number: int, text: str, reason: Exception) -> SetupError:
    return SetupError(f"Action {number}, {text!r}: {reason}")


# Most of a file is the same few checks, calls and folds.
@lru_cache(maxsize=4096)
def read_action(text: str) -> Action | None:
    """None for an action that is empty, or only a comment."""
    match text.partition("#")[0].split():
        case []:
            return None
        case [player, "f"]:
            return Action("f", _player(player))
        case [player, "cc"]:
            return Action("cc", _player(player))
        case [player, "cbr", amount]:
            if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", amount):
                raise SetupError(f"{amount!r} is not an amount. Give a number such as 600 or 0.50.")
            return Action("cbr", _player(player), amount=_amount(float(amount), "The bet"))
        case ["d", "dh", player, cards]:
            return Action("dh", _player(player), _cards(cards))
        case ["d", "db", cards]:
            return Action("db", cards=_cards(cards))
        case [player, "pb"]:
            return Action("pb", _player(player))
        case [player, "sd"]:
            return Action("sd", _player(player))
        case [player, "sd", cards]:
            return Action("sd", _player(player), _cards(cards))
        case [player, "sm"]:
            return Action("muck", _player(player))
        case [player, "sm", cards]:
            return Action("show", _player(player), () if cards == "-" else _cards(cards))
    raise SetupError(
        "That is not a PHH action. They are 'd dh p1 AsKd', 'd db 2c7d9h', 'p1 cbr 300', 'p1 cc', "
        "'p1 f', 'p1 pb', 'p1 sd 9c' and 'p1 sm AsKd'."
    )


@lru_cache(maxsize=4096)
def _amount(number: float, name: str) -> int:
    if not 0 <= number * UNIT <= LARGEST:
        raise SetupError(f"{name} has {number}. Give an amount from 0 to {say(LARGEST)}.")
    amount = round(number * UNIT)
    # Programs that add up floats write 0.30000000000000004 for 0.30.
    if not math.isclose(amount, number * UNIT, rel_tol=1e-15, abs_tol=1e-6):
        raise SetupError(f"{name} has {number}. Give amounts with at most two decimal places.")
    return amount


def _player(word: str) -> int:
    if word not in _PLAYERS:
        raise SetupError(f"{word!r} is not a player. They are p1, p2 and so on, up to p10.")
    return _PLAYERS[word]


@lru_cache(maxsize=4096)
def _cards(word: str) -> tuple[Card, ...]:
    spelled = word.replace("10", "T")
    names = [spelled[start : start + 2] for start in range(0, len(spelled), 2)]
    # PHH can say that only the rank or only the suit was seen. Half a card is no use to a showdown.
    names = [UNKNOWN if len(name) == 2 and "?" in name else name for name in names]
    if not all(map(is_card, names)):
        raise SetupError(f"{word!r} is not a run of cards. Write them like AsKd, with ?? for one not seen.")
    return tuple(map(read_card, names))
