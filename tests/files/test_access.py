import gzip

import pytest

from pretrans.files.access import writing, writing_text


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
