"""Rules change a private copy of the state, so that what other threads hold never changes."""

from functools import cache
from typing import Any, TypeVar, cast

from msgspec import Struct, msgpack

State = TypeVar("State", bound=Struct)


@cache
def _decoder(kind: type) -> "msgpack.Decoder[Any]":
    return msgpack.Decoder(kind)


def private_copy(state: State) -> State:
    # Many times faster than `deepcopy`, and it proves on every command that the state can be journalled.
    return cast(State, _decoder(type(state)).decode(msgpack.encode(state)))


def with_other_id(state: State, kind: type[State], old: str, new: str) -> State:
    """A copy in which one player's id stands for another's, wherever it is. Ids are all of one length."""
    return cast(
        State, _decoder(kind).decode(msgpack.encode(state).replace(msgpack.encode(old), msgpack.encode(new)))
    )
