import gzip

import pytest

from pretrans import PretransError
from pretrans.files import cache
from pretrans.files.access import check_output, read_bytes, writing, writing_text


def test_a_failure_leaves_the_old_file_and_no_draft(tmp_path):
    (path := tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), writing(path) as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("out", "old")]


def test_a_link_and_the_permissions_survive(tmp_path):
    (target := tmp_path / "private").write_text("old")
    target.chmod(0o600)
    (link := tmp_path / "link").symlink_to(target)
    with writing_text(link) as file:
        file.write("new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert target.stat().st_mode & 0o777 == 0o600


def test_equal_text_gives_equal_gzip_bytes(tmp_path):
    for name in ("a.gz", "b.gz"):
        with writing_text(tmp_path / name) as file:
            file.write("猫\n")
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()
    assert gzip.decompress((tmp_path / "a.gz").read_bytes()).decode() == "猫\n"


@pytest.mark.parametrize("suffix", ["gz", "xz", "bz2", "zst"])
def test_compression_follows_the_suffix(tmp_path, suffix):
    with writing(path := tmp_path / f"a.{suffix}") as file:
        file.write(data := b"cat\n" * 1000)
    assert (path.stat().st_size < 200, read_bytes(path, 4000)) == (True, data)
    with pytest.raises(PretransError, match="over the limit"):
        read_bytes(path, 3999)
    path.write_bytes(path.read_bytes()[:-5])
    with pytest.raises(PretransError, match="damaged"):
        read_bytes(path, 4000)


def test_an_output_may_not_be_an_input_by_any_name(tmp_path):
    (source := tmp_path / "a.tsv").write_text("old")
    (link := tmp_path / "link").symlink_to(source)
    check_output(tmp_path / "new", source, None, tmp_path / "missing")
    check_output(link, may_replace=source)
    for output, inputs, protect in [
        (link, [source], ()),
        (source, [], [".tsv"]),
        (tmp_path, [], ()),
    ]:
        with pytest.raises(PretransError, match=r"would replace|is a folder"):
            check_output(output, *inputs, protect=protect)


def test_cache_entries_are_private_in_a_folder_that_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("PRETRANS_CACHE", str(tmp_path))
    tmp_path.chmod(0o755)
    cache.store("key", ["secret"])
    cache.private_file(tmp_path / "scores")
    assert [path.stat().st_mode & 0o777 for path in tmp_path.iterdir()] == [0o600, 0o600]
