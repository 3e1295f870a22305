"""Parsed TOML into any msgspec Struct, naming the first setting that is unknown or wrong."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import inspect

from tablectl.files.suggest import did_you_mean, either, nearest
from tablectl.files.toml_values import LISTS, describe, has_length, options, read_value, show, words
from tablectl.files.versions import check_version
from tablectl.model.refusal import SetupError

T = TypeVar("T")

_CONTAINERS: dict[type, type] = {
    inspect.ListType: list,
    inspect.SetType: set,
    inspect.FrozenSetType: frozenset,
}
_QUOTED_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_type_info = cache(inspect.type_info)


def build_settings(table: dict[str, Any], kind: type[T], origin: str, *, also: Sequence[str] = ()) -> T:
    """`origin` names the file. `also` names top-level settings that the caller has already taken out."""
    root = _type_info(cast(Any, kind))
    assert isinstance(root, inspect.StructType)
    ours = next((field.default for field in root.fields if field.encode_name == "version"), None)
    theirs = table.get("version")
    if isinstance(ours, int) and isinstance(theirs, int):
        check_version(origin, theirs, ours)
    return cast(T, _Builder(root, origin, also).build(table, root, ""))


class _Builder:
    def __init__(self, root: inspect.StructType, origin: str, also: Sequence[str]) -> None:
        self._root = root
        self._origin = origin
        self._also = also

    def build(self, value: Any, kind: inspect.Type, path: str) -> Any:
        for option in options(kind):
            if isinstance(option, inspect.StructType) and isinstance(value, dict):
                return self._struct(value, self._tagged(value, kind, path) or option, path)
            if isinstance(option, inspect.DictType) and isinstance(value, dict) and has_length(value, option):
                return self._mapping(value, option, path)
            if isinstance(option, LISTS) and isinstance(value, list) and has_length(value, option):
                return self._list(value, option, path)
            if (held := read_value(value, option)) is not None:
                return held
        hint = did_you_mean(value, words(kind)) if isinstance(value, str) else ""
        if isinstance(value, str) and _QUOTED_NUMBER.fullmatch(value):
            numeric = any(isinstance(each, inspect.IntType | inspect.FloatType) for each in options(kind))
            hint = " Write it without quotes." if numeric else hint
        raise self._fault(f"{path} is {show(value)}, but must be {describe(kind)}.{hint}")

    def _tagged(self, table: dict[str, Any], kind: inspect.Type, path: str) -> inspect.StructType | None:
        """Of several structs, the one that the table's tag setting chooses."""
        structs = {each.tag: each for each in options(kind) if isinstance(each, inspect.StructType)}
        name = next(iter(structs.values())).tag_field
        if name is None or (name not in table and len(structs) == 1):
            return None
        tags = inspect.LiteralType(cast(Any, tuple(structs)))
        if name not in table:
            raise self._missing(_join(path, name), tags)
        return structs[self.build(table[name], tags, _join(path, name))]

    def _struct(self, table: dict[str, Any], kind: inspect.StructType, path: str) -> Any:
        fields = {field.encode_name: field for field in kind.fields}
        for name in table:
            if name not in fields and name != kind.tag_field:
                raise self._unknown(name, [*fields, *(() if path else self._also)], path)
        settings = {}
        for name, field in fields.items():
            if name in table:
                settings[field.name] = self.build(table[name], field.type, _join(path, name))
            elif field.required:
                raise self._missing(_join(path, name), field.type)
        try:
            return kind.cls(**settings)
        except ValueError as error:
            raise self._fault(f"{path}: {error}" if path else str(error)) from None

    def _mapping(self, table: dict[str, Any], kind: inspect.DictType, path: str) -> dict[Any, Any]:
        numbered = any(isinstance(each, inspect.IntType) for each in options(kind.key_type))
        built = {}
        for name, value in table.items():
            # Every key of TOML is text, a seat's number too.
            written = int(name) if numbered and name.isdecimal() and len(name) < 19 else name
            key = self.build(written, kind.key_type, f"a name in {path}")
            if key in built:
                raise self._fault(f"{_join(path, name)} is given twice. Keep one.")
            built[key] = self.build(value, kind.value_type, _join(path, name))
        return built

    def _list(self, values: list[Any], kind: inspect.CollectionType | inspect.TupleType, path: str) -> Any:
        kinds = kind.item_types if isinstance(kind, inspect.TupleType) else [kind.item_type] * len(values)
        items = (self.build(value, kinds[at], f"{path}[{at + 1}]") for at, value in enumerate(values))
        return _CONTAINERS.get(type(kind), tuple)(items)

    def _unknown(self, name: str, valid: list[str], path: str) -> SetupError:
        homes: dict[str, list[str]] = {each: [_TOP] for each in self._also}
        for setting, home in _homes(self._root, "", _TOP, ()):
            homes.setdefault(setting, []).append(home)
        if name in homes:
            fix = f"It belongs {either(dict.fromkeys(homes[name]))}."
        elif close := nearest(name, valid):
            fix = f'Did you mean "{close}"?'
        elif close := nearest(name, homes):
            fix = f'Did you mean "{close}"? That belongs {either(dict.fromkeys(homes[close]))}.'
        else:
            fix = f"The settings here are: {', '.join(valid)}."
        return self._fault(f"{_join(path, name[:60])} is not a setting{' here' * (name in homes)}. {fix}")

    def _missing(self, path: str, kind: inspect.Type) -> SetupError:
        return self._fault(f"{path} is missing. It must be {describe(kind)}.")

    def _fault(self, message: str) -> SetupError:
        return SetupError(f"{self._origin}: {message}")


_TOP = "at the top of the file, before any [table]"


def _homes(kind: inspect.Type, path: str, home: str, above: tuple[type, ...]) -> Iterator[tuple[str, str]]:
    """Every setting's name, with the words for where it goes."""
    for option in options(kind):
        if isinstance(option, inspect.CollectionType):
            yield from _homes(option.item_type, path, f"in an item of {path}", above)
        elif isinstance(option, inspect.DictType):
            yield from _homes(option.value_type, f"{path}.NAME", f"under [{path}.NAME]", above)
        elif isinstance(option, inspect.StructType) and option.cls not in above:
            for field in option.fields:
                inner = _join(path, field.encode_name)
                yield field.encode_name, home
                yield from _homes(field.type, inner, f"under [{inner}]", (*above, option.cls))


def _join(path: str, name: str) -> str:
    return f"{path}.{name}" if path else name
