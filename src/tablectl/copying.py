"""Rules change a private copy of the state, so the state that everyone else holds never changes."""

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
