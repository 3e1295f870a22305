"""The name of every setting of a house, and whether it is within an item of a list."""

from msgspec import inspect

from tablectl.files.toml_values import options
from tablectl.model.houses.settings import House


def settings_of(kind, prefix="", in_list=False):
    for option in options(kind):
        if isinstance(option, inspect.CollectionType):
            yield from settings_of(option.item_type, prefix, in_list=True)
        elif isinstance(option, inspect.StructType):
            for field in option.fields:
                if not isinstance(options(field.type)[0], inspect.StructType):
                    yield prefix + field.encode_name, in_list
                yield from settings_of(field.type, f"{prefix}{field.encode_name}.", in_list)


SETTINGS = dict(settings_of(inspect.type_info(House)))
