"""What a form sent, read with refusals that name the field."""

from starlette.datastructures import FormData, UploadFile

from tablectl.model.amounts import read_amount
from tablectl.model.names import without_direction
from tablectl.model.refusal import Refusal


class Form:
    def __init__(self, data: FormData) -> None:
        self.data = data

    def all(self, name: str) -> list[str]:
        """Without direction marks, which come along when a phone number or a title is pasted."""
        return [
            without_direction(value).strip() for value in self.data.getlist(name) if isinstance(value, str)
        ]

    def optional(self, name: str) -> str:
        return (self.all(name) or [""])[-1]

    def text(self, name: str) -> str:
        if not (value := self.optional(name)):
            raise Refusal("missing", f"Fill in the {_label(name)}.")
        return value

    def flag(self, name: str) -> bool:
        return bool(self.optional(name))

    def number(self, name: str) -> int:
        value = self.text(name)
        if not (value.isascii() and value.isdecimal() and len(value) <= 9):
            raise Refusal("bad_number", f"The {_label(name)} must be a whole number, such as 3.")
        return int(value)

    def optional_number(self, name: str) -> int | None:
        return self.number(name) if self.flag(name) else None

    def amount(self, name: str) -> int:
        return read_amount(self.text(name))

    async def upload(self, name: str) -> tuple[str, bytes] | None:
        """The file's name and contents, if one was chosen."""
        file = self.data.get(name)
        return (file.filename, await file.read()) if isinstance(file, UploadFile) and file.filename else None


def _label(name: str) -> str:
    return name.replace("_", " ")
