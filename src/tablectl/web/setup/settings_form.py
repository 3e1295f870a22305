"""Some of a house's settings as a form: from the house to text, and from what was typed to a new house."""

import re
import secrets
from collections.abc import Iterable
from decimal import Decimal
from functools import reduce
from typing import Any
from zlib import crc32

from msgspec import NODEFAULT, inspect
from msgspec.structs import replace

from tablectl.files.toml_values import LISTS, describe, has_length, read_value
from tablectl.model.amounts import say
from tablectl.model.houses.settings import House
from tablectl.web.forms import Form
from tablectl.web.setup.catalogue import SETTINGS, Setting, item_kind

_NUMBER = re.compile(r"[0-9]{1,15}(\.[0-9]{1,15})?")


class SettingsForm:
    def __init__(self, settings: Iterable[Setting], house: House, form: Form | None = None) -> None:
        self.settings, self.base = list(settings), house
        # The size of field that the preview is for.
        self.tried = {key: form.optional(key) for key in form.data if key.startswith("try:")} if form else {}
        # For a new event: each value of `league.season` to pick from, and its words. The first is chosen.
        self.seasons: dict[str, str] = {}
        self.new_season = form.optional("new_season") if form else ""
        # The text in each input. A column of a table has one for each row.
        self.typed: dict[str, list[str]] = {}
        # By a setting's path, or `path:row`. Under "" is one that belongs to no setting here.
        self.errors: dict[str, str] = {}
        # A new id makes the page replace its inputs, and not keep what was typed in them.
        self.stamp = secrets.token_hex(4)
        # A digest of each setting as the house has it. The form sends it back.
        self.was: dict[str, str] = {}
        for setting in self.settings:
            self.show(setting, reduce(getattr, setting.path.split("."), house))
            paths = [box.path for box in setting.columns or (setting,)]
            self.was[setting.path] = _digest(self.typed[path] for path in paths)
            if form and any(path in form.data for path in paths):
                self._take(setting, {path: form.all(path) or [""] for path in paths}, form)
        if self.new_season:
            self.typed["league.season"] = [self.new_season]

    def _take(self, setting: Setting, sent: dict[str, list[str]], form: Form) -> None:
        """Reads the posted values. An old form must not revert what another phone has changed since."""
        shown, typed, now = (
            form.optional(f"was:{setting.path}"),
            _digest(sent.values()),
            self.was[setting.path],
        )
        if typed == shown:
            return
        if shown and now not in (shown, typed):
            to = "" if setting.columns else f", to {self.typed[setting.path][-1] or 'nothing'}"
            self.errors[setting.path] = (
                f"Another phone has just changed this{to}. Save again to replace that."
            )
        self.typed |= sent

    def show(self, setting: Setting, value: Any) -> None:
        if not setting.columns:
            self.typed[setting.path] = [_text(value, setting.kind)]
        for column in setting.columns:
            cells = [each if column.path == setting.path else getattr(each, column.name) for each in value]
            self.typed[column.path] = [_text(cell, column.kind) if cell else "" for cell in cells] or [""]

    def rows(self, setting: Setting) -> list[tuple[str, ...]]:
        return list(zip(*(self.typed[column.path] for column in setting.columns), strict=False))

    def house(self) -> House | None:
        """The house with the typed values. None if there are errors, which are put in `errors`."""
        changes: dict[str, dict[str, Any]] = {"": {}}
        for setting in self.settings:
            try:
                value = (
                    self._table(setting) if setting.columns else _value(self.typed[setting.path][-1], setting)
                )
                changes.setdefault(setting.path.rpartition(".")[0], {})[setting.name] = value
            except ValueError as error:
                self.errors[setting.path] = str(error)
        top = changes.pop("")
        for section, values in changes.items() if not self.errors else ():
            try:
                top[section] = replace(getattr(self.base, section), **values)
            except ValueError as error:
                self._place(str(error), f"{section}.")
        try:
            return None if self.errors else replace(self.base, **top)
        except ValueError as error:
            self._place(str(error), "")
            return None

    def _table(self, setting: Setting) -> tuple[Any, ...]:
        items, faulty = [], False
        for number, row in enumerate(self.rows(setting), 1):
            try:
                items += [_item(row, setting)] if any(row) else []
            except ValueError as error:
                self.errors[f"{setting.path}:{number}"], faulty = _sentence(str(error)), True
        return () if faulty else _counted(items, setting.kind)

    def _place(self, message: str, prefix: str) -> None:
        """Puts an error that involves several settings beside the first that it names."""
        named = [path for name in re.findall("`(.+?)`", message) if (path := prefix + name) in SETTINGS]
        for path in named:
            message = message.replace(f"`{path.removeprefix(prefix)}`", f"“{SETTINGS[path].label}”")
        here = [setting.path for setting in self.settings]
        place = next((path for path in named if path in here), "")
        if (level := re.match("level ([0-9]+)", message)) and "levels" in here:
            filled = [number for number, row in enumerate(self.rows(SETTINGS["levels"]), 1) if any(row)]
            place = f"levels:{filled[int(level[1]) - 1]}"
        self.errors[place] = _sentence(message.replace("`", ""))


