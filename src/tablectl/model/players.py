"""A player's id. It stays the same when their name is corrected."""

from collections.abc import Mapping
from hashlib import blake2b
from itertools import count
from typing import NewType

PlayerId = NewType("PlayerId", str)


def player_id(name: str, known: Mapping[PlayerId, str]) -> PlayerId:
    """The id that this name has, or would get. `known` must hold everyone who has been renamed.

    It is worked out from the name, so that the desk and a table that is cut off give one person one id.
    """
    for player, called in reversed(list(known.items())):
        if called == name:
            return player
    ids = (PlayerId(blake2b(f"{n}/{name}".encode(), digest_size=6).hexdigest()) for n in count())
    return next(each for each in ids if each not in known)
