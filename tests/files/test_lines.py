import bz2
import gzip
import lzma

import pytest

from pretrans import PretransError
from pretrans.files import lines
from pretrans.files.lines import read_lines, read_parallel

LINES = ["猫", "", "a\u2028b\x85c\rd\0", "犬" * 5000]
TEXT = "\n".join(LINES) + "\n"


@pytest.mark.parametrize(
    ("name", "data", "encoding"),
    [
        ("a.ja", TEXT.encode(), "utf-8"),
        ("a.ja", TEXT[:-1].encode(), "UTF8"),
        ("a.ja", TEXT.replace("\n", "\r\n").encode("utf-8-sig"), "utf-8"),
        ("a.ja", TEXT.encode("utf-16"), "utf-16"),
        ("a.ja", TEXT.encode("utf-16"), None),
        ("a.ja", TEXT.encode("utf-8-sig"), "cp932"),
        ("a.ja", TEXT.encode("utf-32"), "utf-32"),
        ("a.ja.gz", gzip.compress(TEXT.encode()), "utf-8"),
        ("a.JA.XZ", lzma.compress(TEXT.encode()), "utf-8"),
        ("a.bz2", bz2.compress(TEXT.encode()), "utf-8"),
    ],
    ids=range(10),
)
def test_only_a_line_feed_ends_a_line(tmp_path, name, data, encoding):
    (tmp_path / name).write_bytes(data)
    assert list(read_lines(tmp_path / name, encoding)) == LINES


@pytest.mark.parametrize("good", [0, 3, 40_000])
def test_a_line_that_does_not_decode_is_numbered(tmp_path, good):
    (path := tmp_path / "a.ja").write_bytes("猫\n".encode() * good + "猫\n".encode("cp932"))
    with pytest.raises(PretransError, match=rf"a.ja:{good + 1}: .*--encoding"):
        list(read_lines(path))


@pytest.mark.parametrize("encoding", ["klingon", "zip"])
def test_an_unknown_encoding_is_refused(tmp_path, encoding):
    with pytest.raises(PretransError, match="not a known text encoding"):
        list(read_lines(tmp_path, encoding))


def test_lines_that_end_in_cr_alone_are_not_taken_for_one_line(tmp_path):
    (path := tmp_path / "a.ja").write_bytes(b"a\rb\rc")
    assert list(read_lines(path)) == ["a", "b", "c"]
    path.write_bytes(b"a\rb")
    assert list(read_lines(path)) == ["a\rb"]


def test_a_line_past_the_limit_is_refused(tmp_path):
    (path := tmp_path / "a.ja").write_text(f"{'x' * lines.MAX_LINE}\n{'x' * lines.MAX_LINE}x\n")
    with pytest.raises(PretransError, match=r"a.ja:2: .*longer than the limit"):
        list(read_lines(path))


@pytest.mark.parametrize("suffix", ["gz", "xz", "bz2"])
@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"plain text, no less\n"])
def test_a_damaged_archive_is_an_error(tmp_path, suffix, damage):
    compress = {"gz": gzip, "xz": lzma, "bz2": bz2}[suffix].compress
    (path := tmp_path / f"a.{suffix}").write_bytes(damage(compress(TEXT.encode())))
    with pytest.raises(PretransError, match="damaged"):
        list(read_lines(path))


def test_parallel_files_of_unequal_length_get_both_counts(tmp_path):
    (tmp_path / "a").write_text("1\n2\n")
    (tmp_path / "b").write_text("1\n2\n3\n4\n5")
    with pytest.raises(PretransError, match=r"a has 2 lines but .*b has 5"):
        list(read_parallel(tmp_path / "a", tmp_path / "b"))
