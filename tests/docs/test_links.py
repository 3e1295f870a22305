import re
from urllib.parse import unquote, urlsplit

import pytest

from tests.support import manual
from tests.support.manual import PAGES, ROOT

SOURCE = ROOT / "src" / "tablectl"
FOLDERS = {path.name for base in (ROOT, SOURCE) for path in base.iterdir() if path.is_dir()}


def resolves(page, link):
    parts = urlsplit(link)
    target = ((ROOT / page).parent / unquote(parts.path)).resolve() if parts.path else ROOT / page
    if not (target.exists() and target.is_relative_to(ROOT)):
        return False
    return not parts.fragment or unquote(parts.fragment) in manual.anchors(str(target.relative_to(ROOT)))


@pytest.mark.parametrize("page", PAGES)
def test_links_anchors_and_pictures_resolve(page):
    relative = [link for link in manual.links(page) if not urlsplit(link).scheme]
    assert [link for link in relative if not resolves(page, link)] == []


def is_source_path(word):
    folder, slash, _ = word.partition("/")
    is_path = slash and re.fullmatch(r"\w[\w./*-]*", word)
    # The link's topics, such as table/N/up, begin as a package's path would.
    is_file = "." in word or word.endswith("/")
    return is_path and is_file and (folder in FOLDERS or word.endswith((".py", ".sh")))


@pytest.mark.parametrize("page", PAGES)
def test_source_paths_exist(page):
    examples = {block.file for block in manual.blocks(page)}
    named = {word for span in manual.spans(page) for word in span.split() if is_source_path(word)}
    # A folder in capitals, as in hw/BUILD/table.toml, stands for any.
    patterns = [re.sub(r"(?<=/)[A-Z]+(?=/)", "*", word).rstrip("/") for word in sorted(named - examples)]
    assert [each for each in patterns if not any(ROOT.glob(each)) and not any(SOURCE.glob(each))] == []


def test_every_page_and_picture_is_linked_to():
    linked = {
        ((ROOT / page).parent / urlsplit(link).path).resolve()
        for page in PAGES
        for link in manual.links(page)
    }
    wanted = [*(ROOT / page for page in PAGES[1:]), *ROOT.glob("docs/pictures/*")]
    assert [path.name for path in wanted if path not in linked] == []


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "CHANGELOG.md"])
def test_the_pages_beside_the_readme_are_linked_and_true(page):
    assert page in manual.links("README.md")
    test_links_anchors_and_pictures_resolve(page)
    test_source_paths_exist(page)
