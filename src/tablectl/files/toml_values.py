"""What one setting accepts: checked, said in plain words, and written."""

import re
from datetime import date, time
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import inspect

from tablectl.files.suggest import either
from tablectl.model import amounts
from tablectl.model.refusal import Refusal

LISTS = (inspect.CollectionType, inspect.TupleType)
_TABLES = (inspect.StructType, inspect.DictType)

_BOUNDS = (("ge", "at least"), ("gt", "more than"), ("le", "at most"), ("lt", "less than"))
# TOML's own limit. Python reads larger, which nothing downstream could store.
_LARGEST_INTEGER = 2**63 - 1


def options(kind: inspect.Type) -> list[inspect.Type]:
    """The kinds that a setting may be written as. TOML has no null: None is a setting left out."""
    if isinstance(kind, inspect.Metadata) and not _is_amount(kind):
        return options(kind.type)
    if isinstance(kind, inspect.UnionType):
        return [option for each in kind.types for option in options(each)]
    return [] if isinstance(kind, inspect.NoneType) else [kind]


def read_value(value: Any, kind: inspect.Type) -> Any:
    """A single value as `kind` holds it, or None if it will not do."""
    match kind:
        case inspect.Metadata(type=inner):
            try:
                return read_value(amounts.read_amount(str(value).strip()), inner)
            except (Refusal, ValueError):
                return None
        case inspect.BoolType() if isinstance(value, bool):
            return value
        case inspect.IntType() if type(value) is int and abs(value) <= _LARGEST_INTEGER:
            return value if _in_bounds(value, kind) else None
        case inspect.FloatType() if type(value) in (int, Decimal) and Decimal(value).is_finite():
            # Compared as it is: any arithmetic on 1e999999999 overflows.
            fits = -_LARGEST_INTEGER <= value <= _LARGEST_INTEGER
            return float(value) if fits and _in_bounds(value, kind) else None
        case inspect.StrType() if isinstance(value, str):
            return value if has_length(value, kind) and re.search(kind.pattern or "", value) else None
        case inspect.LiteralType():
            return next((each for each in kind.values if type(each) is type(value) and each == value), None)
        case inspect.EnumType():
            return next((each for each in kind.cls if each.value == value), None)
        case inspect.TimeType() | inspect.DateType():
            try:
                return msgspec.convert(value, time if isinstance(kind, inspect.TimeType) else date)
            except msgspec.ValidationError:
                return None
        case inspect.AnyType():
            return value
    return None


def has_length(value: Any, kind: inspect.Type) -> bool:
    least, most = _lengths(kind)
    return least <= len(value) and (most is None or len(value) <= most)


def words(kind: inspect.Type) -> list[str]:
    """The words that a setting chooses between, if it is such a setting."""
    return [each for option in options(kind) for each in _choices(option) if isinstance(each, str)]


def describe(kind: inspect.Type) -> str:
    """What completes "it must be ..."."""
    return ", or ".join(dict.fromkeys(_describe(option) for option in options(kind)))


def show(value: object) -> str:
    """A value much as it was written."""
    if isinstance(value, list):
        return f"a list of {len(value)}" if value else "an empty list"
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, int) and abs(value) > _LARGEST_INTEGER:
        return "a huge number"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = text if len(text) <= 40 else text[:40] + "..."
    return msgspec.json.encode(text).decode() if isinstance(value, str) else text


def _describe(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata():
            bounds = _bounds(kind.type, amounts.say)
            return f'an amount{bounds}, with two decimals at most, such as 25, 0.5 or "1,500"'
        case inspect.BoolType():
            return "true or false, without quotes"
        case inspect.IntType():
            return f"a whole number{_bounds(kind, str)}"
        case inspect.FloatType():
            return f"a number{_bounds(kind, str)}"
        case inspect.StrType():
            pattern = f" that matches {kind.pattern}" if kind.pattern else ""
            return f"text in quotes{_length(kind, 'character')}{pattern}"
        case inspect.LiteralType() | inspect.EnumType():
            return either(show(each) for each in _choices(kind))
        case inspect.TimeType():
            return "a time such as 21:30:00"
        case inspect.DateType():
            return "a date such as 2030-12-31"
    if isinstance(kind, LISTS):
        return f"a list in [square brackets]{_length(kind, 'item')}"
    if isinstance(kind, _TABLES):
        return f"a table of settings{_length(kind, 'item')}"
    raise TypeError(f"A settings file cannot hold {kind}")


def _is_amount(kind: inspect.Metadata) -> bool:
    return bool(kind.extra and kind.extra.get("amount"))


def _choices(kind: inspect.Type) -> list[object]:
    if isinstance(kind, inspect.EnumType):
        return [each.value for each in kind.cls]
    return list(kind.values) if isinstance(kind, inspect.LiteralType) else []


def _in_bounds(value: Any, kind: inspect.IntType | inspect.FloatType) -> bool:
    value = value if isinstance(kind, inspect.IntType) else float(value)
    return bool(
        (kind.ge is None or value >= kind.ge)
        and (kind.gt is None or value > kind.gt)
        and (kind.le is None or value <= kind.le)
        and (kind.lt is None or value < kind.lt)
        and (kind.multiple_of is None or value % kind.multiple_of == 0)
    )


def _bounds(kind: inspect.Type, say: Any) -> str:
    limits = (*_BOUNDS, ("multiple_of", "a multiple of"))
    said = [f"{text} {say(limit)}" for name, text in limits if (limit := getattr(kind, name)) is not None]
    return f" ({' and '.join(said)})" if said else ""


def _lengths(kind: inspect.Type) -> tuple[int, int | None]:
    if isinstance(kind, inspect.TupleType):
        return len(kind.item_types), len(kind.item_types)
    return getattr(kind, "min_length", None) or 0, getattr(kind, "max_length", None)


def _length(kind: inspect.Type, unit: str) -> str:
    least, most = _lengths(kind)
    if most is None:
        return f", with at least {least} {unit}{'s' * (least > 1)}" if least else ""
    count = most if least == most else f"{least} to {most}" if least else f"at most {most}"
    return f", with {count} {unit}{'s' * (most > 1)}"
