import re

import pytest

from tests.support.houses import SETTINGS
from tests.support.manual import ROOT, text_of

RULE_BOOKS = ROOT.parent / "shared" / "rules"
EVERY_HOUSE = [RULE_BOOKS / "every-house" / name for name in ("mending.md", "lead.md", "formats.md")]
RULE = re.compile(r"^- \*\*([A-Z]\d+)\b(.*(?:\n  .*)*)", re.MULTILINE)
PAGE = text_of("docs/rules.md")
ROWS = RULE.findall(PAGE)


def test_the_page_names_real_settings():
    named = set(re.findall(r"`([a-z_]+\.[a-z_]+)`", PAGE))
    assert named
    assert named <= set(SETTINGS)


def test_each_rule_that_the_source_cites_is_on_the_page():
    cited = re.findall(r"\b[SCLDKB]\d\d?\b", text_of("src/tablectl/model/houses/settings.py"))
    assert cited
    assert set(cited) <= set(dict(ROWS))


@pytest.mark.skipif(not RULE_BOOKS.is_dir(), reason="needs the houses' own rule books, in ../shared/rules")
def test_every_numbered_rule_is_there_once_and_no_open_point_is_fixed():
    decisions = "\n".join(path.read_text("utf-8") for path in [*RULE_BOOKS.glob("*.md"), *EVERY_HOUSE])
    rules = dict(RULE.findall(decisions))
    assert sorted(rule for rule, _ in ROWS) == sorted(rules)
    fixed = [rule for rule, text in ROWS if not set(re.findall(r"`(.*?)`", text)) & set(SETTINGS)]
    assert [rule for rule in fixed if "setting" in rules[rule]] == []
