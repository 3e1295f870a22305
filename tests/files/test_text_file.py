import codecs

import pytest

from tablectl.files.text_file import read_text
from tablectl.model.refusal import SetupError

TEXT = "seat 1 “Zoë” €\nstart\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_encoding_and_line_ending_reads_the_same(tmp_path, encoding, ending):
    path = tmp_path / "night.txt"
    path.write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert read_text(path) == TEXT


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"PK\x03\x04\x14\x00\x06\x00", "not a text file"),
        (bytes(64), "not a text file"),
        (codecs.BOM_UTF16_LE + b"a\x00b", "damaged"),
        (b"{\\rtf1\\ansi seats = 9}", "rich text"),
        (b"a" * 2049, "the limit is 2 KiB"),
    ],
)
def test_what_is_not_usable_text_is_refused(tmp_path, data, said):
    path = tmp_path / "night.txt"
    path.write_bytes(data)
    with pytest.raises(SetupError, match=f"night.txt.*{said}"):
        read_text(path, limit=2048)


@pytest.mark.parametrize("size", [0, 2048])
def test_any_size_up_to_the_limit_is_read(tmp_path, size):
    (tmp_path / "a").write_text("a" * size)
    assert read_text(tmp_path / "a", limit=2048) == "a" * size


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("gone", "no such file"),
        (".", "is a folder"),
        ("x" * 300, "cannot be read"),
        ("a\0", "name of a file"),
    ],
)
def test_a_path_that_is_no_file_is_refused(tmp_path, name, said):
    with pytest.raises(SetupError, match=said):
        read_text(tmp_path / name)
