"""A house as the text of a house file, with every setting written out."""

from decimal import Decimal
from typing import Any

import tomli_w
from msgspec import inspect

from tablectl.files.toml_values import options
from tablectl.model.amounts import UNIT
from tablectl.model.houses.settings import House


def house_text(house: House) -> str:
    return tomli_w.dumps(_plain(house, inspect.type_info(House)))


def _plain(value: Any, kind: inspect.Type) -> Any:
    match kind := options(kind)[0]:
        case inspect.Metadata():
            return Decimal(value) / UNIT if value % UNIT else value // UNIT
        case inspect.StructType():
            held = ((field, getattr(value, field.name)) for field in kind.fields)
            return {field.name: _plain(each, field.type) for field, each in held if each is not None}
        case inspect.TupleType():
            return list(map(_plain, value, kind.item_types))
        case inspect.CollectionType():
            return [_plain(each, kind.item_type) for each in value]
    return value
