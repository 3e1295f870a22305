"""Text files as people's editors save them."""

import codecs
import re
from pathlib import Path

from tablectl.refusal import SetupError

# A script of a ten-hour night, with every scan, is about a tenth of this.
LARGEST_FILE = 8 * 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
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
    if len(data) > limit:
        raise SetupError(f"{path} is too large: the limit is {limit // 1024:,} KiB. Is it the right file?")
    return decode_text(data, str(path))


def decode_text(data: bytes, origin: str) -> str:
    """UTF-8 or UTF-16, marked or not, and failing those Windows-1252. `origin` names the source in errors."""
    for encoding in _likely_encodings(data):
        try:
            # Old Windows tools end a file with Ctrl-Z.
            text = data.decode(encoding).removesuffix("\x1a")
        except UnicodeDecodeError:
            continue
        if text.startswith("{\\rtf"):
            raise SetupError(f"{origin} was saved as rich text. {_SAVE_AS_TEXT}")
        if not _CONTROL.search(text):
            for line_end in ("\r\r\n", "\r\n", "\r"):
                text = text.replace(line_end, "\n")
            # Joining two marked files leaves a mark in the middle.
            return text.replace("\ufeff", "")
    raise SetupError(f"{origin} is not a text file, or is damaged. {_SAVE_AS_TEXT}")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Our files are mostly ASCII, which in UTF-16 makes every other byte a zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) * 8 > len(data):
        return ("utf-16-le" if odd > even else "utf-16-be",)
    return ("utf-8", "cp1252")
