"""Which font draws which letters: Inter where it can, and otherwise one from the system."""

import subprocess
import unicodedata
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import pygame
import pygame.freetype

# In place of a system font's path.
INTER = ""
_FONTS = Path(__file__).parent / "fonts"
_RIGHT_TO_LEFT = {"AL": "Arab", "R": "Hebr"}
# System fonts in use. They are asked first, so that a name keeps to one font and few searches are made.
_found: list[str] = []


def pieces(text: str, size: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    """The text from left to right, cut wherever the font changes."""
    if text.isascii():
        return [(font(INTER, size, bold, ""), text)]
    faces = [_face_for(letter) for letter in text]
    for at in range(1, len(text) - 1):
        # Words that run from right to left must stay in one piece, or their order is lost.
        if text[at] == " " and faces[at - 1] == faces[at + 1]:
            faces[at] = faces[at - 1]
    found = []
    for face, group in groupby(zip(faces, text, strict=True), key=lambda pair: pair[0]):
        piece = "".join(letter for _, letter in group)
        script = _RIGHT_TO_LEFT.get(unicodedata.bidirectional(piece[0]), "") if face else ""
        # A system font is made bold by smearing it, which fills in a Chinese character's strokes.
        dense = face != INTER and unicodedata.east_asian_width(piece[0]) == "W"
        found.append((font(face, size, bold and not dense, script), piece))
    return found


@lru_cache(maxsize=64)
def font(face: str, size: int, bold: bool, right_to_left_script: str) -> pygame.Font:
    pygame.font.init()
    if face == INTER:
        return pygame.Font(_FONTS / f"Inter-{'Bold' if bold else 'Medium'}.otf", size)
    other = pygame.Font(face, size)
    other.bold = bold
    if right_to_left_script:
        other.set_script(right_to_left_script)
        other.set_direction(pygame.DIRECTION_RTL)
    return other


@lru_cache(maxsize=4096)
def _face_for(letter: str) -> str:
    """The font that has this letter. If none has, Inter, which draws an empty box."""
    for face in (INTER, *_found):
        if _has(face, letter):
            return face
    for face in _installed_with(letter):
        if _has(face, letter):
            _found.append(face)
            return face
    return INTER


def _has(face: str, letter: str) -> bool:
    outlines = _outlines(face)
    return outlines is not None and outlines.get_metrics(letter)[0] is not None


@cache
def _outlines(face: str) -> pygame.freetype.Font | None:
    """`pygame.Font` measures a missing letter as its empty box, so it cannot say what is missing."""
    pygame.freetype.init()
    try:
        return pygame.freetype.Font(face or _FONTS / "Inter-Medium.otf", 20)
    except (OSError, pygame.error):
        return None


def _installed_with(letter: str) -> list[str]:
    """The installed fonts with this letter, shortest name first: longer ones are mostly variants."""
    command = ["fc-list", "--format", "%{file}\n", f":charset={ord(letter):x}:outline=true:color=false"]
    try:
        listed = subprocess.run(command, capture_output=True, text=True, timeout=2, check=False).stdout
    except (OSError, UnicodeError, subprocess.TimeoutExpired):
        return []
    return sorted(listed.splitlines(), key=lambda path: (len(Path(path).name), path))
