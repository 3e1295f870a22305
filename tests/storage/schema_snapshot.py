"""Describes everything that is stored, one line a field. Run it to write `schema.txt` afresh.

No class is named, so renaming one changes nothing. A struct is described once, under its tag or else under
the first path that reaches it, and other places refer to it as `{that}`.
"""

from collections import deque
from pathlib import Path

from msgspec import NODEFAULT, Struct, inspect, json, structs

from tablectl.files import people
from tablectl.files.room_files import Boxes, Membership
from tablectl.model.commands import Command
from tablectl.model.events import Event
from tablectl.rules.night import Night
from tablectl.runtime.room import tls
from tablectl.storage import backup, migrations, night_marks, packed_nights, seasons
from tablectl.web import access, sign_ins

SNAPSHOT = Path(__file__).with_name("schema.txt")
COMMAND = "python -m tests.storage.schema_snapshot"


def tagged(base):
    """The product's subclasses that are used as they are, and not only as bases."""
    for kind in base.__subclasses__():
        if kind.__module__.startswith("tablectl."):
            yield from list(tagged(kind)) or [kind]


def roots():
    return {
        "night": Night,
        "backup": backup.Backup,
        "backup-file": backup._File,
        "backup-past-night": packed_nights.Packed,
        "access.json": access.Stored,
        "boxes.json": Boxes,
        "nights.json": night_marks.Marks,
        "seasons.json": seasons.Seasons,
        "people.json": people.Register,
        "room.json": Membership,
        "sign-ins.json": sign_ins.Stored,
        "tls.json": tls.Settings,
    } | {_tag(inspect.type_info(kind)): kind for kind in (*tagged(Command), *tagged(Event))}


def describe(kinds):
    names, waiting, lines = {}, deque(), []

    def spell(kind, path):
        match kind:
            case inspect.Metadata():
                return spell(kind.type, path)
            case inspect.StructType() | inspect.NamedTupleType():
                if kind.cls not in names:
                    names[kind.cls] = _tag(kind) or path
                    waiting.append(kind)
                return f"{{{names[kind.cls]}}}"
            case inspect.UnionType():
                return " | ".join(sorted(spell(each, path) for each in kind.types))
            case inspect.LiteralType():
                return " | ".join(sorted(map(_json, kind.values)))
            case inspect.EnumType():
                return " | ".join(sorted(_json(each.value) for each in kind.cls))
            case inspect.DictType():
                return f"map[{spell(kind.key_type, path)}, {spell(kind.value_type, path)}]"
            case inspect.TupleType():
                items = (spell(each, f"{path}.{index}") for index, each in enumerate(kind.item_types))
                return f"({', '.join(items)})"
            case inspect.CollectionType():
                return f"list[{spell(kind.item_type, path)}]"
        limits = [
            f" {key}={value}" for key in kind.__struct_fields__ if (value := getattr(kind, key)) is not None
        ]
        return type(kind).__name__.removesuffix("Type").lower() + "".join(limits)

    for path, kind in kinds.items():
        spell(inspect.type_info(kind), path)
    while waiting:
        kind = waiting.popleft()
        name, by_position = names[kind.cls], getattr(kind, "array_like", True)
        lines.append(f"{name}: {'array' if by_position else 'object'}")
        for index, field in enumerate(kind.fields):
            # An array stores no names. They are shown so that swapping two fields of one type is noticed.
            path = f"{name}.{index}:{field.name}" if by_position else f"{name}.{field.encode_name}"
            lines.append(f"{path}: {spell(field.type, path)}" + _default(field))
    return sorted(lines)


def current():
    return [f"version {migrations.VERSION}", *describe(roots())]


def _tag(kind):
    return f"{kind.tag_field}={kind.tag}" if getattr(kind, "tag", None) else ""


def _default(field):
    if field.required:
        return ""
    value = field.default if field.default_factory is NODEFAULT else field.default_factory()
    if isinstance(value, Struct):
        # Only what differs from its own defaults, so that a field added to it shows in one place.
        own = {each.encode_name: (getattr(value, each.name), each.default) for each in structs.fields(value)}
        value = {name: given for name, (given, default) in own.items() if given != default}
    return f" = {_json(value)}"


def _json(value):
    return json.encode(value, order="deterministic").decode()


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(current()) + "\n")
