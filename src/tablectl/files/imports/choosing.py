"""The one sheet of a workbook, or the one encoding of a text, that is meant."""

import re
from collections.abc import Callable

from tablectl.files.imports.reading import Questions
from tablectl.files.imports.source import Row
from tablectl.files.imports.workbook import sheets
from tablectl.files.text_file import decodings
from tablectl.model.refusal import SetupError


def chosen_sheet(data: bytes, questions: Questions, headed: Callable[[list[Row]], object]) -> list[Row]:
    """No rows, if the organiser has yet to choose."""
    found = sheets(data, questions.origin)
    if len(found) == 1:
        return found.popitem()[1]
    likely = [title for title, rows in found.items() if headed(rows)]
    only = likely[0] if len(likely) == 1 else ""
    return found.get(questions.ask("sheet", "Which sheet is meant?", {t: t for t in found}, only), [])


def chosen_text(data: bytes, questions: Questions) -> str:
    texts = decodings(data, questions.origin)
    encoding = next(iter(texts))
    if not encoding.startswith("utf"):
        samples = {name: _accented_words(text) for name, text in texts.items()}
        encoding = questions.ask("encoding", "Which spelling is right?", samples, encoding)
    # The fence that a chat puts round a block of text.
    text = re.sub(r"(?m)^```\w*$", "", texts[encoding])
    if re.match(r'\s*+(?:\[\s*+["{\[]|\{\s*+"|<\?xml(?![\s\S]*<t[dh]))', text):
        raise SetupError(f"{questions.origin} is JSON or XML. Export it as CSV or .xlsx, or paste the list.")
    return text


def _accented_words(text: str) -> str:
    words = dict.fromkeys(word[:20] for word in re.split(r"[\x00-@]+", text) if not word.isascii())
    return ", ".join(list(words)[:4])
