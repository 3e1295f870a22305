"""The manual's pages, as a Markdown parser sees them."""

import json
import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[2]
PAGES = [
    path.relative_to(ROOT).as_posix()
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("hw/**/*.md")))
]


class Block(NamedTuple):
    page: str
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}:{self.line}"

    @property
    def file(self):
        """An example that is a file names itself in a comment on its first line."""
        return named[1] if (named := re.match(r"# (\S+\.\w+)\n", self.text)) else None


def text_of(page):
    return (ROOT / page).read_text("utf-8")


@cache
def _tokens(page):
    return MarkdownIt().enable("table").parse(text_of(page))


def blocks(page):
    """The code blocks, both fenced and indented."""
    kinds = ("fence", "code_block")
    return [Block(page, t.map[0] + 1, t.info.strip(), t.content) for t in _tokens(page) if t.type in kinds]


def _inline(page, *kinds):
    return [child for token in _tokens(page) for child in token.children or () if child.type in kinds]


def spans(page):
    return [span.content for span in _inline(page, "code_inline")]


def links(page):
    tagged = re.findall(r'<(?:img|a)\b[^>]*?\b(?:src|href)="(.*?)"', text_of(page))
    return [*tagged, *(t.attrs.get("href") or t.attrs["src"] for t in _inline(page, "link_open", "image"))]


def anchors(page):
    """The headings' anchors, as GitHub makes them."""
    tokens, found = _tokens(page), []
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            title = "".join(child.content for child in token.children)
            found.append(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-"))
    return {f"{each}-{n}" if (n := found[:at].count(each)) else each for at, each in enumerate(found)}


def write_files(page, folder):
    for block in blocks(page):
        if block.file:
            (folder / block.file).parent.mkdir(parents=True, exist_ok=True)
            (folder / block.file).write_text(block.text, "utf-8")


def check_script(block, replies):
    """`replies` are those of `tablectl script --json`. A line may end `# expect KEY JSON`."""
    by_line = {reply["line"]: reply for reply in map(json.loads, replies.splitlines())}
    assert by_line
    assert [(line, reply["error"]) for line, reply in by_line.items() if not reply["ok"]] == []
    for number, line in enumerate(block.text.splitlines(), 1):
        if expected := re.search(r"# expect (\w+) (.*)", line):
            assert by_line[number]["state"][expected[1]] == json.loads(expected[2]), line


def is_shell(block):
    unlabelled = not block.language and re.match(r"(tablectl|sudo|python) |(\.venv/)?bin/", block.text)
    return block.language == "sh" or bool(unlabelled)
