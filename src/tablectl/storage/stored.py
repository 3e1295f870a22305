"""Stored plain data becomes structs: brought up to date, and with no field dropped on the way."""

from typing import Any, Literal, TypeVar

from msgspec import Struct, ValidationError, json

from tablectl.storage import migrations
from tablectl.storage.migrations import Data

Stored = TypeVar("Stored")


def migrate(data: Data, kind: Literal["night", "event", "season_night"], version: int) -> None:
    """Brings `data` from `version` up to date, in place. Raises `ValidationError`."""
    if not 1 <= version <= migrations.VERSION:
        raise ValidationError(f"There is no version {version}")
    try:
        for migration in migrations.MIGRATIONS[version - 1 :]:
            getattr(migration, kind)(data)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise ValidationError(f"It is not as version {version} stored it") from error


def convert(data: object, kind: type[Stored]) -> Stored:
    """Raises `ValidationError`, also for a field that `kind` lacks: msgspec alone would pass over that."""
    text = json.encode(data)
    result = json.decode(text, type=kind)
    again = json.encode(result)
    # Nearly always they are the same, and the slow search is spared.
    if again != text and json.decode(again) != data:
        _check_kept(data, result, "$")
    return result


def _check_kept(data: Any, result: Any, path: str) -> None:
    if isinstance(result, Struct):
        values = [getattr(result, name) for name in result.__struct_fields__]
        config = result.__struct_config__
        if config.array_like:
            result = [config.tag, *values] if config.tag else values
        else:
            result = dict(zip(result.__struct_encode_fields__, values, strict=True))
            if config.tag_field:
                result[config.tag_field] = config.tag
    if isinstance(result, dict):
        stored, kept = data.items(), {str(key): value for key, value in result.items()}
    elif isinstance(result, list | tuple):
        stored, kept = enumerate(data), {str(index): value for index, value in enumerate(result)}
    else:
        return
    for key, value in stored:
        if str(key) not in kept:
            raise ValidationError(f"Unknown field `{path}.{key}`")
        if isinstance(value, dict | list | tuple):
            _check_kept(value, kept[str(key)], f"{path}.{key}")
