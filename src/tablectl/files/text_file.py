"""Text files as people's editors save them."""

import re
from pathlib import Path

from tablectl.files.backup_mark import WRONG_PLACE, is_backup
from tablectl.model.refusal import SetupError

# A script of a ten-hour night, with every scan, is about a tenth of this.
LARGEST_FILE = 8 * 1024 * 1024

# What editors and spreadsheets write in the Americas and Europe. The commonest is first.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1250", "cp1251", "mac_roman", "cp850"]
_UNMARKED_UTF_16 = ["utf_16_le", "utf_16_be"]
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
# The library scores "Pawe³" as highly as "Paweł", and overlooks one "£ukasz" in a long list.
_SIGN_IN_A_WORD = re.compile("[a-z][³¹¾‡¤]|[£¥¯][a-z]")
_SAVE_AS_TEXT = "Save it as plain text (UTF-8)."


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    """The text of a file of at most `limit` bytes, with every line ending as `\\n`."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError):
        raise SetupError(f"{path}: there is no such file. Check its name and folder.") from None
    except IsADirectoryError:
        raise SetupError(f"{path} is a folder. Give the name of a file.") from None
    except PermissionError:
        raise SetupError(f"{path}: this user may not read it. Check its owner and permissions.") from None
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    except ValueError:
        raise SetupError(f"{str(path)!r} cannot be the name of a file.") from None
    if len(data) > limit and not is_backup(data):
        raise SetupError(f"{path} is too large: the limit is {limit // 1024:,} KiB. Is it the right file?")
    return decode_text(data, str(path))


def decode_text(data: bytes, origin: str) -> str:
    """`origin` names the source in errors."""
    return next(iter(decodings(data, origin).values()))


def decodings(data: bytes, origin: str) -> dict[str, str]:
    """Each text that the bytes could be, by its encoding, the likeliest first."""
    if is_backup(data):
        raise SetupError(f"{origin}: {WRONG_PLACE}")
    # Most files, and all that a launch reads, leave nothing to guess.
    guesses = {"utf_8": data.decode()} if data.isascii() and b"\0" not in data else _guesses(data)
    # Old Windows tools end a file with Ctrl-Z, and joining two marked files leaves a mark in the middle.
    texts = {
        encoding: re.sub("\r\r?\n|\r", "\n", text.removesuffix("\x1a").replace("\ufeff", ""))
        for encoding, text in guesses.items()
        if not _CONTROL.search(text.removesuffix("\x1a"))
    }
    if not texts:
        raise SetupError(f"{origin} is not a text file, or is damaged. {_SAVE_AS_TEXT}")
    if data.removeprefix(b"\xef\xbb\xbf").startswith(b"{\\rtf"):
        raise SetupError(f"{origin} was saved as rich text. {_SAVE_AS_TEXT}")
    return texts


def _guesses(data: bytes) -> dict[str, str]:
    from charset_normalizer import from_bytes

    # Any few bytes would pass for Chinese in UTF-16, but a real file has line ends, which hold a zero.
    allowed = _ENCODINGS + (_UNMARKED_UTF_16 if re.search(b"\0\n|\n\0|\0\r|\r\0", data) else [])
    matches = from_bytes(
        data, cp_isolation=allowed, threshold=100, preemptive_behaviour=False, chunk_size=4096
    )
    # Its own last resort is how like a language each text is, which says nothing of a list of names.
    ranked = sorted(
        (
            match.encoding != "utf_8",
            match.chaos + bool(_SIGN_IN_A_WORD.search(str(match))),
            allowed.index(encoding),
            encoding,
            str(match),
        )
        for match in matches
        for encoding in match.could_be_from_charset
    )
    return {encoding: text for *_, encoding, text in ranked}
