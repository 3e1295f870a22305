"""Nothing that is stored changes its shape unnoticed."""

import ast
import inspect
from difflib import unified_diff

import pytest
from msgspec import defstruct

from tablectl.model.commands import Command
from tablectl.model.events import Event
from tests.storage.schema_snapshot import COMMAND, SNAPSHOT, current, describe, tagged

ADVICE = f"""What is stored has changed.
If you only added a field with a default, a command, an event or a choice, run `{COMMAND}`.
Anything else would misread users' files. Undo it, or add a new version and a migration
(see storage/migrations.py; a small JSON file has a VERSION of its own), and then run that command.
"""


def test_the_stored_schema_is_the_committed_one():
    if changes := list(unified_diff(SNAPSHOT.read_text().splitlines(), current(), n=0, lineterm="")):
        pytest.fail(ADVICE + "\n".join(changes[2:]), pytrace=False)


@pytest.mark.parametrize("base", [Command, Event])
def test_every_command_and_event_has_a_tag_of_its_own_written_out(base):
    kinds = list(tagged(base))
    assert kinds
    for kind in kinds:
        keywords = {each.arg: each.value for each in ast.parse(inspect.getsource(kind)).body[0].keywords}
        assert isinstance(getattr(keywords.get("tag"), "value", None), str), f'Give {kind} a tag="...".'
    assert len({kind.__struct_config__.tag for kind in kinds}) == len(kinds)


def described(name="Bust", tag="bust", field="stack", kind=int, default=0):
    inner = defstruct(name, [(field, kind, default)], tag=tag)
    return describe({"night": defstruct(f"{name}Night", [("busts", list[inner])])})


@pytest.mark.parametrize("change", [{"tag": "out"}, {"field": "chips"}, {"default": 1}, {"kind": float}])
def test_a_change_deep_in_the_night_is_noticed(change):
    assert described(**change) != described()


def test_renaming_a_class_is_no_change():
    assert described(name="Elimination") == described()
