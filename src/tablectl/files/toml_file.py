"""Settings files: TOML into a msgspec Struct, with errors that a volunteer can act on."""

import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from tablectl.files.text_file import read_text
from tablectl.files.toml_settings import build_settings
from tablectl.model.refusal import SetupError

T = TypeVar("T")

LARGEST_TOML = 256 * 1024
DEEPEST = 16

# tomllib takes quadratic time and memory over a dotted key, so a long one is refused unparsed.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}""")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
# What people really type, and its fix. The first pattern found in the faulty line wins.
_SLIPS = (
    (r"[“”‘’]", 'Use straight quotes ("), not curly ones.'),
    (r"\u00a0", "It holds a non-breaking space: type its spaces again."),
    (r'"[^"]*\\', "In a path, write / instead of \\."),
    (r"=\s*\d+,\d", 'Write a number without commas (1500, 0.5), or an amount in quotes ("1,500").'),
    (
        r"(?i)=\s*(?!(?-i:true|false))(true|false|yes|no|on|off)\s*(#|$)",
        "Write true or false, in lower case.",
    ),
    (r"=\s*(#|$)", "The setting has no value."),
    (r"=\s*(?!true|false)[^\W\d]", 'Put text in quotes, as in name = "text".'),
    (r"=\s*([$€£]|\d+\s*[^\W\d_]|\d+\s*%)", "Write the number alone, with no unit or sign."),
    (r"^\s*[\w-]+\s*:", "Write = between a setting and its value."),
    (r"^\s*```", "Delete this line, and the one like it at the end: they came with the pasted text."),
    (r"^\s*(//|;)", "Start a comment with #."),
)


def load_toml(path: Path, kind: type[T]) -> T:
    """The settings in a file. Whatever is wrong with it is a SetupError."""
    return build_settings(read_toml(path), kind, str(path))


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path, LARGEST_TOML), str(path))


def parse_toml(text: str, origin: str) -> dict[str, Any]:
    """Fractions come as Decimals, so that no amount is ever rounded."""
    too_deep = SetupError(f"{origin}: its lists or tables are nested too deeply. The limit is {DEEPEST}.")
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        table = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise SetupError(_syntax_error(str(error), text, origin)) from None
    except RecursionError:
        raise too_deep from None
    except (ValueError, ArithmeticError):
        raise SetupError(f"{origin} holds a number that is far too large.") from None
    if _deeper_than(DEEPEST, table):
        raise too_deep
    return table


def _deeper_than(limit: int, value: object) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    return isinstance(value, list) and (limit == 0 or any(_deeper_than(limit - 1, each) for each in value))


def _syntax_error(message: str, text: str, origin: str) -> str:
    lines = text.split("\n")
    position = _POSITION.search(message)
    number = int(position[1]) if position and position[1] else text.rstrip().count("\n") + 1
    line = lines[number - 1].strip(" \t")[:200]
    if "twice" in message or "overwrite" in message or "Duplicate" in message:
        fix = "This setting or table is given twice. Keep one."
    else:
        reason = f"This is not valid TOML: {_POSITION.sub('', message)}."
        fix = next((fix for slip, fix in _SLIPS if re.search(slip, line)), reason)
    return f"{origin}, line {number}: {fix}\n    {line}"
