"""A house as the text of a house file, with every setting written out."""

from typing import Any

from msgspec import inspect

from tablectl.amounts import say
from tablectl.formats.toml_values import as_toml, options
from tablectl.houses.settings import House


def house_text(house: House) -> str:
    root = inspect.type_info(House)
    assert isinstance(root, inspect.StructType)
    top, tables = [], []
    for field in root.fields:
        value = getattr(house, field.name)
        if value is None:
            continue
        if isinstance(kind := options(field.type)[0], inspect.StructType):
            tables += ["", f"[{field.name}]", *_pairs(value, kind)]
        else:
            top.append(f"{field.name} = {_written(value, kind)}")
    return "\n".join([*top, *tables, ""])


def _pairs(settings: object, kind: inspect.StructType) -> list[str]:
    held = ((field, getattr(settings, field.name)) for field in kind.fields)
    return [f"{field.name} = {_written(value, field.type)}" for field, value in held if value is not None]


def _written(value: Any, kind: inspect.Type) -> str:
    match kind := options(kind)[0]:
        case inspect.Metadata():
            return say(value).replace(",", "")
        case inspect.StructType():
            return f"{{ {', '.join(_pairs(value, kind))} }}"
        case inspect.TupleType():
            return f"[{', '.join(map(_written, value, kind.item_types))}]"
        case inspect.CollectionType():
            items = [_written(each, kind.item_type) for each in value]
            if sum(map(len, items)) < 60:
                return f"[{', '.join(items)}]"
            return "".join(["[\n", *(f"    {item},\n" for item in items), "]"])
    return as_toml(value)