def _digest(boxes: Iterable[list[str]]) -> str:
    return f"{crc32(repr([[text.split() for text in box] for box in boxes]).encode()):08x}"


def amounts_in(text: str) -> list[str]:
    """The parts of a list of amounts."""
    parts = [part.strip() for part in re.split(r",?\s+(?:to +)?|[;/-]", text) if part.strip()]
    if unclear := next((part for part in parts if re.search("[0-9],[0-9]{1,2}(,|$)", part)), None):
        raise ValueError(
            f"“{unclear}” could be one amount or two. Put a space between two, or a point in one."
        )
    return parts


def _sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:].removesuffix('.')}."


def _text(value: Any, kind: inspect.Type) -> str:
    if value is None:
        return ""
    if isinstance(kind, LISTS):
        item = item_kind(kind)
        pair = isinstance(kind, inspect.TupleType)
        between = " to " if pair else "\n" if isinstance(item, inspect.StrType) else " "
        return between.join(_text(each, item) for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(kind, inspect.Metadata):
        return say(value)
    if isinstance(kind, inspect.StrType) and ":" in (kind.pattern or "") and value:
        # A browser's time input takes 09:00, and not 9:00.
        return str(value).zfill(5)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _item(row: tuple[str, ...], setting: Setting) -> Any:
    kind = item_kind(setting.kind)
    if not isinstance(kind, inspect.StructType):
        return _single(row[0], kind)
    values = {}
    for text, column, field in zip(row, setting.columns, kind.fields, strict=True):
        try:
            if text or field.default is NODEFAULT:
                values[field.name] = _value(text, column)
        except ValueError as error:
            raise ValueError(f"{column.label}: {error}") from None
    return kind.cls(**values)


def _value(text: str, setting: Setting) -> Any:
    if not text and setting.optional:
        return None
    if setting.widget == "lines":
        parts = text.splitlines()
    elif setting.widget == "numbers":
        amounts = isinstance(item_kind(setting.kind), inspect.Metadata)
        parts = amounts_in(text) if amounts else re.split(r"[ ,;/%]", text)
    else:
        return _single(text, setting.kind)
    return _counted(
        [_single(part.strip(), item_kind(setting.kind)) for part in parts if part.strip()], setting.kind
    )


def _counted(items: list[Any], kind: inspect.Type) -> tuple[Any, ...]:
    if not has_length(items, kind):
        raise ValueError(f"Give a list{describe(kind).partition(']')[2]}.")
    return tuple(items)


def _single(text: str, kind: inspect.Type) -> Any:
    written: object = text
    if isinstance(kind, inspect.BoolType):
        written = {"yes": True, "no": False}.get(text)
    elif isinstance(kind, inspect.Metadata):
        written = text or "0"
    elif isinstance(kind, inspect.IntType | inspect.FloatType) and (number := _NUMBER.fullmatch(text or "0")):
        written = Decimal(number[0]) if number[1] else int(number[0])
    if (value := read_value(written, kind)) is not None:
        return value
    if isinstance(kind, inspect.Metadata):
        raise ValueError("Give an amount, such as 25, 0.50 or 1,500.")
    if isinstance(kind, inspect.StrType) and kind.pattern:
        raise ValueError(
            f"Give {'a time such as 19:30' if ':' in kind.pattern else 'a date such as 2030-12-31'}."
        )
    raise ValueError(f"Give {describe(kind).replace(' in quotes', '')}.")
