"""The PN532 commands that listing tags takes, and the reading of their replies."""

SAM_NORMAL = bytes.fromhex("D4 14 01 14 01")
# Left alone, the chip would look for ever and never report an empty field.
THREE_TRIES = bytes.fromhex("D4 32 05 FF 01 02")
# A session with a bank card or a phone would only keep the shoe waiting.
NO_SESSIONS = bytes.fromhex("D4 12 00")
FIELD_OFF = bytes.fromhex("D4 32 01 00")
FIELD_ON = bytes.fromhex("D4 32 01 01")
LIST_ONE = bytes.fromhex("D4 4A 01 00")
LIST_TWO = bytes.fromhex("D4 4A 02 00")
DESELECT = bytes.fromhex("D4 44 00")

TYPE_A_LENGTHS = (4, 7, 10)
# The bit of a tag's SAK that says it can hold a session, and so has an ATS to give.
HAS_ATS = 0x20
# A phone makes up a new four-byte UID, starting 08, each time the field comes on. Under one name it is
# one stray tag, and not dozens a second.
RANDOM_UID = "08000000"


def answers(command: bytes, reply: bytes) -> bool:
    return reply[:2] == bytes([0xD5, command[1] + 1])


def listed(reply: bytes) -> list[str] | None:
    """The UIDs in the reply to a listing, or None if it does not add up."""
    for with_ats in (False, True):
        if (uids := _records(reply, with_ats)) is not None:
            return uids
    return None


def _records(reply: bytes, with_ats: bool) -> list[str] | None:
    if len(reply) < 3:
        return None
    uids, rest = [], reply[3:]
    for _ in range(reply[2]):
        if len(rest) < 5 or rest[4] not in TYPE_A_LENGTHS:
            return None
        end = 5 + rest[4]
        uid = rest[5:end]
        if with_ats and rest[3] & HAS_ATS and end < len(rest):
            end += rest[end]
        if end > len(rest):
            return None
        uids.append(RANDOM_UID if len(uid) == 4 and uid[0] == 0x08 else uid.hex().upper())
        rest = rest[end:]
    return None if rest else uids
