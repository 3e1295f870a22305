"""A house's settings with their labels and inputs. Built from the types, so a new setting needs no code."""

import tomllib
from collections.abc import Callable
from importlib.resources import files
from typing import Literal, NamedTuple

from msgspec import inspect

from tablectl.files.toml_values import LISTS, options, words
from tablectl.model.formats import Features
from tablectl.model.houses.settings import House

# `numbers` share one input, `lines` share a textarea, and `rows` are a table of `columns`.
Widget = Literal["choice", "number", "text", "date", "time", "numbers", "lines", "rows"]

_LABELS = tomllib.loads((files(__package__) / "labels.toml").read_text("utf-8"))


class Setting(NamedTuple):
    path: str
    label: str
    help: str
    kind: inspect.Type
    widget: Widget
    optional: bool
    choices: dict[str, str]
    columns: tuple["Setting", ...]

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]


class Section(NamedTuple):
    name: str
    label: str
    help: str
    settings: tuple[Setting, ...]


def _plain(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def _described(path: str) -> tuple[str, str, dict[str, str]]:
    label, help, *choices = _LABELS.get(path, (_plain(path.rpartition(".")[2]), ""))
    return label, help, choices[0] if choices else {}


def item_kind(kind: inspect.Type) -> inspect.Type:
    assert isinstance(kind, LISTS)
    return options(kind.item_types[0] if isinstance(kind, inspect.TupleType) else kind.item_type)[0]


def _setting(path: str, declared: inspect.Type) -> Setting:
    label, help, named = _described(path)
    kind = options(declared)[0]
    choices = {word: named.get(word, _plain(word)) for word in words(kind)}
    columns: tuple[Setting, ...] = ()
    widget: Widget = "number"
    if isinstance(kind, inspect.BoolType):
        choices = {"yes": "Yes", "no": "No"}
    if choices:
        widget = "choice"
    elif isinstance(kind, inspect.StrType):
        pattern = kind.pattern or ""
        widget = "time" if ":" in pattern else "date" if "{4}-" in pattern else "text"
    elif isinstance(kind, LISTS):
        item = item_kind(kind)
        if isinstance(item, inspect.StructType):
            columns = tuple(_setting(f"{path}.{field.name}", field.type) for field in item.fields)
        elif words(item):
            columns = (_setting(path, item),)
        widget = "rows" if columns else "lines" if isinstance(item, inspect.StrType) else "numbers"
    optional = isinstance(declared, inspect.UnionType) and declared.includes_none
    return Setting(path, label, help, kind, widget, optional, choices, columns)


def _sections() -> dict[str, Section]:
    root = inspect.type_info(House)
    assert isinstance(root, inspect.StructType)
    grouped: dict[str, list[Setting]] = {"": []}
    for field in root.fields:
        if isinstance(kind := options(field.type)[0], inspect.StructType):
            grouped[field.name] = [_setting(f"{field.name}.{each.name}", each.type) for each in kind.fields]
        elif field.name != "version":
            grouped.setdefault("levels" if field.name == "levels" else "", []).append(
                _setting(field.name, field.type)
            )
    return {
        name or "event": Section(name or "event", *_described(name)[:2], tuple(settings))
        for name, settings in grouped.items()
    }


SECTIONS = _sections()
SETTINGS = {setting.path: setting for section in SECTIONS.values() for setting in section.settings}


def _has_effect(section: str, features: Features) -> bool:
    match section:
        case "levels" | "betting" | "games" | "dealing" | "high_hand" | "side_games":
            return not features.contests
        case "rebuys" | "league":
            return not (features.ledger or features.contests)
        case "cash":
            return features.ledger
        case "prizes":
            return not features.ledger
        case "moves" | "bounty" | "addon":
            return features.plays_to_one
        case "rounds":
            return features.rounds
        case "blackjack":
            return features.contests
    return True


def sections_for(house: House) -> list[Section]:
    return [
        section
        for name, section in SECTIONS.items()
        if _has_effect(name, house.features) and getattr(house, name, True) is not None
    ]


def _no_limit_tournament(house: House) -> bool:
    return house.features.plays_to_one and not house.betting.spread


def _calls(game: str) -> Callable[[House], bool]:
    return lambda house: game in house.games.allowed


def _has_rebuys(house: House) -> bool:
    return house.rebuys.chips > 0


def _plays_for_cash(house: House) -> bool:
    return not house.features.contests or house.prizes.entry > 0


# Settings to confirm for a new event, each with a test of whether it applies. They affect money or places,
# and a house's written rules often leave them out.
_ASSUMPTIONS: dict[str, Callable[[House], bool]] = {
    "blackjack.grand_final": lambda house: True,
    "blackjack.host_prize": lambda house: True,
    "blackjack.advance": lambda house: True,
    "blackjack.out_each_time": lambda house: True,
    "blackjack.elimination_hand_counts": lambda house: True,
    "blackjack.minimums_count_from": lambda house: True,
    "blackjack.short_stack": lambda house: True,
    "blackjack.final_keeps": lambda house: True,
    "blackjack.certificates": lambda house: True,
    "blackjack.grand_stack": lambda house: house.blackjack.grand_final,
    "prizes.entry": lambda house: True,
    "prizes.fee": _plays_for_cash,
    "bounty.amount": lambda house: house.bounty.amount > 0,
    "bounty.progressive": lambda house: house.bounty.amount > 0,
    "prizes.shares": _plays_for_cash,
    "prizes.round_to": _plays_for_cash,
    "prizes.survivors": lambda house: house.features.plays_to_one,
    "league.points": lambda house: house.league.points != "none",
    "league.season": lambda house: house.league.points != "none",
    "entry.walk_in_gives_up": lambda house: house.entry.closes_at_level > 0,
    "seats": lambda house: True,
    "chips.stack": lambda house: not house.blackjack.grand_final,
    "chips.smallest": lambda house: not house.features.rising_blinds,
    "chips.round_up_to": lambda house: house.chips.colour_up == "round-up",
    "rebuys.price": _has_rebuys,
    "rebuys.most": _has_rebuys,
    "rebuys.only_when_broke": _has_rebuys,
    "rebuys.lapses_at_next_hand": lambda house: _has_rebuys(house) and house.features.eliminates,
    "rounds.score": _has_rebuys,
    "high_hand.paid_from": lambda house: house.high_hand.bonus > 0,
    "cash.bank": lambda house: True,
    "wall.results": lambda house: house.features.ledger,
    "cash.rake_percent": lambda house: True,
    "dealing.absent_players": lambda house: house.absence.minutes > 0 and not house.features.plays_to_one,
    "betting.raise_before_flop": _no_limit_tournament,
    "betting.raises": lambda house: not house.features.plays_to_one,
    "betting.straddle": lambda house: house.betting.straddle > 0,
    "side_games.stupid_bounty": lambda house: house.features.side_games,
    "games.bomb_moves_button": _calls("bomb"),
    "games.allowed": lambda house: house.games.dealer_calls,
    "games.stud_opener": lambda house: house.games.dealer_calls and "stud" in house.games.allowed,
    "games.double_ace_flush": lambda house: house.games.joker,
    "games.anaconda_bets_after_passes": _calls("anaconda"),
    "games.anaconda_rolls": _calls("anaconda"),
}


def assumptions(house: House) -> list[Setting]:
    shown = {setting.path for section in sections_for(house) for setting in section.settings}
    return [SETTINGS[path] for path, matters in _ASSUMPTIONS.items() if path in shown and matters(house)]
