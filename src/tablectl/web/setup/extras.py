"""The formats that an event may add. A form keeps each one folded away until it is on, or is opened."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tablectl.model.formats import Features
from tablectl.model.houses.settings import House
from tablectl.web.setup.catalogue import SECTIONS, SETTINGS, Setting
from tablectl.web.setup.settings_form import SettingsForm


class Extra(NamedTuple):
    label: str
    applies: Callable[[Features], bool]
    settings: tuple[Setting, ...]
    # It is on if any of this many settings, from the first, is set.
    switches: int = 1

    def is_on(self, form: SettingsForm) -> bool:
        return any(_is_set(form, each.path) for each in self.settings[: self.switches])

    def has_error(self, form: SettingsForm) -> bool:
        return any(each.path in form.errors for each in self.settings)


def _named(*paths: str) -> tuple[Setting, ...]:
    return tuple(SETTINGS[path] for path in paths)


def _tournament(features: Features) -> bool:
    return features.plays_to_one


def _for_prizes(features: Features) -> bool:
    return not features.ledger


def _poker_for_prizes(features: Features) -> bool:
    return not (features.ledger or features.contests)


EXTRAS = (
    Extra(
        "Re-buys",
        _poker_for_prizes,
        _named("rebuys.chips", "rebuys.price", "rebuys.most", "rebuys.until_break", "rebuys.only_when_broke"),
    ),
    Extra("An add-on", _tournament, SECTIONS["addon"].settings),
    Extra("Re-entry", _tournament, _named("entry.reentries", "entry.closes_at_level")),
    Extra("Bounties", _tournament, SECTIONS["bounty"].settings),
    Extra("A guarantee", _for_prizes, _named("prizes.guarantee")),
    Extra("A satellite, for seats", _tournament, _named("prizes.seat_value")),
    Extra("Pay a part of the field", _for_prizes, _named("prizes.paid_percent")),
    Extra("League points", _poker_for_prizes, SECTIONS["league"].settings),
    Extra(
        "Straddles",
        lambda features: features.ledger,
        _named("betting.straddle", "betting.restraddles", "betting.button_straddle"),
        switches=3,
    ),
)


def extras_for(house: House) -> list[Extra]:
    return [each for each in EXTRAS if each.applies(house.features)]


def unused(form: SettingsForm) -> list[str]:
    """The settings that, as the others are typed, would change nothing."""
    points = form.typed.get("league.points", [""])[-1]
    tests = {
        "league.by_place": points != "by-place",
        "league.formula": points != "formula",
        "prizes.shares": _is_set(form, "prizes.seat_value") or _is_set(form, "prizes.paid_percent"),
    }
    wrong = {place.partition(":")[0] for place in form.errors}
    return [path for path, idle in tests.items() if idle and path not in wrong]


def _is_set(form: SettingsForm, path: str) -> bool:
    return not re.fullmatch(r"[0.]*|no|none", form.typed.get(path, [""])[-1])
